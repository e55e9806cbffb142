//! Which move to try next.
//!
//! A move's own playouts are few where there are many moves. So with RAVE (Gelly and Silver) it also
//! counts each playout in which its side played it later, and leans on those until it has enough of
//! its own. That suits games in which a move is a place on a board, and is made once. Where the same
//! move comes up again and again, as a column or a pit does, it says nothing, and plain UCB1 is used.

use super::search::Node;
use std::hint::select_unpredictable;

/// RAVE's k: the number of its own playouts at which a move's two means count about the same.
const EQUIVALENCE: f32 = 1000.0;
/// The constants of exploration, for rewards from -1 to 1. RAVE needs little, since it goes on
/// learning about the moves that it doesn't try.
const EXPLORATION: f32 = 1.0;
const RAVE_EXPLORATION: f32 = 0.2;
/// One visit in this many passes over the proven draws. Otherwise they would take every visit from
/// the moves that look worse, and the position would never be proven.
const DRAW_PERIOD: u64 = 4;

/// Returns the index of the child to visit next.
#[inline]
pub(super) fn select<M>(parent: &Node<M>, children: &[Node<M>], uses_rave: bool) -> Option<usize> {
    let root_log = ((parent.visits + 2) as f32).ln().sqrt();
    let takes_draws = !parent.visits.is_multiple_of(DRAW_PERIOD);
    // The casts go through `i64`, which takes one instruction.
    if uses_rave {
        best(children, takes_draws, |child| {
            let (visits, later) = (child.visits as i64 as f32, child.extra.later);
            let own_weight = 1.0 + later.count / EQUIVALENCE;
            let count = later.count + own_weight * visits;
            let mean = (later.sum + own_weight * child.rewards as f32) / count.max(1.0);
            (mean, (RAVE_EXPLORATION * root_log + child.prior) / (visits + 1.0).sqrt())
        })
    } else {
        best(children, takes_draws, |child| {
            // A child with no visit comes before all the others.
            let inverse_root = 1.0 / (child.visits as i64 as f32 + 1e-6).sqrt();
            let mean = child.rewards as f32 * inverse_root * inverse_root;
            (mean, (EXPLORATION * root_log + child.prior) * inverse_root)
        })
    }
}

/// `estimate` gives a child's mean, and its bonus for exploration. Proven losses come last.
#[inline(always)]
fn best<M>(
    children: &[Node<M>],
    takes_draws: bool,
    estimate: impl Fn(&Node<M>) -> (f32, f32),
) -> Option<usize> {
    let mut best = (f32::NEG_INFINITY, 0);
    for (nth, child) in children.iter().enumerate() {
        let (mean, bonus) = estimate(child);
        let score = match child.proven_reward() {
            None => mean + bonus,
            Some(-1) => continue,
            Some(0) if !takes_draws => f32::MIN,
            Some(reward) => f32::from(reward) + bonus,
        };
        best = select_unpredictable(score > best.0, (score, nth), best);
    }
    (!children.is_empty()).then_some(best.1)
}

/// Turns priorities into priors from 0 to 1: the share of the other moves that rank lower.
pub(super) fn priors(priorities: &[i32]) -> impl Iterator<Item = f32> {
    let mut sorted = priorities.to_vec();
    sorted.sort_unstable();
    let others = (priorities.len() - 1).max(1) as f32;
    priorities.iter().map(move |own| sorted.partition_point(|other| other < own) as f32 / others)
}
