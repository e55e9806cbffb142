use super::{EMPTY_GAME, remark};
use crate::records::Record;
use crate::records::formats::REMARK;
use crate::records::loss::{Losses, breaks_a_line};

pub(in crate::records) fn line(record: &Record, losses: &mut Losses) -> String {
    losses.drop_heading(record);
    losses.drop_notes(record);
    let mut line = record.history().transcript();
    let mut has_room = !line.is_empty();
    if line.is_empty() {
        line += EMPTY_GAME;
    }
    for (name, value) in record.tags() {
        let fits =
            !value.is_empty() && value.trim_ascii() == value && !value.contains(breaks_a_line);
        if name == REMARK && has_room && fits {
            line.extend([" ", &remark::guarded(value)]);
            has_room = false;
        } else {
            losses.drop_tag(name);
        }
    }
    line + "\n"
}
