//! Tables, names and brackets around the moves of a transcript.

use super::*;
use flipside::Player;

#[test]
fn a_table_s_named_columns_are_the_game_s_fields() {
    let table = "Spring games\nId;Date;Black player;White;Moves;Result;Board no\n\
                 1;2026-03-13;\"Doe; \"\"J\"\"\";e6 fan;f5 d6;40-24;7\n\n2;;Ann;Bob;;;3\n";
    let [first, unplayed] = &records(table)[..] else { panic!() };
    assert_eq!(
        [Player::BLACK, Player::WHITE].map(|side| first.player(side).unwrap()),
        ["Doe; \"J\"", "e6 fan"]
    );
    assert_eq!((first.date(), first.result().unwrap().margin()), (Some("2026-03-13"), Some(16.0)));
    assert!(first.tags().eq([("Id", "1"), ("Board_no", "7")]) && first.moves().len() == 2);
    assert_eq!((unplayed.player(Player::WHITE), unplayed.moves()), (Some("Bob"), &[][..]));

    let broken = &records(
        "black,moves,note\n\"Ann\nLee\",f5d6,\"not\n\nc4 c3\"\n5\" disk,c4,\nBob,d3,5\"\n",
    );
    assert!(
        broken
            .iter()
            .map(|game| game.player(Player::BLACK).unwrap())
            .eq(["Ann\nLee", "5\" disk", "Bob"])
    );

    let counted = &records("black\twhite\ttranscript\n3\t3\tf5d6\n")[0];
    assert_eq!((counted.player(Player::BLACK), counted.tag("black_discs")), (None, Some("3")));
}

#[test]
fn no_row_of_a_table_vanishes() {
    for (header, bad, cause) in [
        ("name,moves,note\n", "e3", "move 1 (e3): a disc there flips nothing"),
        ("name,moves,note\n", "lost", "move 1 (lost): not a square"),
        ("name,moves,black\n", "f9", "move 1 (f9): not a square"),
        ("", "e3", "move 1 (e3): a disc there flips nothing"),
    ] {
        let found = summary(format!(
            "{header}one,d3 c5,fine\ntwo,{bad},a slip\n{header}three,e6 d6,fine\n"
        ));
        assert!(
            matches!(&found[..], [one, two, three] if one == "d3c5" && two.contains(cause) && three == "e6d6"),
            "{found:?}"
        );
    }
}

#[test]
fn a_last_cell_with_only_a_comment_is_an_error() {
    let found = summary("event,moves\ne6,[]\nLyon,f5\n");
    assert!(
        matches!(&found[..], [bad, good] if bad.contains("line 2") && good == "f5"),
        "{found:?}"
    );
}

#[test]
fn a_name_may_start_with_a_square() {
    let found = summary("Otter = f5d6c5f4e3\n  c6-Otter = f5d6c5f4e3c6\n  F5 Wren = f5f6e6f4\n");
    assert_eq!(found, ["f5d6c5f4e3", "f5d6c5f4e3c6", "f5f6e6f4"]);
}

#[test]
fn a_move_in_brackets_is_not_played_on_the_main_line() {
    for text in ["f5 d6 c3 d3 c4 (b3)", "f5 d6 [c3 d3] c4", "f5 d6 c3\nd3 c4\n(b3)"] {
        let found = summary(text);
        assert!(found.len() == 1 && found[0].contains("is in brackets"), "{found:?}");
    }
    assert_eq!(summary("Otter (f5 d6 c3)"), ["f5d6c3"]);
}

#[test]
fn the_moves_of_pgn_keep_their_variations_without_tags() {
    for text in [
        "1. f5 d6 (1... f6 2. e6 (2. d3 {wing})) 2. c3 *",
        "1. f5 d6\n(1... f6 2. e6\n(2. d3))\n2. c3",
    ] {
        let games = records(format!("c4c3\n{text}\n1. d3 c5\n"));
        let lines = |game: &Record| {
            Vec::from_iter(game.tree().line_ends().map(|end| end.history().transcript())).join(" ")
        };
        assert_eq!(
            Vec::from_iter(games.iter().map(lines)),
            ["c4c3", "f5d6c3 f5f6e6 f5f6d3", "d3c5"]
        );
    }
}

#[test]
fn the_reader_tells_of_the_text_that_it_skips() {
    for (text, has_skipped, footer) in [
        ("f5d6\nBlack: Ann\n\nc4c3\n", false, None),
        ("Title\nf5d6\n", true, None),
        ("f5 d6\n# so far\nc3 d3\n", true, Some("# so far")),
        ("f5d6\n㕦㙤\n", true, Some("㕦㙤")),
        ("[Event \"a\"]\n1. f5 *\n㕦㙤\n", true, Some("㕦㙤")),
        ("(;GM[2];B[f5])\n㕦㙤", true, Some("㕦㙤")),
        ("(;GM[Othello]B[F5];)\n㕦㙤", true, Some("㕦㙤")),
    ] {
        let mut reader = Reader::new(text.as_bytes()).unwrap();
        assert!(reader.by_ref().all(|game| game.is_ok()));
        assert_eq!(
            (reader.has_skipped_text(), reader.footer().map(|footer| footer.1)),
            (has_skipped, footer),
            "{text}"
        );
    }
}
