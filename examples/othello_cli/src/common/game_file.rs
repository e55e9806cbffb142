//! Opening game files by path.

use super::board::Board;
use anyhow::{Context, anyhow, bail, ensure};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flipside::records::{Format, ReadError, ReadErrorKind, Reader, Record};
use flipside::{AnyBoard, board::Rules};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// One file may mix boards.
pub type Games<R> = Reader<R, AnyBoard>;

/// What to assume where a file doesn't say.
#[derive(Clone, Copy, clap::Args)]
pub struct Assumptions {
    /// The encoding of a text file, such as shift_jis [default: UTF-8, or UTF-16 with a byte order
    /// mark]
    #[arg(long, global = true, value_name = "LABEL", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
    #[command(flatten)]
    pub board: Board,
}

fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("not an encoding's label, such as shift_jis, gbk or windows-1251")
}

/// Opens a file, or standard input for `-`.
pub fn open(path: &Path) -> anyhow::Result<Box<dyn Read>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).with_context(|| format!("can't open {}", path.display()))?))
}

/// Starts reading `input`, which is the file at `path`.
pub fn reader(
    input: impl Read + 'static,
    path: &Path,
    assumed: &Assumptions,
) -> anyhow::Result<Games<Box<dyn Read>>> {
    // UTF-8 is left to the reader, which reports a bad byte where a decoder would replace it.
    let encoding = assumed.encoding.filter(|&encoding| encoding != UTF_8);
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.encoding(encoding).bom_override(true).utf8_passthru(true);
    let reader =
        Games::with_rules(Box::new(decoder.build(input)) as Box<dyn Read>, assumed.board.rules());
    let is_wthor = reader.as_ref().map_or(Format::from_path(path), |reader| Some(reader.format()))
        == Some(Format::Wthor);
    ensure!(
        assumed.encoding.is_none() || !is_wthor,
        "--encoding is for text, and {} is WTHOR",
        path.display()
    );
    reader.map_err(explained).with_context(|| path.display().to_string())
}

/// Adds what to do about text in another encoding, or moves of another board.
pub fn explained(error: ReadError) -> anyhow::Error {
    match error.kind() {
        ReadErrorKind::NotUtf8(_) => anyhow!(
            "{error}; name the file's encoding, as in --encoding windows-1252 or --encoding shift_jis"
        ),
        ReadErrorKind::UnknownFormat if error.to_string().contains("first move") => {
            anyhow!("{error}; for another board, add --size")
        }
        _ => error.into(),
    }
}

/// Starts reading an argument, which is a file or else the games themselves.
pub fn file_or_text(
    argument: &Path,
    assumed: &Assumptions,
) -> anyhow::Result<Games<Box<dyn Read>>> {
    let text = argument.to_string_lossy().into_owned();
    match open(argument) {
        Ok(file) => reader(file, argument, assumed),
        Err(not_a_file) if looks_like_a_path(&text, assumed.board.rules()) => Err(not_a_file),
        Err(_) => Games::with_rules(Box::new(io::Cursor::new(text)) as _, assumed.board.rules())
            .map_err(explained),
    }
}

/// Reads the one game in an argument, in any form that a file may have.
pub fn pasted(text: &str, rules: Rules) -> anyhow::Result<Record<AnyBoard>> {
    let mut games = Games::with_rules(text.as_bytes(), rules)?.collect::<Result<Vec<_>, _>>()?;
    ensure!(games.len() <= 1, "this holds {} games, but only one is wanted", games.len());
    games.pop().context("this is empty")
}

/// A path has an extension, or has a folder and can't be taken for moves.
fn looks_like_a_path(text: &str, rules: Rules) -> bool {
    let extension = text.rsplit_once('.').map_or("", |(_, extension)| extension);
    let has_extension = extension.len() == 3 && extension.bytes().all(|c| c.is_ascii_lowercase())
        || Format::from_path(text).is_some();
    let has_folder = text.contains(['/', '\\'])
        && (text.starts_with(['/', '~']) || Games::with_rules(text.as_bytes(), rules).is_err());
    has_extension && !extension.bytes().all(|c| b"xobw".contains(&c)) || has_folder
}

/// Yields each game with its number. One that can't be read is named, and makes the exit code 1.
pub fn readable(
    reader: Games<impl Read>,
    path: &Path,
) -> impl Iterator<Item = (u64, Record<AnyBoard>)> {
    (1..).zip(reader).filter_map(move |(number, game)| {
        let left_out = |error| {
            super::exit::warn(format_args!("{}: left out {}", path.display(), explained(error)));
            super::exit::fail();
        };
        Some((number, game.map_err(left_out).ok()?))
    })
}

/// Returns game `number`, from 1, or the error that it gives.
pub fn nth_game(
    reader: &mut Games<impl Read>,
    path: &Path,
    number: u64,
) -> anyhow::Result<Result<Record<AnyBoard>, ReadError>> {
    let mut count = 0;
    for item in reader {
        count += 1;
        match item {
            Err(error) if error.game_number().is_none() => return Ok(Err(error)),
            _ if count == number => return Ok(item),
            _ => {}
        }
    }
    Err(anyhow!("{} has no game {number}: it has {count}", path.display()))
}

/// Tells whether `out` is a file that may be the input. Standard input and a pipe may be any file.
pub fn may_be_the_input(input: &Path, out: &Path) -> bool {
    let is_the_input = |input: PathBuf| out.canonicalize().is_ok_and(|out| out == input);
    out.is_file() && (!input.is_file() || input.canonicalize().is_ok_and(is_the_input))
}

/// Refuses to overwrite a file that may be `input` itself with only `kept` of its games, if it has
/// more games than that, or any text outside its games.
pub fn refuse_lossy_overwrite(
    input: &Path,
    assumed: &Assumptions,
    out: &Path,
    kept: u64,
) -> anyhow::Result<()> {
    let games = may_be_the_input(input, out).then(|| reader(open(out)?, out, assumed));
    let Some(Ok(mut games)) = games else { return Ok(()) };
    let lost = match games.nth(kept as usize) {
        Some(_) => "other games",
        None if games.has_skipped_text() => "text that is in no game",
        None => return Ok(()),
    };
    bail!("{} holds {lost}, which would be lost; write to another file", out.display())
}
