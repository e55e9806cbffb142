//! Whatever is typed at the console, the saved file has all that it should.

use super::console_model::{self, Model, Setting, path, paths};
use super::*;
use flipside::console::Conclusion;
use flipside::records::{Format, Reader, Record, RecordedResult, Writer};
use flipside::{Game, Othello, Player, Tree};
use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};
use std::collections::BTreeSet;

fn with_heading(tree: &Tree<Othello>, result: &str) -> (Record, Option<Conclusion>) {
    let end = *tree.main_line().current();
    let loser = end.after(flipside::othello::Move::Pass).unwrap_or(end).turn();
    let (result, conclusion) = match result {
        "resigned" => (["W+R", "B+R"][loser.index()], Some(Conclusion::Resignation)),
        "B+16" => (result, Some(Conclusion::OtherResult)),
        _ => (result, None),
    };
    let record = Record::from_tree(tree)
        .with_player(Player::BLACK, "Ann")
        .with_player(Player::WHITE, "Bob")
        .with_event("Final")
        .with_result(RecordedResult::new(result));
    (record, conclusion.filter(|_| !end.is_over()))
}

/// `saved` are the records of one game: one, or in a format without variations one for each line.
fn assert_is_whole(saved: &[Record], model: &Model, loaded: Option<&Record>) {
    let trees = Vec::from_iter(saved.iter().map(Record::tree));
    assert_eq!(BTreeSet::from_iter(trees.iter().flat_map(paths)), model.owed);
    for resigned in &model.resigned {
        let by_result =
            saved.iter().any(|game| path(game.history()) == *resigned && game.result().is_some());
        let by_tag = saved.iter().flat_map(Record::tags).any(|tag| tag.1.contains("resigned"));
        let mut nodes =
            trees.iter().flat_map(Tree::walk).filter(|node| path(&node.history()) == *resigned);
        let by_note =
            nodes.any(|node| node.note().comment().is_some_and(|said| said.contains("resigned")));
        assert!(
            by_result || by_note || by_tag && resigned.is_empty(),
            "the resignation after {resigned}"
        );
    }
    let Some(loaded) = loaded else { return };
    assert!(console_model::keeps_the_notes(&loaded.tree(), &trees));
    let heading = |game: &Record| {
        [game.player(Player::BLACK), game.player(Player::WHITE), game.event()]
            .map(|text| text.map(str::to_owned))
    };
    let theirs = Vec::from_iter(saved.iter().filter(|game| heading(game) == heading(loaded)));
    assert_eq!(theirs.len(), 1);
    if let Some(result) = loaded.result() {
        // PGN has discs for a margin.
        let kept = theirs[0].result().unwrap();
        assert_eq!(kept.ending(), result.ending());
        assert!(result.ending().is_some() || kept.margin() == result.margin());
        let is_promoted = model.typed.iter().any(|command| command == "promote");
        let has_moves = !loaded.moves().is_empty();
        if has_moves && !is_promoted {
            assert_eq!(
                (path(theirs[0].history()), theirs[0].outcome()),
                (path(loaded.history()), loaded.outcome())
            );
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_saved_file_has_all_that_was_loaded_or_played_and_not_taken_back(
        tree in console_model::trees(),
        result in select(&["*", "resigned", "B+16"][..]),
        out in select(&["g.sgf", "out.pgn", "out.ggf"][..]),
        games in vec((any::<bool>(), console_model::choices()), 1..4),
    ) {
        let (record, conclusion) = with_heading(&tree, result);
        let mut file = Writer::new(Vec::new(), Format::Sgf).unwrap();
        file.write(&record).unwrap();
        let file = String::from_utf8(file.finish().unwrap()).unwrap();
        let folder = Folder::with(&[("g.sgf", &file), ("copy.sgf", &file)]);

        let (mut typed, mut expected) = (Vec::new(), Vec::new());
        let flags = if games[0].0 { " --load g.sgf" } else { "" };
        for (number, (is_loaded, choices)) in games.into_iter().enumerate() {
            typed.extend((number > 0).then(|| if is_loaded { "load copy.sgf" } else { "new" }.to_owned()));
            let start = if is_loaded { tree.clone() } else { Tree::default() };
            let setting = Setting { conclusion: conclusion.filter(|_| is_loaded), ..Setting::default() };
            let (model, session) = console_model::play(&start, setting, choices);
            typed.extend(model.typed.iter().cloned());
            let goes_on = model.has_read_all;
            if is_loaded || model.owed.len() > 1 || !model.resigned.is_empty() {
                let records = if out == "out.ggf" { session.tree().line_ends().count() } else { 1 };
                expected.push((model, is_loaded.then_some(&record), records));
            }
            if !goes_on {
                break;
            }
        }
        let played = folder.run(&format!("othello_cli --no-book --force --save {out}{flags}"), &typed.join("\n"));
        prop_assert_eq!(played.code, 0, "{:?}", played);
        let saved = Vec::from_iter(Reader::new(&folder.read(out)[..]).unwrap().map(Result::unwrap));
        let mut saved = &saved[..];
        for (model, loaded, records) in &expected {
            assert_is_whole(saved.split_off(..*records).unwrap(), model, *loaded);
        }
        prop_assert!(saved.is_empty() || expected.is_empty(), "{:?}", typed);
    }
}
