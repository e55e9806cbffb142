//! Buffers the input as a sliding window, which the formats' parsers read.

pub(super) mod scan;
pub(super) mod source;
