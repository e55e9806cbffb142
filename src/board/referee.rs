//! Othello square by square, on a board of any size, sharing no code with the kernels.
//!
//! A square is its index, and the pass is the number after the last.

use super::moves::MoveError;
use crate::{ActionSpace, Outcome, Player};
use std::fmt::Display;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Referee {
    grid: Vec<char>,
    turn: char,
    is_anti: bool,
}

impl Referee {
    pub(crate) fn of(game: &impl Display) -> Self {
        let text = game.to_string();
        let (grid, rest) = text.split_once(' ').unwrap();
        Self {
            grid: grid.chars().collect(),
            turn: rest.chars().next().unwrap(),
            is_anti: rest.ends_with("anti"),
        }
    }

    fn size(&self) -> i32 {
        self.grid.len().isqrt() as i32
    }

    fn at(&self, x: i32, y: i32) -> Option<char> {
        let line = 0..self.size();
        (line.contains(&x) && line.contains(&y)).then(|| self.grid[(x + self.size() * y) as usize])
    }

    fn other(&self) -> char {
        if self.turn == 'X' { 'O' } else { 'X' }
    }

    fn passed(&self) -> Self {
        Self { turn: self.other(), ..self.clone() }
    }

    pub(crate) fn flips(&self, square: usize) -> Vec<usize> {
        let mut flips = Vec::new();
        if self.grid[square] != '-' {
            return flips;
        }
        for (dx, dy) in [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)] {
            let (mut x, mut y) =
                (square as i32 % self.size() + dx, square as i32 / self.size() + dy);
            let before = flips.len();
            while self.at(x, y) == Some(self.other()) {
                flips.push((x + self.size() * y) as usize);
                (x, y) = (x + dx, y + dy);
            }
            if self.at(x, y) != Some(self.turn) {
                flips.truncate(before);
            }
        }
        flips.sort();
        flips
    }

    pub(crate) fn placements(&self) -> Vec<usize> {
        (0..self.grid.len()).filter(|&at| !self.flips(at).is_empty()).collect()
    }

    fn moves(&self) -> Vec<usize> {
        let placements = self.placements();
        if placements.is_empty() && !self.passed().placements().is_empty() {
            return vec![self.grid.len()];
        }
        placements
    }

    /// `legal` is what [`moves`](Self::moves) gave.
    fn after(&self, mv: usize, legal: &[usize]) -> Result<Self, MoveError> {
        let mut next = self.passed();
        match self.grid.get(mv) {
            _ if legal.is_empty() => return Err(MoveError::GameOver),
            None if legal.contains(&mv) => {}
            None => return Err(MoveError::PlacementExists),
            Some('X' | 'O') => return Err(MoveError::Occupied),
            Some(_) if !legal.contains(&mv) => return Err(MoveError::FlipsNothing),
            Some(_) => self
                .flips(mv)
                .into_iter()
                .chain([mv])
                .for_each(|square| next.grid[square] = self.turn),
        }
        Ok(next)
    }

    /// Adds the positions at each depth below this one to `counts`.
    pub(crate) fn count_levels(&self, counts: &mut [u64]) {
        let (legal, Some((count, deeper))) = (self.moves(), counts.split_first_mut()) else {
            return;
        };
        *count += legal.len() as u64;
        if !deeper.is_empty() {
            legal.iter().for_each(|&mv| self.after(mv, &legal).unwrap().count_levels(deeper));
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        let count = |disc| self.grid.iter().filter(|&&found| found == disc).count();
        self.moves().is_empty().then(|| match (count('X'), count('O')) {
            (black, white) if black == white => Outcome::Draw,
            (black, white) if (black > white) != self.is_anti => Outcome::Win(Player::BLACK),
            _ => Outcome::Win(Player::WHITE),
        })
    }
}

/// Tries every move, legal or not, in `games`, which are one position on each back end.
pub(crate) fn assert_agrees<G>(games: &[G], flips: impl Fn(&G, G::Move) -> Option<Vec<usize>>)
where
    G: ActionSpace<Error = MoveError> + Display + PartialEq,
{
    let referee = Referee::of(&games[0]);
    let numbers = |moves: G::Moves| moves.map(G::move_to_action).collect::<Vec<_>>();
    let legal = referee.moves();
    let outcome = referee.outcome();
    let child = |&mv: &usize| referee.after(mv, &legal).map(|next| (mv, next.moves(), next));
    let children: Vec<_> = legal.iter().flat_map(child).collect();
    for (back_end, game) in games.iter().enumerate() {
        assert_eq!(numbers(game.legal_moves()), legal, "{game} on back end {back_end}");
        assert_eq!(game.outcome(), outcome);
        let mut seen = Vec::new();
        game.for_each_child(|mv, child| {
            let replies = numbers(child.legal_moves());
            seen.push((G::move_to_action(mv), replies, Referee::of(child)));
        });
        assert_eq!(seen, children, "{game} on back end {back_end}");
        for n in 0..legal.len() + 2 {
            let mut moves = game.legal_moves();
            assert_eq!(moves.nth(n).map(G::move_to_action), legal.get(n).copied());
            let rest = legal.get(n + 1..).unwrap_or_default();
            assert_eq!((moves.len(), moves.clone().count()), (rest.len(), rest.len()));
            assert_eq!(moves.size_hint(), (rest.len(), Some(rest.len())));
            assert_eq!(numbers(moves), rest);
        }
    }
    for number in 0..=referee.grid.len() {
        let mv = G::action_to_move(number).unwrap();
        let expected = referee.after(number, &legal).map(|next| (next.moves(), next));
        let turned = (number < referee.grid.len()).then(|| referee.flips(number));
        for (back_end, game) in games.iter().enumerate() {
            let mut next = game.clone();
            let got = next.apply(mv).map(|()| (numbers(next.legal_moves()), Referee::of(&next)));
            assert_eq!(got, expected, "{mv:?} in {game} on back end {back_end}");
            assert_eq!(game.is_legal(mv), expected.is_ok());
            assert!(expected.is_ok() || next == *game);
            assert_eq!(flips(game, mv), turned);
        }
    }
}
