use crate::protocol::lines::quoted;
use crate::protocol::outside::{ClientError, Outside, Process};
use crate::search::{Agent, Limits, Report, Withdrawal};
use crate::{History, Player, Variant, board::BoardMove};
use std::{fmt, process::Command, time::Duration};

/// An outside Othello engine that speaks GTP, as an [`Agent`].
///
/// GTP can only send moves from the usual start, so the client must [follow](Agent::follow) such a
/// game, as it does in a [`Match`](crate::search::Match). The only limit that it passes on is the
/// game clock. It handles failures as a [`UgiClient`](crate::protocol::UgiClient) does.
///
/// ```no_run
/// use flipside::{Othello, othello::Engine, protocol::GtpClient, search::Match};
/// use std::{process::Command, time::Duration};
///
/// let ours = |seed| Engine::new().with_seed(seed).with_level("5".parse().unwrap());
/// let rhino = |_| GtpClient::new(Command::new("gtp-rhino"), Duration::from_secs(30));
/// println!("{}", Match::new([Othello::new(); 10]).play(ours, rhino));
/// ```
pub struct GtpClient<G: Variant> {
    outside: Outside,
    followed: Option<History<G>>,
    /// The game that the engine has.
    known: Option<History<G>>,
}

impl<G: Variant> GtpClient<G> {
    /// Starts the engine. It has `timeout` for each answer, or what is left on its clock.
    #[must_use]
    pub fn new(command: Command, timeout: Duration) -> Self {
        Self { outside: Outside::start(command, timeout), followed: None, known: None }
    }

    /// Returns why the engine can't play, if it has failed.
    #[must_use]
    pub fn failure(&self) -> Option<&ClientError> {
        self.outside.failure()
    }
}

fn colour(side: Player) -> &'static str {
    ["b", "w"][side.index()]
}

/// Returns the first line of the answer. Lines before it are skipped, since some programs print a
/// banner or their thoughts.
fn ask(process: &mut Process, command: &str, limits: &Limits) -> Result<String, ClientError> {
    process.send(command);
    process.allow(limits);
    loop {
        match process.receive()?.unwrap_or_default().split_at_checked(1) {
            Some(("=", answer)) => return Ok(answer.trim().to_owned()),
            Some(("?", cause)) => {
                return Err(ClientError::Refused {
                    command: command.to_owned(),
                    cause: quoted(cause.trim()),
                });
            }
            _ => {}
        }
    }
}

/// Sends the moves that lead from `known` to `game`. Passes aren't sent: some engines refuse them,
/// and all can infer them.
fn catch_up<G: Variant>(
    process: &mut Process,
    known: Option<History<G>>,
    game: &History<G>,
) -> Result<(), ClientError> {
    let mut tell = |command: &str| ask(process, command, &Limits::new());
    let rules = game.start().rules();
    if G::start(rules).ok() != Some(*game.start()) {
        return Err(ClientError::Unsayable("GTP needs the moves from the usual start".to_owned()));
    }
    let known = known.filter(|known| game.positions().starts_with(known.positions()));
    if known.is_none() {
        tell(&format!("boardsize {}", rules.size()))?;
        tell("clear_board")?;
    }
    let moves = game
        .positions()
        .iter()
        .zip(game.moves())
        .skip(known.map_or(0, |known| known.moves().len()));
    for (position, mv) in moves.filter(|&(_, &mv)| mv != G::Move::PASS) {
        tell(&format!("play {} {mv}", colour(position.turn())))?;
    }
    Ok(())
}

/// An engine that lacks the clock commands chooses its own time.
fn tell_clock(
    process: &mut Process,
    side: Player,
    left: Duration,
    is_first: bool,
) -> Result<(), ClientError> {
    let settings = is_first.then(|| format!("time_settings {} 0 0", left.as_secs().max(1)));
    for command in
        settings.into_iter().chain([format!("time_left {} {} 0", colour(side), left.as_secs())])
    {
        match ask(process, &command, &Limits::new()) {
            Ok(_) | Err(ClientError::Refused { .. }) => {}
            Err(failure) => return Err(failure),
        }
    }
    Ok(())
}

impl<G: Variant> Agent<G> for GtpClient<G> {
    fn search(&mut self, game: &G, limits: &Limits) -> Report<G::Move> {
        if let Some(outcome) = game.outcome() {
            return Report::of_finished(outcome, game.turn());
        } else if game.is_legal(G::Move::PASS) {
            return Report::of_move(G::Move::PASS);
        }
        let history = self.followed.take().filter(|history| history.current() == game);
        let mut history = history.unwrap_or_else(|| History::new(*game));
        let is_first = self.known.is_none();
        self.outside.report(|process| {
            catch_up(process, self.known.take(), &history)?;
            if let Some((left, _)) = limits.game_clock() {
                tell_clock(process, game.turn(), left, is_first)?;
            }
            let answer = ask(process, &format!("genmove {}", colour(game.turn())), limits)?;
            if answer.eq_ignore_ascii_case("resign") {
                return Ok(Report::of_withdrawal(Withdrawal::Resignation));
            }
            let refuse = |cause: &dyn fmt::Display| ClientError::BadMove {
                text: quoted(&answer),
                cause: cause.to_string(),
            };
            let mv = answer.parse().map_err(|_| refuse(&"that is not a move"))?;
            history.apply(mv).map_err(|cause| refuse(&cause))?;
            self.known = Some(history);
            Ok(Report::of_move(mv))
        })
    }

    fn follow(&mut self, history: &History<G>) {
        self.followed = Some(history.clone());
    }
}

impl<G: Variant> fmt::Debug for GtpClient<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GtpClient").field("failure", &self.failure()).finish_non_exhaustive()
    }
}
