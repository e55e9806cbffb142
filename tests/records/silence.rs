//! No move and no game is passed over without an error.

use super::*;
use flipside::{Game, Player};
use proptest::{
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};

fn random_game(seed: u64, plies: usize) -> Record {
    let (mut history, mut rng) = (History::new(Othello::new()), fastrand::Rng::with_seed(seed));
    while let Some(mv) =
        rng.choice(history.current().legal_moves()).filter(|_| history.moves().len() < plies)
    {
        history.apply(mv).unwrap();
    }
    Record::new(history).with_player(Player::BLACK, "a")
}

/// Returns the moves of each game, or `None` if there is an error.
fn moves_read(file: &[u8]) -> Option<Vec<usize>> {
    let placements = |record: Record| record.moves().iter().filter_map(|mv| mv.square()).count();
    items(file).into_iter().map(|item| item.ok().map(placements)).collect()
}

/// Returns the text before a game's moves, the moves, and the text after them.
fn in_style(record: &Record, style: usize) -> [String; 3] {
    let moves: Vec<_> = record.moves().iter().map(ToString::to_string).collect();
    let numbered: Vec<_> = moves
        .chunks(2)
        .zip(1..)
        .map(|(pair, number)| format!("{number}. {}", pair.join(" ")))
        .collect();
    let sides = record.history().positions().iter().map(|game| ["B", "W"][game.turn().index()]);
    let (before, moves, after) = match style {
        0 => ("", record.history().transcript(), ""),
        1 => ("", moves.join(" "), ""),
        2 => ("Tiger: ", moves.join(","), ""),
        3 => ("", numbered.join(" "), " 33-31"),
        4 => ("", numbered.join("\n"), ""),
        5 => ("", moves.join("\n"), "\n"),
        6 => ("7,-1,", record.history().transcript(), " A name"),
        9 => ("", moves.chunks(10).map(|line| line.concat()).collect::<Vec<_>>().join("\n"), "\n"),
        10 => {
            let position = record.history().current();
            let scores = position.legal_moves().map(|mv| format!(" {mv}:-4;"));
            ("", format!("{position};{}", scores.collect::<String>()), "")
        }
        11 => (
            "(;GM[2]FF[4]",
            sides.zip(&moves).map(|(side, mv)| format!(";{side}[{mv}]")).collect(),
            ")",
        ),
        7 => ("[Event \"a\"]\n\n", numbered.join(" "), " *"),
        _ => (
            "(;GM[Othello]",
            sides.zip(&moves).map(|(side, mv)| format!("{side}[{mv}]")).collect(),
            ";)",
        ),
    };
    [before.to_owned(), moves, format!("{after}\n")]
}

fn file(format: Format, seed: u64, plies: usize) -> Vec<u8> {
    let games = [seed, !seed].map(|seed| random_game(seed, plies));
    let as_a_position = |game: &Record| game_from(*game.history().current(), "");
    written(
        format,
        &if format == Format::Obf { games.each_ref().map(as_a_position) } else { games },
    )
    .0
}

