//! Reading and replaying 1,000 games, against replaying the same moves from memory.

use crate::games::{FORMATS, file, random_games};
use divan::{Bencher, black_box};
use flipside::records::{Format, Reader};
use flipside::{Game, History, Othello};

const GAMES: usize = 1000;

#[divan::bench(args = FORMATS, items_count = GAMES)]
fn read_and_replay(bencher: Bencher, format: Format) {
    let bytes = file(&random_games(GAMES), format);
    bencher.bench_local(|| {
        Reader::new(&bytes[..])
            .unwrap()
            .for_each(|record| _ = black_box(record.unwrap().into_history()));
    });
}

#[divan::bench(items_count = GAMES)]
fn replay_into_history(bencher: Bencher) {
    let games = random_games(GAMES);
    bencher.bench_local(|| {
        for game in &games {
            let mut history = History::new(Othello::new());
            game.moves().iter().for_each(|&mv| history.apply(mv).unwrap());
            black_box(history);
        }
    });
}

#[divan::bench(items_count = GAMES)]
fn replay_bare(bencher: Bencher) {
    let games = random_games(GAMES);
    bencher.bench_local(|| {
        for game in &games {
            let mut position = Othello::new();
            game.moves().iter().for_each(|&mv| position.apply(mv).unwrap());
            black_box(position);
        }
    });
}
