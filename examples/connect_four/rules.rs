//! Connect Four as a `Game`, written against the public API alone.

use flipside::{Game, Outcome, Player};

pub const COLUMNS: usize = 7;
pub const ROWS: usize = 6;
/// A column takes one bit more than it has rows, so that no line runs on into the next column.
pub const STRIDE: usize = ROWS + 1;
/// The steps in bit number along a line: up, across and both ways aslant.
pub const STEPS: [usize; 4] = [1, STRIDE - 1, STRIDE, STRIDE + 1];

/// A column, from 0 at the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Column(pub usize);

impl Column {
    pub fn cells(self) -> u64 {
        ((1 << ROWS) - 1) << (STRIDE * self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DropError {
    #[error("there is no such column")]
    NoSuchColumn,
    #[error("the column is full")]
    Full,
    #[error("the game is over")]
    GameOver,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ConnectFour {
    discs: [u64; 2],
    outcome: Option<Outcome>,
}

/// Returns the first cell of each line of four that lies within `cells`.
pub fn lines_within(cells: u64, step: usize) -> u64 {
    let pairs = cells & (cells >> step);
    pairs & (pairs >> (2 * step))
}

fn has_four(discs: u64) -> bool {
    STEPS.into_iter().any(|step| lines_within(discs, step) != 0)
}

impl ConnectFour {
    /// Each side's discs rest on one another, and the first side has as many or one more.
    pub fn with_discs(discs: [u64; 2]) -> Self {
        let winner =
            [Player::One, Player::Two].into_iter().find(|side| has_four(discs[side.index()]));
        let is_full = (discs[0] | discs[1]).count_ones() as usize == COLUMNS * ROWS;
        Self { discs, outcome: winner.map(Outcome::Win).or(is_full.then_some(Outcome::Draw)) }
    }

    /// Returns the discs of the side to move, and of the other.
    pub fn sides(&self) -> [u64; 2] {
        [self.turn(), self.turn().opponent()].map(|side| self.discs[side.index()])
    }

    pub fn owner(&self, Column(column): Column, row: usize) -> Option<Player> {
        let holds = |side: &Player| (self.discs[side.index()] >> (STRIDE * column + row)) & 1 == 1;
        [Player::One, Player::Two].into_iter().find(holds)
    }

    pub fn filled(&self) -> u64 {
        self.discs[0] | self.discs[1]
    }

    fn height(&self, Column(column): Column) -> usize {
        (self.filled() >> (STRIDE * column)).trailing_ones() as usize
    }
}

impl Game for ConnectFour {
    type Move = Column;
    type Moves = std::iter::Take<std::array::IntoIter<Column, COLUMNS>>;
    type Error = DropError;

    fn turn(&self) -> Player {
        [Player::One, Player::Two][self.filled().count_ones() as usize % 2]
    }

    fn legal_moves(&self) -> Self::Moves {
        let is_open = |&column: &Column| self.outcome.is_none() && self.height(column) < ROWS;
        let (mut moves, mut len) = ([Column(0); COLUMNS], 0);
        for column in (0..COLUMNS).map(Column).filter(is_open) {
            moves[len] = column;
            len += 1;
        }
        moves.into_iter().take(len)
    }

    fn apply(&mut self, column: Column) -> Result<(), DropError> {
        match column {
            _ if self.outcome.is_some() => return Err(DropError::GameOver),
            Column(COLUMNS..) => return Err(DropError::NoSuchColumn),
            _ if self.height(column) == ROWS => return Err(DropError::Full),
            _ => {}
        }
        let mover = self.turn();
        self.discs[mover.index()] |= 1 << (STRIDE * column.0 + self.height(column));
        if has_four(self.discs[mover.index()]) {
            self.outcome = Some(Outcome::Win(mover));
        } else if self.filled().count_ones() as usize == COLUMNS * ROWS {
            self.outcome = Some(Outcome::Draw);
        }
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }
}
