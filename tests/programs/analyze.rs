use super::*;
use flipside::records::Reader;

/// From a position in which White's d1 wins by 8, and b1 loses by 4.
pub const ENDING: &str = "(;GM[Othello]PB[<script>&]PW[b\x1b[2J]CO[move:1=my own]TY[8]BO[8 O-*-OOOO***OOOOOO*OOOOOOOO*****OOOO**OOOOOOO**OO-*-O*O*O---O**** O]W[B1//7];)\n";

#[test]
fn a_review_marks_the_mistake_and_names_the_turning_move() {
    let shown = Folder::with(&[]).run("analyze -", ENDING).out;
    for text in [
        "  1  White  b1??      -4     12     +8  d1",
        "White lost 12.0 discs in all, with 1 mistake.",
        "Move 1, White's b1, turned the game: from +8 to -4.",
        "█",
    ] {
        assert!(shown.contains(text), "{shown}");
    }
    assert!(!shown.contains('\x1b'));
}

#[test]
fn the_table_has_a_row_for_each_placement() {
    let table = run("analyze", &[&format!("{MUST_PASS}e3"), "--tsv", "--depth=2"], "").out;
    let rows: Vec<Vec<_>> = table.lines().map(|row| row.split('\t').collect()).collect();
    let column = |name| {
        rows[1..]
            .iter()
            .map(|row| row[rows[0].iter().position(|&found| found == name).unwrap()])
            .collect::<Vec<_>>()
    };
    assert_eq!(column("move").concat(), format!("{MUST_PASS}e3"));
    assert!(
        column("exact") == ["false"; 9]
            && column("loss").iter().all(|loss| loss.parse::<f64>().unwrap() >= 0.0)
    );
    assert!(
        Folder::with(&[])
            .run("analyze - --tsv", ENDING)
            .last_line()
            .starts_with("1\twhite\tb1\t-4\td1\t8\t12\ttrue\td1 ")
    );
    assert!(
        run("analyze", &[WIPE_OUT, "--depth=4"], "")
            .out
            .lines()
            .all(|line| line.chars().count() <= 80)
    );
}

#[test]
fn a_written_review_keeps_the_game_s_own_notes_and_replaces_an_older_review() {
    let folder = Folder::with(&[("game.ggf", ENDING)]);
    folder.run("analyze game.ggf --out once.ggf", "").last_line();
    folder.run("analyze once.ggf --out twice.ggf", "").last_line();
    assert_eq!(folder.read("once.ggf"), folder.read("twice.ggf"));
    let note = |name| {
        Reader::new(&folder.read(name)[..])
            .unwrap()
            .next()
            .unwrap()
            .unwrap()
            .notes()
            .last()
            .unwrap()
            .1
    };
    let b1 = note("once.ggf");
    assert_eq!((b1.evaluation(), b1.time().map(|time| time.as_secs())), (Some(-4.0), Some(7)));
    assert!(b1.comment().unwrap().starts_with("my own Review: b1 loses 12 discs and scores -4."));
    let advice = "b1 loses 12 discs and scores -4. Better was d1, at +8";
    let older =
        folder.text("once.ggf").replace(advice, "loses 12 discs: it is worth -4, and d1 +8");
    assert_ne!(older, folder.text("once.ggf"));
    folder.run("analyze - --out newer.ggf", &older).last_line();
    assert_eq!(folder.text("newer.ggf"), folder.text("once.ggf"));
    folder.run(&format!("analyze {WIPE_OUT} --depth 2 --out game.pgn"), "").last_line();
    assert_eq!(note("game.pgn").evaluation(), Some(64.0));
}

#[test]
fn a_page_stands_alone_and_its_names_stay_text() {
    let folder = Folder::with(&[("game.ggf", ENDING)]);
    folder.run("analyze game.ggf --out page.html", "").last_line();
    let page = String::from_utf8(folder.read("page.html")).unwrap();
    assert!(
        page.contains("&lt;script&gt;&amp;")
            && ["<script>&", "src=", "<link", "\x1b"].iter().all(|text| !page.contains(text))
    );
    assert!(
        page.contains(r#""values":{"a8":"-8","b1":"-4","b8":"-4","c8":"+4","d1":"+8"}"#),
        "{page}"
    );
    assert_eq!(page.matches("<svg").count(), 3, "the game, the graph and the mistake");
}

#[test]
fn what_can_t_be_done_is_refused_before_anything_is_lost() {
    let folder = Folder::with(&[("two.ggf", &ENDING.repeat(2))]);
    folder.run("analyze two.ggf --out two.ggf --force", "").assert_fails_with("holds other games");
    folder.run("analyze two.ggf --out review.wtb", "").assert_fails_with(".html");
    folder.run("analyze two.ggf --out review.pgn", "").assert_fails_with("--out: PGN can't hold");
    folder.run("analyze two.ggf --game 3", "").assert_fails_with("it has 2");
    folder.run("analyze missing.pgn", "").assert_fails_with("can't open");
    folder.run("analyze f5f5", "").assert_fails_with("move 2 (f5)");
    folder.run("analyze -", "(;GM[Othello];)").assert_fails_with("no moves");
    assert!(folder.run("analyze two.ggf", "").err.contains("--game N"));
    assert_eq!((folder.read("two.ggf"), folder.count_files()), (ENDING.repeat(2).into_bytes(), 1));
}

#[test]
fn a_heading_has_no_empty_field_and_shows_the_result_of_a_game_that_stopped() {
    let game =
        "[Event \"?\"]\n[Date \"2021.03.11\"]\n[Black \"?\"]\n[Result \"20-44\"]\n1. f5 d6\n";
    let shown = run("analyze", &["-", "--depth=1"], game).out;
    let heading = "Black v White\n2021.03.11. Perpendicular Opening. Recorded result 20-44, with 58 squares empty.\n";
    assert!(shown.starts_with(heading), "{shown}");
}
