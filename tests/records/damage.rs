//! One damaged game costs no other.

use super::*;
use flipside::{Game, NodeId, Note, Player, Tree};
use proptest::{prelude::*, sample::Index, sample::select, test_runner::RngSeed};

/// A whole game, so that no damaged line can be taken to go on with it.
fn finished(seed: u64, format: Format) -> Record {
    let (mut tree, mut at, mut rng) =
        (Tree::new(Othello::new()), NodeId::ROOT, fastrand::Rng::with_seed(seed));
    while let Some(mv) = rng.choice(tree.get(at).unwrap().position().legal_moves()) {
        let other = rng.choice(tree.get(at).unwrap().position().legal_moves()).unwrap();
        let parent = std::mem::replace(&mut at, NodeId::ROOT);
        at = tree.play(parent, mv).unwrap();
        match rng.u8(..20) {
            0 => _ = tree.play(parent, other).unwrap(),
            1 => tree.set_note(at, Note::new().with_comment("a fine move")).unwrap(),
            _ => {}
        }
    }
    if format == Format::Obf {
        let game = tree.main_line();
        let position = game.positions()[game.moves().len() / 3];
        let problem = game_from(position, "");
        return position
            .legal_moves()
            .fold(problem, |problem, mv| problem.with_move_score(mv, 2).unwrap());
    }
    Record::from_tree(&tree)
        .with_event("Open")
        .with_player(Player::BLACK, format!("Player {}", seed % 100))
}

#[derive(Clone, Copy, Debug)]
enum Damage {
    Delete(usize),
    Insert(u8),
    Replace(u8),
}

fn damages() -> impl Strategy<Value = Damage> {
    let byte = || select(&b"[](){};\\\" \n:.%#*-a1f5BWX\xff"[..]);
    prop_oneof![
        select(&[1, 1, 2, 10, 10_000][..]).prop_map(Damage::Delete),
        byte().prop_map(Damage::Insert),
        byte().prop_map(Damage::Replace),
    ]
}

/// The line ends after the game stay.
fn damaged(game: &[u8], place: Index, damage: Damage) -> Vec<u8> {
    let (len, mut bytes) = (game.trim_ascii_end().len(), game.to_vec());
    // Most of a format's syntax is at a game's two ends.
    let at = match place.index(3 * len) {
        at if at < len => at,
        at if at < 2 * len => at % len.min(24),
        at => len - 1 - at % 8,
    };
    match damage {
        Damage::Delete(count) => _ = bytes.drain(at..len.min(at + count)),
        Damage::Insert(byte) => bytes.insert(at, byte),
        Damage::Replace(byte) => bytes[at] = byte,
    }
    bytes
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_other_games_of_a_text_file_are_read_whole(
        format in select(&FORMATS[1..]),
        first_property in select(&["", "CA[UTF-8]", "AP[a:1]", "PB[x]"][..]),
        seed in 0..1_u64 << 32,
        victim in 0..3_usize,
        place: Index,
        damage in damages(),
    ) {
        let mut games = Vec::from_iter((0..3).map(|nth| written(format, &[finished(3 * seed + nth, format)]).0));
        if format == Format::Sgf {
            games.iter_mut().for_each(|game| _ = game.splice(2..2, first_property.bytes()));
        }
        let mut others = records(games.concat());
        others.remove(victim);
        games[victim] = damaged(&games[victim], place, damage);
        let read = items(&games.concat()[..]);
        // Such a byte before any game that can be recognised shows a file in another encoding.
        let is_refused = |error: &ReadError| matches!(error.kind(), ReadErrorKind::NotUtf8(_)) && error.game_number().is_none();
        prop_assume!(victim > 0 || !read[0].as_ref().is_err_and(is_refused));
        let mut read = read.into_iter().flatten();
        for other in others {
            let is_it = |record: Record| (record.tree(), record.move_scores(), record.player(Player::BLACK)) == (other.tree(), other.move_scores(), other.player(Player::BLACK));
            prop_assert!(read.any(is_it), "{}", String::from_utf8_lossy(&games[victim]));
        }
    }

    #[test]
    fn the_other_games_of_a_wthor_file_are_read_whole(seed in 0..1_u64 << 32, victim in 0..3_usize, at in 0..68_usize, byte: u8) {
        let games = [0, 1, 2].map(|nth| finished(3 * seed + nth, Format::Wthor));
        let mut file = written(Format::Wthor, &games).0;
        let whole = records(&file);
        file[16 + 68 * victim + at] = byte;
        for (nth, read) in items(&file[..]).into_iter().enumerate().filter(|&(nth, _)| nth != victim) {
            prop_assert_eq!(&read.unwrap(), &whole[nth]);
        }
    }
}

#[test]
fn reading_goes_on_at_the_next_game_of_sgf_whatever_its_first_property() {
    for start in ["(;CA[UTF-8]GM[2]", "(\n;AP[a:1]\nFF[4]", "(;PB[a]PW[b]"] {
        for damaged in [";B[f5] oops)", ";B[f5]", ";B[f5]C[lost)", ";B[f5](;W[d6])"] {
            let found = summary(format!("{start}{damaged}\n{start};B[c4])\n{start};B[d3])\n"));
            assert!(found[0].starts_with("game 1") && found[1..] == ["c4", "d3"], "{found:?}");
        }
    }
    assert_eq!(summary("(;GM[2];B[f5]C[as in (a)\n(;GM[2\\];B[c4\\])])"), ["f5"]);
}

#[test]
fn pgn_that_stops_within_a_line_short_of_its_result_is_cut_off() {
    let tags = "[Event \"a\"]\n[Result \"34-30\"]";
    for rest in ["", "\n\n1. f5 d6 2. c3 f3", "\n\n1. f5 d6 2. c3 ", "\n\n1. f5 {fine}"] {
        assert!(is_cut_off(&items(format!("{tags}{rest}").as_bytes())[0]), "{rest}");
    }
    for rest in ["\n\n1. f5 d6\n", "\n\n1. f5 d6 34-30"] {
        assert_eq!(summary(format!("{tags}{rest}")), ["f5d6"]);
    }
}

#[test]
fn a_damaged_first_tag_does_not_make_a_file_json() {
    for start in ["[{Event", "[\"vent", "{\"vent"] {
        let file = format!("{start} \"a\"]\n1. f5 *\n\n[Event \"b\"]\n1. f5 d6 *\n");
        let read = items(Trickle(file.as_bytes(), 1));
        assert!(read[0].is_err() && read[1].as_ref().unwrap().event() == Some("b"), "{read:?}");
    }
}

#[test]
fn a_remark_that_quotes_the_start_of_sgf_reads_back() {
    let record = game_from(Othello::new(), "f5").with_tag("Remark", "xot(;FF[4]");
    for &format in FORMATS.iter().filter(|&&format| format != Format::Obf) {
        let read = items(&written(format, std::slice::from_ref(&record)).0[..]);
        assert!(
            matches!(&read[..], [Ok(read)] if read.moves() == record.moves()),
            "{format}: {read:?}"
        );
    }
}
