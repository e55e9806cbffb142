//! Where a game starts.

use super::recording::Record;
use super::{Options, table::Table};
use crate::common::game_file::{self, Assumptions, Games, pasted};
use crate::common::names::NameFiles;
use anyhow::{Context, ensure};
use flipside::board::{AnyMove, Rules};
use flipside::console::{Conclusion, Input};
use flipside::othello::{NamedOpening, balanced_openings};
use flipside::records::{Ending, ReadError, RecordedResult};
use flipside::{AnyBoard, Game, History, Outcome, Tree};
use std::path::{Path, PathBuf};
use std::{io::Read, num::NonZeroU64, str::FromStr};

#[derive(Clone, Copy)]
pub enum Opening {
    Random,
    Named(&'static NamedOpening),
}

/// A name is the same in any case, and with any spaces or hyphens.
impl FromStr for Opening {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let letters =
            |name: &str| Input::new(name).text().replace(|c: char| !c.is_alphanumeric(), "");
        let wanted = letters(text);
        let names = |opening: &NamedOpening| {
            opening.name().split(" / ").chain([opening.name()]).map(letters)
        };
        let all = NamedOpening::all().iter();
        match all.clone().find(|opening| names(opening).any(|name| name == wanted)) {
            Some(opening) => Ok(Self::Named(opening)),
            None if wanted == "random" => Ok(Self::Random),
            None => {
                let start = String::from_iter(wanted.chars().take(3));
                let is_near = |opening: &&NamedOpening| {
                    names(opening).any(|name| name.contains(&wanted) || name.starts_with(&start))
                };
                let near = Vec::from_iter(all.clone().filter(is_near).map(NamedOpening::name));
                let listed =
                    if near.is_empty() { all.map(NamedOpening::name).collect() } else { near };
                Err(format!(
                    "no opening has that name; use random, or one such as {}",
                    listed.join(", ")
                ))
            }
        }
    }
}

/// Which game of a file.
#[derive(Clone, Copy)]
pub enum Pick {
    Number(NonZeroU64),
    Random,
}

impl FromStr for Pick {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match Input::new(text).text() {
            "random" => Ok(Self::Random),
            number => {
                number.parse().map(Self::Number).map_err(|_| "not a number from 1, or random")
            }
        }
    }
}

/// Gives every game the same chance in one pass, and returns it with how many there are.
fn random_game(
    reader: &mut Games<impl Read>,
    seed: u64,
) -> Result<Option<(Record, u64)>, ReadError> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut picked = None;
    for (count, game) in (1..).zip(reader) {
        let game = game?;
        picked =
            Some((picked.filter(|_| rng.u64(..count) > 0).map_or(game, |(kept, _)| kept), count));
    }
    Ok(picked)
}

fn load(path: &Path, pick: Option<Pick>, options: &Options) -> anyhow::Result<Loaded> {
    let reader = game_file::reader(game_file::open(path)?, path, &options.assumed)?;
    let mut reader = NameFiles::default().give_to(reader, path)?;
    let name = || path.display().to_string();
    let (record, has_others) = match pick.unwrap_or(Pick::Number(NonZeroU64::MIN)) {
        Pick::Number(number) => {
            let record = game_file::nth_game(&mut reader, path, number.get())?
                .map_err(game_file::explained)
                .with_context(name)?;
            (record, number.get() > 1 || reader.next().is_some())
        }
        Pick::Random => {
            let picked = random_game(&mut reader, options.seed())
                .map_err(game_file::explained)
                .with_context(name)?;
            picked
                .map(|(record, count)| (record, count > 1))
                .with_context(|| format!("{} has no games", name()))?
        }
    };
    let is_shared = has_others || reader.has_skipped_text();
    Ok(Loaded { record, shared_file: is_shared.then(|| (path.to_owned(), options.assumed)) })
}

pub struct Loaded {
    pub record: Record,
    /// The file that it came from, if that holds other games or other text too.
    pub shared_file: Option<(PathBuf, Assumptions)>,
}

/// What a saved game keeps of its beginning.
#[derive(Default)]
pub struct Origin {
    pub loaded: Option<Loaded>,
    /// The first moves, if they were drawn by lot.
    pub dealt: Vec<AnyMove>,
}

impl Origin {
    /// Counts the moves of `game` that nobody chose.
    pub fn dealt_plies(&self, game: &History<AnyBoard>) -> usize {
        self.dealt.iter().zip(game.moves()).take_while(|(dealt, played)| dealt == played).count()
    }

