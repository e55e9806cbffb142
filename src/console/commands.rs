//! The commands that every game has.

use super::front::{Front, Request};
use super::input::{self, Input};
use super::{seat::Seat, session::Conclusion, setup::Console, terminal::Terminal};
use crate::search::{Agent, Limits, Report};
use crate::{Game, MoveText, Node, Player};

const GAME_OVER: &str = "The game is over.";
const COMMANDS: &str = "  moves    list the legal moves
  undo     take back your last move; also u
  redo     play it again
  goto N   show the position after move N, from 0; a different move there
           makes a variation
  lines    list the main line and the variations
  line N   go to the end of that line
  promote  make this line the main one
  hint     ask the computer for a move; also h
  go       let the computer play this move
  computer SIDE, computer off
           let the computer play that side from now on, or neither
  board    draw the board again; also an empty line
  help     show this
  quit     stop the game";
/// As much of a variation as fits on a line.
const SHOWN_MOVES: usize = 8;
/// The list of legal moves fits on a screen.
const LIST_COLUMNS: usize = 80;
const LIST_ROWS: usize = 20;

/// What the console does after a command.
pub(super) enum Next {
    Draw,
    Think,
    Say(String),
    SayAndDraw(String),
    AskAgain,
    Stop,
}

pub(super) fn think<G: Game>(
    agent: &mut dyn Agent<G>,
    game: &G,
    limits: &Limits,
    terminal: &mut dyn Terminal,
) -> Report<G::Move> {
    const SIGN: &str = "Thinking...";
    let limits = limits.and(&terminal.interruption());
    // An output error is ignored here, since the next write will report it.
    let mut show = |text: &str| {
        if terminal.is_interactive() {
            let _ = write!(terminal.screen(), "{text}").and_then(|()| terminal.screen().flush());
        }
    };
    show(SIGN);
    let report = agent.search(game, &limits);
    show(&format!("\r{}\r", " ".repeat(SIGN.len())));
    report
}

impl<G: MoveText, F: Front<G>> Console<G, F> {
    pub(super) fn run_command(
        &mut self,
        input: &Input,
        terminal: &mut dyn Terminal,
    ) -> Result<Next, String> {
        let game = self.session.position();
        // In a game that has a move like `q`, the move wins over the command.
        let is_a_move = game.read_move(input.text()).is_ok_and(|mv| game.is_legal(mv));
        let command = if is_a_move { "" } else { input.text() };
        Ok(match command {
            "quit" | "exit" | "q" => Next::Stop,
            "help" | "?" => Next::Say(format!("{}\n{COMMANDS}", self.front.help())),
            "moves" | "go" if self.session.shows_the_end() => return Err(GAME_OVER.to_owned()),
            "moves" => Next::Say(self.list_moves()),
            "hint" => self.hint(terminal)?,
            "go" => Next::Think,
            "undo" => self.undo()?,
            "redo" => self.redo()?,
            "lines" => Next::Say(self.list_lines()),
            "promote" => {
                self.session.promote();
                Next::Say("This is now the main line.".to_owned())
            }
            _ if command.starts_with("goto") => self.go_to(&command["goto".len()..])?,
            _ if command.split_whitespace().next() == Some("line") => {
                self.take_line(&command["line".len()..])?
            }
            _ => match self.front.understand(input, &self.session) {
                Ok(request) => self.carry_out(request, terminal)?,
                // These are tried last, since a game may well have its own use for them.
                Err(cause) => {
                    match command.split_once(char::is_whitespace).unwrap_or((command, "")) {
                        _ if is_a_move => return Err(cause),
                        ("" | "board", "") => Next::Draw,
                        ("u", "") => self.undo()?,
                        ("h", "") => self.hint(terminal)?,
                        ("computer", side) => self.seat_the_computer(side.trim())?,
                        _ => return Err(cause),
                    }
                }
            },
        })
    }

