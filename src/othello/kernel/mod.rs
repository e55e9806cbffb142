//! Bits in, bits out: the move generators, and the choice among them.
//!
//! Each architecture has a folder with the same names in it: `Kernel`, `dispatch!` and `prefetch`.
//! Only those folders have `unsafe`. A back end's token can be made only by its `detect`, so
//! holding one proves that the processor has its instructions.

#[cfg_attr(all(target_arch = "x86_64", target_feature = "sse2"), path = "x86_64/mod.rs")]
mod arch;
mod board;
mod choice;
mod isa;
mod lanes;
mod rays;
mod scalar;
mod square;
mod vector;

#[cfg(feature = "std")]
pub(super) use arch::prefetch;
pub(super) use arch::{Kernel, dispatch};
pub(super) use board::{Board, PASS, Position, final_margin};
pub use choice::{Backend, backend};
pub(super) use isa::Isa;
pub(super) use lanes::{BLOCK, Boards, Lanes, MAX_WIDTH, play_block};
pub use square::Square;
pub(super) use vector::Vector;
