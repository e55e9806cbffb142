//! Games and positions as players paste them.

use super::*;
use flipside::Player;

const TIGER: &str = "f5d6c3d3c4";

#[test]
fn a_game_is_read_through_any_punctuation_wrapping_or_label() {
    for text in [
        "f5;d6;c3;d3;c4",
        "f5 - d6 - c3 - d3 - c4",
        "f5d6/c3d3/c4.",
        "f5、d6、c3→d3|c4",
        "Ｆ５ｄ６Ｃ３　ｄ３ｃ４",
        "(f5)(d6)(c3)(d3)(c4)",
        "1. f5! d6?! 2. c3 {not a1} d3 (or c4, some say) 3. c4!",
        "1 f5 2 d6 3 c3 4 d3 5 c4",
        "f5\nd6\nc3\nd3\nc4\n",
        "f5d6\nc3d3\nc4",
        "1. f5 d6\n2. c3 d3\n3. c4",
        "1. f5 d6 2. c3 d3 3.\nc4",
        "1. f5\n2. d6\n3. c3\n4. d3\n5. c4",
        "f5\n\nd6\n\nc3\n\nd3\n\nc4",
        "Black: f5\nWhite: d6\nBlack: c3\nWhite: d3\nBlack: c4",
        "Moves: f5d6c3d3c4",
        "* Tiger f5 d6 c3 d3 c4",
        "B2: f5d6c3d3c4",
        "17. f5d6c3d3c4",
        "id,winner,moves\n101,-1,f5d6c3d3c4",
        "\"moves\"\n\"f5d6c3d3c4\",40,24",
        "3,Open (A1),7,Zoé,9,b,40,38,f5d6c3d3c4",
        "Saved by an app\nDate: today\n\nMoves: f5d6c3d3c4\n\nThanks for playing",
    ] {
        assert_eq!(summary(text), [TIGER], "{text}");
    }
    for pass in ["ps", " PS ", "\npass\n", "\n-- "] {
        assert_eq!(summary(format!("{MUST_PASS}{pass}f4")), [format!("{MUST_PASS}f4")], "{pass}");
    }
}

#[test]
fn a_line_that_can_start_a_game_does_unless_the_game_above_is_wrapped() {
    for text in [
        "f5d6\nc4c3",
        "1. f5d6\n2. c4c3d3",
        "1. f5 d6\n1. c4 c3",
        "Tiger: f5d6\nRose: c4c3",
        "f5\nd6\n\nc4\nc3",
    ] {
        let games = summary(text);
        assert!(
            games.len() == 2 && games[0] == "f5d6" && games[1].starts_with("c4c3"),
            "{text}: {games:?}"
        );
    }
    assert_eq!(summary("f5\nd6\nc4\nd3"), ["f5d6c4d3"]);
}

#[test]
fn a_label_and_the_fields_below_a_game_are_kept() {
    let games = records(
        "Ｔｉｇｅｒ: f5d6 ｓｈａｒｐ\nBlack: Zoé\nTournament: Open\nYear: 2025\nRound: 2\nNotes: \nMoves: c4",
    );
    let tags = [("Label", "Ｔｉｇｅｒ"), ("Round", "2"), ("Remark", "ｓｈａｒｐ")];
    let expected =
        game("f5d6").with_player(Player::BLACK, "Zoé").with_event("Open").with_date("2025");
    assert_eq!(
        games,
        [
            tags.into_iter().fold(expected, |game, (name, value)| game.with_tag(name, value)),
            game("c4").with_tag("Label", "Moves")
        ]
    );
}

#[test]
fn a_remark_that_only_mentions_moves_stays_one_and_any_remark_can_be_written() {
    for remark in [
        "then c3 d3 c4",
        "see c3 for more",
        "# c3 is best",
        "(c3 is best)",
        "{c3}",
        "33-31 after c3",
        "PS nice game",
        "Game1",
    ] {
        assert_eq!(
            records(format!("f5d6 {remark}")),
            [game("f5d6").with_tag("Remark", remark)],
            "{remark}"
        );
    }
    for remark in ["c3 d3", "cx d3", "; c3", "ps", "Remark: c3", "Remark: fine", "{ c3"] {
        let record = game("f5d6").with_tag("Remark", remark);
        let (file, losses) = written(Format::Transcripts, std::slice::from_ref(&record));
        assert_eq!((records(file), losses), (vec![record], vec![]));
    }
}

#[test]
fn a_position_is_read_in_each_form_that_people_publish() {
    let position = Othello::from_transcript(TIGER).unwrap();
    let board = &position.to_string()[..64];
    let rows =
        |between: &str| (0..8).map(|y| &board[8 * y..][..8]).collect::<Vec<_>>().join(between);
    let diagram = position.diagram().to_string();
    let upside_down: Vec<_> = diagram.lines().rev().collect();
    for text in [
        format!("{board}O"),
        format!("{board} White"),
        format!("{board}\nwhite\nProblem 1\n\n{0}\n{0}", "01".repeat(32)),
        format!("{board} O; -4;"),
        format!("{board} O B3:+2 G5:-4"),
        format!("\"{board}\",O,55,hard"),
        format!("{} w", board.replace('X', "b").replace('O', "w").replace('-', ".")),
        format!("8 {} O", rows(" ").replace('X', "*").replace('-', "_")),
        format!("{}\nO", rows("\n")),
        format!("{diagram}\nWhite to move"),
        format!("{}\nWhite to play", upside_down.join("\n")),
        diagram.replacen("\n4", "   WHITE to move\n4", 1),
        format!(
            "{diagram}\nTurn 6: White. Black 6, White 3, 55 empty.\nLegal moves: e3 f4\nWhite to move (a square, x y, or help):"
        ),
    ] {
        let found = records(format!("{text}\n{text}\n"));
        assert!(
            found.len() == 2 && found.iter().all(|record| *record.history().current() == position),
            "{text}"
        );
        assert_eq!(summary(format!("{text}\n")), [""]);
    }
    assert_eq!(records(format!("{board} O; -4;"))[0].tag("Score"), Some("-4"));
    for (text, cause) in [
        (format!("{board}\n"), "no side to move"),
        (diagram.clone(), "no side to move"),
        (diagram[..126].to_owned(), "rows 1 to 8"),
        (format!("*{} O", &board[1..]), "both X and *"),
    ] {
        assert!(matches!(&summary(&text)[..], [error] if error.contains(cause)), "{text}");
    }
}

#[test]
fn a_game_may_start_from_a_position() {
    let start = Othello::from_transcript("f5d6c3").unwrap();
    let fen = "[FEN \"8/8/3P4/3Ppp2/3pp3/2p5/8/8 w - - 0 1\"]\n\n1. d3 c4 *";
    for text in [&format!("{start};D3C4"), &format!("{start} d3 c4"), fen] {
        assert_eq!(records(text), [game_from(start, "d3c4")], "{text}");
    }
}

#[test]
fn what_is_not_a_game_is_named() {
    for (text, name) in [
        ("{ \"moves\": \"f5d6c3d3c4\" }", "JSON"),
        ("[\n{\"m\":1}]", "JSON"),
        ("Dear all,\nno games", "only text that starts `Dear all,`"),
    ] {
        assert!(summary(text)[0].contains(name), "{text}");
    }
}
