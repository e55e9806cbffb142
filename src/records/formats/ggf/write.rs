use super::{SHARED_TAGS, has_standard_rules};
use crate::othello::Square;
use crate::records::{Field, Record, RecordedResult, formats::move_letters, loss::Losses};
use crate::{Game, Player};

/// GGF has no escapes, and other readers split games at `(;` and `;)` wherever those stand.
const FORBIDDEN: [(&str, &str); 3] = [("]", ")"), (";)", ",)"), ("(;", "(,")];
/// The names that wouldn't be read back as the same tag. `FF` would make the file look like SGF.
const RESERVED: [&str; 13] =
    ["B", "W", "GM", "FF", "BO", "PB", "PW", "EV", "DT", "RE", "PC", "RB", "RW"];

fn property_for<'a>(tag: &'a str, value: &str) -> Option<&'a str> {
    if let Some((property, _)) = SHARED_TAGS.iter().find(|(_, shared)| *shared == tag) {
        return Some(property);
    }
    let fits = match tag {
        "TY" => value != "8" && has_standard_rules(value.as_bytes()),
        _ => {
            !tag.is_empty()
                && tag.bytes().all(|c| c.is_ascii_uppercase())
                && !RESERVED.contains(&tag)
        }
    };
    fits.then_some(tag)
}

fn margin(result: &RecordedResult, losses: &mut Losses) -> Option<String> {
    if result.written_margin().is_some() {
        return Some(result.to_string());
    }
    let Some((points, exact)) = result.black_points() else {
        losses.dropped(Field::Result);
        return None;
    };
    if !exact {
        losses.replaced(Field::Result);
    }
    Some(format!("{:+}.000", 2 * i32::from(points) - 64))
}

pub(in crate::records) fn game(record: &Record, losses: &mut Losses) -> String {
    let mut text = String::from("(;GM[Othello]");
    let mut add = |name: &str, value: &str| text.extend([name, "[", value, "]"]);
    for (field, value) in record.text_fields() {
        let name = match field {
            Field::Black => "PB",
            Field::White => "PW",
            Field::Event => "EV",
            _ => "DT",
        };
        add(name, &losses.clean(|| field, value, &FORBIDDEN));
    }
    let mut has_type = false;
    for (tag, value) in record.tags() {
        match property_for(tag, value) {
            Some(name) => {
                add(name, &losses.clean(|| Field::Tag(tag.to_owned()), value, &FORBIDDEN));
                has_type |= name == "TY";
            }
            None => losses.drop_tag(tag),
        }
    }
    if !has_type {
        add("TY", "8");
    }
    add("RE", record.result().and_then(|result| margin(result, losses)).as_deref().unwrap_or("?"));

    let letter = |side| if side == Player::BLACK { '*' } else { 'O' };
    text += "BO[8";
    for square in Square::ALL {
        text.extend((square.x() == 0).then_some(' '));
        text.push(record.start().disc_at(square).map_or('-', letter));
    }
    text.extend([' ', letter(record.start().turn()), ']']);
    for (&mv, before) in record.moves().iter().zip(record.history().positions()) {
        let [column, row] = move_letters(mv);
        text.extend([
            if before.turn() == Player::BLACK { 'B' } else { 'W' },
            '[',
            column,
            row,
            ']',
        ]);
    }
    text + ";)\n"
}
