//! Values as their strings, checked on the way in.

use crate::{
    AnyBoard, Othello, Outcome, ParseError, Player, Reversi, TicTacToe,
    board::{AnyMove, Point},
    othello::{Bitboard, Move, Square},
    reversi,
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
    ($($(<$size:ident>)? $what:literal => $type:ty,)*) => {$(
        impl$(<const $size: usize>)? Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de $(, const $size: usize)?> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_str(Text($what, PhantomData))
            }
        }
    )*};
}

as_string! {
    "a player" => Player,
    "an outcome" => Outcome,
    "an Othello position" => Othello,
    "a square" => Square,
    "an Othello move" => Move,
    "a position" => AnyBoard,
    "a square" => Point,
    "a move" => AnyMove,
    "a tic-tac-toe position" => TicTacToe,
    "a cell" => Cell,
    "a goal" => reversi::Goal,
    <N> "a position" => Reversi<N>,
    <N> "a square" => reversi::Square<N>,
    <N> "a move" => reversi::Move<N>,
    <N> "a score" => reversi::Score<N>,
}

/// A string, since JavaScript would round a number of 64 bits.
impl Serialize for Bitboard {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{self:#018x}"))
    }
}

impl<const N: usize> Serialize for reversi::Bitboard<N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{self:#0width$x}", width = 2 + N * N / 4))
    }
}

/// The bits of a board with sides of `N`.
struct Hexadecimal<const N: usize>(u128);

impl<const N: usize> FromStr for Hexadecimal<N> {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let digits = text.strip_prefix("0x").filter(|digits| !digits.starts_with('+'));
        let bits = digits.and_then(|digits| u128::from_str_radix(digits, 16).ok());
        (bits.filter(|bits| bits >> (N * N) == 0).map(Self)).ok_or_else(|| {
            ParseError::unexpected(text, "0x and hexadecimal digits that fit the board")
        })
    }
}

impl<'de> Deserialize<'de> for Bitboard {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        reversi::Bitboard::<8>::deserialize(deserializer).map(|set| (set.bits() as u64).into())
    }
}

impl<'de, const N: usize> Deserialize<'de> for reversi::Bitboard<N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bits = deserializer.deserialize_str(Text("a bitboard", PhantomData));
        bits.map(|Hexadecimal::<N>(bits)| bits.into())
    }
}
