use super::{Rider, SHARED_TAGS, has_standard_rules};
use crate::othello::{Bitboard, Move, text::notation::Token};
use crate::records::{
    Format, ReadErrorKind, Record, RecordedResult,
    input::decode::decode_field,
    input::detect::format_of_line,
    input::scan::{
        Fault, Found, NeedsMore, Window, find, find_pair, first_line, is_comment, prefix, quote,
        skip_separators,
    },
    record::Heading,
    replay::Replay,
};
use crate::{Othello, Player};
use std::borrow::Cow;

#[derive(Clone, Copy)]
struct Property<'a> {
    offset: usize,
    name: &'a [u8],
    value: &'a [u8],
}

/// What comes at an offset within a game.
enum Item<'a> {
    /// A property, and the offset after it.
    Property(Property<'a>, usize),
    /// `;)`, and the offset after it.
    End(usize),
    /// The next game starts here, though this one hasn't ended.
    NextGame(usize),
    Stray(usize),
    EndOfWindow,
}

#[inline(always)]
fn item(text: &[u8], from: usize) -> Item<'_> {
    // Most of a file is moves, written without spaces.
    if let [b'B' | b'W', b'[', rest @ ..] = &text[from..]
        && let Some(end) = next_bracket(rest).filter(|&end| rest[end] == b']')
    {
        let property = Property { offset: from, name: &text[from..=from], value: &rest[..end] };
        return Item::Property(property, from + end + 3);
    }
    any_item(text, from)
}

#[inline(always)]
fn next_bracket(text: &[u8]) -> Option<usize> {
    text.iter().position(|c| matches!(c, b'[' | b']'))
}

fn any_item(text: &[u8], from: usize) -> Item<'_> {
    let rest = skip_separators(&text[from..]);
    let offset = text.len() - rest.len();
    let name = prefix(rest, u8::is_ascii_alphanumeric);
    match (name, rest[name.len()..].trim_ascii_start()) {
        ([_, ..], [b'[', rest @ ..]) => {
            let start = text.len() - rest.len();
            let mut end = 0;
            loop {
                let Some(bracket) = next_bracket(&rest[end..]) else {
                    return Item::EndOfWindow;
                };
                end += bracket;
                match rest[..=end] {
                    [.., b']'] => break,
                    // A game that was cut inside a value must not swallow the next.
                    [.., b'(', b';', b'G' | b'g', b'M' | b'm', _] => {
                        return Item::NextGame(start + end - 4);
                    }
                    _ => end += 1,
                }
            }
            Item::Property(Property { offset, name, value: &rest[..end] }, start + end + 1)
        }
        (_, next @ [b'(', b';', ..]) => Item::NextGame(text.len() - next.len()),
        ([], [b';', after @ ..]) => match after.trim_ascii_start() {
            [b')', after @ ..] => Item::End(text.len() - after.len()),
            [] => Item::EndOfWindow,
            _ => Item::Stray(offset),
        },
        (_, [] | [b'(']) => Item::EndOfWindow,
        _ => Item::Stray(offset),
    }
}

/// Returns where a game starts within the first `within` bytes of `text`.
pub(in crate::records) fn game_start(text: &[u8], within: usize) -> Option<usize> {
    let start = find_pair(&text[..within], b"(;")?;
    (!matches!(item(text, start + 2), Item::Stray(_))).then_some(start)
}

/// Tells whether `text` has the start of a game that can be nothing else, even in a comment.
pub(in crate::records) fn names_its_game(text: &[u8]) -> bool {
    text.windows(5).any(|start| start.eq_ignore_ascii_case(b"(;GM["))
}

/// SGF starts like GGF, but numbers its game and puts `;` before each move.
pub(in crate::records) fn is_sgf(window: Window<'_>) -> Result<bool, NeedsMore> {
    let mut at = 2;
    loop {
        match item(window.bytes, at) {
            Item::Property(Property { name: b"GM" | b"FF", value: [b'0'..=b'9', ..], .. }, _) => {
                return Ok(true);
            }
            Item::Property(Property { name: b"GM", .. }, _) => return Ok(false),
            Item::Property(_, next) => at = next,
            Item::Stray(offset) => return Ok(window.bytes[offset] == b';'),
            Item::EndOfWindow if !window.is_last && window.bytes.len() < 4096 => {
                return Err(NeedsMore);
            }
            _ => return Ok(false),
        }
    }
}