    pub(super) fn carry_out(
        &mut self,
        request: Request<G>,
        terminal: &mut dyn Terminal,
    ) -> Result<Next, String> {
        Ok(match request {
            Request::Stop => Next::Stop,
            Request::Say(message) => Next::Say(message),
            Request::AskAgain => Next::AskAgain,
            Request::Scores(draw) => {
                let report = self.advice(usize::MAX, terminal)?.1;
                Next::Say(draw(self.session.position(), &report))
            }
            Request::Restart(tree) => {
                let verdict =
                    (!self.session.game().moves().is_empty()).then(|| self.last_verdict());
                self.restart(tree);
                verdict.map_or(Next::Draw, Next::SayAndDraw)
            }
            Request::Resign if self.session.shows_the_end() => return Err(GAME_OVER.to_owned()),
            Request::Resign if self.session.is_looking_back() => {
                return Err(
                    "This is an earlier position: resign at the end of the line.".to_owned()
                );
            }
            Request::Resign => {
                self.session.resign();
                self.is_reviewing = false;
                Next::Draw
            }
            Request::Play(_) if self.session.shown_conclusion().is_some() => {
                let how = match self.session.shown_conclusion() {
                    Some(Conclusion::Resignation) => "The game was resigned; undo takes that back.",
                    _ => "The game has a result; after undo you can play on.",
                };
                return Err(how.to_owned());
            }
            Request::Play(mv) => {
                let game = self.session.position().clone();
                self.play(mv).map_err(|cause| self.front.refusal(&game, mv, &cause))?;
                self.front.comment(&game, mv).map_or(Next::Draw, Next::SayAndDraw)
            }
        })
    }

    pub(super) fn play(&mut self, mv: G::Move) -> Result<(), G::Error> {
        self.session.play(mv)?;
        self.session.seats = self.seats;
        self.is_reviewing = self.session.is_looking_back();
        Ok(())
    }

    fn hint(&mut self, terminal: &mut dyn Terminal) -> Result<Next, String> {
        let (best, report) = self.advice(1, terminal)?;
        Ok(Next::Say(format!("Hint: {}", self.front.hint(self.session.position(), best, &report))))
    }

    fn seat_the_computer(&mut self, name: &str) -> Result<Next, String> {
        let names = self.sides.each_ref().map(|side| side.to_lowercase());
        let side = [Player::One, Player::Two].into_iter().find(|side| names[side.index()] == name);
        if side.is_none() && name != "off" {
            let [one, two] = names;
            return Err(format!("Type computer {one}, computer {two} or computer off."));
        }
        self.seats = [Seat::Human; 2];
        let Some(side) = side else {
            return Ok(Next::SayAndDraw("The computer plays neither side.".to_owned()));
        };
        self.seats[side.index()] = Seat::Computer;
        self.is_reviewing = self.session.is_looking_back() || self.session.shows_the_end();
        Ok(Next::SayAndDraw(format!("The computer now has {}.", self.sides[side.index()])))
    }

    /// Moves that were played without asking, such as Othello's passes, have no number.
    fn go_to(&mut self, text: &str) -> Result<Next, String> {
        let [number] = input::exactly(text, "goto and the number of a move")?;
        let is_chosen: Vec<_> =
            self.session.positions().map(|game| self.front.forced(game).is_none()).collect();
        let plies: Vec<_> =
            (0..is_chosen.len()).filter(|&ply| ply == 0 || is_chosen[ply - 1]).collect();
        let ply = number.value().and_then(|number| plies.get(number));
        self.session.go_to(
            *ply.ok_or_else(|| format!("There is no such move: use 0 to {}.", plies.len() - 1))?,
        );
        self.is_reviewing = true;
        Ok(Next::Draw)
    }

