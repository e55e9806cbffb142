//! The other sizes, and anti-Othello.

use super::*;
use flipside::records::{RecordedResult, WriteError};
use flipside::{AnyBoard, Game, Reversi, Variant, board::Rules, reversi::Goal};

pub fn all_rules() -> impl Iterator<Item = Rules> {
    let goals = |size| [Goal::Most, Goal::Fewest].map(|goal| Rules::new(size, goal).unwrap());
    Rules::SIZES.into_iter().flat_map(goals)
}

pub fn read(text: impl AsRef<[u8]>, rules: Rules) -> Vec<Record<AnyBoard>> {
    read_in_pieces(text.as_ref(), rules, 1)
}

/// Checks that the games are the same when the text comes `piece` bytes at a time.
pub fn read_in_pieces(text: &[u8], rules: Rules, piece: usize) -> Vec<Record<AnyBoard>> {
    let whole = |input: &mut dyn Read| {
        let games =
            Reader::with_rules(input, rules).and_then(Iterator::collect::<Result<Vec<_>, _>>);
        games.unwrap_or_else(|error| panic!("{error} in {}", String::from_utf8_lossy(text)))
    };
    let at_once = whole(&mut &text[..]);
    assert_eq!(at_once, whole(&mut Trickle(text, piece)));
    at_once
}

pub fn text_of(format: Format, record: &Record<AnyBoard>) -> (String, Vec<Loss>) {
    let mut writer = Writer::new(Vec::new(), format).unwrap();
    let losses = writer.write(record).unwrap();
    (String::from_utf8(writer.finish().unwrap()).unwrap(), losses)
}

fn random_game(rules: Rules, seed: u64) -> History<AnyBoard> {
    let (mut history, mut rng) =
        (History::new(AnyBoard::new(rules)), fastrand::Rng::with_seed(seed));
    while let Some(mv) = rng.choice(history.current().legal_moves()) {
        history.apply(mv).unwrap();
    }
    history
}

#[test]
fn ggf_and_sgf_keep_the_size_the_goal_and_who_won() {
    for (rules, seed) in all_rules().flat_map(|rules| (0..10).map(move |seed| (rules, seed))) {
        let game = random_game(rules, seed);
        let record = Record::from_history(game.clone())
            .with_result(RecordedResult::of_board(game.current()));
        for format in [Format::Ggf, Format::Sgf] {
            let (text, losses) = text_of(format, &record);
            let back = &read(text, Rules::STANDARD)[0];
            assert_eq!((back.history(), losses), (&game, vec![]));
            let margin = flipside::Scored::margin(game.current(), flipside::Player::BLACK);
            assert_eq!(back.result().unwrap().margin(), Some(margin.into()));
        }
    }
}

#[test]
fn a_format_that_has_no_size_or_goal_says_so() {
    for rules in all_rules().filter(|&rules| rules != Rules::STANDARD) {
        for format in [Format::Wthor, Format::Pgn, Format::Transcripts] {
            let mut writer = Writer::seekable(Cursor::new(Vec::new()), format).unwrap();
            let refusal = writer.write(&Record::from_history(random_game(rules, 1)));
            assert!(matches!(refusal, Err(WriteError::LosesRules(_, lost)) if lost == rules));
        }
    }
}

#[test]
fn transcripts_and_pgn_are_read_on_the_board_that_is_given() {
    for (rules, seed) in all_rules().flat_map(|rules| (0..20).map(move |seed| (rules, seed))) {
        let game = random_game(rules, seed);
        let moves: Vec<_> = game.moves().iter().map(ToString::to_string).collect();
        let numbered: Vec<_> = moves
            .chunks(2)
            .zip(1..)
            .map(|(two, nth)| format!("{nth}. {}", two.join(" ")))
            .collect();
        for text in [
            game.transcript(),
            moves.join(" ").to_uppercase(),
            format!("Round 2, {}, a remark", game.transcript()),
            numbered.join("\n"),
            format!("[Event \"a\"]\n\n{} *", numbered.join(" ")),
        ] {
            let games = read(format!("{text}\n\n{text}\n"), rules);
            assert!(games.iter().map(Record::history).eq([&game; 2]), "{text}");
        }
    }
}

#[test]
fn a_position_gives_its_own_size_and_a_diagram_has_the_given_one() {
    for rules in all_rules() {
        for position in random_game(rules, 2).positions() {
            let problem = Record::from_history(History::new(*position));
            let problem = position
                .legal_moves()
                .fold(problem, |problem, mv| problem.with_move_score(mv, -2).unwrap());
            assert_eq!(read(text_of(Format::Obf, &problem).0, Rules::STANDARD), [problem]);
            let side = ["Black", "White"][position.turn().index()];
            if position.disc_count(flipside::Player::BLACK) > 0 {
                assert_eq!(
                    read(format!("{}\n{side} to move\n", position.diagram()), rules)[0].start(),
                    position
                );
            }
        }
    }
}

#[test]
fn a_board_that_a_space_has_split_is_not_taken_for_a_smaller_one() {
    let whole = format!("{:-<64} X", format!("XO{:->35}", "O"));
    for at in [16, 36] {
        assert!(summary(format!("{} {}", &whole[..at], &whole[at..]))[0].contains("squares"));
    }
}

#[test]
fn a_reader_of_one_type_reports_the_others_and_keeps_its_own_legal_part() {
    let file = "(;TY[6]B[C2]W[G1];)(;TY[8]B[F5];)(;TY[6a]B[C2];)";
    let games: Vec<_> =
        Reader::<_, Reversi<6>>::with_rules(file.as_bytes(), Rules::STANDARD).unwrap().collect();
    let illegal = games[0].as_ref().unwrap_err();
    assert!(illegal.to_string().contains("move 2 (G1): the square is off the board: use a1 to f6"));
    assert_eq!(illegal.legal_part_as::<Reversi<6>>().unwrap().history().transcript(), "c2");
    assert!(illegal.legal_part().is_none());
    assert!(matches!(games[1].as_ref().unwrap_err().kind(), ReadErrorKind::UnsupportedVariant(_)));
    assert_eq!(games[2].as_ref().unwrap().start().goal(), Goal::Fewest);
    assert!(summary(file)[0].contains("unsupported variant: 6×6 Othello"));
}
