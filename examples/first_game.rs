//! Tic-tac-toe or Othello in a bare loop: draw, read a move, apply it, and name the winner.
//!
//!     cargo run --example first_game             # type a cell from 0 to 8
//!     cargo run --example first_game -- othello  # type a square such as f5, or pass

use flipside::{Notation, Othello, Outcome, TicTacToe};
use std::io;

fn play<G: Notation>(mut game: G, sides: [&str; 2], draw: fn(&G) -> String) -> io::Result<()> {
    let mut lines = io::stdin().lines();
    while !game.is_over() {
        let moves: Vec<_> = game.legal_moves().map(|mv| game.move_text(mv).to_string()).collect();
        println!("{}\n{} to move: {}", draw(&game), sides[game.turn().index()], moves.join(", "));

        let Some(line) = lines.next().transpose()? else { return Ok(()) };
        match game.parse_move(line.trim()) {
            Err(cause) => println!("That is not a move: {cause}."),
            Ok(mv) => {
                // `apply` checks the move, and leaves the game as it was if it is illegal.
                if let Err(cause) = game.apply(mv) {
                    println!("That can't be played: {cause}.");
                }
            }
        }
    }

    println!("{}", draw(&game));
    match game.outcome().and_then(Outcome::winner) {
        Some(winner) => println!("{} wins", sides[winner.index()]),
        None => println!("Draw"),
    }
    Ok(())
}

fn main() -> io::Result<()> {
    match std::env::args().nth(1).as_deref() {
        Some("othello") => {
            play(Othello::new(), ["Black", "White"], |game| game.diagram().to_string())
        }
        None => play(TicTacToe::new(), ["O", "X"], |game| game.diagram().to_string()),
        Some(_) => Err(io::Error::other("the only argument is `othello`")),
    }
}
