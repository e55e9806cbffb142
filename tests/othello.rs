//! Othello's rules, text and conventions, through the public API.

use flipside::othello::{
    Bitboard, Move, MoveError, Score, SetupError, Square, TranscriptErrorKind,
};
use flipside::{Game, Othello, Outcome, Player, othello, perft};
use std::hash::{BuildHasher, RandomState};

const MUST_PASS: &str = "d3c3b3b2f5a3a1c1";
const WIPE_OUT: &str = "d3c3b3d2e1d6d7e3f4";
const START: &str = "---------------------------OX------XO--------------------------- X";

fn played(transcript: &str) -> Othello {
    Othello::from_transcript(transcript).unwrap()
}

fn set_up(first_squares: &str) -> Othello {
    format!("{first_squares:-<64} X").parse().unwrap()
}

fn moves(game: &Othello) -> Vec<String> {
    game.legal_moves().map(|mv| mv.to_string()).collect()
}

#[test]
fn perft_counts_a_pass_as_a_ply_and_an_early_end_as_nothing() {
    assert_eq!(perft(&Othello::new(), 10), 24_571_056);
    assert_eq!([0, 1, 2].map(|depth| perft(&played(MUST_PASS), depth)), [1, 1, 2]);
    assert_eq!([0, 1, 2].map(|depth| perft(&played(WIPE_OUT), depth)), [1, 0, 0]);
}

#[test]
fn the_conventions_are_pinned() {
    assert_eq!([Square::A1, Square::H1, Square::H8].map(Square::index), [0, 7, 63]);
    assert_eq!(Bitboard::from(Square::H1).bits(), 1 << 7);
    assert_eq!((Player::BLACK, Player::WHITE), (Player::One, Player::Two));
    assert_eq!(Othello::default().to_string(), START);
    assert_eq!(moves(&Othello::new()), ["d3", "c4", "f5", "e6"]);
    assert_eq!(Move::Pass.to_string(), "pass");
    assert!(size_of::<Othello>() <= 32);
}

#[test]
fn each_back_end_has_its_name() {
    use othello::Backend::{Avx2, Avx512, Neon, Scalar, Simd128};
    assert_eq!(
        [Scalar, Avx2, Avx512, Neon, Simd128].map(|backend| backend.to_string()),
        ["scalar", "AVX2", "AVX-512", "NEON", "simd128"]
    );
}

#[test]
fn a_pass_is_refused_while_a_placement_exists() {
    let mut game = Othello::new();
    assert_eq!(game.apply(Move::Pass), Err(MoveError::PlacementExists));
    assert_eq!(game, Othello::new());
}

#[test]
fn a_forced_pass_is_the_only_move() {
    let game = played(MUST_PASS);
    assert_eq!((game.outcome(), game.turn()), (None, Player::BLACK));
    assert_eq!(moves(&game), ["pass"]);
    assert_eq!(moves(&game.after(Move::Pass).unwrap()), ["e3", "f6"]);
}

#[test]
fn a_wipe_out_ends_the_game_at_once() {
    let game = played(WIPE_OUT);
    assert_eq!(game.outcome(), Some(Outcome::Win(Player::BLACK)));
    assert_eq!(game.raw_score().to_string(), "13-0");
    assert_eq!(game.official_score().to_string(), "64-0");
    for mv in [Move::Pass, Square::A1.into(), Square::D3.into()] {
        assert_eq!(game.after(mv), Err(MoveError::GameOver));
    }
}

#[test]
fn a_draw_is_an_outcome() {
    let game = played(
        "f5f6e6f4c3d6f3c4c5b5c6e3d3b6d7c7e7e8g3d2g4f8e2b3b4f7d8c8g6c2a5a6a3h6g7g5h5f1f2h8h7h4h3h2\
         a7a4b7a8b8a2e1d1g2h1g1b2g8a1b1c1",
    );
    assert_eq!(game.outcome(), Some(Outcome::Draw));
    assert_eq!(game.raw_score().to_string(), "32-32");
}

