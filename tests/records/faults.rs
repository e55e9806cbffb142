//! Bad games and bad files.

use super::*;
use flipside::records::Location;

/// Checks that `bad`, between two good games, gives one error with `cause` and costs nothing else.
fn assert_costs_one_game(good: &str, bad: &str, cause: &str) {
    let found = summary(format!("{good}\n{bad}\n{good}\n"));
    assert_eq!(found.len(), 3, "{found:?}");
    assert_eq!([&found[0], &found[2]], [&summary(good)[0]; 2]);
    assert!(found[1].starts_with("game 2, line ") && found[1].contains(cause), "{}", found[1]);
}

#[test]
fn a_bad_ggf_game_costs_only_itself() {
    for (bad, cause) in [
        ("(;B[F5]\nW[F5];)", "line 3: move 2 (F5): the square is occupied"),
        ("(;B[F5]B[D6];)", "other side's turn"),
        ("(;B[F5]W[pass];)", "placement exists"),
        ("(;B[I9];)", "move 1 (I9): not a square"),
        ("(;B[F5]TY[s8ar4];)", "unsupported variant: 8×8 anti-Othello"),
        ("(;TY[10];)", "unsupported variant"),
        ("(;GM[Checkers];)", "unsupported variant"),
        ("(;BO[4 ---- -O*- -*O- ---- *];)", "variant: 4×4 Othello"),
        ("(;TY[12];)", "variant: TY[12]"),
        ("(;TY[8]BO[4 ---- -O*- -*O- ---- *];)", "another size than TY[8]"),
        ("(;BO[5 - *];)", "a board of size 5"),
        ("(;BO[8 --- *];)", "needs 64"),
        ("(;BO[8 -?*];)", "'?'"),
        ("(;B[F5] oops;)", "`oops;)` is not a property"),
        ("(;B[F5]", "no closing"),
        ("(;B[F5]W[D", "no closing"),
        ("[F5]W[D6];)", "no opening"),
        (";GM[Othello]\nB[F5]\nW[D6];)", "no opening"),
        ("(;B[F5]Q[D6];)", "`Q[D6]` is no move"),
        ("(;B[F5]WD[6];)", "`WD[6]` is no move"),
        ("(;B[F5/1.5W[D6];)", "not a square"),
    ] {
        assert_costs_one_game("(;GM[Othello]B[C4];)", bad, cause);
    }
}

#[test]
fn a_bad_pgn_game_costs_only_itself() {
    let nested = |depth| format!("1. f5 {}{}", "(".repeat(depth), ")".repeat(depth));
    for (bad, cause) in [
        ("1. f5 d6\n2. a1", "line 5: move 3 (a1): a disc there flips nothing"),
        ("1. f5 c9", "move 2 (c9): not a square"),
        ("1. f5 oops", "`oops` is not a move"),
        ("1. f5 )", "`)` is not a move"),
        ("1. f5 1-0 d6", "after the result"),
        ("1. f5 {open", "no closing `}`"),
        ("1. f5 (1. c4", "no closing `)`"),
        ("[White b]\n1. f5", "is not a tag"),
        ("[Variant \"anti\"]\n1. f5", "unsupported variant"),
        ("[FEN \"8/8\"]\n1. a1", "unsupported variant"),
        (&nested(257), "limit of 256"),
    ] {
        assert_costs_one_game(
            "[Event \"a\"]\n1. c4 {fine}",
            &format!("[Event \"b\"]\n{bad}"),
            cause,
        );
    }
    assert_eq!(summary(format!("[Event \"a\"]\n{}", nested(256))), ["f5"]);
}

#[test]
fn a_bad_line_costs_only_itself() {
    for (bad, cause) in [
        ("f5d6c9d3", "move 3 (c9): not a square"),
        ("f5 d6 i1", "move 3 (i1): not a square"),
        ("f5 d6 c3 d 3 c4 f4", "move 4 (d): not a square"),
        ("f5 d6 c-3", "move 3 (c): not a square"),
        ("f5 d6 3c", "move 3 (3c): not a square"),
        ("f5 d6 c", "move 3 (c): not a square"),
        ("f56d", "move 1 (f56d): not a square"),
        ("f5 d6 pasx c3", "move 3 (pasx): not a square"),
        ("f5d6 then f5f6e6f4e3c5c4e7", "another game"),
        ("f5d6 Tigerf5f6e6f4", "(Tigerf5f6e6f4): not a square"),
        ("+f5+d6", "other side's turn"),
        (&format!("{WIPE_OUT}a1"), "the game is over"),
    ] {
        assert_costs_one_game("f5d6", bad, cause);
    }
    let position = format!("{};", Othello::new());
    for (bad, cause) in [
        (&position[1..], "63 squares"),
        (&format!("{position} A1:+2;"), "`A1:+2`: a disc there flips nothing"),
        (&format!("{position} D3:lots;"), "not a move and its score"),
        (&format!("{position} D:3+2;"), "not a move and its score"),
        (&format!("{position} {position}"), "a second position"),
    ] {
        assert_costs_one_game(&position, bad, cause);
    }
}

#[test]
fn a_bad_wthor_game_names_its_byte_and_keeps_its_legal_part() {
    let file = wthor(4, &[&[56, 99], &[56, 0, 64], &[56, 11], &[43]]);
    assert_eq!(
        summary(&file)[0],
        "game 1, byte 25: move 2 (code 99): not a square from a1 to h8, or a pass"
    );
    let found = items(&file[..]);
    for (index, item) in (0..).zip(&found[..3]) {
        let error = item.as_ref().unwrap_err();
        assert_eq!(error.game_number(), Some(index + 1));
        assert_eq!(error.location(), Some(Location::Byte(25 + 68 * index)));
        assert_eq!(error.legal_part().unwrap().moves(), game("f5").moves());
    }
    assert!(found[3].is_ok());
}

