//! Reads a file of Othello games in any format, and counts how each named opening has fared.
//!
//!     cargo run --release --example count_openings -- games.pgn

use flipside::{Outcome, Player, othello::NamedOpening, records::Reader};
use std::{cmp::Reverse, collections::BTreeMap, error::Error, fs::File};

#[derive(Default)]
struct Count {
    games: u32,
    black_wins: u32,
    white_wins: u32,
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("name a file of games")?;
    let mut counts = BTreeMap::<&str, Count>::new();

    // The reader tells the format from the content, and holds one game at a time.
    for game in Reader::new(File::open(path)?)? {
        let record = match game {
            Ok(record) => record,
            Err(error) => {
                eprintln!("Skipped {error}"); // a bad game costs no other
                continue;
            }
        };
        let opening = NamedOpening::of_game(record.history()).map_or("no name", NamedOpening::name);
        let count = counts.entry(opening).or_default();
        count.games += 1;
        count.black_wins += u32::from(record.outcome() == Some(Outcome::Win(Player::BLACK)));
        count.white_wins += u32::from(record.outcome() == Some(Outcome::Win(Player::WHITE)));
    }

    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|(_, count)| Reverse(count.games));
    println!("  games  Black  White  opening");
    for (opening, Count { games, black_wins, white_wins }) in counts.into_iter().take(20) {
        println!("{games:7} {black_wins:6} {white_wins:6}  {opening}");
    }
    Ok(())
}