/// Returns `text` with a character dropped, a space added, or two neighbours swapped.
fn mistyped(text: &str, at: usize, kind: usize) -> String {
    let (before, [this, next], after) =
        (&text[..at], [&text[at..=at], &text[at + 1..at + 2]], &text[at + 2..]);
    [before, &[next.to_owned(), format!(" {this}{next}"), format!("{next}{this}")][kind], after]
        .concat()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 20_000,
        max_global_rejects: 20_000,
        rng_seed: RngSeed::Fixed(1971),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_slip_of_the_keys_changes_the_games_in_silence(seed: u64, plies in 6..70_usize, style in 0..12_usize, place: Index, kind in 0..3_usize) {
        let clean = [seed, !seed].map(|seed| in_style(&random_game(seed, plies), style).concat()).concat();
        let at = place.index(clean.len() - 1);
        // A line's last move without its letter can't be told from a score.
        let line = clean[at..].lines().next().unwrap();
        let is_square = |two: &[u8]| matches!(two, [b'a'..=b'h', b'1'..=b'8']);
        let squares: Vec<_> = line.as_bytes().windows(2).map(is_square).collect();
        prop_assume!(kind > 0 || squares.iter().rposition(|&found| found) != Some(0));
        let (text, right) = (mistyped(&clean, at, kind), moves_read(clean.as_bytes()));
        // A line that starts with `;` is a comment, whatever it holds.
        prop_assume!(!text.contains("\n;"));
        // A wrapped game's last line can be a game by itself, and then it is one.
        prop_assume!(right.as_ref().is_none_or(|right| right.len() == 2));
        prop_assert!(right.is_some(), "{}", clean);
        prop_assert!([None, right].contains(&moves_read(text.as_bytes())), "{}", text);
    }

    #[test]
    fn one_typo_in_the_middle_of_a_game_never_costs_a_move_in_silence(seed: u64, plies in 14..70_usize, style in select(&[0, 1, 2, 3, 4, 5, 6, 7, 8, 11][..]), place: Index, typo in "[ -~é]") {
        let [before, mut moves, after] = in_style(&random_game(seed, plies), style);
        let other = in_style(&random_game(!seed, 12), style).concat();
        let clean = format!("{before}{moves}{after}{other}");
        let clean = moves_read(clean.as_bytes()).unwrap_or_else(|| panic!("{clean}: {:?}", summary(&clean)));
        let at = moves.len() / 4 + place.index(moves.len() / 2);
        moves.replace_range(at..=at, &typo);
        let text = format!("{before}{moves}{after}{other}");
        if !"#%;{$".contains(&typo) && let Some(read) = moves_read(text.as_bytes()) {
            prop_assert!(read.len() >= clean.len() && read.iter().sum::<usize>() >= clean.iter().sum(), "{}", text);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1971),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn joined_files_are_read_whole_or_reported(formats in [select(&FORMATS[..]), select(&FORMATS[..])], seeds: [u64; 2], plies in [0..64_usize, 0..64]) {
        let files = [0, 1].map(|part| file(formats[part], seeds[part], plies[part]));
        let apart = files.each_ref().map(|file| moves_read(file).unwrap()).concat();
        let joined = moves_read(&files.concat());
        prop_assert!(joined.as_ref().is_none_or(|joined| *joined == apart), "{:?}", String::from_utf8_lossy(&files.concat()));
        let are_alike = formats == [Format::Wthor; 2] || !formats.contains(&Format::Wthor);
        prop_assert!(joined.is_some() || !are_alike, "{:?}", summary(files.concat()));
    }
}

#[test]
fn a_break_that_more_moves_follow_is_a_typo() {
    for (text, word) in [
        ("f5d6cxd3c4", "cxd3c4"),
        ("f5 d6 cx d3 c4", "cx"),
        ("f5 d6 ?3 d3", "3"),
        ("f5 d6 {oops c3 d3", "{"),
        ("f5d6c\n", "c"),
    ] {
        assert!(
            matches!(&summary(text)[..], [error] if error.contains(&format!("({word}): not a square"))),
            "{text}: {:?}",
            summary(text)
        );
    }
}

#[test]
fn a_typo_in_the_first_move_of_a_list_is_that_game_s_error() {
    let games = summary("ff5d6c3\nc4c3");
    assert!(games[0].contains("(ff5d6c3): not a square") && games[1] == "c4c3");
}

#[test]
fn a_comment_hides_no_game() {
    assert_eq!(summary("(;B[F5];)\n#2 (;GM[Othello]B[C4];)\n# B[E6] is next"), ["f5", "c4"]);
    let games = summary(
        "[Event \"a\"]\n1. f5 {open\n\n[Event \"b\"]\n1. c4 *\n\n[Event \"c\"]\n1. e6 {shut} *",
    );
    assert!(games[0].contains("no closing") && games[1..] == ["c4", "e6"]);
    assert_eq!(summary("[Event \"a\"]\n1. f5 {open\n\n[Event \"b\"]\n1. c4 :-} *").len(), 2);
    assert!(summary("[Event \"a\"]\n1. f5 {open d6 2. c3 d3 {shut} *")[0].contains("no closing"));
}

#[test]
fn a_game_without_moves_keeps_its_own_players() {
    let games = records(
        "[Site \"x\"]\n[Black \"a\"]\n\n[Date \"1\"]\n[Date \"2\"]\n[Site \"x\"]\n[White \"b\"]\n\n1. f5 *",
    );
    let players =
        games.iter().map(|game| [Player::BLACK, Player::WHITE].map(|side| game.player(side)));
    assert!(players.eq([[Some("a"), None], [None, Some("b")]]) && games[1].date() == Some("1"));
}
