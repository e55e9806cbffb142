//! The move generators, on bare bitboards, and the choice among them.
//!
//! Each kind of processor has a folder with the same names in it: `Kernel`, `dispatch!`,
//! `dispatch_slices!`, `baseline_shorts` and `prefetch`. Only they have `unsafe`. A back end's token
//! can be made only by its `detect`, so holding one proves that the processor has its instructions.

#[cfg_attr(all(target_arch = "x86_64", target_feature = "sse2"), path = "x86_64/mod.rs")]
#[cfg_attr(
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
    path = "two_lanes/mod.rs"
)]
#[cfg_attr(all(target_arch = "wasm32", target_feature = "simd128"), path = "two_lanes/mod.rs")]
mod arch;
mod board;
#[allow(dead_code, reason = "not every architecture has vectors of bytes")]
mod bytes;
mod children;
mod choice;
mod isa;
mod lanes;
mod rays;
mod scalar;
#[cfg(feature = "engine")]
mod shorts;
mod square;
mod vector;
mod wide;
mod wide_children;

#[cfg(feature = "engine")]
pub(crate) use arch::baseline_shorts;
#[cfg(feature = "engine")]
pub(crate) use arch::prefetch;
pub(crate) use arch::{Kernel, dispatch, dispatch_slices};
pub(crate) use board::{Board, PASS, Position, squares_of};
pub use choice::{Backend, backend};
pub(crate) use isa::{Isa, LaneIsa, Token};
pub(crate) use lanes::{BLOCK, Boards, Lanes, MAX_WIDTH, play_block};
#[cfg(all(test, feature = "engine"))]
pub(crate) use scalar::shorts::plain_shorts;
#[cfg(feature = "engine")]
pub(crate) use shorts::{ShortWords, Shorts};
pub use square::Square;
pub(crate) use vector::Vector;
pub(crate) use wide::{halves_of, lines_through};
