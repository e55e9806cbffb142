use flipside::{Game, TicTacToe};
use std::collections::HashSet;

pub fn reachable_from(start: TicTacToe) -> HashSet<TicTacToe> {
    let (mut seen, mut waiting) = (HashSet::new(), vec![start]);
    while let Some(game) = waiting.pop() {
        if seen.insert(game) {
            waiting.extend(game.legal_moves().map(|cell| game.after(cell).unwrap()));
        }
    }
    seen
}
