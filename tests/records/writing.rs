//! What the writers keep, report and refuse.

use super::*;
use flipside::Note;
use flipside::records::{Field, RecordedResult, WriteError, WthorNames};
use flipside::{Game, Player, othello::Square};

#[test]
fn the_written_forms_are_pinned() {
    let record = game(&format!("{MUST_PASS}f4"))
        .with_player(Player::BLACK, "a")
        .with_date("1999")
        .with_result(RecordedResult::new("40-24"))
        .with_tag("Site", "club");
    let text =
        |format| String::from_utf8(written(format, std::slice::from_ref(&record)).0).unwrap();
    assert_eq!(
        text(Format::Ggf),
        "(;GM[Othello]DT[1999]PB[a]PC[club]TY[8]RE[+16.000]BO[8 -------- -------- -------- ---O*--- \
         ---*O--- -------- -------- -------- *]B[C4]W[C3]B[F5]W[B4]B[A4]W[A5]B[B2]W[A3]B[PA]W[F4];)\n"
    );
    assert_eq!(
        text(Format::Pgn),
        "[Date \"1999\"]\n[Black \"a\"]\n[Result \"40-24\"]\n[Site \"club\"]\n\n\
         1. c4 c3 2. f5 b4 3. a4 a5 4. b2 a3 5. -- f4 40-24\n\n"
    );
    assert_eq!(text(Format::Transcripts), "c4c3f5b4a4a5b2a3f4\n");
    let problem = game("").with_move_score(Square::D3.into(), 0).unwrap();
    assert_eq!(
        written(Format::Obf, &[problem]).0,
        format!("{}; D3:+0;\n", Othello::new()).as_bytes()
    );
}

#[test]
fn a_start_with_white_to_move_survives_saving_and_loading() {
    let start = Othello::from_transcript("f5").unwrap();
    let loaded = &records(written(Format::Ggf, &[game_from(start, "f4")]).0)[0];
    let end = loaded.history().current();
    assert_eq!((loaded.start(), end.turn()), (&start, Player::BLACK));
    assert_eq!(end.raw_score().to_string(), "3-3");
    assert_eq!(records(written(Format::Obf, &[game_from(start, "")]).0)[0].start(), &start);
}

#[test]
fn losing_the_start_or_a_placement_is_an_error_that_writes_nothing() {
    let white_begins = game_from(Othello::new().with_turn(Player::WHITE), "e3");
    for format in FORMATS.into_iter().filter(|format| !matches!(format, Format::Ggf | Format::Sgf))
    {
        let mut writer = Writer::seekable(Cursor::new(Vec::new()), format).unwrap();
        let error = writer.write(&white_begins).unwrap_err();
        assert!(matches!(error, WriteError::LosesStart(_) | WriteError::LosesMoves(Format::Obf)));
        assert!(records(writer.finish().unwrap().into_inner()).is_empty());
    }
    assert!(matches!(Writer::new(Vec::new(), Format::Wthor), Err(WriteError::NeedsSeek(_))));
    let huge = game("").with_event("z".repeat(1 << 20));
    assert!(matches!(
        Writer::new(Vec::new(), Format::Pgn).unwrap().write(&huge),
        Err(WriteError::TooLarge)
    ));
}

#[test]
fn a_name_cannot_change_the_structure() {
    let name = "a];)(;GM[Othello]B[C4\"]\n[Event \"b\\";
    for (format, kept) in [
        (Format::Ggf, "a),)(,GM[Othello)B[C4\") [Event \"b\\"),
        (Format::Pgn, &name.replace('\n', " ")),
    ] {
        let (file, losses) = written(format, &[game("f5").with_player(Player::WHITE, name)]);
        assert_eq!(records(file), [game("f5").with_player(Player::WHITE, kept)]);
        assert_eq!(losses, [Loss::Replaced(Field::White)]);
    }
}

