use super::{arbitrary_board, config, on_each_backend};
use crate::board::referee;
use crate::othello::{Bitboard, Move, Square};
use crate::{Game, Othello, Player, game::perft::plain_perft};
use proptest::prelude::*;

const CROWDED: &str = "------X-O-OXOOO-X-XX-XO--OX-X-OX-X-XO----OX--XX--OOXOOO------X-- X";

fn assert_agrees_with_the_referee(position: &Othello) {
    let flips = |game: &Othello, mv: Move| {
        Some(game.flips(mv.square()?).iter().map(Square::index).collect())
    };
    referee::assert_agrees(&on_each_backend(position), flips);
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn kernels_agree_with_the_referee_on_arbitrary_boards(game in arbitrary_board()) {
        assert_agrees_with_the_referee(&game);
    }
}

proptest! {
    #![proptest_config(config(6))]

    #[test]
    fn kernels_agree_with_the_referee_through_played_games(seed: u64) {
        let mut game = Othello::new();
        let mut rng = fastrand::Rng::with_seed(seed);
        while let Some(mv) = rng.choice(game.legal_moves()) {
            game.apply(mv).unwrap();
            assert_agrees_with_the_referee(&game);
        }
    }
}

#[test]
fn kernels_agree_with_the_referee_on_more_than_32_moves_and_on_a_pass() {
    let crowded: Othello = CROWDED.parse().unwrap();
    assert!(crowded.legal_moves().len() > 32);
    assert_agrees_with_the_referee(&crowded);
    for moves in ["d3c3b3b2f5a3a1", "d3c3b3b2f5a3a1c1"] {
        assert_agrees_with_the_referee(&Othello::from_transcript(moves).unwrap());
    }
}

/// Every run from every square: closed, left open, or ending at the edge with Black everywhere
/// else, which is where a line that wraps would find its closing disc.
#[test]
fn kernels_flip_every_run_and_none_wraps_round_an_edge() {
    let directions = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
    for (from, (dx, dy)) in Square::ALL.into_iter().flat_map(|from| directions.map(|d| (from, d))) {
        let at = |n: i32| {
            let (x, y) = (from.x() as i32 + n * dx, from.y() as i32 + n * dy);
            Square::from_coords(x as usize, y as usize)
        };
        let ray: Vec<Square> = (1..).map_while(at).collect();
        for length in 1..=ray.len() {
            let run: Bitboard = ray[..length].iter().copied().collect();
            let end: Bitboard = ray.get(length).copied().into_iter().collect();
            let elsewhere = !(run | end | from.into());
            for black in [end, elsewhere, end | elsewhere] {
                let expected = if (black & end).is_empty() { Bitboard::EMPTY } else { run };
                let position = Othello::from_discs(black, run, Player::BLACK).unwrap();
                for game in on_each_backend(&position) {
                    assert_eq!(game.kernel.flips(game.board(), from), expected.bits(), "{game}");
                    assert_eq!(game.is_legal(from.into()), !expected.is_empty(), "{game}");
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    #[cfg(feature = "engine")]
    fn the_last_disc_is_counted_from_its_own_side_alone(discs in super::squares()) {
        use crate::board::kernel::{Isa, LaneIsa, dispatch};
        for square in Square::ALL {
            let black = Bitboard::from_bits(discs) & !Bitboard::from(square);
            let position = Othello::from_discs(black, !(black | square.into()), Player::BLACK).unwrap();
            let expected = referee::Referee::of(&position).flips(square.index()).len() as u32;
            for game in on_each_backend(&position) {
                prop_assert_eq!(dispatch!(game.kernel, |isa| isa.one_board().count_last_flips(black.bits(), square)), expected);
            }
        }
    }
}

#[test]
fn kernels_give_the_published_perft_counts() {
    for game in on_each_backend(&Othello::new()) {
        let counts: Vec<_> = (0..=9).map(|depth| plain_perft(&game, depth)).collect();
        assert_eq!(counts, [1, 4, 12, 56, 244, 1396, 8200, 55_092, 390_216, 3_005_288]);
    }
}