#[test]
fn a_wthor_header_is_held_to_its_word() {
    assert_eq!(summary(wthor(2, &[&[56]])), ["f5", "game 2, byte 84: the file is cut off"]);
    assert!(
        summary(wthor(1, &[&[56], &[43]]))[1].contains("counts 1 games, but more bytes follow")
    );
    let mut ten_by_ten = wthor(1, &[]);
    ten_by_ten[12] = 10;
    ten_by_ten.resize(16 + 104, 0);
    assert_eq!(summary(ten_by_ten), ["game 1, byte 16: unsupported variant: a board of size 10"]);
}

#[test]
fn a_cut_file_gives_its_whole_games_and_then_says_so() {
    let position = format!("{}; D3:+2;", Othello::new());
    let mut files = vec![wthor(2, &[&[56], &[43]])[..100].to_vec()];
    for (whole, cuts) in [
        ("(;B[F5];)", &["1 ", "(", "(;", "(;B[F", "(;B[F5]W", "(;B[F5];"][..]),
        (
            "[Event \"a\"]\n1. f5",
            &[
                "[",
                "[Event \"b",
                "[Event \"b\"]\n1. f",
                "[Event \"b\"]\n1.",
                "[Event \"b\"]\n1. f5 {a",
            ],
        ),
        ("f5d6", &["f5d"]),
        (&position, &[&position[..40], &position[..position.len() - 1]]),
    ] {
        files.extend(cuts.iter().map(|cut| format!("{whole}\n{cut}").into_bytes()));
    }
    for file in files {
        let found = items(&file[..]);
        assert!(matches!(&found[..], [Ok(_), last] if is_cut_off(last)), "{found:?}");
    }
}

#[test]
fn a_failing_input_gives_its_whole_games_and_then_the_failure() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("unplugged"))
        }
    }
    for text in ["f5d6 is the first game\nf5f6", "f5d6 is the first game\n", "(;GM[Othello]B[F5];)"]
    {
        let found = items(text.as_bytes().chain(Broken));
        assert!(
            matches!(&found[..], [Ok(_), Err(error)] if error.to_string().ends_with("unplugged"))
        );
    }
    assert!(matches!(Reader::new(Broken).unwrap_err().kind(), ReadErrorKind::Io(_)));
}

#[test]
fn other_formats_are_refused_by_name() {
    let mut puzzles = wthor(0, &[]);
    puzzles[13] = 1;
    for (file, name) in [
        (&b"\x1f\x8b\x08\x00"[..], "gzip"),
        (b"PK\x03\x04", "zip"),
        (b"BZh91AY", "bzip2"),
        (&puzzles, "puzzles"),
        (&name_list(20, &[b"a"]), "list of names"),
        (b"Dear all,\n# no games today\n", "unknown format"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\nf5d6\n", "unknown format"),
        (&[0; 200], "unknown format"),
        (b"1. e4 e5 2. Nf3 Nc6\n1. d4 d5\n", "unknown format"),
        (b"a1,b2\nh2o,b12\n", "only text like `a1,b2`, whose first move is not"),
    ] {
        let message = Reader::new(file).unwrap_err().to_string();
        assert!(message.contains(name), "{message}");
    }
}

#[test]
fn an_oversized_record_is_refused_and_the_next_is_read() {
    let position = Othello::new().to_string();
    for (good, opening, closing) in [
        ("(;B[F5];)", "(;PB[", "];)"),
        ("[Event \"a\"]\n1. f5", "[Event \"", "\"]\n[Black \"b\"]\n1. c4"),
        ("[Event \"a\"]\n1. f5", "[Event \"b\"]\n{", "}"),
        ("f5d6", "f5d6 ", ""),
        (&position, &format!("{position}; %"), ""),
    ] {
        for len in [1 << 20, 3 << 20] {
            let bad = format!("{opening}{}{closing}", "z".repeat(len));
            assert_costs_one_game(good, &bad, "1 MiB");
            assert!(summary(format!("{bad}\n{good}"))[0].contains("1 MiB"));
        }
        let mut endless = Reader::new(opening.as_bytes().chain(io::repeat(b'z'))).unwrap();
        assert!(matches!(endless.next().unwrap().unwrap_err().kind(), ReadErrorKind::TooLarge));
    }
}

#[test]
fn text_that_is_not_utf_8_is_an_error_with_its_line() {
    let wide = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    for (file, error) in [
        (
            &b"[Event \"a\"]\n[Black \"Zo\xe9\"]\n1. f5"[..],
            "game 1, line 2: the text is not UTF-8: it has the byte 0xe9",
        ),
        (b"(;PB[\x95\x5c]B[F5];)", "game 1, line 1: the text is not UTF-8: it has the byte 0x95"),
        (b"\nZo\xe9: f5d6", "line 2: the text is not UTF-8: it has the byte 0xe9"),
        (&wide("\u{feff}f5d6"), "line 1: the text is not UTF-8: it has the byte 0xff"),
        (&wide("f5d6"), "line 1: the text is not UTF-8: it has the byte 0x00"),
    ] {
        assert_eq!(summary(file), [error]);
    }
    assert_eq!(summary(b"f5d6\nf5f6 Zo\xe9\nc4c3")[2], "c4c3");
}
