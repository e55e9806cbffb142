//! The Game of the Amazons on 10×10, which starts with 2,176 moves.

use flipside::{Bits, Game, IllegalMove, Outcome, Player};

const DIRECTIONS: [(i8, i8); 8] =
    [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Amazons {
    queens: [u128; 2],
    /// The queens and the arrows.
    taken: u128,
    turn: Player,
}

impl Default for Amazons {
    fn default() -> Self {
        let queens =
            [[3, 6, 30, 39], [60, 69, 93, 96]].map(|side| side.map(|at| 1 << at).iter().sum());
        Self { queens, taken: queens[0] | queens[1], turn: Player::One }
    }
}

/// Yields the squares that a queen or an arrow can reach.
fn reach(from: u8, taken: u128) -> impl Iterator<Item = u8> {
    DIRECTIONS.into_iter().flat_map(move |(dx, dy)| {
        (1..).map_while(move |steps| {
            let (x, y) = ((from % 10) as i8 + steps * dx, (from / 10) as i8 + steps * dy);
            let at = ((0..10).contains(&x) && (0..10).contains(&y)).then(|| (x + 10 * y) as u8)?;
            ((taken >> at) & 1 == 0).then_some(at)
        })
    })
}

impl Amazons {
    fn steps(&self, side: Player) -> impl Iterator<Item = (u8, u8)> {
        let queens = Bits::<u8>::from(self.queens[side.index()]);
        queens.flat_map(|from| reach(from, self.taken).map(move |to| (from, to)))
    }

    pub fn evaluate(&self) -> i32 {
        self.steps(self.turn).count() as i32 - self.steps(self.turn.opponent()).count() as i32
    }
}

/// A move is a queen's square, where she goes, and where her arrow lands.
impl Game for Amazons {
    type Move = [u8; 3];
    type Moves = std::vec::IntoIter<[u8; 3]>;
    type Error = IllegalMove;

    fn turn(&self) -> Player {
        self.turn
    }

    fn legal_moves(&self) -> Self::Moves {
        let mut moves = Vec::new();
        for (from, to) in self.steps(self.turn) {
            reach(to, self.taken ^ (1 << from)).for_each(|arrow| moves.push([from, to, arrow]));
        }
        moves.into_iter()
    }

    fn apply(&mut self, mv: [u8; 3]) -> Result<(), IllegalMove> {
        self.is_legal(mv).then(|| self.apply_unchecked(mv)).ok_or(IllegalMove)
    }

    fn apply_unchecked(&mut self, [from, to, arrow]: [u8; 3]) {
        let step = (1 << from) | (1 << to);
        self.queens[self.turn.index()] ^= step;
        self.taken = (self.taken ^ step) | (1 << arrow);
        self.turn = self.turn.opponent();
    }

    fn outcome(&self) -> Option<Outcome> {
        self.steps(self.turn).next().is_none().then_some(Outcome::Win(self.turn.opponent()))
    }
}
