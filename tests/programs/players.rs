//! Books, finding games, and reviews of many.

use super::*;
use flipside::othello::Book;
use flipside::records::Reader;

const GAMES: &str = "\
[Event \"Spring open\"]\n[Date \"2023.04.01\"]\n[Black \"First Player\"]\n[White \"=1+2\"]\n[Result \"40-24\"]\n1. f5 d6 2. c3 d3 3. c4 b5 4. c7\n\n\
[Event \"Club\"]\n[Date \"2024\"]\n[Black \"Second\x1b[2J\"]\n[White \"first player\"]\n[Result \"32-32\"]\n1. d3 c5 2. e6 f5 3. f6 e3\n\n\
[Black \"Third\"]\n1. f5 f6 2. e6 f4 3. g7 h8\n";

fn folder() -> Folder {
    Folder::with(&[("games.pgn", GAMES)])
}

fn column(table: &str, name: &str) -> Vec<String> {
    let mut rows = table.lines().map(|row| Vec::from_iter(row.split('\t')));
    let at = rows.next().unwrap().iter().position(|&found| found == name).unwrap();
    rows.map(|row| row[at].to_owned()).collect()
}

#[test]
fn find_goes_by_name_event_year_and_position() {
    let folder = folder();
    for (flags, numbers) in [
        ("--player FIRST", "12"),
        ("--event spr", "1"),
        ("--year 2024", "2"),
        ("--moves e6f4c3c4d3", "12"),
        ("--moves f5f6 --player first", ""),
    ] {
        let found = folder.run(&format!("records find games.pgn --tsv {flags}"), "");
        assert_eq!(
            (found.code, column(&found.out, "game").concat().as_str()),
            (0, numbers),
            "{flags}"
        );
    }
    let (table, list) = (
        folder.run("records find games.pgn --tsv", "").out,
        folder.run("records find games.pgn", "").out,
    );
    assert_eq!((&*column(&table, "white")[0], &*column(&table, "opening")[1]), ("'=1+2", "Tiger"));
    assert!(
        list.starts_with(
            "games.pgn 1: First Player v =1+2, 40-24, Spring open, 2023.04.01, Tiger\n"
        ),
        "{list}"
    );
    assert!(!(table + &list).contains('\x1b'));
    assert!(folder.run("records show games.pgn 3", "").out.contains("Opening: X-square Opening"));
}

#[test]
fn find_saves_its_games_and_never_over_its_input() {
    let folder = folder();
    folder.run("records find games.pgn games.pgn --year 2023 --out mine.sgf", "").last_line();
    assert_eq!(Reader::new(&folder.read("mine.sgf")[..]).unwrap().count(), 2);
    folder
        .run("records find games.pgn --year 2023 --out games.pgn --force", "")
        .assert_fails_with("holds other games");
    folder
        .run("records find games.pgn --year 1999 --out mine.sgf --force", "")
        .assert_fails_with("no game was found");
    folder
        .run("records find games.pgn missing.pgn", "")
        .assert_fails_with("can't open missing.pgn");
    folder.run("records find games.pgn --moves f5f5", "").assert_fails_with("--moves");
    assert_eq!((folder.text("games.pgn").as_str(), folder.count_files()), (GAMES, 2));
}

#[test]
fn explore_answers_as_it_was_asked() {
    let folder = folder();
    let table = folder.run("records explore games.pgn --moves e6 --tsv", "").out;
    let columns = ["move", "games", "black_wins", "draws", "opening"]
        .map(|name| column(&table, name).join(", "));
    assert_eq!(
        columns,
        ["f4, f6", "2, 1", "1, 0", "1, 0", "Perpendicular Opening, Diagonal Opening"]
    );
    assert!(
        column(&table, "book")
            .iter()
            .all(|value| value.parse::<f64>().is_ok_and(|value| value.abs() < 2.0))
    );
    assert_eq!(
        column(&folder.run("records explore games.pgn --no-book --tsv", "").out, "book"),
        [""]
    );
    let shown = folder.run("records explore games.pgn --moves f5d6c3d3c4", "").out;
    assert!(shown.contains("Tiger. White to move. Reached in 2 of 3 games."), "{shown}");

    let damaged = run("records", &["explore", "-", "--tsv"], "f5d6\nf5a1\nf5f6\n");
    damaged.assert_fails_with("left out game 2");
    assert_eq!(column(&damaged.out, "games"), ["2"]);
}

