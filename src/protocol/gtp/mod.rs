//! GTP: `[id] command arguments`, answered by `=[id] text` or `?[id] cause`, and an empty line.

mod client;
mod clock;
mod table;

pub use client::GtpClient;

use super::{Server, answer::legal_line, lines};
use crate::board::{BoardMove, Rules};
use crate::search::{Agent, Withdrawal};
use crate::{ParseError, Player, Variant};
use clock::{Allowance, Clock};
use std::io::{self, BufRead, Write};
use std::time::Duration;
use table::{Table, colour_name};

/// Each command with its arguments, as `list_commands` and errors show them.
const COMMANDS: [(&str, &str); 25] = [
    ("protocol_version", ""),
    ("name", ""),
    ("version", ""),
    ("known_command", "NAME"),
    ("list_commands", ""),
    ("quit", ""),
    ("list_games", ""),
    ("set_game", "Othello"),
    ("boardsize", "SIZE"),
    ("clear_board", ""),
    ("komi", "DISCS"),
    ("play", "COLOUR MOVE"),
    ("genmove", "COLOUR"),
    ("reg_genmove", "COLOUR"),
    ("undo", ""),
    ("showboard", ""),
    ("final_score", ""),
    ("time_settings", "SECONDS PERIOD_SECONDS PERIOD_MOVES"),
    ("time_left", "COLOUR SECONDS MOVES"),
    ("gogui-rules_game_id", ""),
    ("gogui-rules_board_size", ""),
    ("gogui-rules_side_to_move", ""),
    ("gogui-rules_legal_moves", ""),
    ("gogui-rules_final_result", ""),
    ("gogui-rules_board", ""),
];

type Reply = Result<String, String>;

struct Session<'a, A, G> {
    server: &'a mut Server<A, G>,
    table: Table<G>,
    /// Each side's clock at the start of a game, and now.
    new_clock: Clock,
    clocks: [Clock; 2],
}

pub(super) fn serve<G: Variant>(
    server: &mut Server<impl Agent<G>, G>,
    mut input: impl BufRead,
    mut output: impl Write,
) -> io::Result<()> {
    let mut session = Session {
        table: Table::new(server.start, 0.0),
        server,
        new_clock: Clock::default(),
        clocks: Default::default(),
    };
    while let Some(line) = lines::read(&mut input)? {
        let mut text = line.text.split('#').next().unwrap_or_default().to_ascii_lowercase();
        text.retain(|c| c == '\t' || !c.is_control());
        let words: Vec<_> = text.split_whitespace().collect();
        let (id, command) = match words.split_first() {
            None if !line.is_too_long || line.text.starts_with('#') => continue,
            Some((id, command)) if id.parse::<u64>().is_ok() => (*id, command),
            _ => ("", &words[..]),
        };
        let reply = if line.is_too_long {
            Err(lines::TOO_LONG.to_owned())
        } else {
            session.run_command(command)
        };
        let (mark, text) = reply.as_ref().map_or_else(|cause| ('?', cause), |text| ('=', text));
        output.write_all(format!("{mark}{id} {text}\n\n").as_bytes())?;
        output.flush()?;
        if command == ["quit"] && reply.is_ok() {
            break;
        }
    }
    Ok(())
}

fn syntax_error(word: &str, expected: &'static str) -> String {
    format!("syntax error: {}", ParseError::unexpected(word, expected))
}

fn spell(choice: Option<impl BoardMove>) -> String {
    choice.map_or("resign".to_owned(), |mv| mv.to_string())
}

/// GoGui matches a click against the legal moves case-sensitively.
fn spell_for_gogui(mv: impl BoardMove) -> String {
    mv.point().map_or("pass".to_owned(), |square| square.to_string().to_uppercase())
}

fn colour(word: &str) -> Result<Player, String> {
    match word {
        "b" | "black" => Ok(Player::BLACK),
        "w" | "white" => Ok(Player::WHITE),
        _ => Err(syntax_error(word, "a colour (b or w)")),
    }
}

fn number(word: &str) -> Result<f64, String> {
    word.parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
        .ok_or_else(|| syntax_error(word, "a number"))
}

/// Some programs let a clock run below zero.
fn seconds(word: &str) -> Result<Duration, String> {
    Ok(Duration::from_secs_f64(number(word)?.clamp(0.0, u32::MAX.into())))
}

