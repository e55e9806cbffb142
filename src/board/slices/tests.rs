//! The slices against the referee, and their random numbers, on every back end.

use super::{Generators, Grid, Moves, Number, games_in};
use crate::board::kernel::{Kernel, LaneIsa, Lanes, dispatch_slices};
use crate::board::referee::Referee;
use crate::game::random::Rng;

/// Found by annealing. They have 20, 35 and 57 moves.
pub(crate) const MOST_MOVES: [&str; 3] = [
    "-------OXOO--OXXX--XOOO--OOXO------- X",
    "---------OOXOOO--XX-OXX--OX---O--OXO-XO---XX-XO--OOXO-O-----X--- X",
    "O------X---XOO--OXO--OXX--OXX--OXO--XOO---XOO----------------OOX--XOO--XXO--OXXX-OXO--OXO---X------- X",
];
/// Few enough for the narrowest register. In a wider one they are spread over all its lanes.
const BOARDS: usize = 61;

fn slice<I: LaneIsa>(isa: I, is_set: impl Fn(usize) -> bool) -> I::Lanes {
    let mut words = [0; 8];
    for game in (0..games_in::<I::Lanes>()).filter(|&game| is_set(game)) {
        words[game / 64] |= 1 << (game % 64);
    }
    isa.load(&words)
}

fn bit<V: Lanes>(slice: V, game: usize) -> bool {
    let mut words = [0; 8];
    slice.store(&mut words);
    (words[game / 64] >> (game % 64)) & 1 == 1
}

fn number<V: Lanes>(number: &Number<V>, game: usize) -> usize {
    (0..7).map(|digit| usize::from(bit(number.0[digit], game)) << digit).sum()
}

fn squares<V: Lanes, const N: usize>(grid: &Grid<V, N>, game: usize) -> Vec<usize> {
    (0..N * N).filter(|&at| bit(grid[at / N][at % N], game)).collect()
}

/// Boards from nearly empty to nearly full, with X to move.
fn boards(size: usize) -> Vec<String> {
    let mut rng = Rng::new(size as u64, 0);
    let random = |nth: u32| {
        let mark = |_| match (rng.below(8) < nth % 7, rng.below(8) < nth % 5) {
            (true, _) => '-',
            (false, true) => 'X',
            (false, false) => 'O',
        };
        (0..size * size).map(mark).collect::<String>() + " X"
    };
    let crowded = MOST_MOVES.into_iter().filter(|text| text.len() == size * size + 2);
    crowded.map(String::from).chain((0..).map(random)).take(BOARDS).collect()
}

fn assert_agrees<const N: usize, I: LaneIsa>(isa: I, boards: &[String]) {
    let is = |game: usize, at: usize, mark: u8| boards[game % BOARDS].as_bytes()[at] == mark;
    let grid = |mark| -> Grid<_, N> {
        core::array::from_fn(|y| {
            core::array::from_fn(|x| slice(isa, |game| is(game, x + N * y, mark)))
        })
    };
    let before = [grid(b'X'), grid(b'O')];
    let mut moves = Moves::<_, N>::new(isa);
    moves.find(isa, &before[0], &before[1]);
    let play = |rank| {
        let mut after = before;
        let [mover, opponent] = &mut after;
        moves.play(isa, &Number::repeated(isa.splat(0), rank), mover, opponent);
        after
    };
    let children = Vec::from_iter((0..(N * N * 4 / 5) as u32).map(play));

    for game in (0..BOARDS).map(|nth| nth * I::Lanes::WIDTH) {
        let text = &boards[game % BOARDS];
        let referee = Referee::of(text);
        let legal = referee.placements();
        assert_eq!(squares(&moves.legal, game), legal, "{text}");
        assert_eq!(number(moves.count(), game), legal.len(), "{text}");
        // The rank past the last one stands for a pass.
        for (rank, [mover, opponent]) in children.iter().enumerate().take(legal.len() + 1) {
            let gained =
                legal.get(rank).map_or(vec![], |&at| [vec![at], referee.flips(at)].concat());
            let ours = (0..N * N).filter(|&at| is(game, at, b'X') || gained.contains(&at));
            let theirs = (0..N * N).filter(|&at| is(game, at, b'O') && !gained.contains(&at));
            assert_eq!(squares(mover, game), Vec::from_iter(ours), "move {rank} of {text}");
            assert_eq!(squares(opponent, game), Vec::from_iter(theirs), "move {rank} of {text}");
        }
    }
}

fn assert_all_agree<const N: usize>() -> usize {
    let boards = boards(N);
    let counts = Vec::from_iter(boards.iter().map(|text| Referee::of(text).placements().len()));
    assert!(counts.contains(&0), "no board has to pass");
    for kernel in Kernel::available() {
        dispatch_slices!(kernel, |isa| assert_agrees::<N, _>(isa, &boards));
    }
    counts.into_iter().max().unwrap()
}

#[test]
fn sliced_moves_and_flips_are_the_referee_s_on_every_size() {
    assert_all_agree::<4>();
    assert_eq!(assert_all_agree::<6>(), 20);
    assert_eq!(assert_all_agree::<8>(), 35);
    assert_eq!(assert_all_agree::<10>(), 57);
}

/// Returns, for each count, how often each number was drawn below it.
fn draws<I: LaneIsa>(isa: I, counts: &[usize], rounds: usize) -> Vec<[usize; 128]> {
    let count_of = |game: usize| counts[game % counts.len()];
    let digit = |digit| slice(isa, |game| (count_of(game) >> digit) & 1 == 1);
    let count = Number(core::array::from_fn(digit));
    let mut generators = Generators::new(isa, 1, 0);
    let mut seen = vec![[0; 128]; counts.len()];
    for _ in 0..rounds / I::Lanes::WIDTH {
        let drawn = generators.below(&count, 7);
        for game in 0..games_in::<I::Lanes>() {
            seen[game % counts.len()][number(&drawn, game)] += 1;
        }
    }
    seen
}

/// Pearson's chi-squared test, against a bound that chance passes once in a million times.
#[test]
fn each_rank_below_the_count_is_as_likely() {
    let counts = [0, 1, 2, 3, 5, 7, 8, 9, 12, 16, 17, 31, 33, 57, 65, 80];
    let rounds = 1024;
    for kernel in Kernel::available() {
        let seen = dispatch_slices!(kernel, |isa| draws(isa, &counts, rounds));
        for (count, seen) in counts.map(|count| count.max(1)).into_iter().zip(seen) {
            let draws = rounds * 64 / counts.len();
            assert_eq!(seen[..count].iter().sum::<usize>(), draws, "a draw was not below {count}");
            let expected = draws as f64 / count as f64;
            let squares = seen[..count].iter().map(|&times| (times as f64 - expected).powi(2));
            let chi_squared = squares.sum::<f64>() / expected;
            // Laurent and Massart's bound, for a chance of e⁻¹⁴.
            let freedom = count as f64 - 1.0;
            let bound = freedom + 2.0 * (14.0 * freedom).sqrt() + 28.0;
            assert!(chi_squared < bound, "{chi_squared} for {count} on {kernel:?}: {seen:?}");
        }
    }
}
