//! The `--size` and `--anti` options.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use flipside::{board::Rules, reversi::Goal};

#[derive(Clone, Copy, clap::Args)]
pub struct Board {
    /// The board's size, unless the input gives one [default: 8]
    #[arg(long, global = true, value_name = "N")]
    #[arg(value_parser = PossibleValuesParser::new(["4", "6", "8", "10"]).try_map(of_size))]
    size: Option<Rules>,
    /// Anti-Othello, in which the fewest discs win; an input that gives its own goal overrides this
    #[arg(long, global = true)]
    anti: bool,
}

fn of_size(size: String) -> anyhow::Result<Rules> {
    Ok(Rules::new(size.parse()?, Goal::Most)?)
}

impl Board {
    pub fn rules(self) -> Rules {
        self.size.unwrap_or_default().with_goal(if self.anti { Goal::Fewest } else { Goal::Most })
    }

    pub fn is_given(self) -> bool {
        self.size.is_some() || self.anti
    }
}

/// Evaluates `$body` with `$game` bound to the board inside an `AnyBoard`, and `$evaluate` to that
/// board's evaluation.
#[macro_export]
macro_rules! on_its_own_type {
    ($any:expr, |$game:pat_param, $evaluate:pat_param| $body:expr) => {{
        use flipside::{AnyBoard, othello, reversi};
        match $any {
            AnyBoard::Standard($game) => {
                let $evaluate = othello::evaluate;
                $body
            }
            AnyBoard::Four($game) => {
                let $evaluate = reversi::evaluate::<4>;
                $body
            }
            AnyBoard::Six($game) => {
                let $evaluate = reversi::evaluate::<6>;
                $body
            }
            AnyBoard::Eight($game) => {
                let $evaluate = reversi::evaluate::<8>;
                $body
            }
            AnyBoard::Ten($game) => {
                let $evaluate = reversi::evaluate::<10>;
                $body
            }
        }
    }};
}

pub use on_its_own_type;
