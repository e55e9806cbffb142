use super::packed::{self, PACKED_LEN};
use super::{Features, Network, Unpacked, to_floats};
use crate::board::kernel::plain_shorts;
use crate::engine::evaluation::{Weights, file};
use crate::othello::tests::{arbitrary_board, config, on_each_backend};
use crate::{Game, Othello, Symmetric, Symmetry, game::random::Rng};
use proptest::prelude::*;
use std::sync::LazyLock;

struct Case {
    packed: Vec<u8>,
    weights: Weights,
    unpacked: Unpacked,
}

impl Case {
    /// The heads' numbers are small, so that few values are clamped to 64 discs.
    fn new(row_byte: impl Fn(&mut Rng) -> u8) -> Self {
        let mut rng = Rng::new(1, 0);
        let mut packed =
            Vec::from_iter((0..64 * super::symmetry::ROWS).map(|_| row_byte(&mut rng)));
        while packed.len() < PACKED_LEN {
            packed.extend((rng.below(201) as i16 - 100).to_le_bytes());
        }
        let weights = Weights::from_bytes(&file::of_network(&packed)).unwrap();
        Self { unpacked: Unpacked::new(&packed), packed, weights }
    }
}

/// Random rows, and rows at either end of their range, where a sum would first overflow.
static CASES: LazyLock<[Case; 3]> = LazyLock::new(|| {
    [Case::new(|rng| rng.below(256) as u8), Case::new(|_| 127), Case::new(|_| 128)]
});

/// The network as the manual defines it, one channel at a time, in tenths of a disc.
fn plain(packed: &[u8], game: &Othello) -> i32 {
    let head = packed::head(packed, game.empty_squares().len().min(60));
    let terms = Network::terms(game);
    let mut value = i64::from(head.constant) * 512;
    for group in 0..8 {
        for index in 0..8 {
            let bytes =
                terms.map(|term| packed::rows(packed)[term.row()][term.groups()[group]][index]);
            let channel = 192 + bytes.iter().map(|&byte| i64::from(byte as i8)).sum::<i64>();
            let clamped = channel.clamp(0, 768);
            value += (clamped * i64::from(head.squares[index])).div_euclid(2048) * clamped;
            value += channel * i64::from(head.linear[index]);
        }
    }
    (value as f64 * 10.0 / (256.0 * 512.0) + 0.5).floor() as i32
}

fn with_a_placement() -> impl Strategy<Value = Othello> {
    arbitrary_board().prop_filter("no placement", |game| !game.legal_squares().is_empty())
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn every_back_end_gives_the_plain_value_every_way_up(position in with_a_placement()) {
        let replies = position.with_turn(position.turn().opponent()).legal_squares().bits();
        for case in &*CASES {
            let expected = plain(&case.packed, &position);
            let features = Features::of(position.board());
            let in_words = case.unpacked.quantised().estimate(plain_shorts(), position.position(), replies, &features);
            prop_assert_eq!(in_words, expected);
            for game in on_each_backend(&position) {
                let values = Symmetry::ALL.map(|symmetry| case.weights.evaluate(&game.transformed(symmetry)));
                prop_assert_eq!(values, [10 * expected.clamp(-639, 639); 8], "{:?}", game.kernel);
            }
        }
    }

    #[test]
    fn the_floats_give_the_same_value_but_for_rounding(position in with_a_placement()) {
        static FLOATS: LazyLock<Network> = LazyLock::new(|| to_floats(&CASES[0].packed));
        let head = FLOATS.heads()[position.empty_squares().len().min(60)];
        let value = head.value(&FLOATS.channels(&Network::terms(&position)));
        // Each of 64 squares loses up to 3/512 of a disc.
        prop_assert!((value - plain(&CASES[0].packed, &position) as f32 / 10.0).abs() < 0.45);
    }
}