pub(in crate::records) fn next(window: Window<'_>) -> Result<Found, NeedsMore> {
    if !window.bytes.starts_with(b"(;") {
        return between_games(window);
    }
    let text = window.bytes;
    let mut properties = Vec::with_capacity(80);
    let mut at = 2;
    let (len, fault) = loop {
        match item(text, at) {
            Item::Property(property, next) => {
                properties.push(property);
                at = next;
            }
            Item::End(len) => return Ok(Found::Game(len, game(&properties))),
            Item::NextGame(len) => {
                break (len, Fault::malformed(at, "the game has no closing `;)`"));
            }
            Item::Stray(offset) => {
                let next_game = find_pair(&text[offset..], b"(;").map(|start| offset + start);
                let len = window.or_the_end(next_game)?;
                let found = quote(first_line(&text[offset..len]));
                break (
                    len,
                    Fault::malformed(offset, format!("`{found}` is not a property like `B[F5]`")),
                );
            }
            Item::EndOfWindow if window.is_last => {
                break (text.len(), Fault::new(at, ReadErrorKind::CutOff));
            }
            Item::EndOfWindow => return Err(NeedsMore),
        }
    };
    Ok(Found::Game(len, Err(fault)))
}

/// Titles and the server's game counts are skipped, but not the remains of a game.
fn between_games(window: Window<'_>) -> Result<Found, NeedsMore> {
    let end = window.bytes.windows(2).position(|pair| pair == b"(;" || pair[0] == b'\n');
    let text = &window.bytes[..window.or_the_end(end)?];
    if is_comment(text) {
        let line = window.line()?;
        return Ok(Found::Filler(if names_its_game(line) { text.len() } else { line.len() }));
    }
    let only_a_count = text.trim_ascii().iter().all(u8::is_ascii_digit);
    let fault = if find_pair(text, b";)").is_some()
        && (!window.before_first_game || text.contains(&b']'))
    {
        Fault::malformed(0, "the game has no opening `(;`")
    } else if window.stops_at(text.len()) && (only_a_count || text.ends_with(b"(")) {
        Fault::new(0, ReadErrorKind::CutOff)
    } else if let Some(format) = format_of_line(text) {
        if format_of_line(window.line()?).is_some_and(|format| format != Format::Ggf) {
            return Ok(Found::OtherFormat(format));
        }
        Fault::malformed(0, format!("`{}` is not a game in GGF", quote(text)))
    } else {
        return Ok(Found::Filler(text.len()));
    };
    Ok(Found::Game(text.len(), Err(fault)))
}

/// NBoard writes numbers as its user's language does: `-1,70` in French.
fn with_decimal_points(numbers: &[u8]) -> Cow<'_, [u8]> {
    match numbers.contains(&b',') {
        true => numbers.iter().map(|&c| if c == b',' { b'.' } else { c }).collect(),
        false => numbers.into(),
    }
}

fn mover(property: &Property<'_>) -> Option<Player> {
    match property.name {
        b"B" | b"b" => Some(Player::BLACK),
        b"W" | b"w" => Some(Player::WHITE),
        _ => None,
    }
}

