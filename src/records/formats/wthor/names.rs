use super::header::Header;
use crate::records::input::{scan::prefix, source::Source};
use crate::records::{Location, ReadError, ReadErrorKind};
use std::io::{self, Read, Write};
use std::{collections::HashMap, fmt, sync::Arc};

/// Zebra counts names in a signed 16-bit number.
const MOST_NAMES: usize = i16::MAX as usize;

/// What differs between the two lists.
pub(super) struct Kind {
    width: usize,
    what: &'static str,
    /// The federation's name for number 0.
    unknown: &'static str,
}

const PLAYERS: Kind = Kind { width: 20, what: "players (.jou)", unknown: "???" };
const TOURNAMENTS: Kind =
    Kind { width: 26, what: "tournaments (.trn)", unknown: "Diverses parties" };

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

#[derive(Clone, Default)]
pub(super) struct NameList {
    /// The entries as they are in the file, which are written back unchanged.
    entries: Vec<u8>,
    names: Vec<String>,
    numbers: HashMap<String, u16>,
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
        Ok(Self { players: NameList::read(jou, &PLAYERS)?.into(), ..self })
    }

    /// Reads the tournaments from a .trn file.
    ///
    /// # Errors
    ///
    /// Refuses a file that is cut off or isn't a list of tournaments, and passes on a failure of
    /// the input.
    pub fn with_tournaments(self, trn: impl Read) -> Result<Self, ReadError> {
        Ok(Self { tournaments: NameList::read(trn, &TOURNAMENTS)?.into(), ..self })
    }

    /// Writes the players as a .jou file.
    ///
    /// # Errors
    ///
    /// Passes on a failure of the output.
    pub fn write_players(&self, jou: impl Write) -> io::Result<()> {
        self.players.write(jou, &PLAYERS)
    }

    /// Writes the tournaments as a .trn file.
    ///
    /// # Errors
    ///
    /// Passes on a failure of the output.
    pub fn write_tournaments(&self, trn: impl Write) -> io::Result<()> {
        self.tournaments.write(trn, &TOURNAMENTS)
    }

    /// Tells whether the lists name nobody and no tournament.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.lists().iter().all(|list| list.names.iter().skip(1).all(String::is_empty))
    }

    /// The list for the `nth` of a game's three numbers, to add to.
    pub(super) fn list_mut(&mut self, nth: usize) -> (&mut NameList, &'static Kind) {
        match nth {
            0 => (Arc::make_mut(&mut self.tournaments), &TOURNAMENTS),
            _ => (Arc::make_mut(&mut self.players), &PLAYERS),
        }
    }

    /// The lists for a game's three numbers, in the file's order.
    pub(super) fn lists(&self) -> [&NameList; 3] {
        [&self.tournaments, &self.players, &self.players]
    }
}

impl NameList {
    fn read(input: impl Read, &Kind { width, what, .. }: &Kind) -> Result<Self, ReadError> {
        let mut source = Source::new(input);
        source.fill(Header::LEN + width * usize::from(u16::MAX) + 1);
        if let Some(failure) = source.failure.take() {
            return Err(ReadError::new(failure));
        }
        let bytes = source.window();
        let header = Header::parse(bytes).map_err(ReadError::new)?;
        let body = &bytes[Header::LEN..];
        let expected = width * usize::from(header.names);
        if !header.is_well_formed() || header.games != 0 || body.len() != expected {
            let len = Header::LEN + expected;
            let end = Location::Byte(bytes.len() as u64);
            let cause =
                format!("not a whole WTHOR list of {what}: its header calls for {len} bytes");
            return Err(ReadError::new(ReadErrorKind::Malformed(cause)).at(end));
        }
        let name = |entry| {
            let latin_1 = prefix(entry, |&byte| byte != 0).trim_ascii();
            latin_1.iter().copied().map(char::from).collect()
        };
        let names: Vec<String> = body.chunks(width).map(name).collect();
        // Backwards, so that a name that stands twice gets its first number.
        let numbers = names.iter().cloned().zip(0..header.names).rev().collect();
        Ok(Self { entries: body.to_vec(), names, numbers })
    }

    fn write(&self, mut output: impl Write, kind: &Kind) -> io::Result<()> {
        let mut list = self.clone();
        list.lengthen(1, kind);
        output.write_all(
            &[Header::of_names(list.names.len() as u16).to_bytes(), list.entries].concat(),
        )
    }

    /// Adds entries without a name until there are `len`.
    fn lengthen(&mut self, len: usize, kind: &Kind) {
        while self.names.len() < len {
            self.push(if self.names.is_empty() { kind.unknown } else { "" }, kind);
        }
    }

    /// `name` fits an entry.
    fn push(&mut self, name: &str, kind: &Kind) {
        self.numbers.entry(name.to_owned()).or_insert(self.names.len() as u16);
        self.names.push(name.to_owned());
        self.entries
            .extend(name.chars().map(|c| c as u8).chain(std::iter::repeat(0)).take(kind.width));
    }

    /// Returns the number of `name`. If the list may grow, a new name is added, shortened to fit.
    pub(super) fn number_for(&mut self, name: &str, growth: Option<&Kind>) -> Option<u16> {
        let listed = self.numbers.get(name).copied();
        let (None, Some(kind)) = (listed, growth) else { return listed };
        let latin = |c: char| if matches!(c, ' '..='~' | '\u{a1}'..='\u{ff}') { c } else { '?' };
        let fitted: String = name.trim().chars().map(latin).take(kind.width - 1).collect();
        let fitted = Some(fitted.trim_end()).filter(|name| name.contains(char::is_alphanumeric))?;
        self.lengthen(1, kind);
        if !self.numbers.contains_key(fitted) && self.names.len() < MOST_NAMES {
            self.push(fitted, kind);
        }
        self.numbers.get(fitted).copied()
    }

    /// Number 0 is the federation's "unknown", whatever its entry says.
    pub(super) fn name_at(&self, number: u16) -> Option<&str> {
        let name = self.names.get(usize::from(number))?;
        (number != 0 && !name.is_empty()).then_some(name)
    }

    /// Tells whether `number` has no name here. If the list may grow, it is lengthened to include
    /// that number.
    pub(super) fn reserve(&mut self, number: u16, growth: Option<&Kind>) -> bool {
        let len = usize::from(number) + 1;
        growth.into_iter().filter(|_| len <= MOST_NAMES).for_each(|kind| self.lengthen(len, kind));
        self.name_at(number).is_none() && (growth.is_none() || len <= self.names.len())
    }
}

impl fmt::Debug for NameList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} names", self.names.len())
    }
}
