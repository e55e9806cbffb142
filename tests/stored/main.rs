//! What a release stored still opens whole. Each `version-N` folder was written by the release of
//! that format version, and is never edited.
#![cfg(feature = "default")]

mod samples;

use flipside::records::{Reader, Record};
use flipside::{AnyBoard, Othello, Player, board::Rules};

const AFTER_F5: &str = "---------------------------OX------XXX-------------------------- O";
const WIPE_OUT: &str = "d3c3b3d2e1d6d7e3f4";
const WITH_A_PASS: &str = "c4c3f5b4a4a5b2a3f4";
const ENDS_IN_A_PASS: &str = "c4c3f5b4a4a5b2a3pa";

/// All that a record holds, on one line.
fn describe(record: &Record) -> String {
    let fields = [
        ("start", (*record.start() != Othello::new()).then(|| record.start().to_string())),
        ("black", record.player(Player::BLACK).map(str::to_owned)),
        ("white", record.player(Player::WHITE).map(str::to_owned)),
        ("event", record.event().map(str::to_owned)),
        ("date", record.date().map(str::to_owned)),
        ("result", record.result().map(ToString::to_string)),
    ];
    let mut parts = vec![record.history().transcript()];
    parts.extend(fields.into_iter().filter_map(|(name, value)| Some(format!("{name}={}", value?))));
    parts.extend(record.tags().map(|(name, value)| format!("{name}={value}")));
    parts.extend(record.move_scores().iter().map(|(mv, score)| format!("{mv}={score}")));
    parts.join("|")
}

fn read(file: &[u8]) -> Vec<String> {
    Reader::new(file).unwrap().map(|record| describe(&record.unwrap())).collect()
}

#[test]
fn version_1_wthor_opens_whole() {
    let expected = [
        format!("{WIPE_OUT}|date=1999|result=64-0|WthorBlack=7"),
        format!("{WITH_A_PASS}|date=1999|result=5-59"),
        "c4c3f5b4a4a5b2a3|date=1999|result=60-4".to_owned(),
        "|date=1999|result=32-32".to_owned(),
    ];
    assert_eq!(read(include_bytes!("version-1/games.wtb")), expected);
}

const HEADING: &str = "black=Zoé|white=second \"player\"|event=Club night|date=1999";

#[test]
fn version_1_ggf_opens_whole() {
    let first = format!("{WIPE_OUT}|{HEADING}|result=+64.000|Site=club");
    let set_up = format!("f4|start={AFTER_F5}|XY=own|BlackElo=high");
    let expected = [&first, WITH_A_PASS, ENDS_IN_A_PASS, "", &set_up];
    assert_eq!(read(include_bytes!("version-1/games.ggf")), expected);
}

#[test]
fn version_1_pgn_opens_whole() {
    let first =
        format!("{WIPE_OUT}|{HEADING}|result=64-0|Site=club|WthorBlack=7|Remark=Wipe-out, see e6");
    assert_eq!(
        read(include_bytes!("version-1/games.pgn")),
        [&first, WITH_A_PASS, ENDS_IN_A_PASS, ""]
    );
}

#[test]
fn version_1_transcripts_open_whole() {
    let first = format!("{WIPE_OUT}|Remark=Wipe-out, see e6");
    assert_eq!(
        read(include_bytes!("version-1/games.txt")),
        [&first, WITH_A_PASS, ENDS_IN_A_PASS, ""]
    );
}

#[test]
fn version_1_obf_opens_whole() {
    let first = format!("|start={AFTER_F5}|Remark=Zoé|d6=2|f4=-6");
    assert_eq!(read(include_bytes!("version-1/games.obf")), [&first, ""]);
}

#[test]
#[cfg(feature = "serde")]
fn version_1_serde_strings_open_whole() {
    use flipside::othello::{Move, Square};
    use flipside::{Game, Outcome, TicTacToe, tictactoe::Cell};
    use serde_test::{Token, assert_tokens};

    let mut lines = include_str!("version-1/serde.txt").lines();
    let mut next = || [Token::Str(lines.next().unwrap().trim_matches('"'))];
    assert_tokens(&Player::Two, &next());
    assert_tokens(&Outcome::Win(Player::One), &next());
    assert_tokens(&Outcome::Draw, &next());
    assert_tokens(&Square::D3, &next());
    assert_tokens(&Move::Place(Square::H8), &next());
    assert_tokens(&Move::Pass, &next());
    assert_tokens(&Othello::from_transcript("f5").unwrap(), &next());
    assert_tokens(&Cell::ALL[4], &next());
    assert_tokens(
        &TicTacToe::new().after(Cell::ALL[1]).unwrap().after(Cell::ALL[4]).unwrap(),
        &next(),
    );
}

#[test]
fn a_book_of_version_1_opens_whole() {
    let book = flipside::othello::Book::from_bytes(include_bytes!("book-version-1.book")).unwrap();
    let moves = ["", "f5", "f5d6", "f5d6c3"].map(|moves| {
        let found = book.moves(&Othello::from_transcript(moves).unwrap());
        Vec::from_iter(found.iter().map(|found| format!("{} {}", found.mv(), found.value())))
            .join(", ")
    });
    assert_eq!(
        (book.len(), moves.each_ref().map(String::as_str)),
        (
            4,
            [
                "d3 3.25, c4 3.25, f5 3.25, e6 3.25",
                "f6 -3.25, d6 -4.05",
                "c4 4.05, c3 3.9",
                "f4 -3.9"
            ]
        )
    );
}

fn on_any_board(file: &[u8]) -> Vec<Record<AnyBoard>> {
    Reader::with_rules(file, Rules::STANDARD).unwrap().map(Result::unwrap).collect()
}

#[test]
fn version_3_variations_open_whole() {
    assert_eq!(on_any_board(include_bytes!("version-3/study.sgf")), [samples::study()]);
    assert_eq!(on_any_board(include_bytes!("version-3/study.pgn")), [samples::study()]);
}

#[test]
fn version_3_games_on_other_boards_open_whole() {
    assert_eq!(on_any_board(include_bytes!("version-3/boards.sgf")), samples::other_boards());
    assert_eq!(on_any_board(include_bytes!("version-3/boards.ggf")), samples::other_boards());
    assert_eq!(on_any_board(include_bytes!("version-3/boards.obf")), samples::other_positions());
}

#[test]
#[cfg(feature = "serde")]
fn version_3_serde_structures_open_whole() {
    use flipside::othello::{Analysis, Move};
    use flipside::search::{Line, Report, Value};
    use flipside::{History, Tree};
    use serde_json::from_str;

    let lines = Vec::from_iter(include_str!("version-3/serde.jsonl").lines());
    assert_eq!(from_str::<Tree<AnyBoard>>(lines[0]).unwrap(), samples::tree());
    assert_eq!(from_str::<Record<AnyBoard>>(lines[1]).unwrap(), samples::study());
    assert_eq!(from_str::<Vec<Record<AnyBoard>>>(lines[2]).unwrap(), samples::other_boards());
    let mut history = samples::other_boards().remove(1).into_history();
    history.undo();
    assert_eq!(from_str::<History<AnyBoard>>(lines[3]).unwrap(), history);
    let report = Report::new(Line::new(Move::Pass, Value::Win).with_margin(Some(4)));
    assert_eq!(from_str::<Report<Move>>(lines[4]).unwrap(), report.with_depth(3).with_nodes(77));
    let analysis: Analysis = from_str(lines[5]).unwrap();
    assert_eq!(serde_json::to_string(&analysis).unwrap(), lines[5]);
}