#[test]
fn many_games_are_summed_up_alike_on_any_number_of_threads() {
    let folder = folder();
    let review = |flags: &str| {
        folder.run(&format!("analyze games.pgn --game all --depth 3 {flags}"), "").out
    };
    let all = review("--threads 1");
    assert_eq!(review("--threads 3"), all);
    assert!(
        all.contains("1 unfinished.\nMistakes: 1 in the opening, 0 in")
            && all.contains("X-square")
            && !all.contains('\x1b'),
        "{all}"
    );
    let table = review("--player first --tsv");
    assert_eq!(column(&table, "move").concat(), "f5c3c4c7c5f5e3");
    folder
        .run("analyze games.pgn --player nobody", "")
        .assert_fails_with("no game of a player \"nobody\"");
    folder.run("analyze games.pgn --game all --out all.html", "").assert_fails_with("one game");
    folder
        .run("analyze games.pgn --player first --out games.pgn --force", "")
        .assert_fails_with("holds other games");
    review("--out all.sgf");
    assert_eq!(
        Reader::new(&folder.read("all.sgf")[..])
            .unwrap()
            .flatten()
            .filter(|game| game.note(0).is_some())
            .count(),
        3
    );
}

#[test]
fn puzzles_are_the_positions_before_the_worst_mistakes() {
    let folder = Folder::with(&[("games.ggf", &analyze::ENDING.repeat(2)), ("games.pgn", GAMES)]);
    folder.run("analyze games.ggf --game all --puzzles worst.obf", "").last_line();
    let solved = folder.run("solve worst.obf", "");
    assert!(
        solved.out.lines().count() == 2 && solved.last_line().contains("d1    +8"),
        "{solved:?}"
    );

    folder
        .run("analyze games.pgn --player third --depth 3 --puzzles worst.obf --force", "")
        .last_line();
    let puzzles =
        Vec::from_iter(Reader::new(&folder.read("worst.obf")[..]).unwrap().map(Result::unwrap));
    let before_g7 = flipside::Othello::from_transcript("f5f6e6f4").unwrap();
    assert!(
        matches!(&puzzles[..], [only] if *only.start() == before_g7 && only.move_scores().is_empty()),
        "{puzzles:?}"
    );
    folder.run("analyze games.pgn --puzzles worst.txt", "").assert_fails_with("must end in .obf");
}

#[test]
fn book_makes_the_same_bytes_and_takes_games_and_other_books() {
    let folder = folder();
    let len = |name| Book::from_bytes(&folder.read(name)).unwrap().len();
    folder.run("book grow one.book --depth 2 --positions 700 --threads 1", "").last_line();
    folder.run("book grow three.book --depth 2 --positions 700 --threads 3", "").last_line();
    assert_eq!((len("one.book"), folder.read("one.book")), (700, folder.read("three.book")));

    folder.run("book add mine.book games.pgn --depth 2 --min-games 2", "").last_line();
    assert_eq!(len("mine.book"), 4, "the start, f5, f5 d6 and the Tiger");
    folder.run("book grow mine.book --moves f5f4 --positions 20 --depth 2", "").last_line();
    folder.run("book merge one.book mine.book --depth 2", "").last_line();
    assert!(len("mine.book") == 20 && (701..720).contains(&len("one.book")));

    folder.run("book grow games.pgn", "").assert_fails_with("not a flipside book");
    folder.run("analyze f5 --book games.pgn", "").assert_fails_with("--book: games.pgn: it is not");
    folder.run("othello_cli --book none.book", "").assert_fails_with("can't open none.book");
    assert_eq!(folder.text("games.pgn"), GAMES);
}

