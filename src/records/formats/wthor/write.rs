use super::{
    GAME_LEN, NUMBER_TAGS, THEORETICAL_EMPTIES, THEORETICAL_SCORE, calendar::year_of,
    header::Header,
};
use crate::Player;
use crate::records::{Field, Record, RecordedResult, WriteError, WthorNames, loss::Losses};
use std::io::{self, Seek, SeekFrom, Write};
use std::str::FromStr;

/// Writes games after a header, which it fills in at the end.
pub(in crate::records) struct Encoder<W> {
    header: Header,
    header_offset: u64,
    pub(in crate::records) names: WthorNames,
    /// Kept from the start, so that finishing a file in another format needs no `Seek`.
    seek: fn(&mut W, SeekFrom) -> io::Result<u64>,
}

impl<W: Write> Encoder<W> {
    pub(in crate::records) fn start(output: &mut W) -> io::Result<Self>
    where
        W: Seek,
    {
        let (header, header_offset) = (Header::made_today(), output.stream_position()?);
        output.write_all(&header.to_bytes())?;
        Ok(Self { header, header_offset, names: WthorNames::new(), seek: W::seek })
    }

    pub(in crate::records) fn game(
        &mut self,
        record: &Record,
        losses: &mut Losses,
    ) -> Result<Vec<u8>, WriteError> {
        game(record, &mut self.header, &self.names, losses)
    }

    pub(in crate::records) fn finish(&self, output: &mut W) -> io::Result<()> {
        let end = (self.seek)(output, SeekFrom::Current(0))?;
        (self.seek)(output, SeekFrom::Start(self.header_offset))?;
        output.write_all(&self.header.to_bytes())?;
        (self.seek)(output, SeekFrom::Start(end)).map(drop)
    }
}

/// A record's tags, from which those that WTHOR has a place for are taken.
struct Tags<'a>(Vec<(&'a str, &'a str)>);

impl Tags<'_> {
    fn take_if<T: FromStr>(&mut self, name: &str, fits: impl Fn(&T) -> bool) -> Option<T> {
        let index = self.0.iter().position(|tag| tag.0 == name)?;
        let value = self.0[index].1.parse().ok().filter(fits)?;
        self.0.remove(index);
        Some(value)
    }
}

/// Returns the game's bytes and counts it in `header`. The first game sets the file's year.
fn game(
    record: &Record,
    header: &mut Header,
    names: &WthorNames,
    losses: &mut Losses,
) -> Result<Vec<u8>, WriteError> {
    let mut tags = Tags(record.tags().collect());
    let empties = tags.take_if(THEORETICAL_EMPTIES, |&empties| {
        header.games == 0 || empties == header.theoretical_empties
    });
    if header.games == 0 {
        header.year = record.date().and_then(year_of).unwrap_or(0);
        header.theoretical_empties = empties.unwrap_or(0);
    }
    header.games = header.games.checked_add(1).ok_or(WriteError::TooLarge)?;
    match (record.date(), header.year) {
        (None, 0) => {}
        (Some(_), 0) => losses.dropped(Field::Date),
        (date, year) if date == Some(&year.to_string()) => {}
        _ => losses.replaced(Field::Date),
    }

    let mut bytes = Vec::with_capacity(GAME_LEN);
    let fields = [
        (Field::Event, record.event()),
        (Field::Black, record.player(Player::BLACK)),
        (Field::White, record.player(Player::WHITE)),
    ];
    for (((field, name), list), tag) in fields.into_iter().zip(names.lists()).zip(NUMBER_TAGS) {
        let listed = name.and_then(|name| list.numbers.get(name).copied());
        if name.is_some() && listed.is_none_or(|number| number == 0) {
            losses.dropped(field);
        }
        bytes.extend(listed.or_else(|| tags.take_if(tag, |_| true)).unwrap_or(0).to_le_bytes());
    }

    let score = score(record, losses);
    let same_empties = empties.unwrap_or(0) == header.theoretical_empties
        && record.tag(THEORETICAL_EMPTIES).is_some() == empties.is_some();
    let theoretical = tags.take_if(THEORETICAL_SCORE, |_| same_empties);
    if record.tag(THEORETICAL_SCORE).is_none() && header.theoretical_empties != 0 {
        losses.replaced(Field::Tag(THEORETICAL_SCORE.to_owned()));
    }
    bytes.extend([score, theoretical.unwrap_or(score)]);

    let squares = record.moves().iter().filter_map(|mv| mv.square());
    bytes.extend(squares.map(|square| (10 * (square.y() + 1) + square.x() + 1) as u8));
    bytes.resize(GAME_LEN, 0);
    losses.drop_final_pass(record);
    tags.0.iter().for_each(|(name, _)| losses.drop_tag(name));
    Ok(bytes)
}

/// WTHOR must have a score, so the board's own stands in for a result that gives none.
fn score(record: &Record, losses: &mut Losses) -> u8 {
    let on_the_board = || record.history().current().official_score().of(Player::BLACK) as u8;
    let recorded = record.result().and_then(RecordedResult::black_points);
    let (points, exact) = recorded.unwrap_or_else(|| (on_the_board(), false));
    if !exact {
        losses.replaced(Field::Result);
    }
    points
}
