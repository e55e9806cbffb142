use super::*;
use flipside::records::{Field, RecordedResult};
use flipside::{Game, Note, Player, Tree};
use proptest::{
    collection::vec, option, prelude::*, sample::Index, sample::select, test_runner::RngSeed,
};

/// Pieces of every format's syntax.
const PIECES: &[&str] = &[
    "(;FF[4]",
    "(;CA[",
    "(1... f6)",
    "[%eval 1]",
    ",",
    "=",
    "\t",
    "moves",
    "black",
    "Remark: ",
    "(;GM[2]",
    ";B[f5]",
    ";W[",
    "AB[",
    "(;",
    ";)",
    "[",
    "]",
    "\"",
    "\\",
    "{",
    "}",
    "(",
    ")",
    "\n",
    "\n\n",
    "\r",
    " ",
    ";",
    "%",
    "#",
    ":",
    "*",
    "-",
    "+",
    "f5",
    "d6",
    "c9",
    "pa",
    "--",
    "1.",
    "1-0",
    "8",
    "é",
    "\u{feff}",
    "\u{a0}",
    "\0",
    "GM[",
    "B[",
    "BO[8",
    "TY[",
    "[Event \"",
    "\"]",
    "XO--XO--XO--XO--XO--XO--XO--XO--",
    " X;",
    "xot",
    "a",
    "/",
];

fn text(pieces: usize) -> impl Strategy<Value = String> {
    vec(select(PIECES), 0..pieces).prop_map(|pieces| pieces.concat())
}

fn record() -> impl Strategy<Value = Record> {
    let names = [
        "Site",
        "PC",
        "TI",
        "TY",
        "B",
        "FF",
        "Remark",
        "Event",
        "Variant",
        "FEN",
        "Date",
        "Comment",
        "a b",
        "",
        "WthorBlack",
        "TheoreticalScore",
        "TheoreticalEmpties",
    ];
    let tags = vec((select(names.to_vec()), text(4)), 0..4);
    let result =
        prop_oneof![text(3), "[0-6]?[0-9]-[0-3][0-9]", "[-+][0-9]{1,2}(:r)?", "[BW]\\+(R|T|F|12)"];
    let date = prop_oneof![text(2), "199[89]([-./a]01[-./a]02)?"];
    let asides = vec((any::<Index>(), 0..3, text(5), option::of(-64.0..64.0)), 0..4);
    (any::<u64>(), 0..70, [text(5), text(5), text(5)], date, result, tags, asides).prop_map(
        |(seed, plies, [black, white, event], date, result, tags, asides)| {
            let (mut history, mut rng) =
                (History::new(Othello::new()), fastrand::Rng::with_seed(seed));
            for _ in 0..plies {
                if let Some(mv) = rng.choice(history.current().legal_moves()) {
                    history.apply(mv).unwrap();
                }
            }
            let mut tree = Tree::from(&history);
            for (place, plies, comment, evaluation) in asides {
                let mut at = tree.walk().nth(place.index(tree.walk().count())).unwrap().id();
                for _ in 0..plies {
                    let mv = rng.choice(tree.get(at).unwrap().position().legal_moves());
                    at = mv.map_or(at, |mv| tree.add(at, mv).unwrap());
                }
                let note = Note::new()
                    .with_comment(&comment)
                    .with_evaluation(evaluation.unwrap_or(f64::NAN));
                // The start takes no note.
                let _ = tree.set_note(at, note);
            }
            let record = Record::from_tree(&tree)
                .with_player(Player::BLACK, black)
                .with_player(Player::WHITE, white)
                .with_event(event)
                .with_date(date)
                .with_result(RecordedResult::new(&result));
            tags.into_iter().fold(record, |record, (name, value)| record.with_tag(name, value))
        },
    )
}

/// Whatever differs between the two must be among the losses.
fn assert_kept(given: &Record, read: &Record, losses: &[Loss]) {
    let lost = |field: Field| losses.iter().any(|loss| *loss.field() == field);
    let kept_moves = given.moves().len() - usize::from(lost(Field::FinalPass));
    assert_eq!((read.start(), read.moves()), (given.start(), &given.moves()[..kept_moves]));
    assert!(lost(Field::Black) || read.player(Player::BLACK) == given.player(Player::BLACK));
    assert!(lost(Field::White) || read.player(Player::WHITE) == given.player(Player::WHITE));
    assert!(lost(Field::Event) || read.event() == given.event());
    let day = |record: &Record| record.date().map(|date| date.replace(['.', '/'], "-"));
    assert!(lost(Field::Date) || day(read) == day(given));
    let moves = |record: &Record| {
        Vec::from_iter(record.tree().walk().map(|node| node.history().moves().to_vec()))
    };
    let has_every_move = !lost(Field::Variations) && !lost(Field::FinalPass);
    assert!(!has_every_move || moves(read) == moves(given));
    if !lost(Field::Annotations) {
        assert!(read.notes().eq(given.notes()));
        assert!(!has_every_move || read.tree() == given.tree());
    }
    let meaning = |record: &Record| {
        record.result().map(|result| (result.margin().ok_or(result.clone()), result.ending()))
    };
    let end = given.history().current();
    let is_the_board_s_own = given.result().is_none()
        && end.is_over()
        && read.result() == Some(&end.official_score().into());
    assert!(lost(Field::Result) || meaning(read) == meaning(given) || is_the_board_s_own);
    for (name, value) in given.tags() {
        assert!(
            lost(Field::Tag(name.to_owned())) || read.tags().any(|tag| tag == (name, value)),
            "{name}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1977),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn writing_then_reading_gives_back_all_that_was_not_reported(given in vec(record(), 1..4)) {
        for format in FORMATS {
            let given: Vec<_> = given.iter().map(|record| match format {
                Format::Obf => {
                    let position = *record.history().current();
                    let problem = game_from(position, "").with_tag("Remark", record.event().unwrap_or(""));
                    position.legal_moves().fold(problem, |problem, mv| problem.with_move_score(mv, -4).unwrap())
                }
                _ => record.clone(),
            }).collect();
            let mut writer = Writer::seekable(Cursor::new(Vec::new()), format).unwrap();
            let losses: Vec<_> = given.iter().map(|record| writer.write(record).unwrap()).collect();
            let read = records(writer.finish().unwrap().into_inner());
            prop_assert_eq!(read.len(), given.len());
            for ((given, read), losses) in given.iter().zip(&read).zip(&losses) {
                assert_kept(given, read, losses);
                prop_assert_eq!(given.move_scores(), read.move_scores());
            }
        }
    }

    #[test]
    fn no_bytes_make_a_reader_panic_or_hang(
        syntax in text(40),
        noise in vec(any::<u8>(), 0..160),
    ) {
        for input in [syntax.as_bytes(), &noise, &[&wthor(2, &[]), &noise[..]].concat()] {
            prop_assert!(summary(input).len() <= input.len() + 1);
            for reader in FORMATS.into_iter().filter_map(|format| Reader::with_format(input, format).ok()) {
                prop_assert!(reader.take(input.len() + 2).count() <= input.len() + 1);
            }
        }
    }
}
