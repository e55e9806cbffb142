//! The openings that have names.

use crate::{History, Othello, Symmetric, Variant};
use std::{collections::HashMap, fmt, sync::LazyLock};

static ALL: LazyLock<Vec<NamedOpening>> = LazyLock::new(|| {
    let mut openings = Vec::new();
    let mut above = vec![History::default()];
    let lines = include_str!("names.txt").lines().filter(|line| !line.starts_with('#'));
    for (moves, name) in lines.filter_map(|line| line.split_once(": ")) {
        let level = (moves.len() - moves.trim_start().len()) / 2;
        let mut game = above[level].clone();
        game.apply_transcript(moves).expect("the tests replay the table");
        above.splice(level + 1.., [game.clone()]);
        openings.push(NamedOpening { name, game });
    }
    openings
});

static BY_POSITION: LazyLock<HashMap<Othello, &NamedOpening>> = LazyLock::new(|| {
    ALL.iter().map(|opening| (opening.game.current().canonical().0, opening)).collect()
});

/// An opening of the standard game, under the name that players use. It prints as that name.
///
/// Most of the names are from Robert Gatliff's catalogue.
///
/// ```
/// use flipside::{History, Othello, othello::NamedOpening};
///
/// let mut game = History::new(Othello::new());
/// game.apply_transcript("d3c5f6f5e6e3")?; // turned another way, and one move further
/// let opening = NamedOpening::of_game(&game).unwrap();
/// assert_eq!((opening.name(), opening.game().transcript().as_str()), ("Tiger", "f5d6c3d3c4"));
/// # Ok::<(), flipside::othello::TranscriptError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedOpening {
    name: &'static str,
    game: History<Othello>,
}

impl NamedOpening {
    /// Returns them all. Each comes before the openings that continue it.
    #[must_use]
    pub fn all() -> &'static [Self] {
        &ALL
    }

    /// Returns the opening that ends in this very position, however the board is turned.
    #[must_use]
    pub fn of_position(position: &impl Variant) -> Option<&'static Self> {
        BY_POSITION.get(&position.convert::<Othello>().ok()?.canonical().0).copied()
    }

    /// Returns the opening of the game's last position that has a name, through any transposition.
    #[must_use]
    pub fn of_game<G: Variant>(game: &History<G>) -> Option<&'static Self> {
        static LONGEST: LazyLock<usize> = LazyLock::new(|| {
            ALL.iter().map(|opening| opening.game.moves().len()).fold(0, usize::max)
        });
        game.positions().iter().take(*LONGEST + 1).rev().find_map(Self::of_position)
    }

    /// Returns its name. Where it has several, they have ` / ` between them.
    #[must_use]
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Returns its moves in their usual order, from f5.
    #[must_use]
    pub fn game(&self) -> &History<Othello> {
        &self.game
    }
}

impl fmt::Display for NamedOpening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
