use super::{FINAL_PASS, comment, leading_result, tag};
use crate::othello::{Move, Square};
use crate::records::{Field, Record, RecordedResult, loss::Losses};

const PLIES_PER_LINE: usize = 14;
const LINE_WIDTH: usize = 79;

/// Returns the result as PGN has it: a margin becomes discs, and anything else stays as it is.
fn result(record: &Record, losses: &mut Losses) -> Option<RecordedResult> {
    let recorded = record.result()?;
    if recorded.written_margin().is_none() {
        return Some(recorded.clone());
    }
    match record.black_points() {
        Some((_, true)) => {}
        Some((_, false)) => losses.replaced(Field::Result),
        None => losses.dropped(Field::Result),
    }
    record.black_points().map(|(points, _)| RecordedResult::of_black_discs(points))
}

fn is_writable(name: &str, value: &str) -> bool {
    !name.is_empty()
        && name != FINAL_PASS
        && name.as_bytes().iter().all(tag::is_name_byte)
        && tag::field_index(name.as_bytes()).is_none()
        && !tag::changes_the_game(name.as_bytes(), value)
}

/// Breaks the lines that comments have made long. No new line starts like a tag or an escape.
fn wrapped(moves: &str) -> String {
    let (mut bytes, mut line_start, mut last_gap) = (moves.as_bytes().to_vec(), 0, None);
    for at in 0..bytes.len() {
        if let Some(gap) = last_gap.take_if(|_| at - line_start > LINE_WIDTH) {
            (bytes[gap], line_start) = (b'\n', gap + 1);
        }
        match bytes[at..] {
            [b'\n', ..] => (line_start, last_gap) = (at + 1, None),
            [b' ', next, ..] if !b"[% ".contains(&next) => last_gap = Some(at),
            _ => {}
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

pub(crate) fn game(record: &Record, losses: &mut Losses) -> String {
    let result = result(record, losses);
    let result = result.as_ref().map_or("*", RecordedResult::as_str);

    let mut text = String::new();
    let mut add = |name: &str, value: &str| {
        text.extend(["[", name, " \"", &value.replace('\\', r"\\").replace('"', "\\\""), "\"]\n"]);
    };
    for (field, value) in record.text_fields().chain([(Field::Result, result)]) {
        if let Some((name, _)) = tag::FIELDS.iter().find(|(_, known)| *known == field) {
            add(name, &losses.clean(|| field, value, &[]));
        }
    }
    for (name, value) in record.tags() {
        match is_writable(name, value) {
            true => add(name, &losses.clean(|| Field::Tag(name.to_owned()), value, &[])),
            false => losses.drop_tag(name),
        }
    }

    let mut moves = record.moves();
    if let [earlier @ .., Move::Pass] = moves {
        add(FINAL_PASS, "--");
        moves = earlier;
        if record.note(earlier.len()).is_some() {
            losses.dropped(Field::Annotations);
        }
    }

    let (tags, mut text) = (text, String::new());
    for (ply, mv) in moves.iter().enumerate() {
        if ply % 2 == 0 {
            text.extend([&(ply / 2 + 1).to_string(), ". "]);
        }
        text.extend(mv.square().map_or(*b"--", Square::to_ascii).map(char::from));
        if let Some(note) = record.note(ply) {
            text.extend([" ", &comment::write(&note, losses)]);
        }
        text.push(if (ply + 1) % PLIES_PER_LINE == 0 { '\n' } else { ' ' });
    }
    let is_a_token = leading_result(result.as_bytes()) == Some(result.as_bytes());
    tags + "\n" + &wrapped(&(text + if is_a_token { result } else { "*" } + "\n\n"))
}
