//! Writes OBF: a position on each line, with the scores of its moves. It is read with the
//! transcripts, since one file may mix them.

use super::losses::{Losses, breaks_a_line};
use super::{REMARK, SCORE, move_letters};
use crate::{AnyBoard, records::Record};

pub(crate) fn line(record: &Record<AnyBoard>, losses: &mut Losses) -> String {
    losses.drop_heading(record);
    losses.drop_final_pass(record);
    losses.drop_notes(record);
    let mut line = format!("{};", record.start());
    for &(mv, score) in record.move_scores() {
        line.push(' ');
        line.extend(move_letters(mv));
        line += &format!(":{score:+};");
    }
    let mut score = None;
    let mut remark = None;
    for (name, value) in record.tags() {
        let fits = !value.is_empty() && value.trim() == value && !value.contains(breaks_a_line);
        match name {
            SCORE if score.is_none() && value.parse::<i8>().is_ok() => {
                score = Some(format!(" {value};"))
            }
            REMARK if remark.is_none() && fits => remark = Some(format!(" % {value}")),
            _ => losses.drop_tag(name),
        }
    }
    line.extend(score.into_iter().chain(remark));
    line + "\n"
}
