//! Turns a signal into an error, so that a command can put its files in order on the way out.

use super::exit;
use anyhow::Context;

pub use flipside::console::Interrupt;

pub trait Check {
    fn check(&self) -> anyhow::Result<()>;
}

impl Check for Interrupt {
    fn check(&self) -> anyhow::Result<()> {
        if self.is_raised() {
            Err(exit::Interrupted).context("nothing was written")
        } else {
            Ok(())
        }
    }
}
