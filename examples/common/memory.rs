//! The `--memory` option.

use flipside::othello::Solver;

#[derive(clap::Args)]
pub struct Memory {
    /// The most memory for the table, in MiB
    #[arg(long, value_name = "MIB", default_value_t = 128)]
    memory: usize,
}

impl Memory {
    pub fn solver(&self) -> Solver {
        Solver::new().with_memory(self.memory.saturating_mul(1 << 20))
    }
}
