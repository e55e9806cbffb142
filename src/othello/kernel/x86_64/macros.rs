//! What the two back ends write the same way.

/// Gives an x86 token its `detect` and its ways into code compiled for the listed features, so
/// that the features checked and the features used are one list.
///
/// A token wraps the one that it builds on, so it can be made only where that was detected.
///
/// The `call_*` methods pass everything in registers, which `run` with a closure would not.
macro_rules! x86_token {
    ($token:ident($base:ty): $($feature:tt),*) => {
        #[derive(Clone, Copy, Debug)]
        pub(crate) struct $token($base);

        impl $token {
            pub(super) fn detect(base: $base) -> Option<Self> {
                #[cfg(feature = "std")]
                let found = [$(std::is_x86_feature_detected!($feature)),*];
                #[cfg(not(feature = "std"))]
                let found = [$(cfg!(target_feature = $feature)),*];
                (!found.contains(&false)).then_some(Self(base))
            }

            pub(in crate::othello::kernel) fn backend(self) -> crate::othello::kernel::Backend {
                crate::othello::kernel::Backend::$token
            }

            #[inline(always)]
            fn enter<R>(self, work: impl FnOnce() -> R) -> R {
                $(#[target_feature(enable = $feature)])*
                fn enabled<R>(work: impl FnOnce() -> R) -> R {
                    work()
                }
                // SAFETY: `detect` made the token, having found each of these features.
                unsafe { enabled(work) }
            }

            #[inline(always)]
            pub(in crate::othello::kernel) fn call_legal(self, board: Board) -> u64 {
                $(#[target_feature(enable = $feature)])*
                fn enabled(isa: $token, board: Board) -> u64 {
                    isa.legal(board)
                }
                // SAFETY: `detect` made the token, having found each of these features.
                unsafe { enabled(self, board) }
            }

            #[inline(always)]
            pub(in crate::othello::kernel) fn call_flips(self, board: Board, square: Square) -> u64 {
                $(#[target_feature(enable = $feature)])*
                fn enabled(isa: $token, board: Board, square: Square) -> u64 {
                    isa.flips(board, square)
                }
                // SAFETY: `detect` made the token, having found each of these features.
                unsafe { enabled(self, board, square) }
            }

            #[inline(always)]
            pub(in crate::othello::kernel) fn call_advance(self, position: &mut Position, square: Square) -> u32 {
                $(#[target_feature(enable = $feature)])*
                fn enabled(isa: $token, position: &mut Position, square: Square) -> u32 {
                    isa.advance(position, square)
                }
                // SAFETY: `detect` made the token, having found each of these features.
                unsafe { enabled(self, position, square) }
            }
        }
    };
}
pub(super) use x86_token;

/// Implements the operators of [`Vector`] for a wrapper of a register, an intrinsic for each.
macro_rules! lane_operators {
    ($vector:ident: $($operator:ident $method:ident $intrinsic:ident),* $(,)?) => {$(
        impl core::ops::$operator for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: the vector exists, so the processor has its instructions.
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        }
    )*};
}
pub(super) use lane_operators;
