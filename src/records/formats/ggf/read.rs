use super::item::{Item, Property, has_a_game, is_sgf, item};
use super::{Extension, SHARED_TAGS, plain_type, rules_of};
use crate::board::text::notation::{Token, is_separator};
use crate::board::{AnyMove, Rules};
use crate::records::formats::{detect::format_of_line, marks};
use crate::records::input::scan::{Fault, Found, NeedsMore, Window, find, find_pair, first_line};
use crate::records::input::scan::{is_comment, prefix, quote, skip_separators, text_of};
use crate::records::{Format, ReadErrorKind, RecordedResult};
use crate::records::{heading::Heading, parsed::Parsed, replay::Replay};
use crate::{AnyBoard, Player, Variant};

pub(crate) fn next(window: Window<'_>) -> Result<Found, NeedsMore> {
    if is_sgf(window)? {
        return Ok(Found::OtherFormat(Format::Sgf));
    }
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
            Item::End(len) => return Ok(Found::Game(len, game(&properties, window.rules))),
            Item::NextGame(len) => {
                break (len, Fault::malformed(at, "the game has no closing `;)`"));
            }
            Item::Stray(offset) => {
                let next_game = find_pair(&text[offset..], b"(;").map(|start| offset + start);
                let len = window.or_the_end(next_game)?;
                let found = quote(first_line(&text[offset..len]));
                let cause = format!("`{found}` is not a property like `B[F5]`");
                break (len, Fault::malformed(offset, cause));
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
    if is_comment(text) && !has_a_game(text) {
        let line = window.line()?;
        return Ok(Found::Filler(if has_a_game(line) { text.len() } else { line.len() }));
    }
    let only_a_count = text.trim_ascii().iter().all(u8::is_ascii_digit);
    let format_of = |text| format_of_line(text, window.before_first_game, window.rules);
    let format = if only_a_count { None } else { format_of(text) };
    if format == Some(Format::Ggf) || !window.before_first_game && text.ends_with(b";)") {
        let end_at =
            |(at, pair)| [(b"(;", at), (b";)", at + 2)].into_iter().find(|end| pair == end.0);
        let end = window.bytes.windows(2).enumerate().find_map(end_at).map(|end| end.1);
        let fault = Fault::malformed(0, "the game has no opening `(;`");
        return Ok(Found::Game(window.or_the_end(end)?, Err(fault)));
    }
    let fault = match format {
        _ if window.stops_at(text.len()) && (only_a_count || text.ends_with(b"(")) => {
            Fault::new(0, ReadErrorKind::CutOff)
        }
        Some(other) if format_of(window.line()?) == format => return Ok(Found::OtherFormat(other)),
        Some(_) => Fault::malformed(0, format!("`{}` is not a game in GGF", quote(text))),
        None => return Ok(Found::Filler(text.len())),
    };
    Ok(Found::Game(text.len(), Err(fault)))
}

fn mover(property: &Property<'_>) -> Option<Player> {
    match property.name {
        b"B" | b"b" => Some(Player::BLACK),
        b"W" | b"w" => Some(Player::WHITE),
        _ => None,
    }
}

/// Tells whether an unknown property is a mistyped known one: it holds a board, or it stands among
/// the moves and holds part of one.
fn is_mistyped(property: &Property<'_>, is_among_moves: bool) -> bool {
    const OWN: [&[u8; 2]; 10] =
        [b"PC", b"RB", b"RW", b"TI", b"TB", b"TW", b"TY", b"KB", b"KW", b"KM"];
    let part = prefix(property.value, |&c| c != b'/').trim_ascii();
    let is_part_of_a_move = matches!(part, [] | [_] | [_, _] | [_, b'1', b'0'])
        || b"pass".ends_with(&part.to_ascii_lowercase());
    let is_a_board =
        matches!(property.name, b"O" | b"OB") && start(property, Rules::STANDARD).is_ok();
    let is_own = OWN.iter().any(|own| own.eq_ignore_ascii_case(property.name));
    !is_own && (is_among_moves && is_part_of_a_move || is_a_board)
}

fn game(properties: &[Property<'_>], unsaid: Rules) -> Result<Parsed, Fault> {
    let mut heading = Heading::default();
    let mut board = None;
    let mut result = None;
    let mut comments = Vec::new();
    let mut game_type = None;
    // The board comes last before the moves.
    let is_a_move = |property: &&Property<'_>| mover(property).is_some() || property.name == b"BO";
    let moves_from = properties.iter().find(is_a_move).map_or(usize::MAX, |first| first.offset);
    for property in properties.iter().filter(|property| mover(property).is_none()) {
        let Property { offset, name, value } = *property;
        let text = text_of(property.value);
        let quoted = || format!("{}[{}]", quote(name), quote(value));
        let code = <[u8; 2]>::try_from(name).unwrap_or_default().map(|c| c.to_ascii_uppercase());
        match &code {
            b"GM"
                if matches!(
                    &value.trim_ascii().to_ascii_lowercase()[..],
                    b"othello" | b"reversi"
                ) => {}
            b"GM" => return Err(Fault::variant(offset, quoted())),
            b"TY" => {
                let rules = rules_of(value, unsaid.size())
                    .ok_or_else(|| Fault::variant(offset, quoted()))?;
                if value != b"8" && text != plain_type(rules) {
                    heading.add_tag("TY", text);
                }
                game_type = Some((value, rules));
            }
            b"BO" => board = Some(property),
            b"PB" => heading.players[0] = text.to_owned(),
            b"PW" => heading.players[1] = text.to_owned(),
            b"EV" => heading.event = text.to_owned(),
            b"DT" => heading.date = text.to_owned(),
            b"RE" => heading.set_result(RecordedResult::new(text)),
            b"CO" => match Extension::parse(text) {
                Some((Extension::Event, event)) => heading.event = event.to_owned(),
                Some((Extension::Result, text)) => result = Some(RecordedResult::new(text)),
                Some((Extension::Tag(name), text)) => heading.add_tag(name.to_owned(), text),
                Some((Extension::Move(number), text)) => comments.push((number, text)),
                None => heading.add_tag("CO", text),
            },
            _ if is_mistyped(property, offset > moves_from) => {
                return Err(Fault::malformed(
                    offset,
                    format!("`{}` is no move or board", quoted()),
                ));
            }
            _ => match SHARED_TAGS.iter().find(|(ours, _)| ours.as_bytes() == code) {
                Some(&(_, tag)) => heading.add_tag(tag, text),
                None => heading.add_tag(text_of(name).to_ascii_uppercase(), text),
            },
        }
    }
    if let Some(result) = result {
        heading.set_result(result);
    }
    let rules = game_type.map_or(unsaid, |(_, rules)| rules);
    let start = board.map_or_else(|| Ok(AnyBoard::new(rules)), |board| start(board, rules))?;
    if let Some(((value, _), board)) = game_type.zip(board)
        && rules_of(value, start.rules().size()) != Some(start.rules())
    {
        let cause = format!("the board (BO) has another size than TY[{}]", quote(value));
        return Err(Fault::malformed(board.offset, cause));
    }
    let mut replay = Replay::new(start);
    for property in properties {
        if let Some(side) = mover(property) {
            let (text, notes) =
                property.value.split_at(find(property.value, b'/').unwrap_or(property.value.len()));

            let before = replay.last_ply();
            // A value that has lost its `]` has swallowed the next move.
            let text = if find(notes, b'[').is_some() { property.value } else { text };
            let token = Token { text, mv: AnyMove::from_ascii(text.trim_ascii()) };
            replay.play(property.offset, token, Some(side));
            if let ([_slash, numbers @ ..], Some(ply)) = (notes, replay.last_ply())
                && replay.last_ply() != before
            {
                heading.notes.add_numbers(ply, numbers);
            }
        }
    }
    comments.sort_by_key(|&(number, _)| number);
    for (number, comment) in comments {
        match number.checked_sub(1).filter(|&ply| Some(ply) <= replay.last_ply()) {
            Some(ply) => heading.notes.add_comment(ply, comment),
            None => heading.add_tag("CO", &format!("move:{number}={comment}")),
        }
    }
    replay.finish(heading)
}

/// The board gives the size, and `rules` the goal.
fn start(&Property { offset, value, .. }: &Property<'_>, rules: Rules) -> Result<AnyBoard, Fault> {
    let size = prefix(skip_separators(value), u8::is_ascii_digit);
    let squares = text_of(&skip_separators(value)[size.len()..]);
    let mut marks = Vec::with_capacity(65);
    marks.extend(squares.chars().filter(|&c| !is_separator(c)));
    let turn = marks.pop().and_then(marks::side_of);
    match text_of(size).parse().ok().and_then(|size| Rules::new(size, rules.goal()).ok()) {
        Some(rules) => marks::position(&marks, turn, rules),
        None if size.is_empty() => Err("it must start with its size".to_owned()),
        None => return Err(Fault::variant(offset, format!("a board of size {}", quote(size)))),
    }
    .map_err(|cause| Fault::malformed(offset, format!("the board (BO): {cause}")))
}
