use super::dialect::{Dialect, Words};
use super::{go, info, position};
use crate::protocol::lines::{first_word, quoted};
use crate::protocol::outside::{ClientError, Outside, Process};
use crate::search::{Agent, Limits, Progress, Report, Value, Withdrawal};
use crate::{History, Notation};
use std::{fmt, ops::ControlFlow, process::Command, time::Duration};

/// The time for a search that has no limit that the protocol can express.
const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// An outside engine that speaks UGI, UCI or USI, as an [`Agent`] of any game with text.
///
/// It passes on the limits on time, depth and nodes, and the game clock. With none of those, it
/// asks for one second. An engine that exits, takes too long or gives an illegal move is killed,
/// and the agent [withdraws](Withdrawal::Failure) with the cause. Dropping the client kills the
/// engine too, and on Unix every process that it has started.
///
/// ```no_run
/// use flipside::search::{Limits, Match, Mcts};
/// use flipside::{TicTacToe, protocol::UgiClient};
/// use std::{process::Command, time::Duration};
///
/// let rival = |_| UgiClient::new(Command::new("./rival"), Duration::from_secs(10)).with_startpos(TicTacToe::new());
/// let clock = Limits::new().with_game_clock(Duration::from_secs(5), Duration::from_millis(50));
/// println!("{}", Match::new([TicTacToe::new(); 10]).with_limits(clock).play(Mcts::new, rival));
/// ```
pub struct UgiClient<G: Notation> {
    words: &'static Words,
    outside: Outside,
    startpos: Option<G>,
    /// The game that the next search is probably from.
    followed: Option<History<G>>,
    /// It has been told that a game begins, and not yet that it is over.
    is_playing: bool,
}

impl<G: Notation> UgiClient<G> {
    /// Starts the engine and greets it. It has `timeout` for each answer, beyond any time that a
    /// search gives it.
    #[must_use]
    pub fn new(command: Command, timeout: Duration) -> Self {
        Self::speaking(Dialect::Ugi, command, timeout)
    }

    /// The same as [`new`](Self::new), in UCI or USI. The game's [`Notation`] must be the
    /// protocol's.
    #[must_use]
    pub fn speaking(dialect: Dialect, command: Command, timeout: Duration) -> Self {
        let words = dialect.words();
        let mut outside = Outside::start(command, timeout);
        outside.talk(|process| {
            process.send(words.greeting);
            process.wait_for(&format!("{}ok", words.greeting))
        });
        Self { words, outside, startpos: None, followed: None, is_playing: false }
    }

    /// Says what the engine calls `startpos`. Games from there are sent as moves alone, so the engine
    /// need not read this game's positions.
    #[must_use]
    pub fn with_startpos(self, start: G) -> Self {
        Self { startpos: Some(start), ..self }
    }

    /// Sets one of the engine's options, before the engine loads its files.
    #[must_use]
    pub fn with_option(mut self, name: &str, value: impl fmt::Display) -> Self {
        self.send(&format!("setoption name {name} value {value}"));
        Self { is_playing: false, ..self }
    }

    fn send(&mut self, command: &str) {
        self.outside.talk(|process| {
            process.send(command);
            Ok(())
        });
    }

    /// An engine sets itself up at `isready`, with the options that it has been sent.
    fn begin_game(&mut self) {
        if std::mem::replace(&mut self.is_playing, true) {
            return;
        }
        self.outside.talk(|process| {
            wait_until_ready(process)?;
            process.send(self.words.new_game);
            if self.words.is_ready_once { Ok(()) } else { wait_until_ready(process) }
        });
    }

    /// Returns why the engine can't play, if it has failed.
    #[must_use]
    pub fn failure(&self) -> Option<&ClientError> {
        self.outside.failure()
    }
}

/// This also skips whatever the engine said unasked.
fn wait_until_ready(process: &mut Process) -> Result<(), ClientError> {
    process.send("isready");
    process.wait_for("readyok")
}

fn ask_for_move<G: Notation>(
    process: &mut Process,
    words: &Words,
    game: &G,
    limits: &Limits,
    progress: &mut Progress<'_, G::Move>,
) -> Result<Report<G::Move>, ClientError> {
    let mut last = None::<Report<G::Move>>;
    let mut is_unwanted = false;
    let mut has_stopped = false;
    process.send(&go::write(words, limits));
    process.allow(limits);
    loop {
        if !has_stopped && (is_unwanted || limits.is_stopped()) {
            process.send("stop");
            has_stopped = true;
        }
        let Some(line) = process.receive()? else { continue };
        match first_word(&line) {
            ("info", rest) => {
                if let Some(report) = info::read(game, rest) {
                    is_unwanted |= progress(last.insert(report)).is_break();
                }
            }
            ("bestmove", rest) => {
                let word = first_word(rest).0;
                return match position::read_legal(game, word) {
                    Ok((mv, _)) => Ok(last
                        .filter(|last| last.best_move() == Some(mv))
                        .unwrap_or(Report::of_move(mv))),
                    Err(_) if word == "resign" => {
                        Ok(Report::of_withdrawal(Withdrawal::Resignation))
                    }
                    Err(cause) => Err(ClientError::BadMove { text: quoted(word), cause }),
                };
            }
            _ => {}
        }
    }
}

impl<G: Notation> Agent<G> for UgiClient<G> {
    fn search(&mut self, game: &G, limits: &Limits) -> Report<G::Move> {
        self.search_with_progress(game, limits, &mut |_| ControlFlow::Continue(()))
    }

    fn search_with_progress(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: &mut Progress<'_, G::Move>,
    ) -> Report<G::Move> {
        if let Some(outcome) = game.outcome() {
            return Report::of_finished(outcome, game.turn());
        }
        let text = |game: &G| game.position_text().to_string();
        let history = self.followed.take().filter(|history| text(history.current()) == text(game));
        let history = history.unwrap_or_else(|| History::new(game.clone()));
        let is_limited = go::write(self.words, limits) != "go";
        let limits =
            &if is_limited { limits.clone() } else { limits.clone().with_time(DEFAULT_TIME) };
        self.begin_game();
        self.outside.report(|process| {
            let position = position::write(self.words, self.startpos.as_ref(), &history);
            let position = position.map_err(ClientError::Unsayable)?;
            if !self.words.is_ready_once {
                wait_until_ready(process)?;
            }
            process.send(&position);
            ask_for_move(process, self.words, game, limits, progress)
        })
    }

    /// This comes before a game's clock runs, so the engine loads its files now.
    fn follow(&mut self, history: &History<G>) {
        self.begin_game();
        self.followed = Some(history.clone());
    }

    fn new_game(&mut self) {
        self.is_playing = false;
    }

    fn game_over(&mut self, result: Value) {
        let was_playing = std::mem::take(&mut self.is_playing);
        if let Some(command) = self.words.game_over.filter(|_| was_playing) {
            let result = match result {
                Value::Win => "win",
                Value::Loss => "lose",
                _ => "draw",
            };
            self.send(&format!("{command} {result}"));
        }
    }

    fn stops_at_depth(&self) -> bool {
        true
    }
}

impl<G: Notation> fmt::Debug for UgiClient<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("UgiClient").field("failure", &self.failure()).finish_non_exhaustive()
    }
}
