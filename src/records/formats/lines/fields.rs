//! `Name: value` lines, which belong to the game in their paragraph.

use super::line::{Line, LineKind};
use crate::records::input::scan::{LOOKAHEAD, NeedsMore, Window};
use crate::records::{RecordedResult, heading::Heading};
use std::ops::Range;

const LONGEST_NAME: usize = 40;
/// No game has more, and comparing them takes quadratic time.
const MOST_FIELDS: usize = 256;
const KNOWN: [&str; 7] = ["black", "white", "event", "tournament", "date", "year", "result"];

pub(super) struct Field<'a> {
    name: &'a str,
    value: &'a str,
    /// How many blank rows lie between it and the place where the search began.
    paragraph: usize,
    pub(super) at: Range<usize>,
}

impl<'a> Field<'a> {
    fn of(line: &Line<'a>, paragraph: usize) -> Option<Self> {
        let (name, value) = line.original(0..line.text.len()).split_once([':', '：'])?;
        let name = name.trim();
        let value = value.trim();
        let at = line.at.clone();
        let is_name = name.starts_with(char::is_alphabetic) && name.len() <= LONGEST_NAME;
        is_name.then_some(Self { name, value, paragraph, at })
    }

    fn is_among(&self, others: &[Field<'_>]) -> bool {
        others.iter().any(|other| other.name.eq_ignore_ascii_case(self.name))
    }

    pub(super) fn add_to(&self, heading: &mut Heading) {
        add(self.name, self.value, heading);
    }
}

/// Tells whether a record has a field of this name, in any case.
pub(super) fn is_known(name: &str) -> bool {
    KNOWN.iter().any(|known| name.eq_ignore_ascii_case(known))
}

/// Sets the field that `name` stands for. If there is none, or it is set already, it adds a tag.
pub(super) fn add(name: &str, value: &str, heading: &mut Heading) {
    let field = match name.to_lowercase().as_str() {
        "black" => Some(&mut heading.players[0]),
        "white" => Some(&mut heading.players[1]),
        "event" | "tournament" => Some(&mut heading.event),
        "date" | "year" => Some(&mut heading.date),
        "result" if heading.result.is_none() => {
            return heading.set_result(RecordedResult::new(value));
        }
        _ => None,
    };
    match field.filter(|field| field.is_empty()) {
        Some(field) => value.clone_into(field),
        None if value.is_empty() => {}
        None => heading.add_tag(name.to_owned(), value),
    }
}

/// The fields from one line on, up to the next record.
#[derive(Default)]
pub(super) struct Block<'a> {
    pub(super) fields: Vec<Field<'a>>,
    /// The record's first line, and its paragraph.
    pub(super) record: Option<(Line<'a>, usize)>,
}

impl<'a> Block<'a> {
    pub(super) fn from(window: Window<'a>, mut next: Option<Line<'a>>) -> Result<Self, NeedsMore> {
        let limit = next.as_ref().map_or(0, |line| line.at.start + LOOKAHEAD);
        let mut fields = Vec::new();
        let mut paragraph = 0;
        while let Some(line) =
            next.filter(|line| line.at.start < limit && fields.len() < MOST_FIELDS)
        {
            paragraph += usize::from(line.is_after_blank);
            match line.line_kind {
                LineKind::Title => fields.extend(Field::of(&line, paragraph)),
                _ => return Ok(Self { fields, record: Some((line, paragraph)) }),
            }
            next = Line::below(window, line.at.end)?;
        }
        Ok(Self { fields, record: None })
    }

    /// Returns the record that `top` starts, with the fields above it, or `None` if `top` is a
    /// title.
    pub(super) fn above_a_game(window: Window<'a>, top: Line<'a>) -> Result<Self, NeedsMore> {
        if top.line_kind != LineKind::Title {
            return Ok(Self { fields: Vec::new(), record: Some((top, 0)) });
        }
        let Some(first) = Field::of(&top, 0) else { return Ok(Self::default()) };
        let block = Self::from(window, Some(top))?;
        // `Exported: today` is a title if it stands alone, unless every line does.
        let record = block.record.as_ref().map(|record| record.1);
        let mut later = block.fields[1..].iter().map(|field| field.paragraph).chain(record);
        let stands_alone = matches!([later.next(), later.next()], [Some(1), None | Some(1)]);
        Ok(if window.before_first_game && stands_alone && !is_known(first.name) {
            Self::default()
        } else {
            block
        })
    }

    /// Returns the fields that belong to the game above them. `above` holds the fields above that
    /// game.
    pub(super) fn of_the_game_above(&self, above: &[Field<'_>]) -> &[Field<'a>] {
        let (fields, Some((_, next_game))) = (&self.fields, &self.record) else {
            return &self.fields;
        };
        let has_them_below =
            above.is_empty() && fields.first().is_some_and(|top| top.paragraph == 0);
        let is_the_next_game_s = |&index: &usize| match fields[index].paragraph {
            0 => fields[index].is_among(above),
            own if own == *next_game => !has_them_below || fields[index].is_among(&fields[..index]),
            own => fields.iter().any(|field| field.paragraph == own && field.is_among(above)),
        };
        &fields[..(0..fields.len()).find(is_the_next_game_s).unwrap_or(fields.len())]
    }
}