#[test]
fn empty_squares_go_to_the_winner_or_are_shared() {
    let points = |score: Score| [Player::BLACK, Player::WHITE].map(|side| score.of(side));
    assert_eq!(points(set_up("XXX-OO").official_score()), [62, 2]);
    assert_eq!(points(set_up("XX-OOO").official_score()), [2, 62]);
    assert_eq!(points(set_up("X-O").official_score()), [32, 32]);
    assert_eq!(set_up("XXX-OO").raw_score().margin(Player::WHITE), -1);
    assert_eq!(set_up("XXX-OO").official_score().margin(Player::BLACK), 60);
    assert_eq!(set_up("XXX-OO").empty_squares().len(), 59);
}

#[test]
fn the_longest_run_flips_and_no_line_wraps() {
    assert_eq!(set_up("XOOOOOO-").flips(Square::H1).len(), 6);
    assert_eq!(set_up("------XO").flips(Square::A2), Bitboard::EMPTY);
    assert!(!set_up("------XO").is_legal(Square::A2.into()));
}

#[test]
fn transcripts_are_read_as_people_paste_them() {
    for text in [
        "1. F5 d6 2. C3 d3 3. C4",
        "f5, d6,c3\r\nd3\tc4\n",
        "1.f5d62.c3d33.c4",
        "1) f5 1... d6 2) c3 d3 3) c4 4.",
        "\u{feff}F5\u{a0}D6\u{3000}C3\u{2009}D3 C4",
    ] {
        assert_eq!(played(text), played("f5d6c3d3c4"), "{text}");
    }
    assert_eq!(played(" "), Othello::new());
}

#[test]
fn a_pass_may_be_written_and_is_filled_in_only_before_a_placement() {
    let passed = played(MUST_PASS).after(Move::Pass).unwrap();
    for pass in ["pass", "PA", "--", " Pass\u{3000}"] {
        assert_eq!(played(&format!("{MUST_PASS}{pass}")), passed);
        assert_eq!(played(&format!("{MUST_PASS}{pass}e3")), played(&format!("{MUST_PASS}e3")));
    }
    assert_eq!(played(&format!("{MUST_PASS}e3")), passed.after(Square::E3.into()).unwrap());
}

#[test]
fn a_transcript_error_names_the_move_its_text_and_the_cause() {
    use TranscriptErrorKind::{Illegal, NotAMove};
    for (transcript, number, text, kind) in [
        ("d3d4d5", 2, "d4", Illegal(MoveError::Occupied)),
        ("f5 A1", 2, "A1", Illegal(MoveError::FlipsNothing)),
        ("f5papa", 2, "pa", Illegal(MoveError::PlacementExists)),
        (&format!("{WIPE_OUT}--"), 10, "--", Illegal(MoveError::GameOver)),
        ("f5d6i1", 3, "i1", NotAMove),
        ("f5d6c33", 3, "c33", NotAMove),
        ("f5d6c", 3, "c", NotAMove),
        ("f5 .d6", 2, ".d6", NotAMove),
        ("f5 d6 2. Parallel, no", 3, "Parallel", NotAMove),
        ("f5 paëlla now", 2, "paëlla", NotAMove),
        ("f5 \u{1b}[2J", 2, "?[2J", NotAMove),
        (&"é".repeat(99), 1, "éééééééééé…", NotAMove),
    ] {
        let error = Othello::from_transcript(transcript).unwrap_err();
        assert_eq!((error.move_number(), error.text(), error.kind()), (number, text, kind));
        assert!(error.to_string().starts_with(&format!("move {number} ({text}): ")));
        assert!(format!("{error:?}").contains(text));
    }
}

#[test]
fn squares_off_the_board_are_refused() {
    for text in ["i1", "a9", "a0", "a10", "", "a", "é", "pass", "@1", "`1"] {
        assert!(text.parse::<Square>().is_err(), "{text}");
    }
    assert_eq!(Square::from_index(64), None);
    for (x, y) in [(8, 0), (0, 8), (usize::MAX, usize::MAX)] {
        assert_eq!(Square::from_coords(x, y), None);
    }
}

