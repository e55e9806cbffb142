//! What the console must be told of a game, beyond its rules.

use flipside::search::{Agent, Limits, Report};
use flipside::{Game, History, Outcome};
use std::time::Duration;

pub const HINT_TIME: Duration = Duration::from_secs(1);

pub type Move<F> = <<F as Front>::Game as Game>::Move;

/// What a line of input asks for.
#[allow(dead_code, reason = "not every game has every kind of request")]
pub enum Request<G: Game> {
    Play(G::Move),
    Stop,
    /// The adviser's line for every move, for the front to draw.
    Scores(fn(&G, &Report<G::Move>) -> String),
    /// Nothing for the console to do but say this, if anything.
    Handled(Option<String>),
}

/// How one game looks and is typed.
pub trait Front {
    type Game: Game;
    /// The sides' names, by `Player::index`.
    const SIDES: [&str; 2];
    /// What to type once the game is over.
    const AFTERWARDS: &str = "undo, goto N, help or quit";

    /// The lines of `help` that are this game's own.
    fn help(&self) -> String;

    fn draw(&self, history: &History<Self::Game>) -> String;

    /// What to type, in a few words.
    fn question(&self) -> String;

    /// Reads a line that is no shared command, or says in one line what is wrong with it.
    /// `history` is the whole game, even while an earlier position is shown.
    fn understand(
        &mut self,
        line: &str,
        history: &History<Self::Game>,
    ) -> Result<Request<Self::Game>, String>;

    /// The move as a person would type it.
    fn spell(mv: Move<Self>) -> String;

    /// The computer, for one move.
    fn agent(&self, level: u8, seed: u64) -> impl Agent<Self::Game>;

    /// The computer at its strongest, for a hint.
    fn adviser(&self) -> impl Agent<Self::Game>;

    /// How long a hint may take.
    fn hint_limits(_game: &Self::Game) -> Limits {
        Limits::new().with_time(HINT_TIME)
    }

    /// What a hint says of `best`, the report's move.
    fn hint(best: Move<Self>, _report: &Report<Move<Self>>) -> String {
        Self::spell(best)
    }

    /// A move that is played without asking, and why.
    fn forced(_game: &Self::Game) -> Option<(Move<Self>, &str)> {
        None
    }

    fn refusal(mv: Move<Self>, cause: &<Self::Game as Game>::Error) -> String {
        format!("Can't play {}: {cause}.", Self::spell(mv))
    }

    /// Drops any half-typed move, because the position has changed.
    fn forget_input(&mut self) {}

    /// The last lines of the output.
    fn verdict(&self, history: &History<Self::Game>) -> String {
        match history.current().outcome() {
            Some(Outcome::Win(player)) => format!("{} wins", Self::SIDES[player.index()]),
            Some(Outcome::Draw) => "Draw".to_owned(),
            None => "Stopped before the end".to_owned(),
        }
    }
}
