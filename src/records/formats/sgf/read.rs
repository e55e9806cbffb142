use super::board::{is_set_up, point, rules, start};
use super::resync::{damaged_len, next_game};
use super::syntax::{self, Item, Property, unescaped};
use super::{ANTI, PASS, SHARED_TAGS, TAGS, TOOK, date};
use crate::board::{AnyMove, text::notation::Token};
use crate::records::formats::{detect::format_of_line, ggf::item::is_sgf};
use crate::records::input::scan::{Fault, Found, NeedsMore, Window, is_comment, quote};
use crate::records::{Format, RecordedResult, heading::Heading, notes::duration};
use crate::records::{parsed::Parsed, replay::Replay, variations::Variations};
use crate::{Note, Player};

/// Properties that say how the file was made. A writer writes its own, so these aren't kept.
const OF_THE_FILE: [&str; 4] = ["FF", "CA", "AP", "ST"];
/// Properties that mark squares, whose values look like moves.
const MARKUP: [&str; 9] = ["CR", "MA", "SL", "SQ", "TR", "DD", "VW", "TB", "TW"];

pub(crate) fn next(window: Window<'_>) -> Result<Found, NeedsMore> {
    if !is_sgf(window)? {
        return between_games(window);
    }
    let (len, items) = syntax::cut(window)?;
    Ok(Found::Game(len, items.and_then(|items| game(&items, window))))
}

/// Titles are skipped, but not the remains of a game.
fn between_games(window: Window<'_>) -> Result<Found, NeedsMore> {
    let line = window.line()?;
    let line = &line[..next_game(window, 1..line.len())?.unwrap_or(line.len())];
    let has_a_move = line.windows(3).any(|three| matches!(three, [b';', b'B' | b'W', b'[']));
    let has_a_start = line.windows(2).any(|two| two == b"(;");
    let format = format_of_line(line, window.before_first_game, window.rules);
    Ok(match format {
        Some(Format::Ggf) if has_a_start && !has_a_move => Found::OtherFormat(Format::Ggf),
        Some(other) if other != Format::Ggf => Found::OtherFormat(other),
        _ if has_a_move || line.contains(&b'[') && !is_comment(line) => {
            let end = damaged_len(window, 1)?;
            let cause = format!("`{}` is outside the parentheses of a game", quote(line));
            Found::Game(end, Err(Fault::malformed(0, cause)))
        }
        _ => Found::Filler(line.len()),
    })
}

/// Returns a test that takes a game's bytes in turn, and holds for the `)` that ends it.
pub(crate) fn game_end() -> impl FnMut(u8) -> bool {
    let mut depth = 0_u64;
    let mut is_in_a_value = false;
    let mut is_escaped = false;
    move |byte| {
        match byte {
            _ if is_in_a_value => is_in_a_value = byte != b']' || is_escaped,
            b'[' => is_in_a_value = true,
            b'(' => depth += 1,
            b')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        is_escaped = byte == b'\\' && !is_escaped;
        depth == 0
    }
}

/// Returns a node's move, with its colour where it has one.
fn move_of<'a>(property: &Property<'a>) -> Option<(Token<'a>, Option<Player>)> {
    let text = property.value;
    let side = match &*property.name {
        PASS => return Some((Token { text: b"pass", mv: Some(AnyMove::Pass) }, None)),
        "B" => Player::BLACK,
        "W" => Player::WHITE,
        _ => return None,
    };
    let mv = match text.trim_ascii() {
        b"" | b"tt" => Some(AnyMove::Pass),
        square => AnyMove::from_ascii(square).or_else(|| point(square).map(AnyMove::Place)),
    };
    Some((Token { text, mv }, Some(side)))
}

/// Takes a property of the game as a whole.
fn add_field(property: &Property<'_>, heading: &mut Heading) {
    let name = &*property.name;
    let line = property.line();
    match name {
        "PB" => heading.players[0] = line,
        "PW" => heading.players[1] = line,
        "EV" => heading.event = line,
        "DT" => heading.date = line,
        "RE" if line == "Void" => {}
        "RE" => heading.set_result(RecordedResult::new(if line == "Draw" { "0" } else { &line })),
        "RU" if line == ANTI => {}
        "GM" | "SZ" | "PL" | "AB" | "AW" | "AE" => {}
        _ if OF_THE_FILE.contains(&name) => {}
        _ => {
            let shared = SHARED_TAGS.iter().find(|(own, _)| *own == name).map(|(_, tag)| *tag);
            for text in property.values().map(unescaped) {
                let own = text.split_once('=').filter(|_| name == TAGS);
                let (tag, value) = own.unwrap_or((shared.unwrap_or(name), &text));
                heading.add_tag(tag.to_owned(), value);
            }
        }
    }
}

struct Reading {
    heading: Heading,
    replay: Replay,
    variations: Variations,
}

