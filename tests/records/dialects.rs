//! Good files, in each form that people have them.

use super::*;
use flipside::othello::{Move, Square};
use flipside::records::{Ending, RecordedResult, WthorNames};
use flipside::{Game, Player};

const GGF: &str = "2 (;GM[Othello]PC[club]DT[1000000000]PB[Zoé]PW[b]RB[1500]TI[5:00]TY[s8r4]RE[+6.0:r]\n\
    BO[8 -------- -------- -------- ---O*--- \n---*O--- -------- -------- -------- *]\n\
    B[F5/1.5/0.2] W[d6//3];)(;GM[othello]KB[F5/2.0]B[c4];)\n";
const PGN: &str = "[Event \"a \\\"big\\\" \\\\ day\"]\n[Black \"Zoé\"]\n[Result \"1-0\"]\n[Round \"3\"]\n\n\
    1.f5 {a1 (\n} d6! ; b2\n% h8\n(1... f6 (1... f4 $2) 2. e6) 1-0\n\
    [Variant \"XOT\"]\n1. C4 *\n";
const LIST: &str = "# openings\nF5d6 Zoé\n\n// more\n1. c4X-1.25\n";
const NAMES_ABOVE: &str = "Round: 1\nBlack: Zoé\nWhite: b\nf5d6\n\nRound: 2\nBlack: c\nc4c3\n";
const NAMES_BELOW: &str = "f5d6\nBlack: Zoé\nWhite: b\nc4c3\nBlack: c\nWhite: d\n";

fn obf() -> String {
    let position = Othello::new();
    format!("% problems\n{position}; D3:+2; c4:-10; --:-127; % Zoé\n{position}\n")
}

#[test]
fn ggf_gives_its_fields_and_keeps_other_properties_as_tags() {
    assert_eq!(summary(GGF), ["f5d6", "c4"]);
    let record = &records(GGF)[0];
    assert_eq!((record.player(Player::BLACK), record.date()), (Some("Zoé"), Some("1000000000")));
    let tags = [("Site", "club"), ("BlackElo", "1500"), ("TI", "5:00"), ("TY", "s8r4")];
    assert_eq!(record.tags().collect::<Vec<_>>(), tags);
    let result = record.result().unwrap();
    assert_eq!((result.margin(), result.ending()), (Some(6.0), Some(Ending::Resignation)));
    assert_eq!(record.history().current().outcome(), None);
}

#[test]
fn a_written_last_pass_counts() {
    let record = &records("(;B[C4]W[C3]B[F5]W[B4]B[A4]W[A5]B[B2]W[A3]B[PA];)")[0];
    let game = record.history().current();
    assert_eq!(game.turn(), Player::WHITE);
    assert_eq!(
        game.legal_moves().collect::<Vec<_>>(),
        [Square::C1, Square::D2, Square::F4].map(Move::Place)
    );
}

#[test]
fn a_pass_after_the_end_is_ignored() {
    assert_eq!(summary(format!("{WIPE_OUT} pass --")), [WIPE_OUT]);
}

#[test]
fn wthor_fills_in_a_pass_and_keeps_numbers_that_have_no_name() {
    let record = &records(wthor(1, &[&[43, 33, 56, 42, 41, 51, 22, 31, 46]]))[0];
    assert_eq!(record.history().transcript(), "c4c3f5b4a4a5b2a3f4");
    assert_eq!(record.history().current().disc_at(Square::F4), Some(Player::WHITE));
    assert!(!record.history().current().is_over());
    assert_eq!((record.date(), record.result().unwrap().discs()), (Some("1999"), Some((40, 24))));
    assert_eq!((record.player(Player::WHITE), record.tag("wthorwhite")), (None, Some("2")));
    assert_eq!(record.tag("TheoreticalScore"), Some("36"));
}

#[test]
fn wthor_names_come_from_their_lists_and_go_back_to_their_numbers() {
    let (jou, trn) = (name_list(20, &[b"???", b"Zo\xe9", b"b"]), name_list(26, &[b"", b"Open"]));
    assert!(WthorNames::new().with_players(&trn[..]).is_err());
    let names =
        WthorNames::new().with_players(&jou[..]).unwrap().with_tournaments(&trn[..]).unwrap();
    let file = wthor(1, &[&[56, 64]]);
    let record = Reader::new(&file[..]).unwrap().with_names(names.clone()).next().unwrap().unwrap();
    assert_eq!((record.player(Player::BLACK), record.event()), (Some("Zoé"), Some("Open")));

    let mut writer =
        Writer::seekable(Cursor::new(Vec::new()), Format::Wthor).unwrap().with_names(names);
    assert_eq!(writer.write(&record).unwrap(), []);
    assert_eq!(writer.finish().unwrap().into_inner()[4..], file[4..]);
}

