//! Dirichlet noise.

use crate::game::random::Rng;
use crate::search::tree::Node;
use std::f64::consts::TAU;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Noise {
    pub(super) concentration: f32,
    pub(super) share: f32,
}

impl Noise {
    pub(super) fn mix_into<M>(self, moves: &mut [Node<M>], rng: &mut Rng) {
        if !(self.concentration > 0.0 && self.share > 0.0) {
            return;
        }
        // In logarithms, since at a low concentration every sample can round to 0.
        let draws: Vec<_> = moves
            .iter()
            .map(|_| log_gamma_draw(self.concentration.min(f32::MAX).into(), rng))
            .collect();
        let largest = draws.iter().copied().fold(f64::MIN, f64::max);
        let total: f64 = draws.iter().map(|draw| (draw - largest).exp()).sum();
        for (node, draw) in moves.iter_mut().zip(draws) {
            node.prior +=
                self.share.min(1.0) * (((draw - largest).exp() / total) as f32 - node.prior);
        }
    }
}

/// The logarithm of a gamma sample: Marsaglia and Tsang's method for `shape + 1`, scaled down to
/// `shape`.
fn log_gamma_draw(shape: f64, rng: &mut Rng) -> f64 {
    let mode = shape + 2.0 / 3.0;
    loop {
        let normal = (-2.0 * rng.fraction().ln()).sqrt() * (TAU * rng.fraction()).cos();
        let cube = (1.0 + normal / (9.0 * mode).sqrt()).powi(3);
        if cube > 0.0
            && rng.fraction().ln() < normal * normal / 2.0 + mode * (1.0 - cube + cube.ln())
        {
            return (mode * cube).ln() + rng.fraction().ln() / shape;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gamma_draw_has_its_shape_as_mean_and_variance() {
        for shape in [0.3, 1.0, 5.0] {
            let mut rng = Rng::new(1, 0);
            let draws: Vec<_> =
                (0..50_000).map(|_| log_gamma_draw(shape, &mut rng).exp()).collect();
            let mean = draws.iter().sum::<f64>() / 50_000.0;
            let variance = draws.iter().map(|draw| (draw - mean).powi(2)).sum::<f64>() / 50_000.0;
            assert!(
                (mean / shape - 1.0).abs() < 0.03 && (variance / shape - 1.0).abs() < 0.08,
                "{mean} {variance}"
            );
        }
    }
}
