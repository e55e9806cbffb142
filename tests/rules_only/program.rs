//! Plays a transcript on to the end, and draws the board.

use flipside::{Game, Othello};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Othello::from_transcript(&std::env::args().nth(1).unwrap_or_default())?;
    while let Some(mv) = game.legal_moves().next() {
        game.apply(mv)?;
    }
    println!("{}\n{}", game.diagram(), game.official_score());
    Ok(())
}
