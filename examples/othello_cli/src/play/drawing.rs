//! The board as plain lines, and the lines under it.

use super::squares::{Change, Look, Squares, colours, worth};
use super::table::Table;
use crate::common::cells;
use crate::common::review::{self, SIDES};
use anstyle::{Ansi256Color, Style};
use flipside::board::{AnyMove, Point};
use flipside::records::RecordedResult;
use flipside::search::{Report, Value};
use flipside::{
    AnyBoard, Game, History, Player, Variant,
    othello::{Book, BookMove, NamedOpening},
};
use std::fmt::Write;
use std::io::{self, IsTerminal};

/// As much of a line as a hint has room for.
const HINT_MOVES: usize = 10;

pub fn in_colour() -> bool {
    // anstream alone colours even a dumb terminal when `CI` or `CLICOLOR` is set.
    (anstyle_query::term_supports_color() || anstyle_query::clicolor_force())
        && anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

pub fn is_interactive() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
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
pub fn mark(look: &Look) -> (char, Ansi256Color) {
    match look {
        Look::Disc(side, _) => ('●', colours::DISCS[side.index()]),
        Look::Legal => ('*', colours::LEGAL),
        Look::Valued(..) => ('*', colours::GRID),
        Look::Empty => ('·', colours::GRID),
    }
}

fn counts(game: &AnyBoard) -> [u32; 2] {
    [Player::BLACK, Player::WHITE].map(|side| game.disc_count(side))
}

pub fn painted(text: &str, colour: Ansi256Color, ground: Ansi256Color) -> String {
    let style = Style::new().fg_color(Some(colour.into())).bg_color(Some(ground.into()));
    format!("{style}{text}{style:#}")
}

/// Draws a square three columns wide.
pub fn small_square(look: &Look) -> String {
    let (mark, colour) = mark(look);
    match (look, in_colour()) {
        (Look::Disc(_, Change::Placed), true) => {
            painted(&format!("[{mark}]"), colour, look.ground())
        }
        (_, true) => painted(&format!(" {mark} "), colour, look.ground()),
        (Look::Disc(side, change), false) => {
            bracketed(["B", "W"][side.index()], *change, (' ', ' '))
        }
        (_, false) => format!(" {mark} "),
    }
}

/// Without colour, brackets show the last move and the discs that it turned.
pub fn bracketed(disc: &str, change: Change, usual: (char, char)) -> String {
    let (left, right) = match change {
        Change::None => usual,
        Change::Placed => ('[', ']'),
        Change::Turned => ('<', '>'),
    };
    format!("{left}{disc}{right}")
}

fn spell<M: ToString>(moves: impl Iterator<Item = M>) -> String {
    moves.map(|mv| mv.to_string()).collect::<Vec<_>>().join(" ")
}

pub fn board(squares: &Squares<'_>) -> String {
    match in_colour() {
        true => grid(squares.board, 3, |place| small_square(&squares.look(place))),
        false => squares.board.diagram().to_string(),
    }
}

pub fn turn(history: &History<Table>) -> String {
    let table = history.current();
    let game = &history.current().board;
    let squares = Squares::of_game(history);
    let mut lines = vec![board(&squares)];
    let has_turned = |&place: &Point| matches!(squares.look(place), Look::Disc(_, Change::Turned));
    let turned = spell(game.rules().points().filter(has_turned));
    if !in_colour() && is_interactive() && !turned.is_empty() {
        lines.push(format!("Turned: {turned}"));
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
    lines.extend(opening(history).map(|opening| format!("Opening: {opening}")));
    if !table.is_over() {
        lines.push(format!("Legal moves: {}", spell(table.legal_moves())));
    }
    lines.join("\n")
}

pub fn opening(history: &History<Table>) -> Option<&'static NamedOpening> {
    history.positions().iter().rev().find_map(|table| NamedOpening::of_position(&table.board))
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
pub fn scores(table: &Table, report: &Report<AnyMove>) -> String {
    const WIDTH: usize = 7;
    let squares = Squares::new(&table.board).with_values(report);
    let board = grid(&table.board, WIDTH, |place| {
        let look = squares.look(place);
        let (mark, colour) = mark(&look);
        let text = match &look {
            Look::Valued(value, grade) => format!("{value}{}", grade.mark().unwrap_or(' ')),
            _ if in_colour() => mark.to_string(),
            Look::Disc(side, _) => ["B", "W"][side.index()].to_owned(),
            _ => ".".to_owned(),
        };
        let text = format!("{text:^WIDTH$}");
        if in_colour() { painted(&text, colour, look.ground()) } else { text }
    });
    format!("{board}\n{}", key_to_scores(table, report))
}

/// Says what the values on the board mean.
pub fn key_to_scores(table: &Table, report: &Report<AnyMove>) -> String {
    let pass = report.lines().iter().find(|line| line.first_move() == AnyMove::Pass);
    format!(
        "{}* marks the best move, and ? one that loses 4 discs or more.\n\
         Final margins for {}, looking {}; whole numbers are proven.",
        pass.map_or(String::new(), |line| format!("A pass: {}\n", worth(line))),
        SIDES[table.turn().index()],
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
