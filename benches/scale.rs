//! Shows that reading takes flat memory and time in step with the file, and that an index of the games
//! grows in step too: `cargo bench --bench scale`.

#[path = "common/games.rs"]
mod games;

use flipside::records::{Format, GameIndex, Reader};
use std::time::Instant;

const SAMPLE: usize = 1000;

/// Repeats the sample's games. A WTHOR file has one header, with the count at byte 4.
fn long_file(sample: &[u8], format: Format, games: usize) -> Vec<u8> {
    let (header, body) = sample.split_at(if format == Format::Wthor { 16 } else { 0 });
    let mut file = [header, &body.repeat(games / SAMPLE)].concat();
    if format == Format::Wthor {
        file[4..8].copy_from_slice(&(games as u32).to_le_bytes());
    }
    file
}

fn explore(sample: &[u8]) {
    println!(
        "\n{:>9} {:>18} {:>18} {:>14}",
        "games", "seconds to index", "seconds to ask", "peak heap, MiB"
    );
    for games in [150_000, 1_500_000] {
        let file = long_file(sample, Format::Wthor, games);
        let mut index = GameIndex::new();
        let started = Instant::now();
        let heap = allocation_counter::measure(|| {
            index = Reader::new(&file[..]).unwrap().flatten().collect()
        });
        let indexing = started.elapsed().as_secs_f64();
        let started = Instant::now();
        assert!(
            !index.next_moves(&flipside::Othello::from_transcript("f5d6c3").unwrap()).is_empty()
        );
        println!(
            "{games:>9} {indexing:>18.2} {:>18.3} {:>14}",
            started.elapsed().as_secs_f64(),
            heap.bytes_max >> 20
        );
    }
}

fn main() {
    let sample = games::random_games(SAMPLE);
    println!(
        "{:<18} {:>9} {:>8} {:>8} {:>14}",
        "format", "games", "MB", "seconds", "peak heap, KiB"
    );
    for format in games::FORMATS {
        for games in [100_000, 1_000_000] {
            let file = long_file(&games::file(&sample, format), format, games);
            let started = Instant::now();
            let heap = allocation_counter::measure(|| {
                assert_eq!(Reader::new(&file[..]).unwrap().filter(Result::is_ok).count(), games);
            });
            let size = file.len() / 1_000_000;
            let seconds = started.elapsed().as_secs_f64();
            println!(
                "{format:<18} {games:>9} {size:>8} {seconds:>8.2} {:>14}",
                heap.bytes_max >> 10
            );
        }
    }
    explore(&games::file(&sample, Format::Wthor));
}
