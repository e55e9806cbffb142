use super::Cell;
use crate::{Game, Outcome, Player};
use core::iter::FusedIterator;

const BOARD: u32 = 0o777;
/// Flags the half of a word that holds O's marks.
const NOUGHTS: u32 = 1 << 15;
const HALF: u32 = 16;
/// Each octal digit is one row of the board.
const LINES: [u32; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// Indexed by a side's marks: the other cells, or none if the marks make a line.
static LEFT_OPEN: [u16; 512] = {
    let mut table = [0; 512];
    let mut marks = 0;
    while marks <= BOARD {
        if first_line(marks).is_none() {
            table[marks as usize] = (BOARD & !marks) as u16;
        }
        marks += 1;
    }
    table
};

const fn first_line(marks: u32) -> Option<u32> {
    let mut i = 0;
    while i < LINES.len() {
        if marks & LINES[i] == LINES[i] {
            return Some(LINES[i]);
        }
        i += 1;
    }
    None
}

fn union(cells: impl Iterator<Item = Cell>) -> u32 {
    cells.fold(0, |set, cell| set | cell.bit())
}

#[inline]
fn has_line(marks: u32) -> bool {
    left_open(marks) == 0
}

#[inline]
fn left_open(marks: u32) -> u32 {
    LEFT_OPEN[(marks & BOARD) as usize].into()
}

/// A tic-tac-toe position. O moves first.
///
/// As text: nine of `O`, `X` or `-` by rows, a space, and the side to move.
///
/// ```
/// use flipside::{Game, Outcome, Player, TicTacToe, tictactoe::Cell};
///
/// let mut game: TicTacToe = "OO-XX---- O".parse()?;
/// game.apply(Cell::ALL[2])?;
/// assert_eq!(game.outcome(), Some(Outcome::Win(Player::NOUGHT)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TicTacToe {
    /// Each half has one side's cells, the mover's in the low one, and O's half has [`NOUGHTS`].
    /// Swapping the halves then passes the turn as well.
    marks: u32,
    /// The empty cells, or none once a side has a line.
    legal: u32,
}

/// Why a tic-tac-toe move was refused.
///
/// ```
/// # use flipside::{Game, TicTacToe, tictactoe::{Cell, MoveError}};
/// let game = TicTacToe::new().after(Cell::ALL[4])?;
/// assert_eq!(game.after(Cell::ALL[4]), Err(MoveError::Occupied));
/// # Ok::<(), MoveError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The cell has a mark.
    #[error("the cell is already taken")]
    Occupied,
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
}

/// Why no game of tic-tac-toe can reach a position.
///
/// ```
/// # use flipside::{Player, TicTacToe, tictactoe::SetupError};
/// assert_eq!(TicTacToe::from_marks([Some(Player::NOUGHT); 9], Player::CROSS), Err(SetupError::Unbalanced));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.reason())]
#[non_exhaustive]
pub enum SetupError {
    /// One side leads by two marks or more.
    Unbalanced,
    /// The side to move has more marks than the other.
    WrongTurn,
    /// Both sides have three in a row.
    TwoWinners,
    /// The side to move has three in a row, so the other moved after the end.
    PlayedOn,
}

impl SetupError {
    pub(super) fn reason(self) -> &'static str {
        match self {
            Self::Unbalanced => "one side has two or more marks more than the other",
            Self::WrongTurn => "the side with more marks can't be the one to move",
            Self::TwoWinners => "both sides have three in a row",
            Self::PlayedOn => "a move was made after the game was won",
        }
    }
}

impl TicTacToe {
    /// Returns the empty board, with O to move.
    #[inline]
    #[must_use]
    pub fn new() -> Self {
        Self::from_sides([0, 0], BOARD, Player::NOUGHT)
    }

    #[inline]
    fn from_sides([mover, opponent]: [u32; 2], legal: u32, turn: Player) -> Self {
        let flag = if turn == Player::NOUGHT { NOUGHTS } else { NOUGHTS << HALF };
        Self { marks: mover | (opponent << HALF) | flag, legal }
    }

