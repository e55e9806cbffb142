use super::{ANTI, PASS, SHARED_TAGS, TAGS, TOOK, date, names_anti};
use crate::board::{AnyMove, rules::Goal};
use crate::records::formats::losses::{Losses, breaks_a_line};
use crate::records::{Ending, Field, Record, notes};
use crate::{AnyBoard, Game, Node, Player, Variant};

/// SGF's own properties for a game as a whole, whose values are any text.
const OWN_TAGS: [&str; 10] = ["AN", "BT", "CP", "GC", "GN", "ON", "OT", "SO", "US", "WT"];
const LINE_WIDTH: usize = 72;

fn letter(side: Player) -> &'static str {
    ["B", "W"][side.index()]
}

/// `(` is escaped before `;` too, so that no value looks like the start of a game.
fn value(text: &str) -> String {
    format!(
        "[{}]",
        text.replace('\\', r"\\")
            .replace(']', r"\]")
            .replace("(;", r"(\;")
            .replace(";B[", r";\B[")
            .replace(";W[", r";\W[")
    )
}

/// Only a comment keeps its line ends.
fn comment(text: &str, field: Field, losses: &mut Losses) -> String {
    let cleaned = text.replace(|c| c != '\n' && breaks_a_line(c), " ");
    if cleaned != text {
        losses.replaced(field);
    }
    value(&cleaned)
}

fn property_for<'a>(tag: &'a str, text: &str, goal: Goal) -> Option<&'a str> {
    let is_own = match tag {
        "KM" | "TM" => text.parse::<f64>().is_ok_and(f64::is_finite),
        "RU" => text != ANTI && names_anti(text) == (goal == Goal::Fewest),
        _ => OWN_TAGS.contains(&tag),
    };
    SHARED_TAGS
        .iter()
        .find(|(_, shared)| *shared == tag)
        .map(|(own, _)| *own)
        .or(is_own.then_some(tag))
}

fn result(record: &Record<AnyBoard>, losses: &mut Losses) -> Option<String> {
    let recorded = record.result()?;
    let rules = record.start().rules();
    if recorded.named_winner().is_some() {
        return Some(losses.clean(|| Field::Result, recorded.as_str(), &[]).into_owned());
    }
    let by_discs = recorded.black_points(rules).map(|(points, is_exact)| {
        (rules.goal().worth_of(2 * i32::from(points) - rules.area() as i32).into(), is_exact)
    });
    let by_margin = recorded
        .margin()
        .filter(|_| recorded.discs().is_none() && recorded.ending() != Some(Ending::Adjournment));
    let Some((margin, is_exact)) =
        by_discs.or(by_margin.map(|margin| (margin, recorded.ending().is_none())))
    else {
        losses.dropped(Field::Result);
        return None;
    };
    if !is_exact {
        losses.replaced(Field::Result);
    }
    let winner = letter(if margin > 0.0 { Player::BLACK } else { Player::WHITE });
    Some(match recorded.ending() {
        _ if margin == 0.0 => "0".to_owned(),
        Some(Ending::Resignation) => format!("{winner}+R"),
        Some(Ending::Timeout) => format!("{winner}+T"),
        _ => format!("{winner}+{}", f64::abs(margin)),
    })
}

fn root(record: &Record<AnyBoard>, losses: &mut Losses) -> String {
    let start = record.start();
    let rules = record.start().rules();
    let mut text = format!(";GM[2]FF[4]CA[UTF-8]SZ[{}]", rules.size());
    let mut others = String::new();
    for (field, line) in record.text_fields() {
        let line = losses.clean(|| field.clone(), line, &[]);
        match field {
            Field::Black => text.extend(["PB", &value(&line)]),
            Field::White => text.extend(["PW", &value(&line)]),
            Field::Event => text.extend(["EV", &value(&line)]),
            _ => match date::converted(&line) {
                Some(date) => text.extend(["DT", &value(&date)]),
                None => others += &value(&format!("{}={line}", date::TAG)),
            },
        }
    }
    text.extend(result(record, losses).map(|result| format!("RE{}", value(&result))));

    // A node may have each property once.
    let mut written = Vec::new();
    for (tag, line) in record.tags() {
        let field = Field::Tag(tag.to_owned());
        match property_for(tag, line, rules.goal()).filter(|name| !written.contains(name)) {
            Some(name) => {
                text.extend([name, &comment(line, field, losses)]);
                written.push(name);
            }
            None if tag.contains(|c| c == '=' || breaks_a_line(c)) => losses.dropped(field),
            // It would be read back as the date.
            None if tag == date::TAG && record.date().is_none() => losses.dropped(field),
            None => others += &comment(&format!("{tag}={line}"), field, losses),
        }
    }
    if !others.is_empty() {
        text.extend([TAGS, &others]);
    }
    if rules.goal() == Goal::Fewest && !written.contains(&"RU") {
        text.extend(["RU", &value(ANTI)]);
    }
    text.push('\n');
    for side in [Player::BLACK, Player::WHITE] {
        let discs = rules.points().filter(|&point| start.disc_on(point) == Some(side));
        let squares: String = discs.map(|point| format!("[{point}]")).collect();
        // A board with no disc at all needs an empty list, or it would be the usual start.
        if !squares.is_empty() || side == Player::BLACK && start.disc_count(Player::WHITE) == 0 {
            text.extend(["A", letter(side), if squares.is_empty() { "[]" } else { &squares }]);
        }
    }
    text + "PL[" + letter(start.turn()) + "]\n"
}

fn write_node(text: &mut String, node: Node<'_, AnyBoard>, losses: &mut Losses) {
    let note = node.note();
    let side = node.position().turn().opponent();
    let has_siblings = node.parent().is_some_and(|parent| parent.children().len() > 1);
    let square = node.last_move().and_then(AnyMove::square);
    if text.len() - text.rfind('\n').unwrap_or(0) > LINE_WIDTH {
        text.push('\n');
    }
    match square {
        Some(square) => *text += &format!(";{}[{square}]", letter(side)),
        None if note.is_empty() && node.children().len() > 0 && !has_siblings => return,
        None => text.extend([";", PASS, "[]"]),
    }
    let for_black =
        |value: f64| if square.is_some() && side == Player::WHITE { 0.0 - value } else { value };
    text.extend(note.evaluation().map(|value| format!("V[{}]", for_black(value))));
    text.extend(note.time().map(|_| format!("{TOOK}[{}]", notes::numbers(note)[1])));
    text.extend(
        note.comment().map(|said| format!("C{}", comment(said, Field::Annotations, losses))),
    );
}

/// Writes all that follows `node`. It calls itself once for each ply at most.
fn write_continuation(text: &mut String, node: Node<'_, AnyBoard>, losses: &mut Losses) {
    let [open, close] = if node.children().len() > 1 { ["\n(", ")"] } else { [""; 2] };
    for child in node.children() {
        *text += open;
        write_node(text, child, losses);
        write_continuation(text, child, losses);
        *text += close;
    }
}

pub(crate) fn game(record: &Record<AnyBoard>, losses: &mut Losses) -> String {
    let mut text = format!("({}", root(record, losses));
    write_continuation(&mut text, record.tree().root(), losses);
    text + ")\n"
}
