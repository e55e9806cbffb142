use super::*;
use flipside::search::{Agent, Elo, Forfeit, Limited, Match, RandomAgent};
use std::ops::ControlFlow;

#[test]
fn a_match_swaps_sides_and_is_the_same_on_any_number_of_threads() {
    let openings = [1, 2, 3, 4].map(|seed| random_position(55, seed));
    let play = |threads, seed| {
        let deep = |seed| Limited::new(Engine::new().with_seed(seed), Limits::new().with_depth(3));
        Match::new(openings).with_seed(seed).with_threads(threads).play(deep, RandomAgent::new)
    };
    let result = play(1, 1);
    assert!(result == play(5, 1) && result != play(1, 2));
    assert_eq!((result.wins(), result.draws(), result.losses()), (8, 0, 0));
    for (number, game) in result.games().iter().enumerate() {
        assert_eq!(
            (game.history().start(), game.first_side().index()),
            (&openings[number / 2], number % 2)
        );
        assert_eq!(game.history().current().outcome(), Some(Outcome::Win(game.first_side())));
    }
}

#[test]
fn an_illegal_move_loses_its_game_and_the_match_goes_on() {
    struct Passer;
    impl Agent<Othello> for Passer {
        fn search(&mut self, _: &Othello, _: &Limits) -> Report<Move> {
            Report::of_move(Move::Pass)
        }
    }
    let result = Match::new([Othello::new(); 2]).play(|_| Passer, RandomAgent::new);
    assert!(result.to_string().starts_with("+0 =0 -4, 0.0%, Elo -inf"), "{result}");
    for game in result.games() {
        assert!(
            matches!(game.forfeit(), Some(Forfeit::IllegalMove(Move::Pass, cause)) if cause.contains("placement exists"))
        );
    }
}

#[test]
fn a_stopped_match_ends_on_a_whole_pair_and_a_long_game_is_a_draw() {
    let contest = Match::new([Othello::new(); 9]).with_max_plies(5);
    let result =
        contest.play_with_progress(RandomAgent::new, RandomAgent::new, |_| ControlFlow::Break(()));
    assert_eq!(
        (result.games().len(), result.draws(), result.games()[1].history().moves().len()),
        (2, 2, 5)
    );
}

#[test]
fn elo_agrees_with_figures_worked_out_on_paper() {
    // 75 of 100 openings won twice: 100 tosses, whose Wilson interval is 0.6570 to 0.8245.
    assert_eq!(Elo::from_pairs([25, 0, 0, 0, 75]).to_string(), "+191 (+113 to +269)");
    // The same score with a third of the variance: 300 tosses, 0.6980 to 0.7956.
    assert_eq!(Elo::from_pairs([0, 0, 50, 0, 50]).to_string(), "+191 (+146 to +236)");
    // Ten of ten: the lower end is 10 / (10 + 1.96²) = 0.7225.
    assert_eq!(Elo::from_pairs([0, 0, 0, 0, 10]).to_string(), "+inf (+166 to +inf)");
    assert_eq!(Elo::from_pairs([0; 5]).to_string(), "+0 (-inf to +inf)");
}
