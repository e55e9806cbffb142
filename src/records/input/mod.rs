//! From bytes to the window that a format's parser looks through.

pub(super) mod scan;
pub(super) mod source;
