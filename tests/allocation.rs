//! The rules, perft, playouts and a batch's steps stay off the heap.

use flipside::{Game, Othello, Reversi, TicTacToe, othello, perft, playouts};
use std::hint::black_box;

#[test]
fn playing_never_allocates() {
    let (mut batch, mut planes) = (othello::Batch::new(9), [0_u8; 9 * 128]);
    let counted = allocation_counter::measure(|| {
        let game = Othello::from_transcript("f5d6").unwrap();
        black_box((perft(&game, 4), perft(&TicTacToe::new(), 9), game.outcome()));
        black_box((othello::perft(&game, 5), [100, 200].map(|games| playouts(&game, games, 1))));
        black_box((
            perft(&Reversi::<6>::new(), 4),
            Reversi::<10>::from_transcript("f7g7").unwrap(),
        ));
        batch.step(&[19; 9]).unwrap();
        batch.step(&[0; 9]).unwrap_err();
        batch.write_observations(&mut planes).unwrap();
        batch.restart_finished();
    });
    assert_eq!(counted.count_total, 0);
    assert!(allocation_counter::measure(|| drop(black_box(batch.clone()))).count_total > 0);
}
