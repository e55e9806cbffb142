//! Shogi as a `Game`. Black moves first, so it is `Player::One`.

use crate::moves::{Move, Moves, can_declare};
use flipside::{Game, Outcome, Player, Trail};
use shogi_core::{PieceKind, Square};
use shunsai::{Bitboard, Position};
use std::ops::ControlFlow;

/// A position can come back after four plies at the soonest, and it takes three returns.
const SHORTEST_REPETITION: u32 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    #[error("that is not a legal move")]
    Illegal,
    #[error("the king is in check, and that doesn't save it")]
    InCheck,
    #[error("that piece could never move again, so it must promote: add a +")]
    MustPromote,
    #[error("there is no such piece in hand")]
    NotInHand,
    #[error("that file already has an unpromoted pawn of the same side")]
    TwoPawns,
    #[error(
        "a declaration needs the king and ten other pieces in the far ranks, no check, and 28 points for Black or 27 for White"
    )]
    CannotDeclare,
    #[error("the game is over")]
    GameOver,
}

#[derive(Clone, Copy, Debug)]
struct Earlier {
    key: u64,
    was_check: bool,
}

/// A side with no legal move loses. The same position for the fourth time is a draw, but a side that
/// has given check with every move since the first time loses.
#[derive(Clone)]
pub struct Shogi {
    position: Position,
    past: Trail<Earlier>,
    plies: u32,
    last_square: Option<Square>,
    /// By repetition or declaration. Mate is found only when it is asked for.
    ending: Option<Outcome>,
}

impl Shogi {
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Returns where the last move ended.
    pub fn last_square(&self) -> Option<Square> {
        self.last_square
    }

    /// Puts the position into the past, before it is left.
    fn remember(&mut self) {
        self.past.push(Earlier { key: self.position.key(), was_check: self.position.in_check() });
        self.plies = self.plies.saturating_add(1);
    }

    /// Judges the position to which `mv` has led.
    #[inline]
    fn arrive(&mut self, mv: shogi_core::Move) {
        self.last_square = Some(mv.to());
        self.ending = if self.plies < SHORTEST_REPETITION { None } else { self.repetition() };
    }

    fn repetition(&self) -> Option<Outcome> {
        let mut same =
            (1..).zip(self.past.iter()).filter(|(_, earlier)| earlier.key == self.position.key());
        let since_the_first = self.past.iter().take(same.nth(2)?.0);
        let is_always_checked = |skipped| {
            since_the_first.clone().skip(skipped).step_by(2).all(|earlier| earlier.was_check)
        };
        Some(match (is_always_checked(1), is_always_checked(0)) {
            (true, false) => Outcome::Win(self.turn()),
            (false, true) => Outcome::Win(self.turn().opponent()),
            _ => Outcome::Draw,
        })
    }

    fn objection(&self, mv: Move) -> MoveError {
        use shogi_core::Move::{Drop, Normal};
        let position = &self.position;
        let side = self.position.side_to_move();
        let pawns = position.piece_kind_bb(PieceKind::Pawn) & position.player_bb(side);
        match mv {
            _ if self.is_over() => MoveError::GameOver,
            Move::Declare => MoveError::CannotDeclare,
            Move::Play(Normal { from, to, .. })
                if self.is_legal(Move::Play(Normal { from, to, promote: true })) =>
            {
                MoveError::MustPromote
            }
            Move::Play(Drop { piece, .. })
                if position.hand(side).count(piece.piece_kind()).unwrap_or(0) == 0 =>
            {
                MoveError::NotInHand
            }
            Move::Play(Drop { piece, to })
                if piece.piece_kind() == PieceKind::Pawn
                    && !(pawns & Bitboard::file(to.file())).is_empty() =>
            {
                MoveError::TwoPawns
            }
            _ if position.in_check() => MoveError::InCheck,
            _ => MoveError::Illegal,
        }
    }
}

impl From<Position> for Shogi {
    fn from(position: Position) -> Self {
        Self { position, past: Trail::new(), plies: 0, last_square: None, ending: None }
    }
}

impl Default for Shogi {
    fn default() -> Self {
        Position::startpos().into()
    }
}

impl Game for Shogi {
    type Move = Move;
    type Moves = Moves;
    type Error = MoveError;

    fn turn(&self) -> Player {
        [Player::One, Player::Two][self.position.side_to_move().array_index()]
    }

    #[inline]
    fn legal_moves(&self) -> Moves {
        if self.ending.is_some() { Moves::default() } else { Moves::of(&self.position) }
    }

    fn apply(&mut self, mv: Move) -> Result<(), MoveError> {
        if !self.is_legal(mv) {
            return Err(self.objection(mv));
        }
        self.apply_unchecked(mv);
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        let has_no_move = || !self.position.has_legal_moves() && !can_declare(&self.position);
        self.ending.or_else(|| has_no_move().then(|| Outcome::Win(self.turn().opponent())))
    }

    fn apply_unchecked(&mut self, mv: Move) {
        let Move::Play(mv) = mv else { return self.ending = Some(Outcome::Win(self.turn())) };
        self.remember();
        self.position.do_move(mv);
        self.arrive(mv);
    }

    /// One child is changed and changed back, so all share one past.
    fn try_for_each_child<B>(
        &self,
        mut visit: impl FnMut(Move, &Self) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut child = self.clone();
        child.remember();
        for mv in self.legal_moves() {
            let Move::Play(played) = mv else {
                return visit(
                    mv,
                    &Self { ending: Some(Outcome::Win(self.turn())), ..self.clone() },
                );
            };
            let undo = child.position.do_move(played);
            child.arrive(played);
            visit(mv, &child)?;
            child.position.undo_move(played, undo);
        }
        ControlFlow::Continue(())
    }
}
