//! Othello on other boards, and anti-Othello, through the public API.

use flipside::othello::{MoveError, TranscriptErrorKind};
use flipside::reversi::{Bitboard, Goal, Move, Score, SetupError, Square};
use flipside::{
    ActionSpace, Game, Othello, Outcome, Perspective, Player, Reversi, Symmetric, perft,
};

#[path = "common/other_boards.rs"]
mod other_boards;
use other_boards::{PERFECT_6X6, WHOLE_10X10};

/// OEIS A124004. The unit tests count the other sizes with the square-by-square referee.
#[test]
fn perft_on_size_eight_gives_the_published_counts() {
    let counts: Vec<_> = (1..=8).map(|depth| perft(&Reversi::<8>::new(), depth)).collect();
    assert_eq!(counts, [4, 12, 56, 244, 1396, 8200, 55092, 390_216]);
}

#[test]
fn size_eight_is_othello() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..30 {
        let (mut ours, mut theirs) = (Reversi::<8>::new(), Othello::new());
        while let Some(mv) = rng.choice(theirs.legal_moves()) {
            theirs.apply(mv).unwrap();
            ours.apply(mv.to_string().parse().unwrap()).unwrap();
            assert!(
                ours.legal_moves()
                    .map(Reversi::move_to_action)
                    .eq(theirs.legal_moves().map(Othello::move_to_action))
            );
            let shown = format!(
                "{ours} {} {} {} {:?}",
                ours.diagram(),
                ours.official_score(),
                ours.canonical().0,
                ours.outcome()
            );
            assert_eq!(
                shown,
                format!(
                    "{theirs} {} {} {} {:?}",
                    theirs.diagram(),
                    theirs.official_score(),
                    theirs.canonical().0,
                    theirs.outcome()
                )
            );
            let mut planes = [[0_u8; 128]; 2];
            ours.write_observation_for(Player::WHITE, &mut planes[0]).unwrap();
            theirs.write_observation_for(Player::WHITE, &mut planes[1]).unwrap();
            assert_eq!(planes[0], planes[1]);
        }
    }
}

#[test]
fn the_goal_decides_who_wins_and_the_empty_squares_favour_the_winner() {
    let end = Reversi::<6>::from_transcript(PERFECT_6X6).unwrap();
    assert_eq!(
        (end.outcome(), end.raw_score().to_string()),
        (Some(Outcome::Win(Player::WHITE)), "16-20".to_owned())
    );
    assert_eq!(end.with_goal(Goal::Fewest).outcome(), Some(Outcome::Win(Player::BLACK)));
    assert_ne!(end.with_goal(Goal::Fewest), end);

    let early: Reversi<4> = "XXX------------O X anti".parse().unwrap();
    assert_eq!(
        (early.outcome(), early.margin(Player::WHITE)),
        (Some(Outcome::Win(Player::WHITE)), 14)
    );
    assert_eq!(early.official_score().to_string(), "15-1");
    assert_eq!(Reversi::<10>::new().official_score().to_string(), "50-50");
}

#[test]
fn d10_is_not_d1() {
    let end = Reversi::<10>::from_transcript(WHOLE_10X10).unwrap();
    assert_eq!((end.is_over(), end.raw_score().to_string()), (true, "78-22".to_owned()));
    let (before, after) = WHOLE_10X10.split_once("d10").unwrap();
    for written in ["D10 ", "d1019. ", "d10\n38) "] {
        assert_eq!(
            Reversi::from_transcript(&format!("{before}{written}{after}")),
            Ok(end),
            "{written}"
        );
    }
    let cut_short = Reversi::<10>::from_transcript(&format!("{before}d10--")).unwrap_err();
    assert_eq!(
        (cut_short.text(), cut_short.kind()),
        ("--", TranscriptErrorKind::Illegal(MoveError::PlacementExists))
    );
}

