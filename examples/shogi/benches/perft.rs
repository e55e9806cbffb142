//! Perft through `Game`, beside the bare crate at its fastest: `cargo bench`.

use flipside::Notation;
use shogi::Shogi;
use shunsai::Position;
use std::{hint::black_box, ops::ControlFlow::Continue, time::Instant};

/// It counts the last ply in bulk, plays and takes back in place, and never allocates.
fn bare(position: &mut Position, depth: u32, moves: &mut Vec<shogi_core::Move>) -> u64 {
    let first = moves.len();
    let mut leaves = 0;
    let _ = position.generate_moves(|set| {
        if depth == 1 {
            leaves += set.len() as u64
        } else {
            set.write_into(moves)
        }
        Continue(())
    });
    for nth in first..moves.len() {
        let mv = moves[nth];
        let undo = position.do_move(moves[nth]);
        leaves += bare(position, depth - 1, moves);
        position.undo_move(mv, undo);
    }
    moves.truncate(first);
    leaves
}

fn main() {
    let crowded = Shogi::parse_position(
        "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w GR5pnsg 1",
    )
    .unwrap();
    for (name, game, depth) in
        [("the start", Shogi::default(), 5), ("a crowded middlegame", crowded, 4)]
    {
        let walks: [&dyn Fn() -> u64; 2] = [&|| flipside::perft(black_box(&game), depth), &|| {
            bare(&mut black_box(&game).position().clone(), depth, &mut Vec::new())
        }];
        let (mut fastest, mut leaves) = ([f64::MAX; 2], [0; 2]);
        for nth in [0, 1].repeat(7) {
            let started = Instant::now();
            leaves[nth] = walks[nth]();
            fastest[nth] = fastest[nth].min(1e3 * started.elapsed().as_secs_f64());
        }
        assert_eq!(leaves[0], leaves[1]);
        let [ours, theirs] = fastest;
        println!(
            "perft {depth} of {name}: {ours:.0} ms through Game, {theirs:.0} ms bare, {:.2} times as long",
            ours / theirs
        );
    }
}
