//! The `--memory` option.

use flipside::{AnyBoard, othello::Solver};

#[derive(clap::Args)]
pub struct Memory {
    /// The most memory for the transposition table, in MiB
    #[arg(long, value_name = "MIB", default_value_t = 128)]
    memory: usize,
}

impl Memory {
    pub fn solver(&self) -> Solver<AnyBoard> {
        Solver::for_board().with_memory(self.memory.saturating_mul(1 << 20))
    }
}
