//! A match in which each network evaluates the positions of all its games in one batch.

use super::{Match, MatchGame, MatchResult, scoreboard::Scoreboard};
use crate::ActionSpace;
use crate::search::puct::Answers;
use crate::search::{Network, NetworkError, Puct, Rule};

/// So each network gets batches of about 256.
const IN_FLIGHT: usize = 512;

struct Running<G: ActionSpace> {
    number: usize,
    game: MatchGame<G>,
    /// The first network's, and the second's.
    trees: [Puct<G>; 2],
}

impl<G: ActionSpace> Running<G> {
    /// Plays until a position needs a network. Returns `false` if the game ends first.
    fn needs_an_answer(&mut self, max_plies: usize) -> bool {
        let MatchGame { history, first_side, .. } = &mut self.game;
        while history.moves().len() < max_plies {
            let tree = &mut self.trees[usize::from(history.current().turn() != *first_side)];
            if tree.needs_an_answer() {
                return true;
            }
            let Some(mv) = tree.pick(0.0) else { break };
            if history
                .apply(mv)
                .and_then(|()| self.trees.iter_mut().try_for_each(|tree| tree.advance(mv)))
                .is_err()
            {
                break;
            }
        }
        false
    }
}

impl<G: ActionSpace> Match<G> {
    /// Plays the match between two networks, each with its rule, on the caller's thread. Up to 512
    /// games run at once, and each network gets one batch for all the games in which it is to move.
    ///
    /// There is no noise, so the games are only as varied as the openings. Of the match's limits,
    /// only a request to [stop](crate::search::Limits::is_stopped) applies. The result then has the
    /// pairs that were finished, up to the first that wasn't.
    ///
    /// # Errors
    ///
    /// Passes on a network's failure or bad answer.
    ///
    /// ```
    /// use flipside::search::{Match, Openings, Rule, Sprt, Verdict};
    /// use flipside::{Reversi, reversi};
    ///
    /// let mut old = |_: &[Reversi<6>], _: &mut [f32], _: &mut [f32]| {};
    /// let mut new = |leaves: &[Reversi<6>], _: &mut [f32], values: &mut [f32]| {
    ///     values.iter_mut().zip(leaves).for_each(|(value, leaf)| *value = (reversi::evaluate(leaf) as f32 / 1e3).tanh());
    /// };
    /// let gate = Match::from_histories(Openings::new(Reversi::<6>::new(), 4, 1).take(200)).with_sprt(Sprt::new(0.0, 50.0));
    /// let result = gate.play_networks((Rule::gumbel(8), &mut new), (Rule::gumbel(8), &mut old))?;
    /// assert_eq!(result.verdict(), Some(Verdict::H1));
    /// # Ok::<(), flipside::search::NetworkError>(())
    /// ```
    pub fn play_networks(
        &self,
        first: (Rule, &mut (impl Network<G> + ?Sized)),
        second: (Rule, &mut (impl Network<G> + ?Sized)),
    ) -> Result<MatchResult<G>, NetworkError> {
        // Playing the openings again would give the same games.
        let mut numbers = 0..2 * self.max_pairs.min(self.openings.len());
        let mut scoreboard = Scoreboard::new(self.test, self.openings.len());
        let mut answers = Answers::new();
        let mut games = Vec::new();
        let begin = |number| {
            let game = self.begin_game(number);
            let tree = |rule: Rule| {
                Puct::new(game.history.current().clone(), 0).with_rule(rule.without_noise())
            };
            Running { number, trees: [first.0, second.0].map(tree), game }
        };
        while !scoreboard.is_closed()
            && !self.limits.is_stopped()
            && games.len() + numbers.len() > 0
        {
            games.extend(numbers.by_ref().take(IN_FLIGHT - games.len()).map(begin));
            for ended in games.extract_if(.., |game| !game.needs_an_answer(self.max_plies)) {
                scoreboard.enter(ended.number, ended.game);
            }
            answers.ask(first.1, &mut games, |game| &mut game.trees[0])?;
            answers.ask(second.1, &mut games, |game| &mut game.trees[1])?;
        }
        Ok(scoreboard.result)
    }
}
