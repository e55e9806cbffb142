use crate::records::ReadErrorKind;
use crate::records::calendar::date_of;
use std::time::{SystemTime, UNIX_EPOCH};

/// The depth of the theoretical scores in a file that has none. Other programs take 0 to mean 22,
/// while with one empty square every score is the perfect one.
pub(super) const NO_THEORY: u8 = 1;

/// The first 16 bytes of a .wtb, .jou or .trn file.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Header {
    /// Century, year, month and day.
    made: [u8; 4],
    pub(crate) games: u32,
    pub(super) names: u16,
    pub(super) year: u16,
    pub(super) board_size: u8,
    kind: u8,
    pub(super) theoretical_empties: u8,
}

impl Header {
    pub(crate) const LEN: usize = 16;

    pub(super) fn parse(bytes: &[u8]) -> Result<Self, ReadErrorKind> {
        let b: &[u8; Self::LEN] = bytes.first_chunk().ok_or(ReadErrorKind::CutOff)?;
        Ok(Self {
            made: [b[0], b[1], b[2], b[3]],
            games: u32::from_le_bytes([b[4], b[5], b[6], b[7]]),
            names: u16::from_le_bytes([b[8], b[9]]),
            year: u16::from_le_bytes([b[10], b[11]]),
            board_size: b[12],
            kind: b[13],
            theoretical_empties: b[14],
        })
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let tail = [self.board_size, self.kind, self.theoretical_empties, 0];
        let games = self.games.to_le_bytes();
        let names = self.names.to_le_bytes();
        let year = self.year.to_le_bytes();
        [&self.made[..], &games, &names, &year, &tail].concat()
    }

    /// The format has no signature, so this goes by the ranges of the fields.
    pub(crate) fn is_likely(bytes: &[u8]) -> bool {
        let Ok(header) = Self::parse(bytes) else { return matches!(bytes, [19..=21, ..]) };
        header.is_well_formed()
            && matches!(header.made, [0 | 19..=21, _, 0..=12, 0..=31])
            && (header.made[0] != 0
                || header.board_size != 0
                || header.games != 0 && header.year != 0)
    }

    pub(super) fn is_well_formed(&self) -> bool {
        matches!(self.board_size, 0 | 8 | 10)
            && self.kind <= 1
            && (self.games == 0 || self.names == 0 || self.kind == 1)
    }

    pub(crate) fn of_games(bytes: &[u8]) -> Result<Self, ReadErrorKind> {
        let header = Self::parse(bytes)?;
        let refuse = |name| Err(ReadErrorKind::UnsupportedFormat(name));
        match header {
            _ if !header.is_well_formed() => {
                Err(ReadErrorKind::Malformed("the header is not WTHOR's".to_owned()))
            }
            Self { kind: 1, .. } => refuse("a WTHOR file of puzzles"),
            Self { names: 1.., .. } => refuse("a WTHOR list of names (.jou or .trn) with no games"),
            _ => Ok(header),
        }
    }

    pub(super) fn of_names(names: u16) -> Self {
        Self { names, board_size: 0, theoretical_empties: 0, ..Self::made_today() }
    }

    pub(crate) fn made_today() -> Self {
        // Asking for the time panics where there is no operating system.
        let now = (!cfg!(target_os = "unknown")).then(SystemTime::now);
        let seconds =
            now.and_then(|now| now.duration_since(UNIX_EPOCH).ok()?.as_secs().try_into().ok());
        let (year, month, day) = date_of(seconds.unwrap_or(0));
        let made = [(year / 100) as u8, (year % 100) as u8, month, day];
        Self { made, board_size: 8, theoretical_empties: NO_THEORY, ..Self::default() }
    }
}
