use core::{fmt, iter::FusedIterator, marker::PhantomData};

/// The numbers of the set bits, lowest first: a ready [`Game::Moves`](crate::Game::Moves) for a game
/// on bitboards.
///
/// Make it from a `u64`, a `u128`, or any array of `u64` with the lowest bits first. A move can be
/// any integer, or a type of your own that is `From<usize>`.
///
/// ```
/// use flipside::Bits;
///
/// let moves: Bits = Bits::from(0b10110_u64);
/// assert!(moves.eq([1, 2, 4]));
/// assert_eq!(Bits::<u16, 6>::from([0, 0, 0, 0, 0, 3]).nth(1), Some(321));
/// ```
///
/// # Panics
///
/// Panics on reaching a bit whose number doesn't fit the move's type, such as 256 for a `u8`.
pub struct Bits<Move = u8, const WORDS: usize = 2> {
    words: [u64; WORDS],
    moves: PhantomData<fn() -> Move>,
}

impl<Move, const WORDS: usize> From<[u64; WORDS]> for Bits<Move, WORDS> {
    #[inline]
    fn from(words: [u64; WORDS]) -> Self {
        Self { words, moves: PhantomData }
    }
}

impl<Move> From<u64> for Bits<Move> {
    #[inline]
    fn from(bits: u64) -> Self {
        [bits, 0].into()
    }
}

impl<Move> From<u128> for Bits<Move> {
    #[inline]
    fn from(bits: u128) -> Self {
        [bits as u64, (bits >> 64) as u64].into()
    }
}

impl<Move: TryFrom<usize>, const WORDS: usize> Iterator for Bits<Move, WORDS> {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        let (nth, word) = self.words.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let number = 64 * nth + word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(
            number
                .try_into()
                .unwrap_or_else(|_| panic!("bit {number} doesn't fit the type of a move")),
        )
    }

    /// A random game calls this for every move, so it skips whole words.
    #[inline]
    fn nth(&mut self, mut n: usize) -> Option<Move> {
        for word in &mut self.words {
            let count = word.count_ones() as usize;
            if n < count {
                (0..n).for_each(|_| *word &= *word - 1);
                break;
            }
            (*word, n) = (0, n - count);
        }
        self.next()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.words.iter().map(|word| word.count_ones() as usize).sum();
        (len, Some(len))
    }
}

impl<Move: TryFrom<usize>, const WORDS: usize> ExactSizeIterator for Bits<Move, WORDS> {}
impl<Move: TryFrom<usize>, const WORDS: usize> FusedIterator for Bits<Move, WORDS> {}

impl<Move, const WORDS: usize> Clone for Bits<Move, WORDS> {
    #[inline]
    fn clone(&self) -> Self {
        self.words.into()
    }
}

impl<Move, const WORDS: usize> fmt::Debug for Bits<Move, WORDS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(Bits::<usize, WORDS>::from(self.words)).finish()
    }
}
