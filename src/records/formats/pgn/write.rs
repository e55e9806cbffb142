use super::{FINAL_PASS, comment, leading_result, tag};
use crate::board::{AnyMove, Rules};
use crate::records::{Field, Record, RecordedResult, formats::losses::Losses};
use crate::{AnyBoard, Node};

const PLIES_PER_LINE: usize = 14;
const LINE_WIDTH: usize = 79;

/// Returns the result as PGN has it: a margin becomes discs, and anything else stays as it is.
fn result(record: &Record<AnyBoard>, losses: &mut Losses) -> Option<RecordedResult> {
    let recorded = record.result()?;
    if recorded.written_margin().is_none()
        && (recorded.named_winner().is_none() || recorded.margin().is_none())
    {
        return Some(recorded.clone());
    }
    match record.black_points() {
        Some((_, true)) => {}
        Some((_, false)) => losses.replaced(Field::Result),
        None => losses.dropped(Field::Result),
    }
    record.black_points().map(|(points, _)| RecordedResult::of_black_discs(points, Rules::STANDARD))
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
    let mut bytes = moves.as_bytes().to_vec();
    let mut line_start = 0;
    let mut last_gap = None;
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

fn write_move(
    text: &mut String,
    node: Node<'_, AnyBoard>,
    ply: usize,
    needs_a_number: bool,
    losses: &mut Losses,
) {
    if ply.is_multiple_of(2) || needs_a_number {
        text.extend([
            (ply / 2 + 1).to_string().as_str(),
            if ply.is_multiple_of(2) { ". " } else { "... " },
        ]);
    }
    match node.last_move().and_then(AnyMove::square) {
        Some(square) => text.extend(square.letters().map(char::from)),
        None => *text += "--",
    }
    if !node.note().is_empty() {
        text.extend([" ", &comment::write(node.note(), losses)]);
    }
}

/// Writes the move after `before`, and each whole variation that stands instead of it. Tells whether
/// there was one. It calls itself once for each ply at most.
fn write_children(
    text: &mut String,
    before: Node<'_, AnyBoard>,
    ply: usize,
    needs_a_number: bool,
    losses: &mut Losses,
) -> bool {
    let mut children = before.children();
    if let Some(first) = children.next() {
        write_move(text, first, ply, needs_a_number, losses);
    }
    for variation in children {
        *text += " (";
        write_move(text, variation, ply, true, losses);
        let line = std::iter::successors(Some(variation), |node| node.children().next());
        let mut needs_a_number = false;
        for (ply, before) in (ply + 1..).zip(line.filter(|node| node.children().len() > 0)) {
            text.push(' ');
            needs_a_number = write_children(text, before, ply, needs_a_number, losses);
        }
        text.push(')');
    }
    before.children().len() > 1
}

pub(crate) fn game(record: &Record<AnyBoard>, losses: &mut Losses) -> String {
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

    let tree = record.tree();
    let mut plies = record.moves().len();
    let end = tree.root().line_end();
    // A pass that has variations must stand in the moves, for them to follow.
    if end.last_move() == Some(AnyMove::Pass)
        && end.parent().is_some_and(|before| before.children().len() == 1)
    {
        add(FINAL_PASS, "--");
        plies -= 1;
        if !end.note().is_empty() {
            losses.dropped(Field::Annotations);
        }
    }

    let tags = text;
    let mut text = String::new();
    let main_line = std::iter::successors(Some(tree.root()), |node| node.children().next());
    let mut needs_a_number = true;
    for (ply, before) in main_line.take(plies).enumerate() {
        needs_a_number = write_children(&mut text, before, ply, needs_a_number, losses);
        text.push(if (ply + 1) % PLIES_PER_LINE == 0 { '\n' } else { ' ' });
    }
    let is_a_token = leading_result(result.as_bytes()) == Some(result.as_bytes());
    tags + "\n" + &wrapped(&(text + if is_a_token { result } else { "*" } + "\n\n"))
}