#[test]
fn a_result_is_carried_between_discs_and_margins() {
    let (dropped, replaced) =
        (Some(Loss::Dropped(Field::Result)), Some(Loss::Replaced(Field::Result)));
    for (given, format, read_back, loss) in [
        ("23-41", Format::Ggf, Some("-18.000"), &None),
        ("13-0", Format::Ggf, Some("+64.000"), &replaced),
        ("30-30", Format::Wthor, Some("32-32"), &replaced),
        ("1-0", Format::Ggf, None, &dropped),
        ("-18.000", Format::Pgn, Some("23-41"), &None),
        ("+64:t", Format::Pgn, Some("64-0"), &replaced),
        ("+32.5", Format::Pgn, None, &dropped),
        ("*", Format::Wthor, Some("63-1"), &Some(Loss::Invented(Field::Result))),
    ] {
        let (file, losses) = written(format, &[game("f5").with_result(RecordedResult::new(given))]);
        assert_eq!(records(file)[0].result().map(RecordedResult::as_str), read_back, "{given}");
        assert_eq!(losses, loss.as_slice(), "{given}");
    }
}

#[test]
fn notes_scores_and_a_final_pass_are_reported_when_they_are_lost() {
    assert_eq!(
        written(Format::Ggf, &records("[Event \"\"]\n1. f5 (1. c4)")).1,
        [Loss::Dropped(Field::Variations)]
    );
    let problem = game("").with_move_score(Square::D3.into(), 0).unwrap();
    assert_eq!(written(Format::Pgn, &[problem]).1, [Loss::Dropped(Field::MoveScores)]);
    let passed = game(&format!("{MUST_PASS}pa"));
    assert!(written(Format::Wthor, &[passed]).1.contains(&Loss::Dropped(Field::FinalPass)));
}

#[test]
fn only_a_game_that_stopped_without_a_result_gets_a_made_up_one_in_wthor() {
    assert!(
        written(Format::Wthor, &[game("f5d6c3")]).1[0].to_string().starts_with("made up a result")
    );
    assert_eq!(written(Format::Wthor, &[game(WIPE_OUT)]).1, []);
}

#[test]
fn a_number_without_a_name_never_takes_another_s() {
    let names = WthorNames::new().with_players(&name_list(20, &[b"???", b"Ann", b""])[..]).unwrap();
    let record = game(WIPE_OUT).with_tag("WthorBlack", "1").with_tag("WthorWhite", "2");
    for adds_names in [false, true] {
        let writer = Writer::seekable(Cursor::new(Vec::new()), Format::Wthor).unwrap();
        let mut writer =
            if adds_names { writer.with_new_names() } else { writer }.with_names(names.clone());
        assert_eq!(
            writer.write(&record).unwrap(),
            [Loss::Dropped(Field::Tag("WthorBlack".into()))]
        );
        let file = writer.finish().unwrap().into_inner();
        let read =
            Reader::new(&file[..]).unwrap().with_names(names.clone()).next().unwrap().unwrap();
        assert_eq!((read.player(Player::BLACK), read.tag("WthorWhite")), (None, Some("2")));
    }
}

#[test]
fn what_nboard_would_refuse_rides_in_a_comment() {
    let record = game("f5").with_result(RecordedResult::new("+4.00:s")).with_tag("KM", "2.5");
    let (file, losses) = written(Format::Ggf, std::slice::from_ref(&record));
    let text = String::from_utf8(file).unwrap();
    assert!(text.contains("RE[+4.00]") && !text.contains("KM[") && losses.is_empty(), "{text}");
    assert_eq!(records(text), [record]);
}

#[test]
fn numbers_with_decimal_commas_are_read() {
    let record = &records("(;GM[Othello]RE[+4,00]B[F5]W[F6/-1,70/2,5];)")[0];
    let note = Note::new().with_evaluation(-1.7).with_time(std::time::Duration::from_millis(2500));
    assert_eq!((record.note(1), record.result().unwrap().margin()), (Some(note), Some(4.0)));
}

#[test]
fn pgn_comments_are_wrapped_and_read_back() {
    let comment = "a long  remark on [Event \"x\"] and 50 % of 1. f5 ".repeat(9);
    let note = Note::new().with_evaluation(1.5).with_comment(&comment);
    let record = (0..9).fold(game(WIPE_OUT), |record, ply| record.with_note(ply, &note).unwrap());
    let text = String::from_utf8(written(Format::Pgn, std::slice::from_ref(&record)).0).unwrap();
    assert!(text.lines().all(|line| line.len() < 80), "{text}");
    assert_eq!(records(text), [record]);
}

#[test]
fn a_remark_or_a_tag_may_quote_sgf() {
    let given = [game("f5d6").with_tag("Remark", "from (;FF[4]GM[2]")];
    for format in [Format::Transcripts, Format::Pgn] {
        assert_eq!(records(written(format, &given).0), given);
    }
}
