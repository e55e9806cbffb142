//! Pictures of positions and games.

use flipside::othello::{Square, Svg};
use flipside::{History, Othello};

fn texts(svg: &Svg) -> Vec<String> {
    let svg = svg.to_string();
    // The first 16 are the coordinates.
    svg.split("</text>")
        .filter_map(|part| part.rsplit('>').next())
        .skip(16)
        .filter(|text| !text.is_empty())
        .map(str::to_owned)
        .collect()
}

#[test]
fn a_position_has_its_discs_and_legal_squares() {
    let svg = Svg::of_position(&Othello::from_transcript("f5").unwrap()).to_string();
    let count = |mark: &str| svg.matches(mark).count();
    assert_eq!(
        [r##"r="17" fill="#161616""##, r##"r="17" fill="#f7f7f2""##, r#"r="4""#].map(count),
        [4, 1, 3]
    );
    assert!(
        svg.contains(r##"cx="242" cy="202" r="17" fill="#161616""##),
        "f5 is in the sixth column and the fifth row"
    );
}

#[test]
fn a_game_s_numbers_leave_out_the_passes() {
    let mut game = History::new(Othello::new());
    game.apply_transcript("d3c3b3b2f5a3a1c1e3").unwrap();
    assert_eq!(texts(&Svg::of_game(&game)), ["7", "8", "4", "6", "3", "2", "1", "9", "5"]);
}

#[test]
fn a_label_is_never_markup() {
    let svg = Svg::of_position(&Othello::new()).with_label(Square::A1, "<b>&\0");
    assert_eq!(texts(&svg), ["&#60;b&#62;&#38; "]);
}
