//! The checks of `ActionSpace`, `Symmetric` and `Notation`.

use super::{Checker, Law, Verdict, Violation, require, view};
use crate::{ActionSpace, Notation, Symmetric};
use std::{collections::HashSet, fmt::Arguments};

impl Checker {
    /// Runs [`check`](Self::check), and also checks the game's [`ActionSpace`].
    ///
    /// # Errors
    ///
    /// Gives the first broken law.
    pub fn check_actions<G: ActionSpace>(&self, start: &G) -> Result<(), Violation<G::Move>> {
        self.check_each(start, [], |game| {
            check_numbers(game)?;
            check_buffers(game)?;
            check_planes_differ(game)
        })
    }

    /// Runs [`check`](Self::check), and also checks the game's [`Symmetric`].
    ///
    /// # Errors
    ///
    /// Gives the first broken law.
    pub fn check_symmetries<G: Symmetric + PartialEq>(
        &self,
        start: &G,
    ) -> Result<(), Violation<G::Move>> {
        self.check_each(start, [], check_symmetries)
    }

    /// Runs [`check`](Self::check), and also checks that all the transformed forms of a position
    /// have the same [`canonical`](Symmetric::canonical) form.
    ///
    /// # Errors
    ///
    /// Gives the first broken law.
    pub fn check_canonical<G: Symmetric + Ord>(&self, start: &G) -> Result<(), Violation<G::Move>> {
        self.check_each(start, [], check_canonical)
    }

    /// Runs [`check`](Self::check), and also checks that the game's [`Notation`] reads back what it
    /// writes.
    ///
    /// # Errors
    ///
    /// Gives the first broken law.
    pub fn check_notation<G: Notation>(&self, start: &G) -> Result<(), Violation<G::Move>> {
        self.check_each(start, [], check_notation)
    }
}

fn check_numbers<G: ActionSpace>(game: &G) -> Verdict {
    let require = |holds, detail: Arguments<'_>| require(holds, Law::ActionsMatchMoves, detail);
    for mv in game.legal_moves() {
        let action = G::move_to_action(mv);
        let back = G::action_to_move(action);
        require(action < G::ACTIONS, format_args!("{mv:?} is action {action}, of {}", G::ACTIONS))?;
        require(back == Some(mv), format_args!("{mv:?} is action {action}, which is {back:?}"))?;
    }
    for action in 0..=G::ACTIONS {
        let back = G::action_to_move(action).map(G::move_to_action);
        let holds = back.is_none_or(|back| back == action && action < G::ACTIONS);
        require(
            holds,
            format_args!("action {action}, of {}, is the move of action {back:?}", G::ACTIONS),
        )?;
    }
    Ok(())
}

fn check_buffers<G: ActionSpace>(game: &G) -> Verdict {
    let require = |holds, detail: Arguments<'_>| require(holds, Law::ActionsMatchMoves, detail);
    let (mut mask, mut expected) = (vec![2_u8; G::ACTIONS], vec![0; G::ACTIONS]);
    game.legal_moves().for_each(|mv| expected[G::move_to_action(mv)] = 1);
    require(
        game.write_mask(&mut mask).is_ok() && mask == expected,
        format_args!("the mask is not that of the legal moves"),
    )?;

    // A game writes no negative value, so a -1 that remains was never written.
    let mut planes = vec![-1_i16; G::OBSERVATION_SHAPE.iter().product()];
    let is_written = game.write_observation(&mut planes).is_ok() && !planes.contains(&-1);
    require(is_written, format_args!("the planes are not written in full"))?;
    mask.push(0);
    planes.push(0);
    let refuses =
        game.write_mask(&mut mask).is_err() && game.write_observation(&mut planes).is_err();
    require(refuses, format_args!("a buffer of the wrong length was accepted"))
}

/// Planes may leave something out, such as a right to castle, but they must show some move's
/// effect.
fn check_planes_differ<G: ActionSpace>(game: &G) -> Verdict {
    let planes_of = |child: &G| {
        let mut planes = vec![0_u8; G::OBSERVATION_LEN];
        child.write_observation(&mut planes).map(|()| planes)
    };
    let children: Vec<_> = game.legal_moves().filter_map(|mv| game.after(mv).ok()).collect();
    let differ = children.windows(2).any(|two| view(&two[0]) != view(&two[1]));
    require(
        !differ || children.windows(2).any(|two| planes_of(&two[0]) != planes_of(&two[1])),
        Law::ActionsMatchMoves,
        format_args!("the moves lead to different positions, which all have the same planes"),
    )
}

fn check_symmetries<G: Symmetric + PartialEq>(game: &G) -> Verdict {
    let require = |holds, detail: Arguments<'_>| require(holds, Law::SymmetriesCommute, detail);
    let now = view(game);
    for &symmetry in G::SYMMETRIES {
        let image = game.transformed(symmetry);
        let seen = view(&image);
        let moved: HashSet<_> =
            now.moves.iter().map(|&mv| G::transform_move(mv, symmetry)).collect();
        let is_same = (seen.turn, seen.outcome) == (now.turn, now.outcome)
            && moved == seen.moves.into_iter().collect();
        require(is_same, format_args!("{symmetry:?} changes the turn, the outcome or the moves"))?;
        require(
            image.transformed(symmetry.inverse()) == *game,
            format_args!("its inverse doesn't undo {symmetry:?}"),
        )?;
        for &next in G::SYMMETRIES {
            let both = symmetry.then(next);
            require(
                !G::SYMMETRIES.contains(&both) || image.transformed(next) == game.transformed(both),
                format_args!("{symmetry:?} and then {next:?} is not {both:?}"),
            )?;
        }
        for &mv in &now.moves {
            let commutes = image.after(G::transform_move(mv, symmetry)).ok()
                == game.after(mv).ok().map(|next| next.transformed(symmetry));
            require(commutes, format_args!("{mv:?} leads elsewhere after {symmetry:?}"))?;
        }
    }
    Ok(())
}

fn check_canonical<G: Symmetric + Ord>(game: &G) -> Verdict {
    let require = |holds, detail: Arguments<'_>| require(holds, Law::SymmetriesCommute, detail);
    let (canonical, way_there) = game.canonical();
    let leads_there =
        G::SYMMETRIES.contains(&way_there) && game.transformed(way_there) == canonical;
    require(leads_there, format_args!("{way_there:?} doesn't lead to the canonical form"))?;
    G::SYMMETRIES.iter().try_for_each(|&symmetry| {
        require(
            game.transformed(symmetry).canonical().0 == canonical,
            format_args!("{symmetry:?} changes the canonical form"),
        )
    })
}

fn check_notation<G: Notation>(game: &G) -> Verdict {
    let require = |holds, detail: Arguments<'_>| require(holds, Law::TextReadsBack, detail);
    for mv in game.legal_moves() {
        let text = game.move_text(mv).to_string();
        let back = game.parse_move(&text).map_err(|cause| cause.to_string());
        require(back == Ok(mv), format_args!("{mv:?} is written {text:?}, which is {back:?}"))?;
    }
    // A position's text may leave out the earlier moves, and so a draw by repetition.
    let text = game.position_text().to_string();
    let is_same = G::parse_position(&text).is_ok_and(|back| {
        back.position_text().to_string() == text && (game.is_over() || view(&back) == view(game))
    });
    require(is_same, format_args!("the position is written {text:?}, which isn't read as it"))
}