#[test]
fn text_round_trips() {
    for mv in Square::ALL.map(Move::Place).into_iter().chain([Move::Pass]) {
        assert_eq!(mv.to_string().parse(), Ok(mv));
        assert_eq!(mv.to_string().to_uppercase().parse().ok(), mv.square());
    }
    assert_eq!(" D3 ".parse(), Ok(Square::D3));
    for game in ["", "f5", MUST_PASS, WIPE_OUT].map(played) {
        assert_eq!(game.to_string().parse(), Ok(game));
        assert_eq!(format!(" {}\r\n", game.to_string().to_lowercase()).parse(), Ok(game));
    }
    for (outcome, text) in [
        (Outcome::Win(Player::One), "one wins"),
        (Outcome::Win(Player::Two), "two wins"),
        (Outcome::Draw, "draw"),
    ] {
        assert_eq!((outcome.to_string().as_str(), text.parse()), (text, Ok(outcome)));
        assert_eq!(outcome.winner(), text[..3].parse().ok());
        assert!(outcome.winner().is_none_or(|winner| winner.to_string() == text[..3]));
    }
}

#[test]
fn a_bad_position_says_what_is_wrong() {
    for (text, cause) in [
        (START[1..].to_owned(), "63 squares"),
        (START[..64].to_owned(), "side to move"),
        (START.replace(" X", " B"), "`B`"),
        (START.replace(" X", " X O"), "`X O`"),
        (START.replacen('O', "é", 1), "square 28"),
    ] {
        let message = text.parse::<Othello>().unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    let both = Bitboard::from(Square::C2);
    assert_eq!(
        Othello::from_discs(both, both, Player::BLACK),
        Err(SetupError::Overlap(Square::C2))
    );
}

#[test]
fn equality_and_hashing_see_the_discs_and_the_side_to_move() {
    let (game, transposed) = (played("d3c3c4"), played("c4c3d3"));
    let (hasher, other_side) = (RandomState::new(), game.with_turn(Player::BLACK));
    assert_eq!(game, transposed);
    assert_eq!(hasher.hash_one(game), hasher.hash_one(transposed));
    assert_ne!(game, other_side);
    assert_ne!(hasher.hash_one(game), hasher.hash_one(other_side));
    assert_eq!(other_side.discs(Player::BLACK), game.discs(Player::BLACK));
    assert_eq!(game.with_turn(Player::WHITE), game);
}

#[test]
fn the_diagram_has_a1_top_left() {
    let diagram = set_up("XO").diagram().to_string();
    assert!(diagram.starts_with("  a b c d e f g h\n1 B W * . . . . .\n2 . "), "{diagram}");
    assert!(diagram.ends_with("\n8 . . . . . . . ."));
}

#[test]
fn debug_output_is_readable() {
    let game = Othello::new();
    assert_eq!(format!("{game:?}"), format!("Othello({START})"));
    assert_eq!(format!("{:?}", game.discs(Player::BLACK)), "{E4, D5}");
    assert_eq!(format!("{:?}", played(MUST_PASS).legal_moves()), "[Pass]");
}

#[test]
fn a_bitboard_is_a_set() {
    let (a, b) = (Bitboard::from_bits(0b0110), Bitboard::from_bits(0b1100));
    assert_eq!([a & b, a | b, a ^ b, !a].map(Bitboard::bits), [0b0100, 0b1110, 0b1010, !0b0110]);
    let mut changed = [a; 3];
    changed[0] &= b;
    changed[1] |= b;
    changed[2] ^= b;
    assert_eq!(changed, [a & b, a | b, a ^ b]);
    assert_eq!(a.iter().chain(b).collect::<Bitboard>(), a | b);
    assert_eq!((a.iter().len(), a.is_empty(), Bitboard::EMPTY.is_empty()), (2, false, true));
}
