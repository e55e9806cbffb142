//! Games and positions as players paste them.

use super::*;
use flipside::{Game, Player};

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
        "Otter with C4 first | F5D6C3D3C4",
        "F5 first | F5D6C3D3C4",
        "Black f5 White d6 Black c3 White d3 Black c4",
        " 1:  f5    2:  d6\n 3:  c3    4:  d3\n 5:  c4",
        "f5 ; d6 ; c3 ; d3 ; c4 Tiger",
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
        "F.A.T. draw",
        "8-Shot",
        "20-move opening",
        "A name",
        "B+4",
        "B+12 c3 is best",
        "33-31, d3, good",
        "transposes to c4e3f6e6f5",
    ] {
        assert_eq!(
            records(format!("f5d6 {remark}")),
            [game("f5d6").with_tag("Remark", remark)],
            "{remark}"
        );
    }
    for remark in [
        "c3 d3",
        "cx d3",
        "; c3",
        "ps",
        "Remark: c3",
        "Remark: fine",
        "{ c3",
        "or f5f6e6f4e3c5c4e7",
        "b",
        "OOO----OOO----XOX-XX--XOOXXX--XOOXXX-12; B7:-8;1",
        "+2, c3",
    ] {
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
        format!("[8 {} O]", rows(" ")),
        format!("17. {board} O"),
        format!("Seen after f5 d6; {board} O"),
        format!("Bob {board} O; after c4"),
        format!("drill-01;{board};w;c5;"),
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
        ("[\"a \\\" b\", \"f5d6\"]", "JSON"),
        ("the c4 explosive and vitamin d3", "unknown format"),
        ("Dear all,\nno games", "only text that starts `Dear all,`"),
    ] {
        assert!(summary(text)[0].contains(name), "{text}");
    }
}

#[test]
fn a_table_s_moves_are_one_column() {
    for table in [
        "id,moves,best\n1,f5d6c3,d3\n2,c4c3,d3",
        "1\tf5d6c3\td3\n2\tc4c3\td3",
        "id,name,moves,best\n1,a\tb,f5d6c3,d3\n2,5\" disk,c4c3,d3",
        "moves;best\nf5d6c3;d3\nc4c3;d3",
        "id,moves,line\n1,f5d6c3,d3c4\n2,c4c3,d3c5",
        "game,moves\nd3b0c944,f5d6c3\nd3c3e6f4,c4c3",
        "Heron, e6 branch | f5 d6 c3\nOtter | c4 c3",
    ] {
        assert_eq!(summary(table), ["f5d6c3", "c4c3"], "{table}");
    }
    assert_eq!(summary("f5d6,c3d3\nf5f6,e6f4"), ["f5d6c3d3", "f5f6e6f4"]);
    assert!(
        summary("1,f5d6c3,d3c4\n2,c4c3d3,c5b4").iter().all(|game| game.contains("two columns"))
    );
}

#[test]
fn wrapped_games_are_read_whole_wherever_their_lines_start() {
    let mut rng = fastrand::Rng::with_seed(1);
    let games: Vec<_> = (0..200)
        .map(|_| {
            let mut game = History::new(Othello::new());
            while let Some(mv) = rng.choice(game.current().legal_moves()) {
                game.apply(mv).unwrap();
            }
            game.transcript()
        })
        .collect();
    for (moves, between) in [(1, "\n"), (2, "\n\n"), (10, "\n"), (20, "\n"), (20, "\n\n")] {
        let wrap =
            |game: &String| game.as_bytes().chunks(2 * moves).collect::<Vec<_>>().join(&b'\n');
        let file = games.iter().map(wrap).collect::<Vec<_>>().join(between.as_bytes());
        let read: Vec<_> = records(file).iter().map(|game| game.history().transcript()).collect();
        assert_eq!(read, games, "{moves} moves to a line");
    }
}

#[test]
fn fields_belong_to_the_game_in_their_paragraph() {
    for text in [
        "Black: a\nWhite: b\nf5d6\n\nBlack: c\nWhite: d\nc4c3",
        "Black: a\nWhite: b\nf5d6\nBlack: c\nWhite: d\nc4c3",
        "Black: a\nWhite: b\n\nf5d6\n\nBlack: c\nWhite: d\n\nc4c3",
        "f5d6\nBlack: a\nWhite: b\n\nc4c3\nBlack: c\nWhite: d",
        "Round one\nBlack: a\nf5d6\nWhite: b\n\nRound two\nBlack: c\nc4c3\nWhite: d",
        "f5d6\nBlack: a\nWhite: b\n\nBlack: c\nWhite: d\nc4c3",
    ] {
        let named = |moves, [black, white]: [&str; 2]| {
            game(moves).with_player(Player::BLACK, black).with_player(Player::WHITE, white)
        };
        assert_eq!(records(text), [named("f5d6", ["a", "b"]), named("c4c3", ["c", "d"])], "{text}");
    }
}

#[test]
fn one_square_with_a_signed_number_is_a_score() {
    for score in ["D3:+2", "D3 :+2", "D3: 2", "D3+2", "d3 +2"] {
        let problem = game("").with_move_score("d3".parse().unwrap(), 2).unwrap();
        assert_eq!(records(format!("{}; {score}\n", Othello::new())), [problem], "{score}");
    }
}
