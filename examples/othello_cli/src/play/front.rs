//! What can be typed at the Othello console.

use super::saving::{self, Saver};
use super::start::{Pick, Start};
use super::typing::{PASS_NUMBER, typed_move};
use super::{adviser::Adviser, computer::Strength, drawing, pictures, recording};
use super::{squares::Squares, table::Table};
use crate::common::review::{self, Analysis, Reach};
use crate::common::{cells, progress};
use flipside::board::{AnyMove, Rules};
use flipside::console::{Conclusion, Front, Input, Number, Picture, Request, Session};
use flipside::othello::{Engine, MoveError, NamedOpening};
use flipside::search::{Level, Limits, Report};
use flipside::{AnyBoard, Game, History, Tree, Variant};
use std::{ops::ControlFlow, time::Duration};

/// These take a few seconds in a debug build.
const STANDARD_REACH: Reach = Reach { depth: 10, empties: 18 };
const OTHER_REACH: Reach = Reach { depth: 5, empties: 12 };
const HINT_TIME: Duration = Duration::from_secs(1);
/// Scores that stay on delay every turn.
const STANDING_SCORES_TIME: Duration = Duration::from_millis(400);

pub struct OthelloFront {
    pub saver: Saver,
    rules: Rules,
    adviser: Adviser,
    /// For the next random opening.
    seed: u64,
    /// A number that was typed alone, and waits for its y.
    x: Option<usize>,
    is_on_a_screen: bool,
    keeps_scores: bool,
    /// The latest hint or scores, with their position.
    advice: Option<(AnyBoard, Report<AnyMove>)>,
}

impl OthelloFront {
    pub fn new(saver: Saver, rules: Rules, adviser: Adviser, is_on_a_screen: bool) -> Self {
        let seed = saver.options.seed();
        Self {
            saver,
            rules,
            adviser,
            seed,
            x: None,
            is_on_a_screen,
            keeps_scores: false,
            advice: None,
        }
    }

    fn analyze(&self, history: &History<Table>) -> Result<String, String> {
        let tree = recording::official(&Tree::from(history));
        let game = tree.map_err(|cause| format!("Can't analyze: {cause}."))?.main_line();
        if game.moves().iter().all(|mv| mv.square().is_none()) {
            return Err("There is no move to analyze.".to_owned());
        }
        let Reach { depth, empties } =
            if self.rules == Rules::STANDARD { STANDARD_REACH } else { OTHER_REACH };
        let bar = progress::bar(game.moves().len() as u64, "{pos}/{len} moves");
        let mut engine =
            Engine::for_board().with_solver_empties(empties).with_book(self.adviser.book.clone());
        let dealt = self.saver.origin.dealt_plies(&game);
        let limits = self.adviser.interrupt.limits().with_depth(depth);
        let analysis = Analysis::after_dealt(dealt, &game, &mut engine, &limits, |_| {
            bar.inc(1);
            ControlFlow::Continue(())
        });
        self.adviser.interrupt.resume();
        if analysis.moves().len() < game.moves().len() {
            return Err("The analysis was stopped.".to_owned());
        }
        let reach =
            format!("This review looks {depth} moves ahead; flipside analyze looks further.");
        Ok(format!("{}\n{reach}", review::text(&analysis)))
    }

    fn save(&mut self, arguments: &str, session: &Session<Table>) -> Result<String, String> {
        let forced = arguments.strip_prefix("--force ").or(arguments.strip_suffix(" --force"));
        let path = forced.unwrap_or(arguments).trim().trim_matches(['"', '\'']);
        if path.is_empty() {
            return Err("Name the file, as in: save game.sgf".to_owned());
        }
        self.saver
            .save(session, &saving::expand_home(path), forced.is_some())
            .map_err(|error| format!("Not saved: {error:#}"))
    }

    fn restart(
        &mut self,
        start: anyhow::Result<Start>,
        session: &Session<Table>,
    ) -> anyhow::Result<Request<Table>> {
        let Start { tree, origin } = start?;
        let board = tree.root().position().board;
        self.saver.restart(session, origin, board)?;
        self.rules = board.rules();
        Ok(Request::Restart(tree))
    }