fn game(properties: &[Property<'_>]) -> Result<Record, Fault> {
    let (mut heading, mut board, mut comments) = (Heading::default(), None, Vec::new());
    let mut result = None;
    for property in properties.iter().filter(|property| mover(property).is_none()) {
        let Property { offset, name, value } = *property;
        let variant = || Fault::variant(offset, format!("{}[{}]", quote(name), quote(value)));
        let code = <[u8; 2]>::try_from(name).unwrap_or_default().map(|c| c.to_ascii_uppercase());
        match &code {
            b"GM" if value.trim_ascii().eq_ignore_ascii_case(b"othello") => {}
            b"GM" => return Err(variant()),
            b"TY" if !has_standard_rules(value) => return Err(variant()),
            b"TY" if value == b"8" => {}
            b"BO" => board = Some(property),
            b"PB" => heading.players[0] = decode_field(value).into(),
            b"PW" => heading.players[1] = decode_field(value).into(),
            b"EV" => heading.event = decode_field(value).into(),
            b"DT" => heading.date = decode_field(value).into(),
            b"RE" => heading.set_result(RecordedResult::new(&decode_field(value))),
            b"CO" => {
                let comment = decode_field(value);
                match Rider::parse(&comment) {
                    Some((Rider::Event, event)) => event.clone_into(&mut heading.event),
                    Some((Rider::Result, text)) => result = Some(RecordedResult::new(text)),
                    Some((Rider::Tag(name), value)) => {
                        heading.tags.push((name.to_owned().into(), value.to_owned()))
                    }
                    Some((Rider::Move(number), text)) => comments.push((number, text.to_owned())),
                    None => heading.tags.push(("CO".into(), comment.into())),
                }
            }
            _ => {
                let shared = SHARED_TAGS.iter().find(|(ours, _)| ours.as_bytes() == code);
                let own = || decode_field(name).to_ascii_uppercase().into();
                heading.tags.push((
                    shared.map_or_else(own, |tag| tag.1.into()),
                    decode_field(value).into(),
                ));
            }
        }
    }
    result.into_iter().for_each(|result| heading.set_result(result));
    let mut replay = Replay::new(board.map_or_else(|| Ok(Othello::new()), start)?);
    for property in properties {
        if let Some(side) = mover(property) {
            let (text, notes) =
                property.value.split_at(find(property.value, b'/').unwrap_or(property.value.len()));

            let before = replay.last_ply();
            let token = Token { text, mv: Move::from_ascii(text.trim_ascii()) };
            replay.play(property.offset, token, Some(side));
            if let ([_slash, numbers @ ..], Some(ply)) = (notes, replay.last_ply())
                && replay.last_ply() != before
            {
                heading.notes.add_numbers(ply, &with_decimal_points(numbers));
            }
        }
    }
    comments.sort_by_key(|&(number, _)| number);
    for (number, comment) in comments {
        match number.checked_sub(1).filter(|&ply| Some(ply) <= replay.last_ply()) {
            Some(ply) => heading.notes.add_comment(ply, &comment),
            None => heading.tags.push(("CO".into(), format!("move:{number}={comment}"))),
        }
    }
    replay.finish(heading)
}

fn start(&Property { offset, value, .. }: &Property<'_>) -> Result<Othello, Fault> {
    let fault = |cause: &str| Fault::malformed(offset, format!("the board (BO) {cause}"));
    let value = skip_separators(value);
    let size = prefix(value, u8::is_ascii_digit);
    match size {
        b"8" => {}
        [] => return Err(fault("must start with its size")),
        _ => return Err(Fault::variant(offset, format!("a board of size {}", quote(size)))),
    }
    let (mut discs, mut marks, mut last) = ([0; 2], 0_usize, None);
    let mut rest = skip_separators(&value[size.len()..]);
    while let [mark, after @ ..] = rest {
        last = match mark {
            b'*' | b'X' | b'x' => Some(Player::BLACK),
            b'O' | b'o' => Some(Player::WHITE),
            b'-' => None,
            _ => return Err(fault(&format!("has `{}`, which is not *, O or -", quote(&[*mark])))),
        };
        if let Some(side) = last.filter(|_| marks < 64) {
            discs[side.index()] |= 1 << marks;
        }
        marks += 1;
        rest = skip_separators(after);
    }
    let turn = last.filter(|_| marks == 65);
    let turn = turn.ok_or_else(|| {
        fault(&format!("needs 64 squares and then * or O to move; it has {marks} marks"))
    })?;
    let [black, white] = discs.map(Bitboard::from_bits);
    Othello::from_discs(black, white, turn).map_err(|cause| fault(&cause.to_string()))
}
