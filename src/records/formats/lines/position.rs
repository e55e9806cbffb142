//! A position on one line, and what follows it.

use super::line::{Line, LineKind};
use super::{game::Draft, token::Kind};
use crate::board::{AnyMove, Rules, rules::Goal};
use crate::records::formats::{LABEL, REMARK, SCORE, marks};
use crate::records::input::scan::{Fault, NeedsMore, Window, quote};
use crate::records::{ReadErrorKind, replay::Replay};
use crate::{Game, Variant};

/// Some files end a list of scores with this.
const FILLER: (AnyMove, i32) = (AnyMove::Pass, -127);

/// Reads the position whose squares are token `board`, with its side to move, and its scores or moves.
pub(super) fn read(
    line: &Line<'_>,
    board: usize,
    window: Window<'_>,
    draft: &mut Draft,
) -> Result<(), NeedsMore> {
    let mut squares = Vec::with_capacity(65);
    squares.extend(line.word(board).chars().filter(|&c| !marks::is_separator(c)));
    let mut rules = own_rules(line, board, squares.len()).unwrap_or(line.rules);
    if rules.size() > line.rules.size().max(8) {
        // The board is larger than the one that the line was tokenised for.
        let wider = Line::new(&window.bytes[line.at.clone()], rules).placed_like(line);
        if let LineKind::Position(board) = wider.line_kind {
            return read(&wider, board, window, draft);
        }
    }
    let touching = marks::side_named(&String::from_iter(squares.iter().skip(rules.area())));
    let star = marks::side_named(line.gap(board + 1).trim_matches(marks::is_separator));
    let mut rest = board + 1;
    let mut turn = touching.inspect(|_| squares.truncate(rules.area())).or(star);
    if let (None, Some(side)) = (turn, marks::side_named(line.word(rest))) {
        let has_phrase = [line.word(rest + 1), line.word(rest + 2)] == ["to", "move"];
        (rest, turn) = (rest + if has_phrase { 3 } else { 1 }, Some(side));
    }
    if line.word(rest).eq_ignore_ascii_case("anti") && line.gap(rest) == " " {
        (rest, rules) = (rest + 1, rules.with_goal(Goal::Fewest));
    }
    if turn.is_none()
        && let Some(below) =
            Line::below(window, draft.end)?.filter(|below| below.line_kind == LineKind::Title)
    {
        turn = marks::side_to_move(&below.text).inspect(|_| draft.end = below.at.end);
    }
    // `G6:-2` may be the start of `G6:-24;`.
    let is_unclosed = line.text.rsplit_once(';').is_some_and(|(_, last)| last.contains(':'));
    let may_be_cut =
        is_unclosed && !line.text.contains('%') || squares.len() < rules.area() && turn.is_none();
    let read = marks::position(&squares, turn, rules).and_then(|start| {
        draft.replay = Replay::new(start);
        after_the_side(line, board, rest, draft)
    });
    draft.fault = match read {
        _ if may_be_cut && window.stops_at(line.at.end) => {
            Some(Fault::new(0, ReadErrorKind::CutOff))
        }
        read => read.err().map(|cause| Fault::malformed(line.at.start, cause)),
    };
    Ok(())
}

/// The number of squares gives the size, but only if the side to move plainly follows them. Otherwise
/// they may be a part of a board that a typo has split.
fn own_rules(line: &Line<'_>, board: usize, squares: usize) -> Option<Rules> {
    let size = Rules::SIZES
        .into_iter()
        .find(|&size| size * size == squares && size != line.rules.size())?;
    let mut rest = line.text[line.end_before(board + 1)..].split(marks::is_separator);
    rest.find(|word| !word.is_empty()).and_then(marks::side_named)?;
    Rules::new(size, line.rules.goal()).ok()
}

/// Returns the number after a token, if a colon or a sign makes it that token's score.
fn score(line: &Line<'_>, index: usize) -> Option<i32> {
    let gap = line.gap(index + 1);
    let number = line.word(index + 1).parse::<i32>().ok()?;
    let is_score = gap.bytes().all(|c| b" :+-".contains(&c)) && gap.bytes().any(|c| c != b' ');
    is_score.then_some(if gap.ends_with('-') { -number } else { number })
}

/// Reads the tokens from `rest` on: a game's moves, or else scores, other columns and a remark.
fn after_the_side(
    line: &Line<'_>,
    board: usize,
    rest: usize,
    draft: &mut Draft,
) -> Result<(), String> {
    let mut from = line.end_before(rest);
    let all = line.text.len();
    let end = line.text[from..].find('%').map_or(all, |mark| from + mark);
    let tokens = rest..line.tokens.partition_point(|token| token.at.start < end);
    let is_a_move = |index| {
        let is_scored = score(line, index).is_some() || line.gap(index + 1).contains(':');
        matches!(line.kind(index), Some(Kind::Moves | Kind::Broken))
            && !is_scored
            && index < tokens.end
    };
    // After Edax's `;`, even one square is a move, unless `;` splits the columns of a table.
    let is_edax = line.gap(rest).trim() == ";" && !line.gap(board).contains(';');
    if is_a_move(rest) && (is_edax || line.word(rest).len() > 2 || is_a_move(rest + 1)) {
        draft.begin(line, tokens);
        return Ok(());
    }
    let mut others = String::new();
    for index in tokens {
        let at = line.tokens[index].at.start;
        let word = line.word(index);
        let gap = line.gap(index + 1);
        let gap = gap.split(['%', ';']).next().unwrap_or(gap);
        let item =
            || quote(line.text[at..].split([';', ' ', ',']).next().unwrap_or(word).as_bytes());
        let is_near = matches!(line.kind(index), Some(Kind::Moves | Kind::NearMiss));
        let is_scored =
            gap.contains(':') && (is_near || word.len() <= 4 && gap.ends_with(['+', '-']));
        match (
            line.mv(index).filter(|_| {
                word.len() == 2
                    || word.len() == 3 && word.ends_with("10")
                    || word.eq_ignore_ascii_case("pass")
            }),
            score(line, index),
        ) {
            (Some(mv), Some(score)) => {
                if (mv, score) != FILLER {
                    draft
                        .replay
                        .game()
                        .after(mv)
                        .map_err(|cause| format!("`{}`: {cause}", item()))?;
                    draft.scores.push((mv, score));
                }
                others.extend([line.original(from..at), " "]);
                from = line.tokens[index + 1].at.end;
            }
            (_, score) if is_scored || is_near && score.is_some() => {
                return Err(format!("`{}`: not a move and its score, like `G8:+18`", item()));
            }
            _ => {}
        }
    }
    others += line.original(from..end);
    let items = others.split([';', ',', ' ', '\t', '"', '[', ']', '|', '*', '\x1a']);
    let others = items.filter(|item| !item.is_empty()).collect::<Vec<_>>().join(" ");
    // GGS writes the size before the squares.
    let size = draft.replay.game().rules().size();
    draft.tag(LABEL, if line.label(board).parse() == Ok(size) { "" } else { line.label(board) });
    draft.tag(if others.parse::<i8>().is_ok() { SCORE } else { REMARK }, &others);
    draft.tag(REMARK, line.original(all.min(end + 1)..all).trim_ascii());
    marks::find_board(&others, line.rules)
        .map_or(Ok(()), |_| Err("the line has a second position".to_owned()))
}
