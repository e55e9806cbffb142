//! Lists of moves, for code that isn't hot. These compile to far less than the fastest way would.

#[cfg(feature = "search")]
use super::Game;

/// Returns each legal move with the position after it.
///
/// [`Game::for_each_child`] is faster on Othello's boards, but compiles its caller's closure once for
/// each back end.
#[cfg(feature = "search")]
pub(crate) fn children<G: Game>(game: &G) -> impl Iterator<Item = (G::Move, G)> {
    game.legal_moves().map(|mv| (mv, after_legal(game, mv)))
}

/// Returns the position after `mv`, which is legal.
#[cfg(feature = "search")]
#[inline]
pub(crate) fn after_legal<G: Game>(game: &G, mv: G::Move) -> G {
    let mut child = game.clone();
    child.apply_unchecked(mv);
    child
}

/// A stable insertion sort, for a list of some dozens of items at most. Each use of `slice::sort` adds
/// about 10 KB of machine code to the build.
#[cfg(any(feature = "engine", feature = "records"))]
pub(crate) fn sort_short<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    for next in 1..items.len() {
        let mut at = next;
        while at > 0 && key(&items[at]) < key(&items[at - 1]) {
            items.swap(at, at - 1);
            at -= 1;
        }
    }
}
