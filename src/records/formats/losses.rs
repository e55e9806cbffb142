//! Gathers what a writer reports.

use crate::records::{Field, Loss, Record};
use crate::{AnyBoard, board::AnyMove};
use std::borrow::Cow;

/// The losses of the record being written.
#[derive(Default)]
pub(crate) struct Losses(pub(crate) Vec<Loss>);

impl Losses {
    pub(crate) fn dropped(&mut self, field: Field) {
        self.0.push(Loss::Dropped(field));
    }

    pub(crate) fn replaced(&mut self, field: Field) {
        self.0.push(Loss::Replaced(field));
    }

    pub(crate) fn invented(&mut self, field: Field) {
        self.0.push(Loss::Invented(field));
    }

    pub(crate) fn drop_tag(&mut self, name: &str) {
        self.dropped(Field::Tag(name.to_owned()));
    }

    pub(crate) fn drop_final_pass(&mut self, record: &Record<AnyBoard>) {
        if record.moves().last() == Some(&AnyMove::Pass) {
            self.dropped(Field::FinalPass);
        }
    }

    pub(crate) fn drop_notes(&mut self, record: &Record<AnyBoard>) {
        if record.notes().next().is_some() {
            self.dropped(Field::Annotations);
        }
    }

    /// For the formats that have no place for names, event, date or result.
    pub(crate) fn drop_heading(&mut self, record: &Record<AnyBoard>) {
        record.text_fields().for_each(|(field, _)| self.dropped(field));
        if record.result().is_some() {
            self.dropped(Field::Result);
        }
    }

    /// Returns `text` on one line and with each of the `forbidden` strings swapped for its partner.
    pub(crate) fn clean<'a>(
        &mut self,
        field: impl FnOnce() -> Field,
        text: &'a str,
        forbidden: &[(&str, &str)],
    ) -> Cow<'a, str> {
        let mut cleaned = Cow::Borrowed(text);
        if text.contains(breaks_a_line) {
            cleaned = text.replace(breaks_a_line, " ").into();
        }
        for (from, to) in forbidden {
            if cleaned.contains(from) {
                cleaned = cleaned.replace(from, to).into();
            }
        }
        if cleaned != text {
            self.replaced(field());
        }
        cleaned
    }
}

pub(crate) fn breaks_a_line(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}')
}
