//! Tests that run on every back end, which needs the crate's insides.

pub(crate) mod bulk;
mod rules;

use crate::board::kernel::{Backend, Board, Kernel, backend};
use crate::{Game, Othello, Player};
use proptest::{prelude::*, test_runner::RngSeed};
use std::{io::Write, sync::Once};

pub(crate) fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1883),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Returns `game` on each back end that the processor has, and names the ones that it lacks.
pub(crate) fn on_each_backend(game: &Othello) -> Vec<Othello> {
    static REPORT: Once = Once::new();
    REPORT.call_once(|| {
        for backend in
            [Backend::Scalar, Backend::Avx2, Backend::Avx512, Backend::Neon, Backend::Simd128]
        {
            let found = Kernel::available().any(|kernel| kernel.backend() == backend);
            let verdict =
                if found { "tested" } else { "NOT TESTED: this processor or build lacks it" };
            // Unlike `eprintln!`, this gets past the test harness's capture.
            writeln!(std::io::stderr(), "back end {backend}: {verdict}").unwrap();
        }
    });
    Kernel::available()
        .map(|kernel| Othello::from_board(game.board(), game.turn(), kernel))
        .collect()
}

#[test]
#[ignore = "for runs that must cover every back end, such as under an emulator"]
fn the_architecture_s_last_back_end_is_among_those_tested() {
    let found: Vec<_> =
        on_each_backend(&Othello::new()).iter().map(|game| game.kernel.backend()).collect();
    assert_eq!(
        found[1..],
        *match std::env::consts::ARCH {
            "aarch64" => &[Backend::Neon; 2][..],
            "wasm32" => &[Backend::Simd128; 2],
            _ => &[Backend::Avx2, Backend::Avx512, Backend::Avx512],
        }
    );
}

#[test]
fn the_best_back_end_under_the_cap_is_chosen() {
    let found: Vec<_> = Kernel::available().map(Kernel::backend).collect();
    let cap = match (cfg!(flipside_backend = "scalar"), cfg!(flipside_backend = "avx2")) {
        (true, _) => 1,
        (_, true) => 2,
        _ => usize::MAX,
    };
    assert_eq!(backend(), found[cap.min(found.len()) - 1]);
    #[cfg(all(target_arch = "x86_64", feature = "std"))]
    {
        assert_eq!(found.contains(&Backend::Avx2), is_x86_feature_detected!("avx2"));
        let wide = is_x86_feature_detected!("avx512vl");
        assert_eq!(found.contains(&Backend::Avx512), wide);
    }
}

/// Sets from nearly empty to nearly full, so that long runs, passes and wipe-outs all come up.
pub(crate) fn squares() -> impl Strategy<Value = u64> {
    (any::<[u64; 4]>(), 0..7).prop_map(|([a, b, c, d], density)| match density {
        0 => a & b & c & d,
        1 => a & b & c,
        2 => a & b,
        3 => a,
        4 => a | b,
        5 => a | b | c,
        _ => a | b | c | d,
    })
}

pub(crate) fn arbitrary_board() -> impl Strategy<Value = Othello> {
    (squares(), squares(), any::<bool>()).prop_map(|(filled, movers, black)| {
        let board = Board { mover: filled & movers, opponent: filled & !movers };
        let turn = if black { Player::BLACK } else { Player::WHITE };
        Othello::from_board(board, turn, Kernel::detect())
    })
}