    /// A last word that picks a game is part of the name if there is such a file.
    fn load(
        &mut self,
        arguments: &str,
        session: &Session<Table>,
    ) -> Result<Request<Table>, String> {
        let path_of = |name: &str| saving::expand_home(name.trim().trim_matches(['"', '\'']));
        let picked =
            arguments.rsplit_once(char::is_whitespace).filter(|_| !path_of(arguments).is_file());
        let picked = picked.and_then(|(name, pick)| Some((name, Some(pick.parse::<Pick>().ok()?))));
        let (name, pick) = picked.unwrap_or((arguments, None));
        if path_of(name).to_str().is_some_and(|name| matches!(name, "" | "-")) {
            return Err(
                "Name the file, and perhaps a game in it, as in: load games.pgn 12".to_owned()
            );
        }
        let start = Start::loaded(&path_of(name), pick, &self.saver.options);
        self.restart(start, session)
            .map_err(|error| cells::plain(&format!("Not loaded: {error:#}")))
    }

    fn level(&self, number: &str) -> Result<String, String> {
        if !number.is_empty() {
            let level: Level =
                number.parse().map_err(|cause| format!("The level is unchanged: {cause}."))?;
            self.saver.strength.set(Strength::Level(level));
        }
        Ok(match self.saver.strength.get() {
            level @ Strength::Level(_) => format!("The computer plays at {level}."),
            time => format!("The computer takes {time} a move; level N changes that."),
        })
    }

    /// Reads a move, either half of one, or `0 0`.
    fn read_move(&mut self, input: &Input) -> Result<Request<Table>, String> {
        let numbers = input.numbers().unwrap_or_default();
        if let [lone] = numbers[..] {
            if lone.value().is_none_or(|value| value > PASS_NUMBER) {
                lone.within(1..=self.rules.size())?;
            }
            return match self.x.take() {
                Some(x) => self.read_move(&Input::new(&format!("{x} {}", input.text()))),
                None => {
                    self.x = lone.value();
                    Ok(Request::AskAgain)
                }
            };
        }
        if let [x, y] = numbers[..] {
            self.x = None;
            if [x, y].map(Number::value) == [Some(0); 2] {
                return Ok(Request::Stop);
            }
        }
        let mv = typed_move(input, self.rules)?;
        self.x = None;
        Ok(Request::Play(mv))
    }

    /// A screen has the values in its picture, and needs only the key to them.
    fn scores(&self) -> Request<Table> {
        Request::Scores(if self.is_on_a_screen { drawing::key_to_scores } else { drawing::scores })
    }
}

impl Front<Table> for OthelloFront {
    fn draw(&self, history: &History<Table>) -> String {
        drawing::turn(history)
    }

    fn pictures(&self, history: &History<Table>) -> Vec<Picture> {
        let mut squares = Squares::of_game(history);
        if let Some((_, report)) = self.advice.as_ref().filter(|(board, _)| board == squares.board)
        {
            squares = squares.with_values(report);
        }
        pictures::of(history, &squares, drawing::opening(history).map_or("", NamedOpening::name))
    }

    fn help(&self) -> String {
        let size = self.rules.size();
        let also = if size < PASS_NUMBER { " (also 9 9)" } else { "" };
        let pointing = if self.is_on_a_screen { "; or click it, or use Tab" } else { "" };
        format!(
            "  d3       place a disc in column d of row 3{pointing}
  x y      the same, with numbers from 1 to {size}; they may be on separate lines
  pass     pass{also}, with --free-pass; a forced pass is played for you
  0 0      stop, and score the game as it stands
  scores   show each legal move's value; scores on keeps them, until scores off
  book     show the opening book's moves
  analyze  review the game so far
  level N  set how well the computer plays, from 1 to 10
  resign   give up the game
  new      start another game
  load FILE [N]
           continue a game from a file
  save [--force] FILE
           write the game as .sgf, .ggf, .pgn, .wtb or .txt"
        )
    }

    fn question(&self, game: &Table) -> String {
        match self.x {
            Some(x) => format!("x is {x}; now y"),
            None if game.is_over() => "analyze, undo, new, save FILE, help or quit".to_owned(),
            None => "a square, x y, or help".to_owned(),
        }
    }

