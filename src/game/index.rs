/// An index that is out of range: `square 64 is out of range: it must be below 64`.
///
/// ```
/// # use flipside::othello::Square;
/// assert_eq!(Square::try_from(64_u8).unwrap_err().to_string(), "square 64 is out of range: it must be below 64");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{what} {index} is out of range: it must be {}below {len}", if *.index < 0 { "at least 0 and " } else { "" })]
pub struct IndexError {
    what: &'static str,
    index: i128,
    len: usize,
}

impl IndexError {
    /// Returns `index` if it is below `len`. `what` names the thing that it counts.
    #[inline]
    pub(crate) fn check(what: &'static str, index: i128, len: usize) -> Result<usize, Self> {
        usize::try_from(index).ok().filter(|&index| index < len).ok_or(Self { what, index, len })
    }
}
