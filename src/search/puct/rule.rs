use super::noise::Noise;

/// As in Danihelka and others' experiments.
const GUMBEL_CANDIDATES: usize = 16;

/// How a network's search spends its simulations, and how it chooses its move.
/// [`Puct`](super::Puct), [`SelfPlay`](crate::search::SelfPlay) and a [match of
/// networks](crate::search::Match::play_networks) each take a rule.
///
/// ```
/// use flipside::search::{Puct, Rule};
/// use flipside::{ActionSpace, TicTacToe};
///
/// let mut tree = Puct::new(TicTacToe::new(), 1).with_rule(Rule::gumbel(8));
/// while !tree.is_done() {
///     let count = tree.leaves(1).len();
///     tree.answer(&vec![1.0; count * TicTacToe::ACTIONS], &vec![0.0; count])?;
/// }
/// assert_eq!(tree.report(1).visits().iter().map(|&(_, visits)| visits).sum::<u64>(), 8);
/// # Ok::<(), flipside::search::AnswerError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rule {
    pub(super) simulations: u64,
    /// The most candidates of a Gumbel search, or `None` for PUCT.
    pub(super) candidates: Option<usize>,
    pub(super) is_noisy: bool,
    pub(super) noise: Noise,
    drawn_plies: usize,
}

impl Rule {
    /// Gumbel search, which learns from as few as 8 to 32 simulations. It samples up to 16
    /// candidate moves from the policy, and narrows them down by sequential halving. It has no
    /// other noise.
    ///
    /// The root's own evaluation doesn't count as a simulation. A tree hands out one leaf at a
    /// time, so batches must come from many games. The tree is not reused after a move.
    #[must_use]
    pub fn gumbel(simulations: u32) -> Self {
        Self {
            candidates: Some(GUMBEL_CANDIDATES),
            noise: Noise::default(),
            drawn_plies: 0,
            ..Self::puct(simulations)
        }
    }

    /// AlphaZero's rule, which needs 100 simulations or more. Simulations that a tree keeps from
    /// the last move don't count. A quarter of the root's policy is Dirichlet noise of
    /// concentration 0.5, and self-play samples its first 10 moves in proportion to their visits.
    #[must_use]
    pub fn puct(simulations: u32) -> Self {
        let noise = Noise { concentration: 0.5, share: 0.25 };
        Self {
            simulations: simulations.max(1).into(),
            candidates: None,
            is_noisy: true,
            noise,
            drawn_plies: 10,
        }
    }

    /// Sets the most candidates of a Gumbel search. PUCT ignores it.
    #[must_use]
    pub fn with_candidates(self, most: usize) -> Self {
        Self { candidates: self.candidates.map(|_| most.max(1)), ..self }
    }

    /// Sets PUCT's noise, as [`Puct::with_root_noise`](super::Puct::with_root_noise) does, and how many
    /// plies self-play draws by their visits. Gumbel search ignores it.
    ///
    /// ```
    /// # use flipside::search::Rule;
    /// let for_chess = Rule::puct(800).with_variety(0.3, 0.25, 30);
    /// assert_eq!(for_chess.without_noise(), Rule::puct(800).without_noise());
    /// ```
    #[must_use]
    pub fn with_variety(self, concentration: f32, share: f32, drawn_plies: usize) -> Self {
        match self.candidates {
            Some(_) => self,
            None => Self { noise: Noise { concentration, share }, drawn_plies, ..self },
        }
    }

    /// Always plays what looks best, as in a match.
    #[must_use]
    pub fn without_noise(self) -> Self {
        Self { is_noisy: false, ..self.with_variety(0.0, 0.0, 0) }
    }

    pub(in crate::search) fn temperature(self, ply: usize) -> f32 {
        if ply < self.drawn_plies { 1.0 } else { 0.0 }
    }
}
