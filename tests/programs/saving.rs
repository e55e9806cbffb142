//! What a saved game holds, and whose names it has.

use super::*;
use flipside::Player;
use flipside::records::{Reader, Record};

const GAME: &str = "[Event \"Final\"]\n[Date \"1999\"]\n[Black \"Ann\"]\n[White \"Bob\"]\n\
                    [Result \"40-24\"]\n\n1. f5 d6 2. c3 d3 3. c4 f4 40-24\n\n";

fn saved(folder: &Folder, name: &str) -> Record {
    Reader::new(&folder.read(name)[..]).unwrap().next().unwrap().unwrap()
}

#[test]
fn looking_back_loses_nothing() {
    let folder = Folder::with(&[("g.pgn", GAME)]);
    folder.run("othello_cli --load g.pgn --save g.pgn --force", "goto 0\n").last_line();
    assert_eq!(folder.text("g.pgn"), GAME);
    folder.run("othello_cli --save a.txt", "f5\nd6\nc3\ngoto 1\nsave b.txt\nquit\n").last_line();
    assert_eq!([folder.text("a.txt"), folder.text("b.txt")], ["f5d6c3\n"; 2]);
}

#[test]
fn a_what_if_is_not_saved_as_the_players_game() {
    for what_if in ["goto 4\nc5", "undo", "undo\nb3", "f6", "undo\nf4\nf6"] {
        let folder = Folder::with(&[("g.pgn", GAME)]);
        folder.run("othello_cli --load g.pgn --save x.ggf", what_if).last_line();
        for game in Reader::new(&folder.read("x.ggf")[..]).unwrap().map(Result::unwrap) {
            let is_theirs = game.history().transcript() == "f5d6c3d3c4f4";
            let has = [
                game.event().is_some(),
                game.year() == Some(1999),
                game.player(Player::BLACK) == Some("Ann"),
                game.result().is_some(),
            ];
            assert_eq!(has, [is_theirs; 4], "{what_if}");
        }
        assert_eq!(saved(&folder, "x.ggf").player(Player::WHITE), Some("Bob"));
    }
    let folder = Folder::with(&[("adjourned.pgn", &GAME.replace("40-24", "*"))]);
    folder.run("othello_cli --load adjourned.pgn --save x.pgn", "f6").last_line();
    assert_eq!(saved(&folder, "x.pgn").player(Player::BLACK), Some("Ann"));
}

#[test]
fn a_new_game_has_its_players_and_date_and_may_be_saved_twice() {
    let folder = Folder::with(&[]);
    folder.run("othello_cli --white computer --level 2", "save mine.pgn\nf5\nsave ./mine.pgn\n");
    let game = saved(&folder, "mine.pgn");
    let players = [Player::BLACK, Player::WHITE].map(|side| game.player(side).unwrap());
    assert_eq!((players, game.moves().len()), (["Human", "flipside level 2"], 2));
    assert!(game.date().is_some_and(|date| date.len() == 10 && date > "2025"));
}

#[test]
fn a_dealt_opening_is_saved_as_one_and_is_not_judged() {
    // The rows of a review that have no loss end with their value.
    let losses = |review: &str, moves: usize| {
        let rows =
            review.lines().skip_while(|line| !line.contains("  #  side")).skip(1).take(moves);
        rows.map(|row| row.split_whitespace().count() > 4).collect::<Vec<_>>()
    };
    let folder = Folder::with(&[]);
    let played = folder.run("othello_cli --opening random --seed 1 --save a.pgn", "go\nanalyze\n");
    let review = |line: &str| losses(&folder.run(&format!("analyze {line} --depth 4"), "").out, 8);
    assert_eq!(losses(&played.out, 8), [false; 8]);
    assert_eq!(review("a.pgn"), [false; 8]);
    assert!(review(played.transcript()).contains(&true), "XOT is not guessed from the moves");
    assert_eq!(review(&format!("{} --from 9", played.transcript())), [false; 8]);
    folder.run("analyze a.pgn --from 10", "").assert_fails_with("last move is move 9");
}

#[test]
fn two_programs_that_write_wthor_into_one_folder_keep_their_names() {
    let folder = Folder::with(&[("b.pgn", &GAME.replace("Ann", "Cy"))]);
    let mut slow = folder.command("records convert - a.wtb").spawn().unwrap();
    let mut input = slow.stdin.take().unwrap();
    input.write_all(GAME.repeat(2).as_bytes()).unwrap();
    while folder.count_files() < 2 {
        std::thread::yield_now();
    }
    assert_eq!(folder.run("records convert b.pgn b.wtb", "").code, 0);
    drop(input);
    assert!(slow.wait().unwrap().success());
    assert!(folder.run("records show a.wtb", "").out.contains("Black: Ann\nWhite: Bob\n"));
    assert!(folder.run("records show b.wtb", "").out.contains("Black: Cy\nWhite: Bob\n"));
}

#[test]
fn numbers_without_lists_stay_unknown_in_a_folder_that_has_some() {
    let (home, away) = (Folder::with(&[("a.pgn", GAME)]), Folder::with(&[("b.pgn", GAME)]));
    home.run("records convert a.pgn a.wtb", "").last_line();
    away.run("records convert b.pgn b.wtb", "").last_line();
    for list in ["WTHOR.JOU", "WTHOR.TRN"] {
        std::fs::remove_file(away.0.path().join(list)).unwrap();
    }
    let mut convert = home.command("records convert");
    Run::of(convert.arg(away.0.path().join("b.wtb")).arg("b.wtb"), "").last_line();
    let shown = home.run("records show b.wtb", "").out;
    assert!(
        shown.contains("Moves: f5d6") && !shown.contains("Ann") && !shown.contains("Final"),
        "{shown}"
    );
}

#[test]
fn wthor_always_has_its_lists() {
    let folder = Folder::with(&[("a.txt", "f5d6\n")]);
    folder.run("records convert a.txt a.wtb", "").last_line();
    assert_eq!(
        [folder.read("WTHOR.JOU").len(), folder.read("WTHOR.TRN").len()],
        [16 + 20, 16 + 26]
    );
}

#[test]
fn a_different_move_after_goto_is_saved_as_a_variation() {
    let folder = Folder::with(&[("g.pgn", GAME)]);
    folder
        .run("othello_cli --load g.pgn --save x.pgn", "goto 4\nc5\nsave x.sgf\nsave x.ggf\n")
        .last_line();
    assert_eq!(folder.text("x.pgn"), GAME.replace("c4 f4", "c4 (3. c5) 3... f4"));
    for name in ["x.pgn", "x.sgf"] {
        let shown = folder.run(&format!("records show {name}"), "").out;
        assert!(
            shown.contains("Black: Ann")
                && shown.contains("Moves: f5d6c3d3c4f4\nVariation: f5d6c3d3c5\n"),
            "{shown}"
        );
        let reloaded = folder.run(&format!("othello_cli --load {name}"), "line 2\n");
        assert_eq!(reloaded.transcript(), "f5d6c3d3c5");
    }
    let games: Vec<_> =
        Reader::new(&folder.read("x.ggf")[..]).unwrap().map(Result::unwrap).collect();
    let lines =
        games.iter().map(|game| (game.history().transcript(), game.player(Player::BLACK).unwrap()));
    assert!(lines.eq([("f5d6c3d3c4f4".to_owned(), "Ann"), ("f5d6c3d3c5".to_owned(), "Human")]));
}
