//! The board and the lines under it.

use super::table::Table;
use crate::common::cells;
use crate::common::review::{self, SIDES};
use anstyle::{Ansi256Color, Style};
use flipside::board::{AnyMove, Point};
use flipside::records::RecordedResult;
use flipside::search::{Line, Report, Value};
use flipside::{
    AnyBoard, Game, History, Player, Variant,
    othello::{Book, BookMove, Discs, NamedOpening},
};
use std::fmt::Write;
use std::io::{self, IsTerminal};

/// As much of a line as a hint has room for.
const HINT_MOVES: usize = 10;

// From the fixed part of the palette, which a terminal's theme doesn't change.
const FELT: Ansi256Color = Ansi256Color(28);
const LAST_MOVE: Ansi256Color = Ansi256Color(136);
const TURNED: Ansi256Color = Ansi256Color(70);
const DISCS: [Ansi256Color; 2] = [Ansi256Color(16), Ansi256Color(231)];
const GRID: Ansi256Color = Ansi256Color(22);
const LEGAL: Ansi256Color = Ansi256Color(226);

fn in_colour() -> bool {
    anstream::AutoStream::choice(&std::io::stdout()) != anstream::ColorChoice::Never
}

/// Lays out the board, whose cells are `width` wide.
fn grid(game: &AnyBoard, width: usize, cell: impl Fn(Point) -> String) -> String {
    let size = game.rules().size();
    let points = game.rules().points().collect::<Vec<_>>();
    let margin = 1 + size / 10;
    let columns: String = ('a'..).take(size).map(|column| format!("{column:^width$}")).collect();
    let mut text = format!("{:margin$} {}", "", columns.trim_end());
    for (number, row) in (1..).zip(points.chunks(size)) {
        let cells: String = row.iter().copied().map(&cell).collect();
        let _ = write!(text, "\n{number:margin$} {}", cells.trim_end());
    }
    text
}

/// Returns a square's mark and colour.
fn look(game: &AnyBoard, place: Point) -> (char, Ansi256Color) {
    match game.disc_on(place) {
        Some(side) => ('●', DISCS[side.index()]),
        None if game.can_place(place) => ('*', LEGAL),
        None => ('·', GRID),
    }
}

fn counts(game: &AnyBoard) -> [u32; 2] {
    [Player::BLACK, Player::WHITE].map(|side| game.disc_count(side))
}

fn painted(text: &str, colour: Ansi256Color, ground: Ansi256Color) -> String {
    let style = Style::new().fg_color(Some(colour.into())).bg_color(Some(ground.into()));
    format!("{style}{text}{style:#}")
}

/// `before` is the position before the last placement.
fn coloured(game: &AnyBoard, before: &AnyBoard) -> String {
    grid(game, 3, |place| {
        let (mark, colour) = look(game, place);
        match before.disc_on(place) {
            was if was == game.disc_on(place) => painted(&format!(" {mark} "), colour, FELT),
            None => painted(&format!("[{mark}]"), colour, LAST_MOVE),
            Some(_) => painted(&format!(" {mark} "), colour, TURNED),
        }
    })
}

fn spell<M: ToString>(moves: impl Iterator<Item = M>) -> String {
    moves.map(|mv| mv.to_string()).collect::<Vec<_>>().join(" ")
}

pub fn turn(history: &History<Table>) -> String {
    let table = history.current();
    let game = &history.current().board;
    let last_placement = history.moves().iter().rposition(|&mv| mv != AnyMove::Pass);
    let before = last_placement.map_or(game, |ply| &history.positions()[ply].board);
    let mut lines =
        vec![if in_colour() { coloured(game, before) } else { game.diagram().to_string() }];
    if !in_colour()
        && (io::stdin().is_terminal() && io::stdout().is_terminal())
        && last_placement.is_some()
    {
        let has_turned = |&place: &Point| {
            before.disc_on(place).is_some_and(|was| Some(was) != game.disc_on(place))
        };
        lines.push(format!("Turned: {}", spell(game.rules().points().filter(has_turned))));
    }

    let [black, white] = counts(game);
    let counts = format!("Black {black}, White {white}, {} empty.", game.empty_count());
    lines.push(match table.is_over() {
        true => format!("Game over. {counts}"),
        false => {
            // As in reviews and in `goto`, a forced pass has no number.
            let number = history.positions().iter().filter(|game| !game.board.must_pass()).count();
            format!("Turn {number}: {}. {counts}", SIDES[game.turn().index()])
        }
    });
    if history.moves().last() == Some(&AnyMove::Pass) {
        lines.push(format!("{} passed.", SIDES[game.turn().opponent().index()]));
    }
    let mut named = history
        .positions()
        .iter()
        .rev()
        .filter_map(|table| NamedOpening::of_position(&table.board));
    lines.extend(named.next().map(|opening| format!("Opening: {opening}")));
    if !table.is_over() {
        lines.push(format!("Legal moves: {}", spell(table.legal_moves())));
    }
    lines.join("\n")
}

