//! Notes on moves, and what other programs need of the files that we write.

use super::*;
use flipside::Note;
use flipside::Player;
use flipside::records::{Ending, Field, RecordedResult, WthorNames};
use std::time::Duration;

fn text(format: Format, record: &Record) -> String {
    String::from_utf8(written(format, std::slice::from_ref(record)).0).unwrap()
}

#[test]
fn notes_survive_ggf_and_pgn_and_are_reported_elsewhere() {
    let full = Note::new()
        .with_comment("a1? No = é")
        .with_evaluation(-1.25)
        .with_time(Duration::from_millis(62_500));
    let notes = [
        (2, full),
        (0, Note::new().with_evaluation(0.0)),
        (8, Note::new().with_time(Duration::ZERO)),
    ];
    let record = notes.iter().fold(game(&format!("{MUST_PASS}f4")), |record, (ply, note)| {
        record.with_note(*ply, note).unwrap()
    });
    assert!(
        record.notes().eq([1, 0, 2].map(|nth| notes[nth].clone()))
            && record.clone().with_note(10, &notes[0].1).is_err()
    );
    for format in [Format::Ggf, Format::Pgn] {
        let (file, losses) = written(format, std::slice::from_ref(&record));
        assert_eq!((&records(file)[0], losses), (&record, vec![]));
    }
    assert!(text(Format::Ggf, &record).contains("B[C4/0]W[C3]B[F5/-1.25/62.5]"));
    assert!(text(Format::Pgn, &record).contains("2. f5 {[%eval -1.25] [%emt 62.5] a1? No = é} b4"));
    for format in [Format::Wthor, Format::Transcripts] {
        assert!(
            written(format, std::slice::from_ref(&record))
                .1
                .contains(&Loss::Dropped(Field::Annotations))
        );
    }
}

#[test]
fn notes_are_read_as_other_programs_write_them() {
    let note = |text: &str| records(text)[0].note(1).unwrap();
    assert_eq!(
        note("(;B[F5]W[D6//1:02.5];)"),
        Note::new().with_time(Duration::from_millis(62_500))
    );
    assert_eq!(note("(;B[F5]W[D6/book1];)").comment(), Some("book1"));
    assert_eq!(
        note("[Event \"\"]\n1. f5 d6 {two\nlines} (1... f6 {not this}) ; and more\n*").comment(),
        Some("two lines and more")
    );
    assert_eq!(note("f5 d6 {Tiger} c3").comment(), Some("Tiger"));
}

#[test]
fn ggf_has_only_what_nboard_takes_and_the_rest_comes_back() {
    let tags = [
        ("Round", "2"),
        ("BlackElo", "high"),
        ("WhiteElo", "1500.5"),
        ("TI", "5:00"),
        ("XY", "z"),
        ("CO", "event=no"),
    ];
    let record = tags
        .into_iter()
        .fold(game("f5").with_event("Open"), |record, (name, value)| record.with_tag(name, value));
    let ggf = text(Format::Ggf, &record);
    assert!(ggf.starts_with("(;GM[Othello]CO[event=Open]CO[tag:Round=2]CO[tag:BlackElo=high]RW[1500.5]TI[5:00]CO[tag:XY=z]CO[tag:CO=event=no]TY[8]"), "{ggf}");
    assert_eq!(records(ggf), [record]);
}

#[test]
fn a_final_pass_stays_out_of_pgn_s_move_text() {
    let record = game(&format!("{MUST_PASS}pa"));
    assert!(text(Format::Pgn, &record).ends_with("4. b2 a3 *\n\n"));
    assert_eq!(records(text(Format::Pgn, &record)), [record]);
}

#[test]
fn a_margin_that_is_no_count_of_discs_is_not_turned_into_one() {
    assert_eq!(
        (RecordedResult::new("-127.000").margin(), RecordedResult::new("+2:l").ending()),
        (None, Some(Ending::Adjournment))
    );
    let result = |ggf: &str, format| {
        records(written(format, &records(ggf)).0)[0].result().map(ToString::to_string)
    };
    assert_eq!(result("(;RE[-127.000]B[F5];)", Format::Ggf).as_deref(), Some("-127.000"));
    for ggf in [
        "(;RE[-127.000]B[F5];)",
        "(;RE[+2:l]B[F5];)",
        "(;TY[8k]RE[+2]B[F5];)",
        "(;KM[2]RE[+2]B[F5];)",
    ] {
        assert_eq!(result(ggf, Format::Pgn), None, "{ggf}");
    }
    assert_eq!(result("(;KM[0.0]RE[+2]B[F5];)", Format::Pgn).as_deref(), Some("33-31"));
}

#[test]
fn wthor_claims_no_perfect_play_and_reads_edax_s_padding() {
    assert_eq!(written(Format::Wthor, &[game("f5")]).0[14], 1);
    assert_eq!(summary(wthor(1, &[&[&[56, 64][..], &[92; 58]].concat()])), ["f5d6"]);
}

#[test]
fn new_names_go_on_the_end_of_the_lists_and_every_number_exists() {
    let old = name_list(20, &[b"???", b"Zo\xe9 "]);
    let mut writer = Writer::seekable(Cursor::new(Vec::new()), Format::Wthor)
        .unwrap()
        .with_names(WthorNames::new().with_players(&old[..]).unwrap())
        .with_new_names();
    let first = game("f5")
        .with_player(Player::BLACK, "Zoé")
        .with_player(Player::WHITE, "A name of far too many letters")
        .with_event("Open");
    assert!(writer.write(&first).unwrap().contains(&Loss::Replaced(Field::White)));
    let losses =
        writer.write(&game("f5").with_tag("WthorBlack", "2").with_tag("WthorWhite", "4")).unwrap();
    assert!(losses.contains(&Loss::Dropped(Field::Tag("WthorBlack".to_owned()))));

    let (mut jou, mut trn, names) = (Vec::new(), Vec::new(), writer.names().unwrap());
    names.write_players(&mut jou).and(names.write_tournaments(&mut trn)).unwrap();
    assert_eq!(
        jou[4..],
        name_list(20, &[b"???", b"Zo\xe9 ", b"A name of far too m", b"", b""])[4..]
    );
    assert_eq!(trn[4..], name_list(26, &[b"Diverses parties", b"Open"])[4..]);
    assert_eq!(writer.finish().unwrap().into_inner()[16..22], [1, 0, 1, 0, 2, 0]);
}
