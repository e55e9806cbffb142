use super::header::Header;
use crate::records::{
    Location, ReadError, ReadErrorKind, input::decode::decode_field, input::scan::prefix,
    input::source::Source,
};
use std::{collections::HashMap, fmt, io::Read, sync::Arc};

/// The players and tournaments that WTHOR games refer to by number. Cloning it is cheap.
///
/// ```no_run
/// use flipside::records::{Reader, WthorNames};
/// use std::fs::File;
///
/// let names = WthorNames::new()
///     .with_players(File::open("WTHOR.JOU")?)?
///     .with_tournaments(File::open("WTHOR.TRN")?)?;
/// let games = Reader::new(File::open("WTH_2024.wtb")?)?.with_names(names);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct WthorNames {
    players: Arc<NameList>,
    tournaments: Arc<NameList>,
}

#[derive(Default)]
pub(super) struct NameList {
    pub(super) names: Vec<String>,
    pub(super) numbers: HashMap<String, u16>,
}

impl WthorNames {
    /// Returns empty lists.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads the players from a .jou file.
    ///
    /// # Errors
    ///
    /// Refuses a file that is cut off or isn't a list of players, and passes on a failure of the input.
    pub fn with_players(self, jou: impl Read) -> Result<Self, ReadError> {
        Ok(Self { players: NameList::read(jou, 20, "players (.jou)")?.into(), ..self })
    }

    /// Reads the tournaments from a .trn file.
    ///
    /// # Errors
    ///
    /// Refuses a file that is cut off or isn't a list of tournaments, and passes on a failure of
    /// the input.
    pub fn with_tournaments(self, trn: impl Read) -> Result<Self, ReadError> {
        Ok(Self { tournaments: NameList::read(trn, 26, "tournaments (.trn)")?.into(), ..self })
    }

    /// The lists for a game's three numbers, in the file's order.
    pub(super) fn lists(&self) -> [&NameList; 3] {
        [&self.tournaments, &self.players, &self.players]
    }
}

impl NameList {
    fn read(input: impl Read, width: usize, what: &str) -> Result<Self, ReadError> {
        let mut source = Source::new(input);
        source.fill(Header::LEN + width * usize::from(u16::MAX) + 1);
        if let Some(failure) = source.failure.take() {
            return Err(ReadError::new(failure));
        }
        let bytes = source.window();
        let header = Header::parse(bytes).map_err(ReadError::new)?;
        let (body, expected) = (&bytes[Header::LEN..], width * usize::from(header.names));
        if !header.is_well_formed() || header.games != 0 || body.len() != expected {
            let cause = format!(
                "not a whole WTHOR list of {what}: its header calls for {} bytes",
                Header::LEN + expected
            );
            return Err(ReadError::new(ReadErrorKind::Malformed(cause))
                .at(Location::Byte(bytes.len() as u64)));
        }
        let name = |entry| decode_field(prefix(entry, |&byte| byte != 0).trim_ascii()).into_owned();
        let names: Vec<String> = body.chunks(width).map(name).collect();
        // Backwards, so that a name that stands twice gets its first number.
        let numbers = names.iter().cloned().zip(0..header.names).rev().collect();
        Ok(Self { names, numbers })
    }
}

impl fmt::Debug for NameList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} names", self.names.len())
    }
}