fn worth<M: Copy>(line: &Line<M>) -> String {
    match (line.margin(), line.value()) {
        (Some(margin), _) => format!("{margin:+}"),
        (None, Value::Estimate(_)) => review::lead(Discs::of_line(line), false),
        (None, result) => result.to_string(),
    }
}

fn reach<M: Copy>(report: &Report<M>) -> String {
    format!("{} {} ahead", report.depth(), if report.depth() == 1 { "ply" } else { "plies" })
}

/// `report` has a line.
pub fn hint<M: Copy + ToString>(report: &Report<M>, is_in_book: bool) -> String {
    let line = &report.lines()[0];
    let first = line.first_move().to_string();
    let replies = spell(line.moves()[1..].iter().copied().take(HINT_MOVES));
    let worth = match line.value() {
        Value::Estimate(_) if is_in_book => format!("about {}, from the book", worth(line)),
        Value::Estimate(_) => format!("about {}, {}", worth(line), reach(report)),
        _ => format!("proven {}", worth(line)),
    };
    format!("{first} ({worth}){}{replies}", if replies.is_empty() { "" } else { ", then " })
}

/// Draws each line's value on its first square.
pub fn scores(Table { board: game, .. }: &Table, report: &Report<AnyMove>) -> String {
    const WIDTH: usize = 6;
    let value_of = |mv| report.lines().iter().find(|line| line.first_move() == mv).map(worth);
    let board = grid(game, WIDTH, |place| {
        let (mark, colour) = look(game, place);
        let value = value_of(place.into());
        let plain = game.disc_on(place).map_or('.', |side| ['B', 'W'][side.index()]);
        let text = format!(
            "{:^WIDTH$}",
            value.unwrap_or_else(|| if in_colour() { mark } else { plain }.to_string())
        );
        if in_colour() { painted(&text, colour, FELT) } else { text }
    });
    let pass = value_of(AnyMove::Pass).map_or(String::new(), |value| format!("\nA pass: {value}"));
    format!(
        "{board}{pass}\nFinal margins for {}, looking {}; whole numbers are proven.",
        SIDES[game.turn().index()],
        reach(report)
    )
}

/// A book knows only the official rules of the standard game.
pub fn book_moves(table: &Table, book: &Book) -> Vec<BookMove> {
    let game = table.board.convert().ok().filter(|_| !table.has_free_pass());
    game.map(|game| book.moves(&game)).unwrap_or_default()
}

pub fn book(table: &Table, book: &Book) -> String {
    let row = |found: &BookMove| {
        let name = table
            .after(found.mv().into())
            .ok()
            .and_then(|next| NamedOpening::of_position(&next.board));
        let note = name.map_or(
            if found.stays_in_book() { "" } else { "(the best of the other moves)" },
            NamedOpening::name,
        );
        format!("  {:4} {:>5}  {note}", found.mv().to_string(), review::lead(found.value(), false))
            .trim_end()
            .to_owned()
            + "\n"
    };
    match &book_moves(table, book)[..] {
        [] => "The book doesn't have this position.".to_owned(),
        moves => format!(
            "{}These are final margins for {}, as the book expects them.",
            String::from_iter(moves.iter().map(row)),
            SIDES[table.turn().index()]
        ),
    }
}

fn how_it_went(history: &History<Table>) -> String {
    let start = history.start().board;
    let set_up = if start.is_start() { String::new() } else { format!("Start: {start}\n") };
    format!("{set_up}Transcript: {}", history.transcript())
}

pub fn resignation(history: &History<Table>) -> String {
    format!(
        "{}\n{} wins by resignation",
        how_it_went(history),
        SIDES[history.current().turn().opponent().index()]
    )
}

/// Scores the game as it stands, whether it is over or not. Its file may have `recorded` a result there.
pub fn ending(history: &History<Table>, recorded: Option<&RecordedResult>) -> String {
    let end = history.current();
    let discs = counts(&end.board);
    let official = RecordedResult::of_board(&end.board);
    let leader = end.leader();
    let state = match recorded {
        _ if end.is_over() => format!("Official score: {official} (Black-White)"),
        Some(result) => cells::plain(&format!("The recorded result is {result}. On the discs:")),
        None => "Stopped before the end. On the discs so far:".to_owned(),
    };
    let verdict = match leader {
        Some(side) => format!(
            "{} wins {}-{}",
            SIDES[side.index()],
            discs[side.index()],
            discs[side.opponent().index()]
        ),
        None => format!("Draw {}-{}", discs[0], discs[1]),
    };
    format!("{}\n{state}\n{verdict}", how_it_went(history))
}
