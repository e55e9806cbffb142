//! SGF, as other programs write it.

use super::*;
use flipside::{Game, Player};

#[test]
fn every_dialect_gives_the_same_game() {
    for text in [
        "(;GM[2]FF[4];B[f5];W[d6];B[c3])",
        "Title\n(;FF[4]\nGM[2];B[F5];W[D6];B[C3])",
        "(\n;GM[2]SZ[8:8]\n;B [fe] ;W[df];B[cc]\n)",
        "(;FF[4]GM[2]\nSZ[8]AB[e4][d5]AW[d4][e5]PL[B]\nB[f5];W[d6];\nB[c3];)",
        "(;GaMe[2];AddBlack[ed][de]AddWhite[dd][ee];Black[fe];White[df];Black[cc])",
        "(;EV[Cup [A\\]]GM[2];B[f5];W[d6];B[c3])",
        "(;GM[2];B[f5]SR[b2];W[d6]DW[g2][g7];XY[a1];B[c3])",
        "(;PB[a];B[f5](;W[d6](;B[c3])(;B[c5]))(;W[f6]))",
    ] {
        assert_eq!(Reader::new(text.as_bytes()).unwrap().format(), Format::Sgf, "{text}");
        assert_eq!(
            summary(format!("{text}{text}\n{text}").replace(")Title", ")\nTitle")),
            ["f5d6c3"; 3],
            "{text}"
        );
        assert_eq!(*records(text)[0].start(), Othello::new());
    }
}

#[test]
fn a_pass_is_written_in_any_way_or_left_out() {
    let moves: String = (0..8)
        .map(|ply| format!(";{}[{}]", ["B", "W"][ply % 2], &MUST_PASS[2 * ply..][..2]))
        .collect();
    let next =
        game(MUST_PASS).history().current().with_turn(Player::WHITE).legal_moves().next().unwrap();
    for pass in ["", ";B[]", ";B[tt]", ";B[PA]", ";B[pass]"] {
        assert_eq!(
            summary(format!("(;GM[2]{moves}{pass};W[{next}])")),
            [format!("{MUST_PASS}{next}")]
        );
    }
}

#[test]
fn fields_comments_and_a_set_up_are_kept() {
    let text = "(;GM[2]PB[A\\]n\\\\n]PW[Bob]EV[Fi\\\nnal]DT[1981]RE[W+18]PC[Oslo]GN[x]C[two\nlines]AB[aa:ba]AW[ca]\n;W[a2]C[no];B[d1])";
    let error = items(text.as_bytes()).remove(0).unwrap_err();
    assert_eq!(error.to_string(), "game 1, line 4: move 1 (a2): it is the other side's turn");
    let record = &records(text.replace(";W[a2]C[no];B[d1]", ";B[d1]C[yes]V[2]"))[0];
    assert_eq!((record.player(Player::BLACK), record.event()), (Some("A]n\\n"), Some("Final")));
    assert_eq!(record.result().unwrap().margin(), Some(-18.0));
    assert!(record.tags().eq([("Site", "Oslo"), ("GN", "x"), ("Comment", "two\nlines")]));
    assert_eq!(record.history().current().raw_score().to_string(), "4-0");
    assert_eq!(record.note(0).unwrap().comment(), Some("yes"));
    let (again, losses) = written(Format::Sgf, std::slice::from_ref(record));
    assert_eq!((&records(again)[0], losses), (record, vec![]));
}

#[test]
fn a_bad_game_costs_only_itself() {
    for (bad, cause) in [
        ("(;GM[2];B[f5];W[f5])", "move 2 (f5): the square is occupied"),
        ("(;GM[2];B[f5];B[d6])", "other side's turn"),
        ("(;GM[2];B[f5]W[d6])", "`W[d6]` is not the only move"),
        ("(;GM[2];B[f5];Q[d6])", "`Q[d6]` is no move"),
        ("(;GM[2];B[f5]C[lost;W[d6])", "no closing `]`"),
        ("(;GM[2];B[f5];AB[a1])", "changes the board"),
        ("(;GM[2]AB[z9])", "not on the board"),
        ("(;GM[2];B[f5] oops)", "`oops)` is not a node"),
        ("(;GM[2];B[f5]", "no closing `)`"),
        (";B[f5];W[d6])", "outside the parentheses"),
        ("(;GM[1]SZ[19];B[pd])", "unsupported variant: GM[1]"),
        ("(;GM[2]SZ[12])", "unsupported variant: SZ[12]"),
        (&format!("(;GM[2]{})", "(;".repeat(300)), "limit of 256"),
        (&format!("(;GM[2]C[{}](;B[f5])(;B[c4]))", "a".repeat(2 << 20)), "limit of 1 MiB"),
    ] {
        let good = "(;GM[2];B[c4])";
        let found: Vec<_> = items(format!("{good}\n{bad}\n{good}\n").as_bytes());
        assert!(
            matches!(&found[..], [Ok(_), Err(error), Ok(_)] if error.to_string().contains(cause)),
            "{cause}: {found:?}"
        );
    }
    assert!(is_cut_off(&items(&b"(;GM[2];B[f5];W[d"[..])[0]));
}

#[test]
fn a_date_is_written_as_sgf_demands_or_else_among_the_tags() {
    for (date, written_as, read_as) in [
        ("2024.03.09", "DT[2024-03-09]", "2024-03-09"),
        ("2024.??.??", "DT[2024]", "2024"),
        ("1996-12-27,28,1997-01-03", "DT[1996-12-27,28,1997-01-03]", "1996-12-27,28,1997-01-03"),
        ("09/03/2024", "TAGS[Date=09/03/2024]", "09/03/2024"),
        ("2024.13.01", "TAGS[Date=2024.13.01]", "2024.13.01"),
    ] {
        let (file, losses) = written(Format::Sgf, &[game("f5").with_date(date)]);
        let text = String::from_utf8(file).unwrap();
        assert!(text.contains(&format!("SZ[8]{written_as}\n")) && losses.is_empty(), "{text}");
        assert_eq!(records(text), [game("f5").with_date(read_as)]);
    }
}
