use super::Input;
use crate::ParseError;
use std::str::FromStr;

/// Who plays a side, as a program's flag says it: `human` or `computer`, in either case.
///
/// ```
/// # use flipside::console::Seat;
/// assert_eq!("Computer".parse(), Ok(Seat::Computer));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    /// Its moves are typed.
    Human,
    /// The console's agent plays it.
    Computer,
}

impl FromStr for Seat {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match Input::new(text).text() {
            "human" | "person" => Ok(Self::Human),
            "computer" => Ok(Self::Computer),
            _ => Err(ParseError::unexpected(text, "human or computer")),
        }
    }
}
