//! The board and the lines under it.

use crate::rules::Rules;
use anstyle::{Ansi256Color, Style};
use flipside::othello::{Move, Square};
use flipside::{History, Othello, Player};
use std::fmt::Write;

pub const SIDES: [&str; 2] = ["Black", "White"];

// From the fixed part of the palette, which a terminal's theme doesn't change.
const FELT: Ansi256Color = Ansi256Color(28);
const LAST_MOVE: Ansi256Color = Ansi256Color(136);
const DISCS: [Ansi256Color; 2] = [Ansi256Color(16), Ansi256Color(231)];
const GRID: Ansi256Color = Ansi256Color(22);
const LEGAL: Ansi256Color = Ansi256Color(226);

fn coloured(board: &Othello, last: Option<Square>) -> String {
    let mut text = "   a  b  c  d  e  f  g  h".to_owned();
    for square in Square::ALL {
        if square.x() == 0 {
            let _ = write!(text, "\n{} ", square.y() + 1);
        }
        let (mark, colour) = match board.disc_at(square) {
            Some(side) => ('●', DISCS[side.index()]),
            None if board.legal_squares().contains(square) => ('*', LEGAL),
            None => ('·', GRID),
        };
        let (left, right, ground) =
            if last == Some(square) { ('[', ']', LAST_MOVE) } else { (' ', ' ', FELT) };
        let style = Style::new().fg_color(Some(colour.into())).bg_color(Some(ground.into()));
        let _ = write!(text, "{style}{left}{mark}{right}{style:#}");
    }
    text
}

pub fn turn<G: Rules>(history: &History<G>, in_colour: bool) -> String {
    let (game, last) = (history.current(), history.moves().last());
    let board = game.board();
    let last_placement = history.moves().iter().rev().find_map(|mv| mv.square());
    let mut lines =
        vec![if in_colour { coloured(board, last_placement) } else { board.diagram().to_string() }];

    let [black, white] = [Player::BLACK, Player::WHITE].map(|side| board.discs(side).len());
    let counts = format!("Black {black}, White {white}, {} empty.", board.empty_squares().len());
    lines.push(match game.is_over() {
        true => format!("Game over. {counts}"),
        false => {
            format!("Turn {}: {}. {counts}", history.moves().len() + 1, SIDES[game.turn().index()])
        }
    });
    if last == Some(&Move::Pass) {
        lines.push(format!("{} passed.", SIDES[game.turn().opponent().index()]));
    }
    if !game.is_over() {
        let moves: Vec<_> = game.legal_moves().map(|mv| mv.to_string()).collect();
        lines.push(format!("Legal moves: {}", moves.join(" ")));
    }
    lines.join("\n")
}

/// Scores the game as it stands, whether it is over or not.
pub fn ending<G: Rules>(history: &History<G>) -> String {
    let (start, board) = (history.start().board(), history.current().board());
    let set_up = if *start == Othello::new() { String::new() } else { format!("Start: {start}\n") };
    let (raw, official) = (board.raw_score(), board.official_score());
    let verdict = match raw.outcome().winner() {
        Some(side) => {
            format!("{} wins {}-{}", SIDES[side.index()], raw.of(side), raw.of(side.opponent()))
        }
        None => format!("Draw {raw}"),
    };
    format!(
        "{set_up}Transcript: {}\nOfficial score: {official} (Black-White)\n{verdict}",
        history.transcript()
    )
}