    /// Goes back to the last position in which a person chose.
    fn undo(&mut self) -> Result<Next, &'static str> {
        let reopened = self.session.reopen();
        if reopened == Some(Conclusion::Resignation) {
            return Ok(Next::Draw);
        }
        let earlier = self.session.positions().take(self.session.shown()).enumerate();
        let chosen =
            earlier.filter(|(_, game)| !self.plays_itself(game)).last().map(|(ply, _)| ply);
        match chosen {
            Some(ply) => self.session.undo_to(ply),
            None if reopened.is_none() => return Err("There is no move to undo."),
            None => {}
        }
        Ok(Next::Draw)
    }

    fn redo(&mut self) -> Result<Next, &'static str> {
        self.session.redo().then_some(()).ok_or("There is no move to redo.")?;
        while self.plays_itself(self.session.position()) && self.session.redo() {}
        Ok(Next::Draw)
    }

    fn list_moves(&self) -> String {
        let game = self.session.position();
        let mut rows: Vec<String> = Vec::new();
        for (listed, mv) in game.legal_moves().enumerate() {
            let word = self.front.spell(game, mv);
            let is_full = rows.len() == LIST_ROWS;
            match rows.last_mut() {
                Some(row) if format!("{row}, {word},").chars().count() <= LIST_COLUMNS => {
                    row.extend([", ", &word]);
                }
                _ if is_full => {
                    let all = game.legal_moves().len();
                    rows.push(format!("and {} more, of {all} in all", all - listed));
                    break;
                }
                _ => rows.push(word),
            }
        }
        rows.join(",\n")
    }

    fn list_lines(&self) -> String {
        let front = &self.front;
        let tree = self.session.tree();
        let current = tree.get(self.session.end()).map(|node| node.line_end().id());
        let row = |(number, end): (usize, Node<'_, G>)| {
            let steps = end.ancestors().filter_map(|node| Some((node.parent()?, node)));
            let mut steps: Vec<_> =
                steps.filter(|(before, _)| front.forced(before.position()).is_none()).collect();
            steps.reverse();
            let leaves = |(before, node): &(Node<'_, G>, Node<'_, G>)| {
                before.children().next().map(Node::id) != Some(node.id())
            };
            let from = steps.iter().rposition(leaves).unwrap_or(0);
            let spelt = steps[from..].iter().filter_map(|(before, node)| {
                Some(front.spell(before.position(), node.last_move()?))
            });
            let mut moves: Vec<_> = spelt.take(SHOWN_MOVES).collect();
            moves.extend((steps.len() - from > SHOWN_MOVES).then(|| "…".to_owned()));
            let name = if number == 1 {
                "the main line".to_owned()
            } else {
                format!("from move {}", from + 1)
            };
            let mark = if Some(end.id()) == current { '*' } else { ' ' };
            format!(
                "{mark} {number}. {name}: {}",
                if moves.is_empty() { "no moves".to_owned() } else { moves.join(", ") }
            )
        };
        (1..).zip(tree.line_ends()).map(row).collect::<Vec<_>>().join("\n")
    }

    fn take_line(&mut self, text: &str) -> Result<Next, String> {
        let [number] = input::exactly(text, "line and a number from lines")?;
        let ends: Vec<_> = self.session.tree().line_ends().map(Node::id).collect();
        let end = number.value().and_then(|number| ends.get(number.checked_sub(1)?));
        let end = end.ok_or_else(|| format!("There is no such line: use 1 to {}.", ends.len()))?;
        self.session.switch_to(*end);
        self.is_reviewing = true;
        Ok(Next::Draw)
    }

    /// Returns the best move, and its report.
    fn advice(
        &mut self,
        lines: usize,
        terminal: &mut dyn Terminal,
    ) -> Result<(G::Move, Report<G::Move>), String> {
        let game = self.session.position();
        let limits = self.front.hint_limits(game).with_lines(lines);
        let report = think(&mut *self.hint_agent(0), game, &limits, terminal);
        terminal.resume();
        self.front.note_advice(game, &report);
        match (report.best_move(), report.withdrawal()) {
            (Some(best), _) => Ok((best, report)),
            (_, Some(withdrawal)) => Err(format!("The computer has no advice: {withdrawal}.")),
            _ => Err(GAME_OVER.to_owned()),
        }
    }
}
