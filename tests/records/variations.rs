//! Variations, in PGN and SGF.

use super::boards::{all_rules, read_in_pieces, text_of};
use super::*;
use flipside::records::Field;
use flipside::{AnyBoard, Game, NodeId, Note, Tree, board::Rules};
use std::time::Duration;

fn lines(record: &Record) -> Vec<String> {
    record.tree().line_ends().map(|end| end.history().transcript()).collect()
}

/// Lines of any length branch off anywhere, even with the same move, and some moves have notes.
fn random_tree(rules: Rules, seed: u64) -> Tree<AnyBoard> {
    let (mut tree, mut rng) = (Tree::new(AnyBoard::new(rules)), fastrand::Rng::with_seed(seed));
    let mut ids = vec![NodeId::ROOT];
    for _ in 0..8 {
        let mut id = ids[rng.usize(..ids.len())];
        for _ in 0..rng.usize(..rules.area()) {
            let Some(mv) = rng.choice(tree.get(id).unwrap().position().legal_moves()) else {
                break;
            };
            id = tree.add(id, mv).unwrap();
            ids.push(id);
            let note = Note::new()
                .with_comment("a (b) [c\\] ;W[d3")
                .with_evaluation(-1.5)
                .with_time(Duration::from_millis(250));
            if rng.u8(..8) == 0 {
                tree.set_note(id, note).unwrap();
            }
        }
    }
    tree
}

#[test]
fn any_tree_comes_back_whole_from_pgn_and_sgf() {
    let cases = all_rules().flat_map(|rules| (0..60).map(move |seed| (rules, Format::Sgf, seed)));
    for (rules, format, seed) in
        cases.chain((0..300).map(|seed| (Rules::STANDARD, Format::Pgn, seed)))
    {
        let tree = random_tree(rules, seed);
        let (text, losses) = text_of(format, &Record::from_tree(&tree));
        // PGN has no place for the note on a final pass.
        if format == Format::Sgf || losses != [Loss::Dropped(Field::Annotations)] {
            // A record is parsed again after each read, so few of these long ones come byte by byte.
            let games = read_in_pieces(text.as_bytes(), Rules::STANDARD, 1 + 7 * seed as usize);
            assert_eq!((games[0].tree(), losses), (tree, vec![]), "{text}");
        }
    }
}

#[test]
fn pgn_s_variations_stand_instead_of_the_move_before_them() {
    let pgn = "[Event \"a\"]\n1. f5 (1. c4 {or so} e3 (1... c3) (1... c5 2. d6)) ({Also} 1. e6) d6 (1... d6 2. c5) *";
    let record = &records(pgn)[0];
    assert_eq!(lines(record), ["f5d6", "f5d6c5", "c4e3", "c4c3", "c4c5d6", "e6"]);
    let comments: Vec<_> =
        record.tree().walk().filter_map(|node| Some(node.note().comment()?.to_owned())).collect();
    assert_eq!(comments, ["or so", "Also"]);
    assert_eq!(record.notes().count(), 0, "the main line has none");
}

#[test]
fn a_variation_that_can_t_be_played_is_kept_as_a_comment_with_the_cause() {
    for (text, cause) in [
        (
            "[Event \"a\"]\n1. f5 d6 (1... f6 2. a1) (1... f4) *",
            "`a1` fails (a disc there flips nothing): (1... f6 2. a1)",
        ),
        ("[Event \"a\"]\n1. f5 d6 (too slow) (1... f4) *", "`too` is not a move: (too slow)"),
        (
            "(;GM[2];B[f5](;W[d6])(;B[f6])(;W[f4]))",
            "`f6` fails (it is the other side's turn): (;B[f6])",
        ),
    ] {
        let record = &records(text)[0];
        assert_eq!(lines(record), ["f5d6", "f5f4"]);
        assert!(
            record.note(1).unwrap().comment().unwrap().ends_with(cause),
            "{:?}",
            record.note(1)
        );
    }
}

#[test]
fn the_other_formats_say_that_they_drop_them() {
    let record = records("[Result \"33-31\"]\n1. f5 (1. c4) 33-31");
    for format in [Format::Wthor, Format::Ggf, Format::Transcripts] {
        assert!(written(format, &record).1.contains(&Loss::Dropped(Field::Variations)));
    }
}
