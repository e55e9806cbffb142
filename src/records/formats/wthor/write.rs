use super::header::{Header, NO_THEORY};
use super::{GAME_LEN, NUMBER_TAGS, THEORETICAL_EMPTIES, THEORETICAL_SCORE};
use crate::records::calendar::year_of;
use crate::records::{Field, Record, WriteError, WthorNames, formats::losses::Losses};
use crate::{AnyBoard, Game, Player, Variant};
use std::io::{self, Seek, SeekFrom, Write};
use std::str::FromStr;

/// Writes games after a header, which it fills in at the end.
pub(crate) struct Encoder<W> {
    header: Header,
    header_offset: u64,
    pub(crate) names: WthorNames,
    pub(crate) adds_names: bool,
    /// Kept from the start, so that finishing a file in another format needs no `Seek`.
    seek: fn(&mut W, SeekFrom) -> io::Result<u64>,
}

impl<W: Write> Encoder<W> {
    pub(crate) fn start(output: &mut W) -> io::Result<Self>
    where
        W: Seek,
    {
        let header = Header::made_today();
        let header_offset = output.stream_position()?;
        output.write_all(&header.to_bytes())?;
        let names = WthorNames::new();
        Ok(Self { header, header_offset, names, adds_names: false, seek: W::seek })
    }

    /// Returns the game's bytes and counts it in the header. The first game sets the file's year.
    pub(crate) fn game(
        &mut self,
        record: &Record<AnyBoard>,
        losses: &mut Losses,
    ) -> Result<Vec<u8>, WriteError> {
        let Self { header, names, adds_names, .. } = self;
        let mut tags = Tags(record.tags().collect());
        let empties = tags.take_if(THEORETICAL_EMPTIES, |&empties| {
            empties != 0 && (header.games == 0 || empties == header.theoretical_empties)
        });
        if header.games == 0 {
            header.year = record.date().and_then(year_of).unwrap_or(0);
            header.theoretical_empties = empties.unwrap_or(NO_THEORY);
        }
        header.games = header.games.checked_add(1).ok_or(WriteError::TooLarge)?;
        match (record.date(), header.year) {
            (None, 0) => {}
            (Some(_), 0) => losses.dropped(Field::Date),
            (date, year) if date == Some(&year.to_string()) => {}
            (Some(_), _) => losses.replaced(Field::Date),
            (None, _) => losses.invented(Field::Date),
        }

        let mut bytes = Vec::with_capacity(GAME_LEN);
        let given = [record.event(), record.player(Player::BLACK), record.player(Player::WHITE)];
        for (nth, field) in [Field::Event, Field::Black, Field::White].into_iter().enumerate() {
            let (list, kind) = names.list_mut(nth);
            let name = given[nth];
            let growth = adds_names.then_some(kind);
            let listed = name.and_then(|name| list.number_for(name, growth));
            match listed.and_then(|number| list.name_at(number)) {
                written if written == name => {}
                Some(_) => losses.replaced(field),
                None => losses.dropped(field),
            }
            let number = listed
                .or_else(|| tags.take_if(NUMBER_TAGS[nth], |&number| list.reserve(number, growth)));
            bytes.extend(number.unwrap_or(0).to_le_bytes());
        }

        let score = score(record, losses);
        let same_empties = empties.unwrap_or(NO_THEORY) == header.theoretical_empties
            && record.tag(THEORETICAL_EMPTIES).is_some() == empties.is_some();
        let theoretical = tags.take_if(THEORETICAL_SCORE, |_| same_empties);
        if record.tag(THEORETICAL_SCORE).is_none() && header.theoretical_empties != NO_THEORY {
            losses.invented(Field::Tag(THEORETICAL_SCORE.to_owned()));
        }
        bytes.extend([score, theoretical.unwrap_or(score)]);

        let squares = record.moves().iter().filter_map(|mv| mv.square());
        bytes.extend(squares.map(|square| (10 * (square.y() + 1) + square.x() + 1) as u8));
        bytes.resize(GAME_LEN, 0);
        losses.drop_final_pass(record);
        losses.drop_notes(record);
        tags.0.iter().for_each(|(name, _)| losses.drop_tag(name));
        Ok(bytes)
    }

    pub(crate) fn finish(&self, output: &mut W) -> io::Result<()> {
        let end = (self.seek)(output, SeekFrom::Current(0))?;
        (self.seek)(output, SeekFrom::Start(self.header_offset))?;
        output.write_all(&self.header.to_bytes())?;
        (self.seek)(output, SeekFrom::Start(end)).map(drop)
    }
}

/// A record's tags, from which those that WTHOR has a place for are taken.
struct Tags<'a>(Vec<(&'a str, &'a str)>);

impl Tags<'_> {
    fn take_if<T: FromStr + ToString>(
        &mut self,
        name: &str,
        fits: impl FnOnce(&T) -> bool,
    ) -> Option<T> {
        let index = self.0.iter().position(|tag| tag.0 == name)?;
        let text = self.0[index].1;
        let value = text.parse().ok().filter(|value: &T| value.to_string() == text).filter(fits)?;
        self.0.remove(index);
        Some(value)
    }
}

/// WTHOR must have a score, so the board's score is used if the result gives none.
fn score(record: &Record<AnyBoard>, losses: &mut Losses) -> u8 {
    let end = record.history().current();
    let recorded = record.black_points();
    match recorded {
        Some((_, true)) => {}
        None if !end.is_over() => losses.invented(Field::Result),
        None if record.result().is_none() => {}
        _ => losses.replaced(Field::Result),
    }
    recorded.map_or_else(|| end.official_count(Player::BLACK) as u8, |(points, _)| points)
}
