//! `--puzzles`: one move in each position of a file.

use super::adviser::{Adviser, Comparison};
use super::squares::{Squares, worth};
use super::typing::typed_move;
use super::{drawing, pictures, recording::Record, table::Table};
use crate::common::game_file::{self, Assumptions};
use crate::common::{cells, review};
use anyhow::{Context, ensure};
use flipside::board::{AnyMove, Rules};
use flipside::console::{Input, Terminal};
use flipside::othello::Discs;
use flipside::search::{Limits, Line, Value};
use flipside::{Game, History, Variant, records::Format};
use std::{io, path::Path, time::Duration};

/// How long an answer may take to judge, unless it is quick to prove.
const JUDGING_TIME: Duration = Duration::from_secs(2);
/// An estimate can't tell moves apart that are closer than this.
const AS_GOOD: Discs = Discs::whole(1);
const LINE_MOVES: usize = 10;
const HELP: &str = "Play the best move: click its square, or type one like d3. skip goes on to the next puzzle, board draws this one again, and quit stops.";

pub struct Puzzle {
    table: Table,
    source: String,
    /// The exact scores that its file gives.
    scores: Vec<(AnyMove, i32)>,
}

impl Puzzle {
    fn new(record: &Record, number: u64, path: &Path) -> Self {
        // A remark of `analyze` gives the answer after its colon, and so may any other.
        let remark = record.tag("Remark").and_then(|remark| Some(remark.split_once(':')?.0));
        let named = remark.filter(|remark| remark.starts_with("Game ")).or(record.tag("Label"));
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        let source = named
            .map_or(format!("Position {number} of {file}"), |name| format!("{name}, in {file}"));
        let start = *record.start();
        let (board, scores) = match start.after(AnyMove::Pass) {
            Ok(passed) => (passed, &[][..]),
            Err(_) => (start, record.move_scores()),
        };
        Self {
            table: Table::new(board, false),
            source: cells::plain(&source),
            scores: scores.to_vec(),
        }
    }

    fn scored(&self, mv: AnyMove) -> Option<Line<AnyMove>> {
        let &(_, score) = self.scores.iter().find(|(scored, _)| *scored == mv)?;
        let result = [Value::Loss, Value::Draw, Value::Win][(score.signum() + 1) as usize];
        Some(Line::new(mv, result).with_margin(Some(score)))
    }

    /// Where the search proves nothing in its time, the file's scores count for more.
    fn judge(&self, mv: AnyMove, adviser: &Adviser) -> Option<Comparison> {
        let board = &self.table.board;
        let is_quick =
            board.empty_count() <= if board.rules() == Rules::STANDARD { 20 } else { 14 };
        let limits = if is_quick { Limits::new() } else { Limits::new().with_time(JUDGING_TIME) };
        let searched = adviser.compare(&self.table, mv, &limits)?;
        let by_file = self
            .scores
            .iter()
            .rev()
            .max_by_key(|(_, score)| score)
            .and_then(|&(best, _)| self.scored(best));
        let Some(mut best) = by_file.filter(|_| !searched.is_exact()) else {
            return Some(searched);
        };
        if best.first_move() == searched.best.first_move() {
            best = best.followed_by(searched.best.moves()[1..].iter().copied());
        }
        // A move that the file doesn't score is judged by its estimated loss.
        Some(match self.scored(mv) {
            Some(played) => Comparison { best, played },
            None => searched,
        })
    }
}

pub fn read(path: &Path, assumed: &Assumptions) -> anyhow::Result<Vec<Puzzle>> {
    ensure!(
        path != Path::new("-"),
        "the answers come from standard input, so the puzzles need a file"
    );
    let reader = game_file::reader(game_file::open(path)?, path, assumed)?;
    let format = reader.format();
    let mut puzzles = Vec::new();
    for (number, record) in (1..).zip(reader) {
        let record =
            record.map_err(game_file::explained).with_context(|| path.display().to_string())?;
        ensure!(
            format == Format::Obf,
            "{} has games, not positions; flipside analyze --puzzles makes puzzles from games",
            path.display()
        );
        puzzles.push(Puzzle::new(&record, number, path));
    }
    puzzles.retain(|puzzle| !puzzle.table.is_over());
    ensure!(!puzzles.is_empty(), "{} has no position with a move to find", path.display());
    Ok(puzzles)
}

