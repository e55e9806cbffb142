//! Undo, redo and transcripts.

use flipside::othello::{Move, Square};
use flipside::{History, Othello};

#[path = "../examples/othello_cli/src/play/table.rs"]
mod table;

const MUST_PASS: &str = "d3c3b3b2f5a3a1c1";

fn played(transcript: &str) -> Othello {
    Othello::from_transcript(transcript).unwrap()
}

#[test]
fn a_history_undoes_redoes_and_forgets_an_abandoned_line() {
    let mut history = History::<Othello>::default();
    assert_eq!((history.undo(), history.redo()), (None, None));
    history.apply_transcript("f5d6c3").unwrap();
    assert_eq!(history.undo(), Some(Square::C3.into()));
    assert_eq!(history.positions(), ["", "f5", "f5d6"].map(played));

    let before = history.clone();
    assert!(history.apply(Move::Pass).is_err());
    assert!(history.apply_transcript("c4a1").is_err());
    assert_eq!(history, before);
    assert_eq!(history.redo(), Some(Square::C3.into()));

    history.undo();
    history.undo();
    history.apply(Square::F6.into()).unwrap();
    assert_eq!((history.redo(), history.transcript()), (None, "f5f6".to_owned()));
    assert_eq!((history.start(), history.current()), (&Othello::new(), &played("f5f6")));
}

#[test]
fn a_printed_transcript_has_a_forced_pass_only_at_its_end() {
    let mut history = History::new(Othello::new());
    history.apply_transcript(&format!("{MUST_PASS}--")).unwrap();
    assert_eq!(history.transcript(), format!("{MUST_PASS}pa"));
    history.apply_transcript("e3").unwrap();
    assert_eq!(history.transcript(), format!("{MUST_PASS}e3"));
}

#[test]
fn a_pass_at_will_stays_in_the_transcript() {
    let mut history = History::new(table::Table::new(Othello::new().into(), true));
    history.apply_transcript("f5 pass c3").unwrap();
    assert_eq!(history.transcript(), "f5pac3");
}

#[test]
fn a_long_trail_is_dropped_without_overflowing_the_stack() {
    let mut trail = flipside::Trail::new();
    (0..1_000_000).for_each(|item| trail.push(item));
    let kept = trail.clone();
    trail.push(-1);
    drop(trail);
    assert!(kept.iter().copied().eq((0..1_000_000).rev()));
}