    /// Returns the loaded game with its result, if it has ended though the rules would let it go on.
    pub fn ended_early(&self) -> Option<(&Record, &RecordedResult)> {
        let record = &self.loaded.as_ref()?.record;
        let result = record.result().filter(|result| result.is_final())?;
        (!record.history().current().is_over()).then_some((record, result))
    }

    pub fn conclusion(&self) -> Option<Conclusion> {
        let (record, result) = self.ended_early()?;
        let end = record.history().current();
        let mover = end.after(AnyMove::Pass).unwrap_or(*end).turn();
        let has_resigned = result.ending() == Some(Ending::Resignation)
            && record.outcome() == Some(Outcome::Win(mover.opponent()));
        Some(if has_resigned { Conclusion::Resignation } else { Conclusion::OtherResult })
    }
}

pub struct Start {
    pub tree: Tree<Table>,
    pub origin: Origin,
}

impl Start {
    fn of(tree: &Tree<AnyBoard>, origin: Origin, options: &Options) -> anyhow::Result<Self> {
        Ok(Self {
            tree: tree.replayed(Table::new(*tree.root().position(), options.free_pass), |mv| mv)?,
            origin,
        })
    }

    /// Starts on a board of these `rules` where the flags say, unless that is in a file. `seed` gives
    /// any random opening.
    pub fn new(rules: Rules, seed: u64, options: &Options) -> anyhow::Result<Self> {
        let flagged = options.assumed.board.rules();
        match options.opening {
            Some(Opening::Random) => Self::dealt(rules, seed, options),
            Some(Opening::Named(opening)) => {
                ensure!(
                    flagged == Rules::STANDARD,
                    "--opening: only the standard game has named openings"
                );
                let game =
                    Tree::from(opening.game()).replayed(AnyBoard::new(flagged), AnyMove::from)?;
                Self::of(&game, Origin::default(), options)
            }
            None if options.position.is_some() || options.moves.is_some() => {
                Self::given(flagged, options)
            }
            None => Self::of(&Tree::new(AnyBoard::new(rules)), Origin::default(), options),
        }
    }

    fn dealt(rules: Rules, seed: u64, options: &Options) -> anyhow::Result<Self> {
        let opening = balanced_openings(AnyBoard::new(rules), seed)
            .next()
            .context("no balanced opening was found")?;
        Self::of(
            &Tree::from(&opening),
            Origin { loaded: None, dealt: opening.moves().to_vec() },
            options,
        )
    }

    pub fn loaded(path: &Path, pick: Option<Pick>, options: &Options) -> anyhow::Result<Self> {
        let loaded = load(path, pick, options)?;
        let tree = loaded.record.tree();
        let dealt = loaded.record.moves()[..loaded.record.dealt_plies()].to_vec();
        Self::of(&tree, Origin { loaded: Some(loaded), dealt }, options)
    }

    pub fn by_flags(options: &Options) -> anyhow::Result<Self> {
        match &options.load {
            Some(path) => Self::loaded(path, options.game, options),
            None => Self::new(options.assumed.board.rules(), options.seed(), options),
        }
    }

    /// Starts from `--position` and `--moves`.
    fn given(rules: Rules, options: &Options) -> anyhow::Result<Self> {
        let of_record = |record: Record| Self::of(&record.tree(), Origin::default(), options);
        let start = match &options.position {
            Some(position) => of_record(pasted(position, rules).context("--position")?),
            None => Self::of(&Tree::new(AnyBoard::new(rules)), Origin::default(), options),
        }?;
        let (Some(moves), mut history) = (&options.moves, start.tree.main_line()) else {
            return Ok(start);
        };
        // Only a plain transcript can have the house rule's passes, so that is tried first.
        if let Err(refusal) = history.apply_transcript(Input::new(moves).text()) {
            let position =
                options.position.as_ref().map(|_| format!("{};", history.current().board));
            let record = pasted(&(position.unwrap_or_default() + moves), rules);
            match record.ok().filter(|record| !record.moves().is_empty()) {
                Some(record) if options.position.is_none() => return of_record(record),
                Some(record) => record.moves().iter().try_for_each(|&mv| history.apply(mv))?,
                None => return Err(refusal).context("--moves"),
            }
        }
        Ok(Self { tree: Tree::from(&history), ..start })
    }
}