#[test]
fn pgn_skips_what_is_not_a_move_and_keeps_the_result_as_written() {
    assert_eq!(summary(PGN), ["f5d6", "c4"]);
    let record = &records(PGN)[0];
    assert_eq!((record.event(), record.tag("Round")), (Some(r#"a "big" \ day"#), Some("3")));
    assert_eq!(record.result(), Some(&RecordedResult::new("1-0")));
}

#[test]
fn pgn_games_are_told_apart_without_the_usual_signs() {
    let no_moves = "[Black \"a\"]\n\n[Black \"b\"]\n1. f5";
    let no_line_end = "[Black \"a\"] [White \"b\"] 1. f5 1/2-1/2[Black \"c\"]\n1. c4";
    let no_tags = "[Black \"a\"]\n1. f5 ½-½\n\n1. c4 *\nExported today\n";
    let quoted_tag = "[Black \"a\"]\n1. f5 {see\n[Black \"b\"]\n} *\n[Black \"c\"]\n1. c4";
    assert_eq!(summary(no_moves), ["", "f5"]);
    for text in [no_line_end, no_tags, quoted_tag] {
        assert_eq!(summary(text), ["f5", "c4"], "{text}");
    }
    let unescaped = records("[Black \"a \"b\" c:\\d\"]\n*");
    assert_eq!(unescaped[0].player(Player::BLACK), Some("a \"b\" c:\\d"));
}

#[test]
fn a_transcript_ends_where_its_remark_begins() {
    for (line, remark) in [
        ("f5, d6, c3", None),
        ("f5-d6-c3", None),
        ("f5d6c3 Parallel, e6", Some("Parallel, e6")),
        ("F5d6C3X0", Some("X0")),
        ("f5d6c3 1.25", Some("1.25")),
        ("f5d6c333-31", Some("33-31")),
        ("+f5-d6+c3: -04 10", Some(": -04 10")),
    ] {
        let record = &records(line)[0];
        assert_eq!(
            (record.moves(), record.tag("Remark")),
            (game("f5d6c3").moves(), remark),
            "{line}"
        );
    }
}

#[test]
fn obf_gives_positions_with_their_scores() {
    let problems = records(obf());
    assert_eq!(problems[0].move_scores(), [(Square::D3.into(), 2), (Square::C4.into(), -10)]);
    assert_eq!((problems[1].start(), problems[1].move_scores()), (&Othello::new(), &[][..]));
}

#[test]
fn files_as_people_save_them_read_like_clean_ones() {
    for clean in [GGF, PGN, LIST, NAMES_ABOVE, NAMES_BELOW, &obf()] {
        let marked = format!("\u{feff}{clean}");
        let titles = [
            "Club night 🎲",
            "A1 league",
            "Q3 results",
            "1. Round one",
            "[draft]",
            "Paris",
            "Exported: today\n",
            "Pasted\0",
            &"-".repeat(64),
        ];
        let mut forms: Vec<Vec<u8>> = vec![
            marked.clone().into(),
            marked.replace('\n', "\r\n").into(),
            clean.replace('\n', "\r").into(),
            clean.replace('\n', " \r\n\r\n").into(),
            clean.trim_end().into(),
            format!("{clean}\x1a").into(),
        ];
        forms.extend(titles.map(|title| format!("{title}\n{clean}").into()));
        for form in forms {
            assert_eq!(records(&form), records(clean), "{}", String::from_utf8_lossy(&form));
            assert_eq!(summary(&form), summary(clean));
        }
        assert_eq!(summary(clean.to_lowercase()), summary(clean));
        assert_eq!(summary(clean.to_uppercase()), summary(clean));
        assert_eq!(summary(marked.repeat(2)), [summary(clean), summary(clean)].concat());
    }
}

#[test]
fn the_format_comes_from_the_content_or_from_the_caller() {
    let files =
        [wthor(0, &[]), GGF.into(), "(;GM[2];B[f5])".into(), PGN.into(), LIST.into(), obf().into()];
    for (file, format) in files.iter().zip(FORMATS) {
        assert_eq!(Reader::new(&file[..]).unwrap().format(), format);
        assert!(Reader::with_format(&file[..], format).unwrap().all(|item| item.is_ok()));
    }
    let mut tagless = Reader::with_format(&b"1. f5 d6\n2. c3 *"[..], Format::Pgn).unwrap();
    assert_eq!(tagless.next().unwrap().unwrap(), game("f5d6c3"));
    let mut mislabelled = Reader::with_format(LIST.as_bytes(), Format::Ggf).unwrap();
    assert!(matches!(
        mislabelled.next().unwrap().unwrap_err().kind(),
        ReadErrorKind::UnknownFormat
    ));
    assert!(summary(" \n").is_empty());
}

#[test]
fn a_format_is_named_as_it_prints_and_a_reader_gives_its_input_back() {
    assert_eq!(FORMATS.map(|format| format.to_string().parse()), FORMATS.map(Ok));
    assert!("doc".parse::<Format>().unwrap_err().to_string().starts_with("`doc` is not a format"));
    assert_eq!(Reader::new(Cursor::new(LIST)).unwrap().into_inner().into_inner(), LIST);
}

#[test]
fn ggf_may_call_the_game_reversi() {
    assert_eq!(summary("(;GM[Reversi]TY[8]B[F5];)"), ["f5"]);
}