    /// Sets up a position from the marks in cells 0 to 8. Either side may have begun.
    ///
    /// # Errors
    ///
    /// Refuses a position that no game can reach.
    pub fn from_marks(marks: [Option<Player>; 9], turn: Player) -> Result<Self, SetupError> {
        let cells_of = |player| {
            let cells = Cell::ALL.into_iter().filter(|cell| marks[cell.index()] == Some(player));
            union(cells)
        };
        let (mover, opponent) = (cells_of(turn), cells_of(turn.opponent()));
        match opponent.count_ones() as i32 - mover.count_ones() as i32 {
            0 | 1 => {}
            -1 => return Err(SetupError::WrongTurn),
            _ => return Err(SetupError::Unbalanced),
        }
        let legal = match (has_line(mover), has_line(opponent)) {
            (true, true) => return Err(SetupError::TwoWinners),
            (true, false) => return Err(SetupError::PlayedOn),
            (false, true) => 0,
            (false, false) => BOARD & !(mover | opponent),
        };
        Ok(Self::from_sides([mover, opponent], legal, turn))
    }

    /// Moves every mark to the cell that `to` gives, which must be a symmetry of the board.
    pub(super) fn with_cells_moved(&self, to: impl Fn(Cell) -> Cell) -> Self {
        let moved = |cells| union(Moves(cells).map(&to));
        Self::from_sides(self.sides().map(moved), moved(self.legal), self.turn())
    }

    /// The marks of the side to move, and of the other.
    #[inline]
    pub(super) fn sides(&self) -> [u32; 2] {
        [self.marks & BOARD, (self.marks >> HALF) & BOARD]
    }

    /// Returns the side whose mark is in `cell`.
    #[must_use]
    pub fn mark_at(&self, cell: Cell) -> Option<Player> {
        let [mover, opponent] = self.sides();
        if mover & cell.bit() != 0 {
            Some(self.turn())
        } else {
            (opponent & cell.bit() != 0).then_some(self.turn().opponent())
        }
    }

    /// Returns the winner's three cells, in order. If the last move made two lines, it is one of them.
    #[must_use]
    pub fn winning_line(&self) -> Option<[Cell; 3]> {
        let mut cells = Moves(first_line(self.sides()[1])?);
        Some([cells.next()?, cells.next()?, cells.next()?])
    }
}

impl Default for TicTacToe {
    fn default() -> Self {
        Self::new()
    }
}

impl Game for TicTacToe {
    type Move = Cell;
    type Moves = Moves;
    type Error = MoveError;

    #[inline]
    fn turn(&self) -> Player {
        if self.marks & NOUGHTS != 0 { Player::NOUGHT } else { Player::CROSS }
    }

    #[inline]
    fn legal_moves(&self) -> Moves {
        Moves(self.legal)
    }

    #[inline]
    fn apply(&mut self, cell: Cell) -> Result<(), MoveError> {
        if !self.is_legal(cell) {
            return Err(if self.is_over() { MoveError::GameOver } else { MoveError::Occupied });
        }
        let marks = self.marks | cell.bit();
        *self = Self { marks: marks.rotate_left(HALF), legal: self.legal & left_open(marks) };
        Ok(())
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        self.is_over().then(|| match has_line(self.sides()[1]) {
            true => Outcome::Win(self.turn().opponent()),
            false => Outcome::Draw,
        })
    }

    #[inline]
    fn is_legal(&self, cell: Cell) -> bool {
        self.legal & cell.bit() != 0
    }

    #[inline]
    fn is_over(&self) -> bool {
        self.legal == 0
    }
}

/// The legal moves of a tic-tac-toe position, lowest cell first.
///
/// ```
/// # use flipside::{Game, TicTacToe};
/// assert_eq!(TicTacToe::new().legal_moves().len(), 9);
/// ```
#[derive(Clone, Debug)]
pub struct Moves(u32);

impl Iterator for Moves {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        (self.0 != 0).then(|| {
            let cell = Cell::lowest_of(self.0);
            self.0 &= self.0 - 1;
            cell
        })
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.0.count_ones() as usize;
        (len, Some(len))
    }
}

impl ExactSizeIterator for Moves {}
impl FusedIterator for Moves {}
