//! Seeded games and files to measure with.

use flipside::records::{Format, Record, Writer};
use flipside::{Game, History, Othello, Player};
use std::io::Cursor;

pub const FORMATS: [Format; 4] = [Format::Wthor, Format::Ggf, Format::Pgn, Format::Transcripts];

pub fn random_games(count: usize) -> Vec<History<Othello>> {
    let mut rng = fastrand::Rng::with_seed(1);
    let play = |_| {
        let mut history = History::new(Othello::new());
        while let Some(mv) = rng.choice(history.current().legal_moves()) {
            history.apply(mv).unwrap();
        }
        history
    };
    (0..count).map(play).collect()
}

/// Writes the games with the fields that a tournament's file has.
pub fn file(games: &[History<Othello>], format: Format) -> Vec<u8> {
    let mut writer = Writer::seekable(Cursor::new(Vec::new()), format).unwrap();
    for game in games {
        let mut record = (Record::new(game.clone()).with_result(game.current().official_score()))
            .with_event("Open championship")
            .with_date("2024")
            .with_player(Player::BLACK, "First player")
            .with_player(Player::WHITE, "Second player");
        if format == Format::Wthor {
            for tag in [
                "WthorTournament",
                "WthorBlack",
                "WthorWhite",
                "TheoreticalScore",
                "TheoreticalEmpties",
            ] {
                record = record.with_tag(tag, "24");
            }
        }
        writer.write(&record).unwrap();
    }
    writer.finish().unwrap().into_inner()
}
