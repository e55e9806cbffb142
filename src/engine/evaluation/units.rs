/// The units of a search's score in one disc.
pub(in crate::engine) const DISC: i32 = 10;

pub(in crate::engine) fn hundredths(score: i32) -> i32 {
    score * (100 / DISC)
}
