use super::{Extension, SHARED_TAGS, plain_type, rules_of};
use crate::board::{AnyMove, Rules};
use crate::records::formats::losses::{Losses, breaks_a_line};
use crate::records::{Ending, Field, Record, RecordedResult, formats::move_letters, notes};
use crate::{AnyBoard, Game, Player, Variant};

/// GGF has no escapes, and other readers split games at `(;` and `;)` wherever those stand.
const FORBIDDEN: [(&str, &str); 3] = [("]", ")"), (";)", ",)"), ("(;", "(,")];

/// Returns the property that NBoard would take this tag as, and that is read back as the same tag.
fn property_for<'a>(tag: &'a str, value: &str, rules: Rules) -> Option<&'a str> {
    let is_made_of = |others: &str| {
        value.contains(|c: char| c.is_ascii_digit())
            && value.chars().all(|c| c.is_ascii_digit() || others.contains(c))
    };
    let is_number = is_made_of("-.") && value.parse::<f64>().is_ok();
    let shared =
        SHARED_TAGS.iter().find(|(_, shared)| *shared == tag).map(|(property, _)| *property);
    let fits = match (shared, tag) {
        (Some(property), _) => property == "PC" || is_number,
        (_, "TY") => {
            value.contains(&rules.size().to_string())
                && value != plain_type(rules)
                && is_made_of("skrbwa")
                && rules_of(value.as_bytes(), rules.size()) == Some(rules)
        }
        (_, "TI" | "TB" | "TW") => is_made_of(":/.,"),
        (_, "KB" | "KW") => {
            value.split('/').next().and_then(|mv| mv.parse::<AnyMove>().ok()).is_some()
        }
        (_, "CO") => Extension::parse(value).is_none(),
        _ => false,
    };
    fits.then_some(shared.unwrap_or(tag))
}

/// Tells whether NBoard reads a result: a plain number, and no ending but `:r`, `:t` or `:l`.
fn is_known_to_nboard(result: &str) -> bool {
    let number = [":r", ":t", ":l"].iter().find_map(|ending| result.strip_suffix(ending));
    number.unwrap_or(result).chars().all(|c| c.is_ascii_digit() || "+-.".contains(c))
}

/// Returns the whole result if it needs a comment, and the value of `RE`.
fn written_result(
    result: &RecordedResult,
    rules: Rules,
    losses: &mut Losses,
) -> (Option<String>, Option<String>) {
    let whole = result.to_string();
    match (result.written_margin(), result.named_winner().zip(result.ending())) {
        (Some(_), _) if is_known_to_nboard(&whole) => (None, Some(whole)),
        (Some(margin), _) => (Some(whole), Some(format!("{margin:+.2}"))),
        // A resignation or a timeout counts as losing every disc.
        (_, Some(((winner, _), ending @ (Ending::Resignation | Ending::Timeout))))
            if !whole.contains(':') =>
        {
            let sign = if winner == Player::BLACK { '+' } else { '-' };
            let how = if ending == Ending::Resignation { 'r' } else { 't' };
            (Some(whole), Some(format!("{sign}{}.00:{how}", rules.area())))
        }
        _ => (None, margin_by_discs(result, rules, losses)),
    }
}

fn margin_by_discs(result: &RecordedResult, rules: Rules, losses: &mut Losses) -> Option<String> {
    let Some((points, exact)) = result.black_points(rules) else {
        losses.dropped(Field::Result);
        return None;
    };
    if !exact {
        losses.replaced(Field::Result);
    }
    Some(format!("{:+}.000", rules.goal().worth_of(2 * i32::from(points) - rules.area() as i32)))
}

pub(crate) fn game(record: &Record<AnyBoard>, losses: &mut Losses) -> String {
    let (mut text, rules) = (String::from("(;GM[Othello]"), record.start().rules());
    let mut add = |name: &str, value: &str| text.extend([name, "[", value, "]"]);
    for (field, value) in record.text_fields() {
        let value = losses.clean(|| field.clone(), value, &FORBIDDEN);
        match field {
            Field::Black => add("PB", &value),
            Field::White => add("PW", &value),
            Field::Event => add("CO", &format!("event={value}")),
            _ => add("DT", &value),
        }
    }
    let mut has_type = false;
    for (tag, value) in record.tags() {
        let is_plain = !tag.contains(|c| "=[]();".contains(c) || breaks_a_line(c));
        let mut cleaned = || losses.clean(|| Field::Tag(tag.to_owned()), value, &FORBIDDEN);
        match property_for(tag, value, rules) {
            Some(name) => {
                add(name, &cleaned());
                has_type |= name == "TY";
            }
            None if is_plain => add("CO", &format!("tag:{tag}={}", cleaned())),
            None => losses.drop_tag(tag),
        }
    }
    for (ply, note) in record.notes() {
        let Some(comment) = note.comment() else { continue };
        let comment = losses.clean(|| Field::Annotations, comment, &FORBIDDEN);
        add("CO", &format!("move:{}={comment}", ply + 1));
    }
    if !has_type {
        add("TY", &plain_type(rules));
    }
    let (whole, margin) =
        record.result().map_or((None, None), |result| written_result(result, rules, losses));
    if let Some(whole) = whole {
        add("CO", &format!("result={whole}"));
    }
    add("RE", margin.as_deref().unwrap_or("?"));

    let letter = |side| if side == Player::BLACK { '*' } else { 'O' };
    text += &format!("BO[{}", rules.size());
    for square in rules.points() {
        text.extend((square.x() == 0).then_some(' '));
        text.push(record.start().disc_on(square).map_or('-', letter));
    }
    text.extend([' ', letter(record.start().turn()), ']']);
    for (ply, (&mv, before)) in record.moves().iter().zip(record.history().positions()).enumerate()
    {
        text += if before.turn() == Player::BLACK { "B[" } else { "W[" };
        text.extend(move_letters(mv));
        if let Some(numbers) = record.note(ply).as_ref().map(notes::numbers) {
            text += format!("/{}", numbers.join("/")).trim_end_matches('/');
        }
        text.push(']');
    }
    text + ";)\n"
}