#[test]
fn nboard_gets_book_lines_and_learns_into_the_user_s_file() {
    let folder = Folder::with(&[]);
    let ask = |flags: &str, commands: &str, last: &str| {
        let mut engine = folder.command(&format!("engine nboard {flags}")).spawn().unwrap();
        engine.stdin.as_ref().unwrap().write_all(commands.as_bytes()).unwrap();
        let lines =
            std::io::BufRead::lines(std::io::BufReader::new(engine.stdout.as_mut().unwrap()));
        let found = lines.map(Result::unwrap).find(|line| line.starts_with(last));
        drop(engine.stdin.take());
        assert!(engine.wait().unwrap().success());
        found.unwrap()
    };
    let lost = "set depth 2\nmove F5\nmove F6\nmove E6\nmove F4\nmove G7\nmove H8\nmove G6\n";
    assert!(ask("--threads 1", "hint 1\n", "book ").ends_with(" 0 20"));
    assert!(ask("--no-book", "set depth 2\nhint 1\n", "search ").ends_with(" 0 1"));
    assert_eq!(
        ask("--threads 1", "learn\n", "status Not"),
        "status Not learned: start the engine with --book FILE"
    );
    ask("--book mine.book", &format!("{lost}learn\nping 1\nhint 1\n"), "book ");
    let mine = Book::from_bytes(&folder.read("mine.book")).unwrap();
    let end = flipside::Othello::from_transcript("f5f6e6f4g7h8g6").unwrap();
    assert!(mine.len() > Book::shipped().len() && mine.value(&end).is_some());
}

#[test]
fn the_console_shows_the_book_and_the_opening_and_changes_its_level() {
    let shown = run(
        "othello_cli",
        &["--moves=f5d6c3d3"],
        "book\nhint\nc4\nlevel 11\nLevel ７\nlevel\nb5\nc7\nbook\n",
    )
    .out;
    for text in [
        "Tiger\n",
        "from the book",
        "Opening: Tiger",
        "The level is unchanged",
        "The book doesn't have this position.",
    ] {
        assert!(shown.contains(text), "{text}: {shown}");
    }
    assert_eq!(shown.matches("The computer plays at level 7.").count(), 2);
}

#[test]
fn a_resignation_ends_the_game_and_is_saved() {
    let folder = Folder::with(&[]);
    assert_eq!(
        folder.run("othello_cli --save lost.sgf", "f5\nresign\n").last_line(),
        "Black wins by resignation"
    );
    assert!(folder.text("lost.sgf").contains("RE[B+R]"));
    let early = folder.run("othello_cli", "f5\ngoto 0\nresign\n");
    assert!(
        early.out.contains("resign at the end of the line")
            && !early.out.contains("by resignation")
    );
}

#[test]
fn new_and_load_lose_no_game_that_was_to_be_saved() {
    let folder = folder();
    let commands = "f5\nsave first.pgn\nnew\nd3\nsave first.pgn\nload nothing.pgn\nload games.pgn 9\nload\nload games.pgn 3\ng6\nnew\n";
    let played = folder.run("othello_cli --save all.pgn", commands);
    for text in
        ["first.pgn already exists", "can't open nothing.pgn", "has no game 9", "Name the file"]
    {
        assert!(played.out.contains(text), "{text}: {played:?}");
    }
    let transcripts =
        |name| column(&folder.run(&format!("records list {name}"), "").out, "transcript");
    assert_eq!(transcripts("first.pgn"), ["f5"]);
    assert_eq!(transcripts("all.pgn"), ["f5", "d3", "f5f6e6f4g7h8g6"]);
}