#[test]
fn a_square_off_the_board_is_refused_as_that() {
    assert_eq!(
        "g1".parse::<Square<6>>().unwrap_err().to_string(),
        "`g1` is off the board: use a1 to f6"
    );
    for text in ["k1", "a11", "a0", "a01", "a257", "a18446744073709551617"] {
        assert!(
            text.parse::<Move<10>>()
                .unwrap_err()
                .to_string()
                .contains("off the board: use a1 to j10"),
            "{text}"
        );
        assert_eq!(
            Reversi::<10>::from_transcript(&format!("f7 {text}")).unwrap_err().kind(),
            TranscriptErrorKind::NotOnTheBoard(10)
        );
    }
    assert!(
        ["", "a", "1", "a1x", "é1", "pass"].iter().all(|text| text.parse::<Square<4>>().is_err())
    );
    assert_eq!(
        [Square::<6>::from_coords(6, 0), Square::from_coords(0, 6), Square::from_index(36)],
        [None; 3]
    );
    assert_eq!([36, 37].map(Reversi::<6>::action_to_move), [Some(Move::Pass), None]);
    assert!("9-8".parse::<Score<4>>().is_err());
}

#[test]
fn any_board_may_be_set_up_but_no_square_holds_two_discs() {
    let set = |names: &str| {
        names.split(' ').map(|name| name.parse::<Square<6>>().unwrap()).collect::<Bitboard<6>>()
    };
    assert_eq!(
        Reversi::from_discs(set("a1 f6"), set("f6"), Player::BLACK),
        Err(SetupError::Overlap("f6".parse().unwrap()))
    );
    let at_the_edge = Reversi::from_discs(set("e1"), set("f1"), Player::BLACK).unwrap();
    assert!(at_the_edge.legal_moves().eq([Move::Pass]), "there is no g1");
    assert_eq!(set("f1").neighbours(), set("e1 e2 f2"));
}

fn assert_text_round_trips<const N: usize>() {
    let (mut game, mut rng) = (Reversi::<N>::new(), fastrand::Rng::with_seed(1));
    while let Some(mv) = rng.choice(game.legal_moves()) {
        game =
            game.after(mv).unwrap().with_goal(if rng.bool() { Goal::Most } else { Goal::Fewest });
        assert_eq!((game.to_string().parse(), mv.to_string().parse()), (Ok(game), Ok(mv)));
        assert_eq!(
            (game.raw_score().to_string().parse(), game.goal().to_string().parse()),
            (Ok(game.raw_score()), Ok(game.goal()))
        );
    }
}

#[test]
fn text_round_trips() {
    assert_text_round_trips::<4>();
    assert_text_round_trips::<6>();
    assert_text_round_trips::<8>();
    assert_text_round_trips::<10>();
    assert!(
        Othello::new()
            .to_string()
            .parse::<Reversi<6>>()
            .unwrap_err()
            .to_string()
            .contains("64 squares and needs 36")
    );
    assert!(
        Reversi::<10>::new()
            .diagram()
            .to_string()
            .ends_with("\n 9 . . . . . . . . . .\n10 . . . . . . . . . .")
    );
}

#[cfg(feature = "search")]
mod with_search {
    use super::*;
    use flipside::search::{AlphaBeta, Limits};
    use flipside::{History, othello::DiscHooks, reversi};

    #[test]
    fn alpha_beta_plays_for_discs_under_either_goal() {
        let mut search = AlphaBeta::new(DiscHooks::new(reversi::evaluate));
        for (goal, margin) in [(Goal::Most, -10), (Goal::Fewest, 4)] {
            assert_eq!(
                search.search(&Reversi::<4>::new().with_goal(goal), &Limits::new()).margin(),
                Some(margin)
            );
        }
        let perfect = Reversi::<6>::from_transcript(&PERFECT_6X6[..36]).unwrap();
        assert_eq!(
            AlphaBeta::new(DiscHooks::new(reversi::evaluate))
                .search(&perfect, &Limits::new())
                .margin(),
            Some(-4)
        );
    }

    #[test]
    fn a_history_gives_its_transcript_back() {
        let mut history = History::new(Reversi::<10>::new());
        history.apply_transcript(WHOLE_10X10).unwrap();
        assert_eq!((history.transcript().as_str(), history.moves().len()), (WHOLE_10X10, 97));
    }
}
