//! The games on the 8×8 board: the official one, and the one with the house rule.

use crate::common::levels::{self, Level};
use crate::free_pass::FreePass;
use crate::rules::{MOST_NODES, Place, Rules, Standing};
use anyhow::anyhow;
use flipside::othello::{Engine, Move, MoveError, Square, evaluate};
use flipside::search::{Agent, AlphaBeta, Limited, Limits, Report};
use flipside::{Game, History, Othello, Player};

/// Ten discs' worth, so that the computer plays on rather than pass for an early draw.
const OPTIMISM: i32 = 1000;

pub trait Standard: Game<Move = Move, Error = MoveError> + From<Othello> + 'static {
    const QUICKLY_SOLVED: u32;

    fn board(&self) -> &Othello;

    fn held_to(level: u8, seed: u64) -> impl Agent<Self> + 'static;

    fn unlimited(seed: Option<u64>) -> impl Agent<Self> + 'static;
}

impl Standard for Othello {
    const QUICKLY_SOLVED: u32 = 16;

    fn board(&self) -> &Othello {
        self
    }

    fn held_to(level: u8, seed: u64) -> impl Agent<Self> + 'static {
        levels::engine(level, seed)
    }

    fn unlimited(seed: Option<u64>) -> impl Agent<Self> + 'static {
        seed.into_iter().fold(Engine::new(), Engine::with_seed)
    }
}

/// The engine knows only the official rules, so this is the search for any game.
struct FreePassAgent {
    seed: Option<u64>,
}

impl Agent<FreePass> for FreePassAgent {
    /// Without a seed it gives advice, whose values optimism would spoil.
    fn search(&mut self, root: &FreePass, limits: &Limits) -> Report<Move> {
        let hope = if self.seed.is_some() { OPTIMISM } else { 0 };
        let optimism = |game: &FreePass| if game.turn() == root.turn() { hope } else { -hope };
        AlphaBeta::new(|game: &FreePass| evaluate(&game.board) + optimism(game))
            .with_seed(self.seed.unwrap_or_default())
            .search(root, limits)
    }
}

impl Standard for FreePass {
    const QUICKLY_SOLVED: u32 = 4;

    fn board(&self) -> &Othello {
        &self.board
    }

    fn held_to(level: u8, seed: u64) -> impl Agent<Self> + 'static {
        Limited::new(
            Level::of(FreePassAgent { seed: Some(seed) }, level, seed),
            Limits::new().with_nodes(MOST_NODES),
        )
    }

    fn unlimited(seed: Option<u64>) -> impl Agent<Self> + 'static {
        FreePassAgent { seed }
    }
}

impl<G: Standard> Rules for G {
    const SIZE: usize = 8;
    const PASS: Move = Move::Pass;
    const QUICKLY_SOLVED: u32 = <G as Standard>::QUICKLY_SOLVED;

    fn placement((x, y): Place) -> Move {
        Square::ALL[x + 8 * y].into()
    }

    fn disc_at(&self, place: Place) -> Option<Player> {
        self.board().disc_at(Self::placement(place).square()?)
    }

    fn diagram(&self) -> String {
        self.board().diagram().to_string()
    }

    fn standing(&self) -> Standing {
        let (raw, official) = (self.board().raw_score(), self.board().official_score().to_string());
        Standing {
            discs: [Player::BLACK, Player::WHITE].map(|side| raw.of(side)),
            official,
            leader: raw.outcome().winner(),
        }
    }

    fn set_up(&self) -> Option<String> {
        (*self.board() != Othello::new()).then(|| self.board().to_string())
    }

    fn transcript(history: &History<Self>) -> String {
        history.transcript()
    }

    fn standard(history: &History<Self>) -> anyhow::Result<History<Othello>> {
        let mut official = History::new(*history.start().board());
        let replayed = history.moves().iter().try_for_each(|&mv| official.apply(mv));
        replayed.map(|()| official).map_err(|_| {
            anyhow!(
                "standard Othello has no pass at will; the transcript is {}",
                history.transcript()
            )
        })
    }

    fn at_level(level: u8, seed: u64) -> Box<dyn Agent<Self>> {
        Box::new(G::held_to(level, seed))
    }

    fn strongest(seed: Option<u64>) -> Box<dyn Agent<Self>> {
        Box::new(G::unlimited(seed))
    }
}
