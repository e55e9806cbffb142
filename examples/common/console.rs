//! The flags of the consoles, and their way to the terminal.

use super::{interrupt::Interrupt, prompt::Prompt};
use flipside::Notation;
use flipside::console::{Console, Front, Seat};
use std::{io, process::ExitCode, time::Duration};

/// Far more than it takes to stop the computer and save a game.
pub const PATIENCE: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub struct Computer<const TOP_LEVEL: u8 = 5, const DEFAULT_LEVEL: u8 = 3> {
    #[arg(long, help = format!("How well the computer plays, from 1 to {TOP_LEVEL}"))]
    #[arg(default_value_t = DEFAULT_LEVEL, value_parser = clap::value_parser!(u8).range(1..=TOP_LEVEL.into()))]
    level: u8,
    /// Make the computer's choices repeatable [default: they vary]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl<const TOP_LEVEL: u8, const DEFAULT_LEVEL: u8> Computer<TOP_LEVEL, DEFAULT_LEVEL> {
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| fastrand::u64(..))
    }

    pub fn level(&self) -> u8 {
        self.level
    }

    /// Gives the computer its seed, and the sides that are its to play.
    pub fn seated<G: Notation, F: Front<G>>(
        &self,
        console: Console<G, F>,
        seats: [Seat; 2],
    ) -> Console<G, F> {
        console.with_seed(self.seed()).with_seats(seats)
    }
}

/// Plays on standard input and output until it is stopped, by a command or a signal. From a pipe, the
/// end of the game stops it too.
pub fn play<G: Notation>(
    console: &mut Console<G, impl Front<G>>,
    interrupt: &Interrupt,
) -> io::Result<ExitCode> {
    let mut prompt = Prompt::new(interrupt.flags())?;
    console.run_on(&mut prompt).map(|()| prompt.exit_code())
}