impl Reading {
    /// `is_root` says that the node's set-up has been read already.
    fn node(&mut self, node: &[Property<'_>], is_root: bool) -> Result<(), Fault> {
        let is_aside = self.variations.depth() > 0;
        let mut moves = node.iter().filter_map(|property| Some((property, move_of(property)?)));
        let mut note = Note::new();
        let mv = moves.next();
        let is_before_the_moves = !is_aside && self.replay.is_untouched();
        let mut fault = (moves.next().map(|second| second.0))
            .or(mv.map(|first| first.0).filter(|first| !first.more_values.is_empty()))
            .map(|second| (second, "is not the only move of its node"));
        for property in node.iter().filter(|property| move_of(property).is_none()) {
            let name = &*property.name;
            // Programs have properties of their own, so an unknown one is a typo only if it stands
            // in a move's place.
            let is_like_a_move = mv.is_none()
                && (name.len() == 1 || name.len() == 2 && name.contains(['B', 'W']))
                && property.more_values.is_empty()
                && point(property.value).is_some_and(|at| at.x() < 10 && at.y() < 10);
            let value = (name == "V").then(|| property.line().parse::<f64>().ok()).flatten();
            let time = (name == TOOK).then(|| duration(&property.line())).flatten();
            let is_a_field = matches!(name, "PB" | "PW" | "EV" | "DT" | "RE") && !is_aside;
            match (name, value, time) {
                ("C", ..) if mv.is_some() || !is_before_the_moves => {
                    note = note.with_comment(&unescaped(property.value))
                }
                ("V", Some(value), _) if mv.is_some() => note = note.with_evaluation(value),
                (TOOK, _, Some(time)) => note = note.with_time(time),
                _ if is_set_up(property) && !is_root => {
                    fault = Some((property, "changes the board after the start"))
                }
                _ if MARKUP.contains(&name) || name == "N" => self.heading.had_signs = true,
                ("C", ..) => add_field(property, &mut self.heading),
                _ if is_a_field || is_root && name.len() > 1 => {
                    add_field(property, &mut self.heading)
                }
                _ if is_like_a_move => fault = Some((property, "is no move")),
                _ => self.heading.had_signs = true,
            }
        }
        // SGF's values are Black's. A pass names no side, and its value is its own.
        if let (Some(value), Some((_, (_, Some(Player::WHITE))))) = (note.evaluation(), mv) {
            note = note.with_evaluation(0.0 - value);
        }
        if let Some((property, cause)) = fault {
            let cause = format!("`{}` {cause}", property.quoted());
            if !is_aside {
                return Err(Fault::malformed(property.offset, cause));
            }
            self.variations.fail(cause);
        }
        match mv {
            Some((_, (token, side))) if is_aside => self.variations.play(token, side, &self.replay),
            Some((property, (token, side))) => self.replay.play(property.offset, token, side),
            None => {}
        }
        match (self.variations.last_move(), self.replay.last_ply()) {
            _ if note.is_empty() => {}
            (Some(index), _) => self.variations.notes.add_note(index, &note),
            _ if is_aside => self.variations.add_preface(note.comment().unwrap_or_default()),
            (_, Some(ply)) => self.heading.notes.add_note(ply, &note),
            _ => {}
        }
        Ok(())
    }
}

fn game(items: &[Item<'_>], window: Window<'_>) -> Result<Parsed, Fault> {
    fn node_of<'a, 'b>(item: &'a Item<'b>) -> Option<&'a Vec<Property<'b>>> {
        if let Item::Node(node) = item { Some(node) } else { None }
    }
    // Edax has the first move in the root, and others set the board up in the node after it.
    let has_no_move =
        |node: &&Vec<Property<'_>>| node.iter().all(|property| move_of(property).is_none());
    let roots = items[1..].iter().map_while(node_of).take_while(has_no_move).count().max(1);
    let root: Vec<_> = items[1..].iter().take(roots).filter_map(node_of).flatten().collect();
    let first =
        items.iter().filter_map(node_of).flatten().find_map(move_of).and_then(|(_, side)| side);
    let replay = Replay::new(start(&root, rules(&root, window.rules)?, first)?);
    let mut reading =
        Reading { heading: Heading::default(), replay, variations: Variations::default() };

    // The main line takes the first branch each time, so it is whole at the first `)`.
    let mut forks = Vec::new();
    let mut has_ended = false;
    let mut fork = 0;
    for (index, item) in items.iter().enumerate() {
        let Reading { heading, replay, variations } = &mut reading;
        match *item {
            Item::Node(ref node) => reading.node(node, index <= roots)?,
            Item::Open(offset) if has_ended => variations.open_after(offset, fork),
            Item::Open(_) => forks.push(replay.plies()),
            Item::Close(offset) if variations.depth() > 0 => {
                variations.close(&window.bytes[..=offset], replay, heading);
            }
            Item::Close(_) => (has_ended, fork) = (true, forks.pop().unwrap_or(0)),
        }
    }
    let Reading { mut heading, replay, variations } = reading;
    if heading.date.is_empty()
        && let Some(index) = heading.tags.iter().position(|(name, _)| name == date::TAG)
    {
        heading.date = heading.tags.remove(index).1;
    }
    replay.finish(heading).map(|parsed| variations.add_to(parsed))
}
