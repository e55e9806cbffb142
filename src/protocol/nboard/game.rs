//! The game that NBoard has set up, with its clocks.

use crate::board::{BoardMove, Rules};
use crate::game::text::Excerpt;
use crate::protocol::LEAST_CLOCK;
use crate::records::{Format, Reader, Record, duration};
use crate::{History, Player, Variant};
use std::time::Duration;

#[derive(Clone, Copy)]
struct Clock {
    left: Duration,
    increment: Duration,
}

impl Clock {
    /// Reads GGF's `main/increment/extension`. No time at all means no clock.
    fn of(record: &Record<impl Variant>, side: Player) -> Option<Self> {
        let setting = record.tag(["TB", "TW"][side.index()]).or(record.tag("TI"))?;
        let mut parts = setting.split('/').map(|part| duration(part.split(',').next()?.trim()));
        let main = parts.next()??;
        let increment = parts.next().flatten().unwrap_or_default();
        // With no main time, the first move has the increment as every other does.
        let left = if main.is_zero() { increment } else { main };
        (!left.is_zero()).then_some(Self { left, increment })
    }
}

pub(super) struct TimedGame<G: Variant> {
    pub(super) history: History<G>,
    clocks: [Option<Clock>; 2],
}

impl<G: Variant> TimedGame<G> {
    pub(super) fn new(start: G) -> Self {
        Self { history: History::new(start), clocks: [None; 2] }
    }

    pub(super) fn from_ggf(text: &str, rules: Rules) -> Result<Self, String> {
        let games = Reader::<_, G>::open(text.as_bytes(), Some(Format::Ggf), rules)
            .and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let [record] = &games.map_err(|error| error.to_string())?[..] else {
            return Err("it needs one game, in GGF".to_owned());
        };
        let clocks = [Player::BLACK, Player::WHITE].map(|side| Clock::of(record, side));
        let mut game = Self { history: record.history().clone(), clocks };
        for (ply, before) in record.history().positions()[..record.moves().len()].iter().enumerate()
        {
            game.spend(before.turn(), record.note(ply).and_then(|note| note.time()));
        }
        Ok(game)
    }

    /// Plays `MOVE/EVALUATION/SECONDS`, of which the last two may be missing.
    pub(super) fn play(&mut self, text: &str) -> Result<(), String> {
        let mut parts = text.splitn(3, '/').map(str::trim);
        let mv: G::Move =
            parts.next().unwrap_or_default().parse().map_err(|cause| format!("{cause}"))?;
        let time = parts.nth(1).filter(|time| !time.is_empty());
        let time = time
            .map(|time| {
                duration(&time.replace(',', "."))
                    .ok_or_else(|| format!("`{}` is not a time", Excerpt::new(time)))
            })
            .transpose()?;

        let mut history = self.history.clone();
        let fills_a_pass = mv != G::Move::PASS && history.current().must_pass();
        let mut moves = fills_a_pass.then_some(G::Move::PASS).into_iter().chain([mv]);
        moves.try_for_each(|mv| history.apply(mv)).map_err(|cause| format!("{mv}: {cause}"))?;
        self.history = history;
        self.spend(self.history.current().turn().opponent(), time);
        Ok(())
    }

    fn spend(&mut self, side: Player, time: Option<Duration>) {
        if let Some(clock) = &mut self.clocks[side.index()] {
            clock.left =
                clock.left.saturating_sub(time.unwrap_or_default()).saturating_add(clock.increment);
        }
    }

    /// Returns what the side to move has left, and what each move adds.
    pub(super) fn clock(&self) -> Option<(Duration, Duration)> {
        self.clocks[self.history.current().turn().index()]
            .map(|clock| (clock.left.max(LEAST_CLOCK), clock.increment))
    }
}
