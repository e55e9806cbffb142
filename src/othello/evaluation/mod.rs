//! A guess at the final margin, from a few facts about the board.

pub(super) mod patterns;

use super::kernel::{Board, Isa, LaneIsa, Token, dispatch};
use super::rules::{Bitboard, features::SafeLines};
use crate::{Game, Othello};

const CORNERS: u64 = Bitboard::CORNERS.bits();
const X_SQUARES: u64 = Bitboard::X_SQUARES.bits();

const TERMS: usize = 8;
const STAGE_EMPTIES: usize = 10;

/// Hundredths of a disc for each unit of the [`terms`], from the last ten empty squares back to the
/// opening. They are a least-squares fit to the results of shallow self-play, rounded and smoothed.
const WEIGHTS: [[i32; TERMS]; 5] = [
    [60, 320, 200, -60, -100, -50, 110, 100],
    [57, 550, 480, -120, -60, -80, 125, 50],
    [54, 560, 780, -340, -40, -100, 140, 20],
    [54, 600, 1200, -570, -90, -120, 170, 0],
    [45, 450, 1500, -1100, -250, -130, 220, 0],
];

/// Guesses the final margin for the side to move, in hundredths of a disc.
///
/// It weighs mobility, corners, the frontier, stable discs and parity, and is meant for
/// [`AlphaBeta`](crate::search::AlphaBeta). In a finished game it is the official margin. The
/// guesses may get better in later releases.
///
/// ```
/// # use flipside::{Othello, othello::evaluate};
/// let has_a_corner: Othello = format!("XXO{:->61} X", "O").parse()?;
/// let gives_it_away: Othello = format!("OOX{:->61} X", "O").parse()?;
/// assert!(evaluate(&has_a_corner) > evaluate(&gives_it_away));
/// # Ok::<(), flipside::ParseError>(())
/// ```
#[must_use]
pub fn evaluate(game: &Othello) -> i32 {
    if game.is_over() {
        return 100 * game.official_score().margin(game.turn());
    }
    dispatch!(game.kernel, |isa| isa.for_search().run(
        #[inline(always)]
        || {
            let stage = (game.empty_squares().len() / STAGE_EMPTIES).min(WEIGHTS.len() - 1);
            let terms = terms(isa.for_search(), game.board(), game.legal_squares().bits());
            terms.iter().zip(WEIGHTS[stage]).map(|(term, weight)| term * weight).sum()
        }
    ))
}

/// By a number of moves: ten times its square root, since the first few matter most.
static MOBILITY: [i32; 65] = {
    let mut table = [0; 65];
    let mut moves = 0;
    while moves < table.len() {
        table[moves] = (100 * moves).isqrt() as i32;
        moves += 1;
    }
    table
};

/// Each term is the mover's lead over the opponent.
#[inline(always)]
fn terms(isa: impl Isa, board: Board, legal: u64) -> [i32; TERMS] {
    let count = |squares: u64| squares.count_ones() as i32;
    let discs_on = |squares: u64| count(board.mover & squares) - count(board.opponent & squares);
    let (empty, replies, safe) = (board.empty(), isa.legal(board.passed()), SafeLines::of(board));
    let by_open_corners = Bitboard::from_bits(empty & CORNERS).neighbours().bits();

    let mobility = MOBILITY[count(legal) as usize] - MOBILITY[count(replies) as usize];
    let corner_moves = count(legal & CORNERS) - count(replies & CORNERS);
    let (x_squares, c_squares) = (by_open_corners & X_SQUARES, by_open_corners & !X_SQUARES);
    let frontier = discs_on(Bitboard::from_bits(empty).neighbours().bits());
    let stable = count(safe.stable(board.mover)) - count(safe.stable(board.opponent));
    let last_word = 2 * (count(empty) % 2) - 1;
    [
        mobility,
        corner_moves,
        discs_on(CORNERS),
        discs_on(x_squares),
        discs_on(c_squares),
        frontier,
        stable,
        last_word,
    ]
}
