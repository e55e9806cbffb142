use super::{arbitrary_board, config, on_each_backend};
use crate::{Othello, Outcome, Player, Variant, game::random::Rng, perft};
use crate::{Tally, othello};
use proptest::prelude::*;

pub(crate) fn counts(tally: Tally) -> [u64; 3] {
    [tally.wins(Player::One), tally.wins(Player::Two), tally.draws()]
}

/// The same games as `playouts`, one board at a time.
pub(crate) fn plain_playouts<G: Variant>(start: &G, games: u64, seed: u64) -> [u64; 3] {
    let mut counts = [0; 3];
    for number in 0..games {
        let mut game = *start;
        let mut rng = Rng::new(seed, number);
        while !game.is_over() {
            let mv = if game.must_pass() {
                game.legal_moves().next()
            } else {
                rng.pick(game.legal_moves())
            };
            game.apply(mv.unwrap()).unwrap();
        }
        counts[game.outcome().and_then(Outcome::winner).map_or(2, Player::index)] += 1;
    }
    counts
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn lane_perft_equals_the_generic_one(position in arbitrary_board(), depth in 0..17_u32) {
        let depth = if position.empty_squares().len() < 9 { depth } else { depth.min(4) };
        for game in on_each_backend(&position) {
            prop_assert_eq!(othello::perft(&game, depth), perft(&position, depth));
        }
    }

    #[test]
    fn playouts_equal_games_played_one_by_one(
        position in arbitrary_board(),
        games in prop::sample::select(&[0, 1, 7, 9, 64, 65, 150][..]),
        seed: u64,
    ) {
        let expected = plain_playouts(&position, games, seed);
        for game in on_each_backend(&position) {
            let tally = othello::playouts(&game, games, seed);
            prop_assert_eq!((counts(tally), tally.games()), (expected, games));
        }
    }

}

#[test]
fn lane_perft_gives_the_published_counts() {
    for game in on_each_backend(&Othello::new()) {
        assert_eq!([9, 10].map(|depth| othello::perft(&game, depth)), [3_005_288, 24_571_056]);
    }
}

#[test]
fn lane_perft_is_right_deeper_than_its_buffers_go() {
    let position =
        "XXXXXXXXXXXXXXXXXOOOOOOOXOXOXOO-XOOXOO--XOXOOO--XOOOOO--XXXXX--- O".parse().unwrap();
    let expected = perft(&position, 13);
    assert!(expected > 0);
    for game in on_each_backend(&position) {
        assert_eq!(othello::perft(&game, 13), expected);
        assert_eq!(othello::perft(&game, u32::MAX), 0);
    }
}

#[test]
fn lane_perft_is_right_with_more_moves_than_its_largest_group_takes() {
    let position: Othello = format!("{} X", "-OXO-XO-".repeat(8)).parse().unwrap();
    assert_eq!(position.legal_squares().len(), 24);
    let expected = perft(&position, 4);
    for game in on_each_backend(&position) {
        assert_eq!(othello::perft(&game, 4), expected);
    }
}

#[test]
fn a_seed_gives_its_pinned_tally_on_every_back_end() {
    for game in on_each_backend(&Othello::new()) {
        assert_eq!(counts(othello::playouts(&game, 10_000, 7)), [4598, 4986, 416]);
    }
}

#[test]
fn a_lane_is_cleared_only_where_its_test_is_zero() {
    use crate::board::kernel::{LaneIsa, Lanes, MAX_WIDTH, Vector, dispatch};
    for (game, test) in
        on_each_backend(&Othello::new()).iter().flat_map(|game| [(game, 0), (game, 1 << 63)])
    {
        let mut kept = [9; MAX_WIDTH];
        dispatch!(game.kernel, |isa| isa.splat(5).unless_zero(isa.splat(test)).store(&mut kept));
        assert_eq!(kept[0], if test == 0 { 0 } else { 5 });
    }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn each_lane_finds_its_own_nth_bit(words in prop::collection::vec(super::squares(), 8), ranks: [u32; 8]) {
        use crate::board::kernel::{LaneIsa, Lanes, dispatch};
        fn check<I: LaneIsa>(isa: I, words: &[u64], ranks: &[u64]) {
            let mut found = [0; 8];
            isa.load(words).nth_bit(isa.load(ranks)).store(&mut found);
            for lane in 0..I::Lanes::WIDTH {
                let mut set = (0..64).filter(|bit| (words[lane] >> bit) & 1 == 1);
                assert_eq!(set.nth(ranks[lane] as usize), Some(found[lane]));
            }
        }
        let words: Vec<_> = words.into_iter().map(|word| word.max(1)).collect();
        let ranks: Vec<_> = words.iter().zip(ranks).map(|(word, rank)| u64::from(rank % word.count_ones())).collect();
        for game in on_each_backend(&Othello::new()) {
            dispatch!(game.kernel, |isa| check(isa, &words, &ranks));
        }
    }
}
