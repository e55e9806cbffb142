//! The macros that the x86-64 back ends share.

/// Defines a token, its `detect`, and its methods that run code compiled for the listed features.
/// So the features that are checked and those that are used come from one list.
///
/// A token wraps the one that it builds on, so it can be made only where that was detected.
macro_rules! x86_token {
    ($token:ident($base:ty): $($feature:tt),*) => {
        #[derive(Clone, Copy, Debug)]
        pub(crate) struct $token($base);

        impl $token {
            /// Goes by the build's target features alone.
            #[inline(always)]
            pub(super) fn promised(base: $base) -> Option<Self> {
                cfg!(all($(target_feature = $feature),*)).then_some(Self(base))
            }

            pub(super) fn detect(base: $base) -> Option<Self> {
                #[cfg(feature = "std")]
                if $(std::is_x86_feature_detected!($feature))&&* {
                    return Some(Self(base));
                }
                Self::promised(base)
            }
        }

        impl Token for $token {
            #[inline(always)]
            fn run<R>(self, work: impl FnOnce() -> R) -> R {
                $(#[target_feature(enable = $feature)])*
                fn enabled<R>(work: impl FnOnce() -> R) -> R {
                    work()
                }
                // SAFETY: the token is made only where each of these features is found.
                unsafe { enabled(work) }
            }

            #[inline(always)]
            fn run_apart<R>(self, work: impl FnOnce() -> R) -> R {
                #[inline(never)]
                $(#[target_feature(enable = $feature)])*
                fn apart<R>(work: impl FnOnce() -> R) -> R {
                    work()
                }
                // SAFETY: the token is made only where each of these features is found.
                unsafe { apart(work) }
            }
        }

        /// Defines the `call_*` methods of `Isa`.
        #[allow(unused_macros, reason = "a token for lanes alone has none")]
        macro_rules! calls {
            () => {
                super::macros::call!([$($feature)*] $token::call_legal = legal(board: Board) -> u64);
                super::macros::call!([$($feature)*] $token::call_flips = flips(board: Board, square: Square) -> u64);
                super::macros::call!([$($feature)*] $token::call_advance = advance(position: &mut Position, square: Square) -> u32);
            };
        }
    };
}

macro_rules! call {
    ([$($feature:tt)*] $token:ident::$name:ident = $method:ident($($argument:ident: $type:ty),*) -> $result:ty) => {
        #[inline(always)]
        fn $name(self, $($argument: $type),*) -> $result {
            $(#[target_feature(enable = $feature)])*
            fn enabled(isa: $token, $($argument: $type),*) -> $result {
                isa.$method($($argument),*)
            }
            // SAFETY: the token is made only where each of these features is found.
            unsafe { enabled(self, $($argument),*) }
        }
    };
}

/// Implements the operators of `Vector` for a wrapper of a register, from an intrinsic for each.
macro_rules! lane_operators {
    ([$($generics:tt)*] $vector:ty: $and:ident, $or:ident, $xor:ident, $add:ident, $sub:ident, $shl:ident, $shr:ident) => {
        lane_operators!([$($generics)*] $vector: BitAnd<Self> bitand $and, BitOr<Self> bitor $or, BitXor<Self> bitxor $xor);
        lane_operators!([$($generics)*] $vector: Add<Self> add $add, Sub<Self> sub $sub);
        lane_operators!([$($generics)*] $vector: Shl<Self> shl $shl, Shr<Self> shr $shr);
        $crate::board::kernel::vector::operators! { [$($generics)*] $vector:
            Shl<u32> shl |a, count| (Self(a) << Self(a).splat(count.into())).0,
            Shr<u32> shr |a, count| (Self(a) >> Self(a).splat(count.into())).0,
        }
    };
    ($generics:tt $vector:ty: $($operator:ident<Self> $method:ident $intrinsic:ident),*) => {
        $crate::board::kernel::vector::operators! { $generics $vector: $(
            // SAFETY: the vector exists, so the processor has its instructions.
            $operator<Self> $method |a, b| unsafe { $intrinsic(a, b.0) }
        ),* }
    };
}

pub(super) use {call, lane_operators, x86_token};