fn allowance(time: &str, moves: &str) -> Result<Allowance, String> {
    let moves = moves.parse().map_err(|_| syntax_error(moves, "a number of moves"))?;
    Ok(Allowance { time: seconds(time)?, moves })
}

impl<A: Agent<G>, G: Variant> Session<'_, A, G> {
    fn run_command(&mut self, command: &[&str]) -> Reply {
        let position = self.table.position;
        Ok(match *command {
            ["protocol_version"] => "2".to_owned(),
            ["name"] => self.server.name.clone(),
            ["version"] => self.server.version.clone(),
            ["known_command", name] => COMMANDS.iter().any(|known| known.0 == name).to_string(),
            ["list_commands"] => COMMANDS.map(|known| known.0).join("\n"),
            ["list_games" | "gogui-rules_game_id"] => "Othello".to_owned(),
            ["genmove", side] => spell(self.generate(colour(side)?)?),
            ["reg_genmove", side] => spell(self.choose(colour(side)?)?.0),
            ["showboard"] => format!("\n{}", position.diagram()),
            ["final_score"] => self.table.final_score()?,
            ["gogui-rules_board_size"] => position.rules().size().to_string(),
            ["gogui-rules_side_to_move"] => colour_name(position.turn()).to_owned(),
            ["gogui-rules_legal_moves"] => {
                position.legal_moves().map(spell_for_gogui).collect::<Vec<_>>().join(" ")
            }
            ["gogui-rules_final_result"] => self.table.result_in_words(),
            ["gogui-rules_board"] => self.table.rows_from_the_last(),
            _ => self.change(command).map(|()| String::new())?,
        })
    }

    /// Runs a command whose answer is empty.
    fn change(&mut self, command: &[&str]) -> Result<(), String> {
        match *command {
            ["quit"] | ["set_game", "othello"] => {}
            ["set_game", _] => return Err("unsupported game".to_owned()),
            ["clear_board"] => self.begin_at(self.table.start),
            ["boardsize", size] => self.begin_at(self.start_for(size).ok_or("unacceptable size")?),
            ["komi", discs] => self.table.komi = number(discs)?,
            ["play", side, mv] => {
                let side = colour(side)?;
                let mv = mv.parse().map_err(|cause| format!("illegal move: {cause}"))?;
                self.table.play(side, mv)?;
            }
            ["undo"] => self.table.undo()?,
            ["time_settings", main, time, moves] => {
                self.new_clock = Clock::new(seconds(main)?, allowance(time, moves)?);
                self.clocks = [self.new_clock; 2];
            }
            ["time_left", side, time, moves] => {
                self.clocks[colour(side)?.index()].set(allowance(time, moves)?)
            }
            _ => {
                return Err(
                    match COMMANDS.iter().find(|known| command.first() == Some(&known.0)) {
                        Some((name, arguments)) => {
                            format!("syntax error: write {name} {arguments}").trim_end().to_owned()
                        }
                        None => "unknown command".to_owned(),
                    },
                );
            }
        }
        Ok(())
    }

    fn start_for(&self, size: &str) -> Option<G> {
        let own = self.server.start;
        let rules = Rules::new(size.parse().ok()?, own.rules().goal()).ok()?;
        if rules == own.rules() { Some(own) } else { G::start(rules).ok() }
    }

    fn begin_at(&mut self, start: G) {
        self.table = Table::new(start, self.table.komi);
        self.clocks = [self.new_clock; 2];
        self.server.agent.new_game();
    }

    /// Returns the move, or `None` to resign, with the time that it took.
    fn choose(&mut self, side: Player) -> Result<(Option<G::Move>, Duration), String> {
        let position = self.table.turn_of(side)?;
        if position.must_pass() || position.is_over() {
            return Ok((Some(G::Move::PASS), Duration::ZERO));
        }
        let Server { agent, default_limits, .. } = self.server;
        let limits = self.clocks[side.index()].limit(default_limits.unbounded());
        let limits = limits.as_ref().unwrap_or(default_limits);
        let (report, spent) = limits.timing(|| agent.search(&position, limits));
        match report.withdrawal() {
            Some(Withdrawal::Resignation) => Ok((None, spent)),
            _ => Ok((Some(legal_line(&report, &position)?.first_move()), spent)),
        }
    }

    fn generate(&mut self, side: Player) -> Result<Option<G::Move>, String> {
        let (choice, spent) = self.choose(side)?;
        self.clocks[side.index()].spend(spent);
        choice.into_iter().try_for_each(|mv| self.table.play(side, mv)).map(|()| choice)
    }
}