/// Returns whether the move was best, and the words for it.
fn answer(found: &Comparison) -> (bool, String) {
    let [best, played] = [&found.best, &found.played].map(Line::first_move);
    let is_right = found.loss() <= Discs::ZERO || !found.is_exact() && found.loss() < AS_GOOD;
    let verdict = match is_right {
        true if found.loss() > Discs::ZERO => {
            format!("Right: {played} scores {}, about as much as {best}.", worth(&found.played))
        }
        true => format!("Right: {played} is best, at {}.", worth(&found.played)),
        false => format!(
            "No: {played} loses {}. Best is {best}, at {}.",
            found.discs_lost(),
            worth(&found.best)
        ),
    };
    let line = if found.loss() <= Discs::ZERO && found.played.moves().len() > 1 {
        &found.played
    } else {
        &found.best
    };
    (is_right, format!("{verdict}\nBest line: {}", review::spell(line.moves(), LINE_MOVES)))
}

enum Reply {
    Move(AnyMove),
    Skip,
    Stop,
}

/// Shows a puzzle, and asks until it gets a legal move or a command that leaves it.
fn pose(puzzle: &Puzzle, title: &str, terminal: &mut dyn Terminal) -> io::Result<Reply> {
    let history = History::new(puzzle.table);
    let question = format!(
        "{title}: {} to move (a square, skip, help or quit):",
        review::SIDES[puzzle.table.turn().index()]
    );
    let heading = format!("{title}. {}.", puzzle.source);
    let squares = Squares::of_game(&history);
    let board = format!("{heading}\n{}", drawing::board(&squares));
    terminal.set_pictures(pictures::of(&history, &squares, &heading));
    terminal.show_board(&board)?;
    loop {
        let input = match terminal.ask(&question) {
            Ok(Some(line)) => Input::new(&line),
            Ok(None) => return Ok(Reply::Stop),
            Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                writeln!(terminal.screen(), "{error}")?;
                continue;
            }
            Err(error) => return Err(error),
        };
        let message = match input.text() {
            "quit" | "exit" | "q" | "0 0" => return Ok(Reply::Stop),
            "skip" => return Ok(Reply::Skip),
            "help" | "?" => HELP.to_owned(),
            "" | "board" => {
                terminal.show_board(&board)?;
                continue;
            }
            _ => match typed_move(&input, puzzle.table.board.rules())
                .map(|mv| (mv, puzzle.table.after(mv)))
            {
                Ok((mv, Ok(_))) => return Ok(Reply::Move(mv)),
                Ok((mv, Err(cause))) => format!("Can't play {mv}: {cause}."),
                Err(cause) => cause,
            },
        };
        writeln!(terminal.screen(), "{message}")?;
    }
}

pub fn run(puzzles: &[Puzzle], adviser: &Adviser, terminal: &mut dyn Terminal) -> io::Result<()> {
    let mut solved = 0;
    let mut answered = 0;
    for (number, puzzle) in (1..).zip(puzzles) {
        let mv = match pose(puzzle, &format!("Puzzle {number} of {}", puzzles.len()), terminal)? {
            Reply::Move(mv) => mv,
            Reply::Skip => continue,
            Reply::Stop => break,
        };
        let Some(found) = puzzle.judge(mv, adviser).filter(|_| !adviser.interrupt.is_raised())
        else {
            break;
        };
        let (is_right, words) = answer(&found);
        solved += u32::from(is_right);
        answered += 1;
        writeln!(terminal.screen(), "Puzzle {number}. {words}")?;
    }
    writeln!(terminal.screen(), "Solved {solved} of {answered}")?;
    terminal.screen().flush()
}
