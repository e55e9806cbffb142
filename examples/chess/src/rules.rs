//! Chess as a `Game`. White moves first, so it is `Player::One`.

use cozy_chess::{BitBoard, Board, File, Move, Piece, Square};
use flipside::{Game, Outcome, Player, Trail};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    #[error("that is not a legal move")]
    Illegal,
    #[error("a pawn that reaches the last rank must become a piece: add q, r, b or n")]
    NeedsPromotion,
    #[error("the game is over")]
    GameOver,
}

/// A third repetition, fifty moves without progress and too little material end the game at once, with
/// no claim. Castling is the king's move, as in `e1g1`.
#[derive(Clone, Debug)]
pub struct Rules<const DRAWS: bool> {
    board: Board,
    /// The keys of the positions since the last capture or pawn move.
    past: Trail<u64>,
    /// Worked out once, since a search asks at every node.
    outcome: Option<Outcome>,
}

pub type Chess = Rules<true>;

/// Chess that only mate and stalemate end. That is how perft is counted, and UCI leaves the other draws
/// to the program that runs the game.
pub type Unclaimed = Rules<false>;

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

impl Unclaimed {
    /// Returns the same game, in which the draws count from the next move on.
    pub fn with_draws(&self) -> Chess {
        Chess { board: self.board.clone(), past: self.past.clone(), outcome: self.outcome }
    }
}

impl<const DRAWS: bool> Rules<DRAWS> {
    fn new(board: Board, past: Trail<u64>) -> Self {
        let mut game = Self { board, past, outcome: None };
        let board = &game.board;
        let key = key(&game.board);
        let is_repeated = || game.past.iter().filter(|&&past| past == key).count() >= 2;
        game.outcome = match board.generate_moves(|_| true) {
            false if !board.checkers().is_empty() => Some(Outcome::Win(game.turn().opponent())),
            false => Some(Outcome::Draw),
            true => (DRAWS
                && (is_repeated() || board.halfmove_clock() >= 100 || lacks_material(board)))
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

/// Games are equal if their boards are, and the positions that could still be repeated.
impl<const DRAWS: bool> PartialEq for Rules<DRAWS> {
    fn eq(&self, other: &Self) -> bool {
        (&self.board, self.outcome) == (&other.board, other.outcome)
            && self.past.iter().eq(other.past.iter())
    }
}

impl<const DRAWS: bool> From<Board> for Rules<DRAWS> {
    fn from(board: Board) -> Self {
        Self::new(board, Trail::new())
    }
}

impl<const DRAWS: bool> Default for Rules<DRAWS> {
    fn default() -> Self {
        Board::default().into()
    }
}

impl<const DRAWS: bool> Game for Rules<DRAWS> {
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
        let mut past = Trail::new();
        if board.halfmove_clock() > 0 {
            past = std::mem::take(&mut self.past);
            past.push(key(&self.board));
        }
        *self = Self::new(board, past);
    }
}