    fn understand(
        &mut self,
        input: &Input,
        session: &Session<Table>,
    ) -> Result<Request<Table>, String> {
        let line = input.as_typed();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match Input::new(word).text() {
            "save" => return self.save(rest.trim(), session).map(Request::Say),
            "load" => return self.load(rest.trim(), session),
            "level" => return self.level(Input::new(rest).text()).map(Request::Say),
            _ => {}
        }
        match input.text().split_whitespace().collect::<Vec<_>>()[..] {
            ["scores"] => Ok(self.scores()),
            ["scores", "on"] => {
                self.keeps_scores = true;
                Ok(self.scores())
            }
            ["scores", "off"] => {
                (self.keeps_scores, self.advice) = (false, None);
                Ok(Request::Say("The scores are off.".to_owned()))
            }
            ["scores", ..] => Err("Type scores, scores on or scores off.".to_owned()),
            ["book"] => Ok(Request::Say(drawing::book(session.position(), &self.adviser.book))),
            ["resign"] => Ok(Request::Resign),
            ["new"] => {
                self.seed = self.seed.wrapping_add(1);
                let start = Start::new(self.rules, self.seed, &self.saver.options);
                self.restart(start, session).map_err(|error| format!("No new game: {error:#}"))
            }
            ["analyze" | "analyse"] => self.analyze(&session.game()).map(Request::Say),
            _ => self.read_move(input),
        }
    }

    fn refusal(&self, _: &Table, mv: AnyMove, cause: &MoveError) -> String {
        match cause {
            MoveError::PlacementExists => {
                "Can't pass while you have a legal move; --free-pass allows it.".to_owned()
            }
            _ => format!("Can't play {mv}: {cause}."),
        }
    }

    fn forced(&self, game: &Table) -> Option<(AnyMove, String)> {
        let is_forced = game.board.must_pass() && !game.is_over();
        is_forced.then(|| (AnyMove::Pass, "has no legal move and must pass".to_owned()))
    }

    fn conclusion(&self) -> Option<Conclusion> {
        self.saver.origin.conclusion()
    }

    /// An ending that takes about a second is proven even on a slow or a busy machine.
    fn hint_limits(&self, game: &Table) -> Limits {
        let quickly_solved = match self.rules {
            _ if game.has_free_pass() => 4,
            Rules::STANDARD => 16,
            _ => 12,
        };
        if game.board.empty_count() <= quickly_solved {
            Limits::new()
        } else {
            Limits::new().with_time(if self.keeps_scores {
                STANDING_SCORES_TIME
            } else {
                HINT_TIME
            })
        }
    }

    fn hint(&self, game: &Table, _: AnyMove, report: &Report<AnyMove>) -> String {
        drawing::hint(report, !drawing::book_moves(game, &self.adviser.book).is_empty())
    }

    fn note_advice(&mut self, game: &Table, report: &Report<AnyMove>) {
        // A hint doesn't take the other moves' values off the board.
        let has_more = |(board, kept): &(AnyBoard, Report<AnyMove>)| {
            *board == game.board && kept.lines().len() > report.lines().len()
        };
        if !self.advice.as_ref().is_some_and(has_more) {
            self.advice = Some((game.board, report.clone()));
        }
    }

    fn standing_request(&self, _: &Table) -> Option<Request<Table>> {
        self.keeps_scores.then(|| self.scores())
    }

    fn comment(&mut self, game: &Table, mv: AnyMove) -> Option<String> {
        self.advice = None;
        self.saver.options.coach.then(|| self.adviser.coach(game, mv))?
    }

    fn forget_input(&mut self) {
        self.x = None;
    }

    fn verdict(&self, game: &History<Table>) -> Option<String> {
        let is_its_end = |record: &recording::Record| {
            matches!(game.moves().strip_prefix(record.moves()), Some([] | [AnyMove::Pass]))
        };
        let recorded = self.saver.origin.ended_early().filter(|(record, _)| is_its_end(record));
        Some(drawing::ending(game, recorded.map(|(_, result)| result)))
    }

    fn resignation(&self, game: &History<Table>) -> Option<String> {
        Some(drawing::resignation(game))
    }
}
