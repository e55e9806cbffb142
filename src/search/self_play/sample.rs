use crate::{ActionSpace, Game, History, LengthError, Scored, Symmetric, Symmetry};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub(super) struct Choice<M> {
    #[cfg_attr(feature = "serde", serde(rename = "move"))]
    pub(super) mv: M,
    pub(super) share: f32,
    pub(super) visits: u32,
}

/// A position, the move that was played there, and each move's policy share and visits.
pub(super) type Ply<G> = (G, <G as Game>::Move, Vec<Choice<<G as Game>::Move>>);

/// One ply of a game, with its training targets. Its planes and its mask are those of its
/// [`position`](Self::position).
///
/// ```
/// use flipside::search::{Rule, SelfPlay};
/// use flipside::{ActionSpace, Reversi, Symmetry};
///
/// let mut blank = |_: &[Reversi<4>], _: &mut [f32], _: &mut [f32]| {};
/// let samples = SelfPlay::new(Reversi::<4>::new(), Rule::gumbel(8), 1).play(1, &mut blank)?;
/// let (sample, mut planes, mut policy) = (samples[0].transformed(Symmetry::Rotate90), [0.0_f32; 32], [0.0; 17]);
/// sample.position().write_observation(&mut planes)?;
/// sample.write_policy(&mut policy)?;
/// assert_eq!(i32::from(sample.result()), sample.margin().signum());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Sample<G: Game> {
    pub(super) position: G,
    pub(super) played: G::Move,
    pub(super) choices: Vec<Choice<G::Move>>,
    /// The game's last position, which all its samples share.
    pub(super) end: Arc<G>,
}

impl<G: Game> Sample<G> {
    /// Returns a sample for each ply of a game that was played elsewhere. Its policy is the move played.
    ///
    /// ```
    /// # use flipside::{History, Othello, search::Sample};
    /// let mut game = History::new(Othello::new());
    /// game.apply_transcript("d3c3b3d2e1d6d7e3f4")?;
    /// assert_eq!(Sample::of_game(&game)[1].margin(), -64);
    /// # Ok::<(), flipside::othello::TranscriptError>(())
    /// ```
    #[must_use]
    pub fn of_game(game: &History<G>) -> Vec<Self> {
        let plies = game.positions().iter().zip(game.moves());
        Self::of_plies(
            plies.map(|(position, &mv)| {
                (position.clone(), mv, vec![Choice { mv, share: 1.0, visits: 0 }])
            }),
            game.current(),
        )
    }

    pub(super) fn of_plies(plies: impl Iterator<Item = Ply<G>>, end: &G) -> Vec<Self> {
        let end = Arc::new(end.clone());
        plies
            .map(|(position, played, choices)| Self {
                position,
                played,
                choices,
                end: Arc::clone(&end),
            })
            .collect()
    }

    /// Returns the position.
    #[must_use]
    pub fn position(&self) -> &G {
        &self.position
    }

    /// Returns the move that was played there.
    #[must_use]
    pub fn played(&self) -> G::Move {
        self.played
    }

    /// Returns how the game ended for the side to move here: 1, 0 or -1. A game that was stopped
    /// early is a draw.
    #[must_use]
    pub fn result(&self) -> i8 {
        self.end.outcome().map_or(0, |outcome| outcome.reward(self.position.turn()))
    }

    /// Returns the final margin for the side to move here, or 0 if the game was stopped early.
    #[must_use]
    pub fn margin(&self) -> i32
    where
        G: Scored,
    {
        if self.end.is_over() { self.end.margin(self.position.turn()) } else { 0 }
    }

    /// Yields moves with their shares of the policy to learn, which add up to 1.
    pub fn policy(&self) -> impl Iterator<Item = (G::Move, f32)> {
        self.choices.iter().map(|choice| (choice.mv, choice.share))
    }

    /// Yields the same moves with the search's visits to them.
    pub fn visits(&self) -> impl Iterator<Item = (G::Move, u64)> {
        self.choices.iter().map(|choice| (choice.mv, choice.visits.into()))
    }

    /// Writes each action's share of the policy to learn.
    ///
    /// # Errors
    ///
    /// `policy` must hold [`ACTIONS`](ActionSpace::ACTIONS) values.
    pub fn write_policy(&self, policy: &mut [f32]) -> Result<(), LengthError>
    where
        G: ActionSpace,
    {
        LengthError::check(policy, G::ACTIONS)?;
        policy.fill(0.0);
        self.policy().for_each(|(mv, share)| policy[G::move_to_action(mv)] = share);
        Ok(())
    }

    /// Returns the same sample on a board that is turned or mirrored.
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Self
    where
        G: Symmetric,
    {
        let turned =
            |choice: &Choice<_>| Choice { mv: G::transform_move(choice.mv, symmetry), ..*choice };
        Self {
            position: self.position.transformed(symmetry),
            played: G::transform_move(self.played, symmetry),
            choices: self.choices.iter().map(turned).collect(),
            end: Arc::clone(&self.end),
        }
    }
}
