//! A book's file, whose layout is in the manual.

use super::graph::{Book, Entries, Entry, Exit, Key};
use crate::board::kernel::{PASS, Square};
use crate::engine::checksum::{CHECKSUM_LEN, checksum};
use crate::engine::discs::Discs;
use std::sync::{Arc, LazyLock};

const SIGNATURE: &[u8; 8] = b"FLIPBOOK";
const VERSION: u32 = 1;
const HEADER_LEN: usize = 16;
const ENTRY_LEN: usize = 20;

/// Why some bytes are not a [`Book`].
///
/// ```
/// # use flipside::othello::{Book, BookError};
/// assert_eq!(Book::from_bytes(b"f5d6c3"), Err(BookError::NotABook));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    /// They don't start with a book's signature.
    #[error("it is not a flipside book, and other programs' books can't be read")]
    NotABook,
    /// A later release wrote them.
    #[error("the book is of version {0}, and this release reads version {VERSION}")]
    Version(u32),
    /// The file is cut short, or has more after its end.
    #[error("the book has {found} bytes, and should have {expected}")]
    Length {
        /// The length that the header gives.
        expected: u64,
        /// The real length.
        found: u64,
    },
    /// The checksum is wrong: the file has been damaged.
    #[error("the book is damaged: its checksum is wrong")]
    Checksum,
    /// The checksum is right, but no book has such a position.
    #[error("the book is damaged at its position {number}: {cause}")]
    Position {
        /// The position's number, from 1.
        number: usize,
        /// What is wrong with it.
        cause: &'static str,
    },
}

fn number(bytes: &[u8]) -> u64 {
    bytes.iter().rfold(0, |number, &byte| (number << 8) | u64::from(byte))
}

fn read_entry(bytes: &[u8]) -> Result<(Key, Entry), &'static str> {
    let (mover, opponent) = (number(&bytes[..8]), number(&bytes[8..16]));
    let key = Key { discs: (mover | opponent).count_ones(), mover, opponent };
    if mover & opponent != 0
        || key.position().legal_squares().is_empty()
        || Key::of(&key.position()) != key
    {
        return Err("it is no position with a placement, in its canonical form");
    }
    let value = number(&bytes[16..18]) as i16;
    let square = usize::from(bytes[18]);
    let depth = bytes[19];
    let value = Discs::from_hundredths(value.into());
    if value.max(-value) > Discs::whole(64) || square > PASS || depth == 0 {
        return Err("its value, square or depth is out of range");
    }
    let exit = Square::from_index(square).map(|square| Exit { square, value });
    Ok((key, Entry { exit, depth, value }))
}

impl Book {
    /// Returns the book that comes with the crate. A program that never calls this links none of it.
    /// It is read when it is first used.
    #[must_use]
    pub fn shipped() -> Self {
        static SHIPPED: LazyLock<Book> = LazyLock::new(|| {
            Book::from_bytes(include_bytes!("shipped.book")).expect("the tests open it")
        });
        Self { entries: Entries::Shipped(&SHIPPED) }
    }

    /// Returns its file: 20 bytes for each position. Equal books give the same bytes.
    ///
    /// ```
    /// # use flipside::othello::Book;
    /// let file = Book::shipped().to_bytes(); // for std::fs::write
    /// assert_eq!(Book::from_bytes(&file), Ok(Book::shipped()));
    /// ```
    #[must_use]
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut file =
            [&SIGNATURE[..], &VERSION.to_le_bytes(), &(self.len() as u32).to_le_bytes()].concat();
        for (key, entry) in self.entries.iter() {
            let (value, square) =
                entry.exit.map_or((0, PASS), |exit| (exit.value.hundredths(), exit.square.index()));
            file.extend([key.mover, key.opponent].map(u64::to_le_bytes).as_flattened());
            file.extend(
                (value as i16).to_le_bytes().into_iter().chain([square as u8, entry.depth]),
            );
        }
        file.extend(checksum(&file));
        file
    }

    /// Reads a book's file.
    ///
    /// # Errors
    ///
    /// Refuses a file of another kind or a later version, and one that is damaged in any way.
    pub fn from_bytes(file: &[u8]) -> Result<Self, BookError> {
        let header = file
            .get(..HEADER_LEN)
            .filter(|header| header.starts_with(SIGNATURE))
            .ok_or(BookError::NotABook)?;
        let version = number(&header[8..12]) as u32;
        let count = number(&header[12..]);
        if version != VERSION {
            return Err(BookError::Version(version));
        }
        let expected = (HEADER_LEN + CHECKSUM_LEN) as u64 + ENTRY_LEN as u64 * count;
        let found = file.len() as u64;
        if expected != found {
            return Err(BookError::Length { expected, found });
        }
        let (body, sum) = file.split_at(file.len() - CHECKSUM_LEN);
        if checksum(body) != sum {
            return Err(BookError::Checksum);
        }

        let mut entries: Vec<(Key, Entry)> = Vec::new();
        for (number, bytes) in (1..).zip(body[HEADER_LEN..].chunks(ENTRY_LEN)) {
            let (key, entry) =
                read_entry(bytes).map_err(|cause| BookError::Position { number, cause })?;
            if entries.last().is_some_and(|last| last.0 >= key) {
                return Err(BookError::Position { number, cause: "it is out of order" });
            }
            entries.push((key, entry));
        }
        let mut book = Self { entries: Entries::Own(Arc::new(entries.into_iter().collect())) };
        if let Some(index) =
            book.entries.iter().position(|(&key, entry)| !book.has_a_valid_exit(key, entry))
        {
            let cause = "it lacks a legal move that leaves the book";
            return Err(BookError::Position { number: index + 1, cause });
        }
        book.back_up();
        Ok(book)
    }
}
