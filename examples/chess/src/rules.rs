//! Chess as a `Game`. White moves first, so it is `Player::One`.

use cozy_chess::{BitBoard, Board, File, Move, Piece, Square};
use flipside::{Game, Outcome, Player};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    #[error("that is not a legal move")]
    Illegal,
    #[error("a pawn that reaches the last rank must become a piece: add q, r, b or n")]
    NeedsPromotion,
    #[error("the game is over")]
    GameOver,
}

/// The positions since the last capture or pawn move, shared so that a clone is cheap.
#[derive(Debug)]
struct Past {
    key: u64,
    earlier: Option<Arc<Past>>,
}

/// A third repetition and fifty moves without progress end the game at once, with no claim.
/// Castling is the king's move, as in `e1g1`.
#[derive(Clone, Debug)]
pub struct Chess {
    board: Board,
    past: Option<Arc<Past>>,
    /// Worked out once, since a search asks at every node.
    outcome: Option<Outcome>,
}

/// Returns a hash in which a pawn that could be taken en passant counts only if it really can.
fn key(board: &Board) -> u64 {
    let can_take = |file| {
        let to = Square::new(file, cozy_chess::Rank::Sixth.relative_to(board.side_to_move()));
        board.generate_moves_for(board.pieces(Piece::Pawn), |moves| moves.to.has(to))
    };
    if board.en_passant().is_some_and(can_take) { board.hash() } else { board.hash_without_ep() }
}

/// Tells whether no moves could mate: a lone knight, or only bishops on one colour.
fn lacks_material(board: &Board) -> bool {
    let pieces = board.occupied() ^ board.pieces(Piece::King);
    let on_one_colour =
        pieces.is_subset(BitBoard::DARK_SQUARES) || pieces.is_subset(BitBoard::LIGHT_SQUARES);
    pieces == board.pieces(Piece::Bishop) && on_one_colour
        || pieces == board.pieces(Piece::Knight) && pieces.len() == 1
}

impl Chess {
    fn new(board: Board, past: Option<Arc<Past>>) -> Self {
        let mut game = Self { board, past, outcome: None };
        let (board, key) = (&game.board, key(&game.board));
        let earlier = std::iter::successors(game.past.as_deref(), |past| past.earlier.as_deref());
        let repeats = earlier.filter(|past| past.key == key).count();
        game.outcome = match board.generate_moves(|_| true) {
            false if !board.checkers().is_empty() => Some(Outcome::Win(game.turn().opponent())),
            false => Some(Outcome::Draw),
            true => (repeats >= 2 || board.halfmove_clock() >= 100 || lacks_material(board))
                .then_some(Outcome::Draw),
        };
        game
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Returns the legal moves that end on `targets`.
    pub fn moves_to(&self, targets: BitBoard, moves: &mut Vec<Move>) {
        let own = self.board.colors(self.board.side_to_move());
        self.board.generate_moves(|mut found| {
            found.to &= targets;
            // cozy-chess writes castling as the king taking its own rook.
            moves.extend(found.into_iter().map(|mv| match own.has(mv.to) {
                true => Move {
                    to: Square::new(if mv.to > mv.from { File::G } else { File::C }, mv.to.rank()),
                    ..mv
                },
                false => mv,
            }));
            false
        });
    }

    fn for_cozy(&self, mv: Move) -> Move {
        let rook = match (mv.from.file(), mv.to.file()) {
            _ if !self.board.pieces(Piece::King).has(mv.from) || mv.from.rank() != mv.to.rank() => {
                return mv;
            }
            (File::E, File::G) => File::H,
            (File::E, File::C) => File::A,
            _ => return mv,
        };
        Move { to: Square::new(rook, mv.to.rank()), ..mv }
    }
}

impl From<Board> for Chess {
    fn from(board: Board) -> Self {
        Self::new(board, None)
    }
}

impl Default for Chess {
    fn default() -> Self {
        Board::default().into()
    }
}

impl Game for Chess {
    type Move = Move;
    type Moves = std::vec::IntoIter<Move>;
    type Error = MoveError;

    fn turn(&self) -> Player {
        [Player::One, Player::Two][self.board.side_to_move() as usize]
    }

    fn legal_moves(&self) -> Self::Moves {
        let mut moves = Vec::with_capacity(64);
        if self.outcome.is_none() {
            self.moves_to(BitBoard::FULL, &mut moves);
        }
        moves.into_iter()
    }

    fn apply(&mut self, mv: Move) -> Result<(), MoveError> {
        match self.is_legal(mv) {
            true => self.apply_unchecked(mv),
            false if self.is_over() => return Err(MoveError::GameOver),
            false if self.is_legal(Move { promotion: Some(Piece::Queen), ..mv }) => {
                return Err(MoveError::NeedsPromotion);
            }
            false => return Err(MoveError::Illegal),
        }
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    fn is_legal(&self, mv: Move) -> bool {
        let lands_on_its_own = self.board.colors(self.board.side_to_move()).has(mv.to);
        self.outcome.is_none() && !lands_on_its_own && self.board.is_legal(self.for_cozy(mv))
    }

    fn apply_unchecked(&mut self, mv: Move) {
        let mut board = self.board.clone();
        board.play_unchecked(self.for_cozy(mv));
        let past = (board.halfmove_clock() > 0)
            .then(|| Arc::new(Past { key: key(&self.board), earlier: self.past.take() }));
        *self = Self::new(board, past);
    }
}
