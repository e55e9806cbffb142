//! Values as their strings, checked on the way in.

use crate::{
    Othello, Outcome, ParseError, Player, TicTacToe,
    othello::{Bitboard, Move, Score, Square},
    tictactoe::Cell,
};
use core::{fmt, marker::PhantomData, str::FromStr};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

struct Text<T>(&'static str, PhantomData<T>);

impl<T: FromStr<Err = ParseError>> de::Visitor<'_> for Text<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} as a string", self.0)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(E::custom)
    }
}

macro_rules! as_string {
    ($($type:ty: $what:literal,)*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_str(Text($what, PhantomData))
            }
        }
    )*};
}

as_string! {
    Player: "a player",
    Outcome: "an outcome",
    Othello: "an Othello position",
    Square: "a square",
    Move: "an Othello move",
    Score: "a score",
    TicTacToe: "a tic-tac-toe position",
    Cell: "a cell",
}

/// A string, since JavaScript would round a number of 64 bits.
impl Serialize for Bitboard {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{self:#018x}"))
    }
}

struct Hexadecimal(u64);

impl FromStr for Hexadecimal {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let digits = text.strip_prefix("0x").filter(|digits| !digits.starts_with('+'));
        let bits = digits.and_then(|digits| u64::from_str_radix(digits, 16).ok());
        bits.map(Self)
            .ok_or_else(|| ParseError::unexpected(text, "0x and up to 16 hexadecimal digits"))
    }
}

impl<'de> Deserialize<'de> for Bitboard {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer
            .deserialize_str(Text("a bitboard", PhantomData))
            .map(|Hexadecimal(bits)| bits.into())
    }
}
