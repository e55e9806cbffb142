//! Self-play on 6×6 with a network that costs nothing: the driver, against the bare search in a loop
//! that keeps nothing.

use divan::counter::ItemsCount;
use flipside::search::{Forest, Puct, Rule, SelfPlay};
use flipside::{ActionSpace, Game, Reversi};

type Board = Reversi<6>;

const IN_FLIGHT: usize = 256;
const GAMES: usize = 1024;

fn rule(name: &str) -> Rule {
    if name == "gumbel" { Rule::gumbel(32) } else { Rule::puct(32) }
}

/// Returns how many positions the network was asked about.
fn drive(rule: Rule) -> usize {
    let mut asked = 0;
    let mut network = |leaves: &[Board], _: &mut [f32], _: &mut [f32]| asked += leaves.len();
    divan::black_box(
        SelfPlay::new(Board::new(), rule, 1)
            .with_games_in_flight(IN_FLIGHT)
            .play(GAMES, &mut network)
            .unwrap(),
    );
    asked
}

fn search(rule: Rule) -> usize {
    let mut forest: Forest<_> =
        (0..IN_FLIGHT as u64).map(|seed| Puct::new(Board::new(), seed).with_rule(rule)).collect();
    let (zeros, mut ended, mut asked) = (vec![0.0; IN_FLIGHT * Board::ACTIONS], 0, 0);
    while ended < GAMES {
        let leaves = forest.leaves(1).len();
        forest.answer(&zeros[..leaves * Board::ACTIONS], &zeros[..leaves]).unwrap();
        asked += leaves;
        for tree in forest.trees_mut().iter_mut().filter(|tree| tree.is_done()) {
            let mv = tree.pick(0.0).unwrap();
            tree.advance(mv).unwrap();
            if tree.position().is_over() {
                ended += 1;
                tree.reset(Board::new());
            }
        }
    }
    asked
}

#[divan::bench(args = ["gumbel", "puct"], sample_count = 3)]
fn driver(bencher: divan::Bencher<'_, '_>, name: &str) {
    bencher.counter(ItemsCount::new(drive(rule(name)))).bench(|| drive(rule(name)));
}

#[divan::bench(args = ["gumbel", "puct"], sample_count = 3)]
fn bare_search(bencher: divan::Bencher<'_, '_>, name: &str) {
    bencher.counter(ItemsCount::new(search(rule(name)))).bench(|| search(rule(name)));
}
