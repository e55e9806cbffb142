//! The index and the filter, against a plain replay.

use super::*;
use flipside::board::{AnyMove, Rules};
use flipside::records::{GameFilter, GameIndex, RecordedResult};
use flipside::{AnyBoard, Game, Outcome, Player, Variant, reversi::Goal};
use std::collections::BTreeMap;

/// Games on several boards. On the small ones they transpose and pass often.
fn random_games() -> Vec<Record<AnyBoard>> {
    let mut rng = fastrand::Rng::with_seed(1);
    let play = |_| {
        let (size, goal) = [
            (4, Goal::Most),
            (4, Goal::Most),
            (4, Goal::Fewest),
            (8, Goal::Most),
            (10, Goal::Most),
        ][rng.usize(..5)];
        let (mut game, plies) =
            (History::new(AnyBoard::new(Rules::new(size, goal).unwrap())), rng.usize(..30));
        while let Some(mv) =
            rng.choice(game.current().legal_moves()).filter(|_| game.moves().len() < plies)
        {
            game.apply(mv).unwrap();
            if rng.u8(..50) == 0 {
                game = History::new(*game.current());
            }
        }
        Record::from_history(game)
    };
    (0..500).map(play).collect()
}

/// Returns one form for a position's images, after any forced pass.
fn class(position: &AnyBoard) -> String {
    position.after(AnyMove::Pass).unwrap_or(*position).canonical().0.to_string()
}

#[test]
fn the_counts_are_those_of_a_plain_replay() {
    let (games, mut passes) = (random_games(), 0);
    let index = GameIndex::from_iter(games.clone());
    let classes = Vec::from_iter(
        games.iter().map(|game| Vec::from_iter(game.history().positions().iter().map(class))),
    );
    for asked in games.iter().take(40).flat_map(|game| game.history().positions()) {
        let (mut reaching, mut next, wanted) = (Vec::new(), BTreeMap::new(), class(asked));
        for (number, classes) in classes.iter().enumerate() {
            let Some(ply) = classes.iter().rposition(|class| *class == wanted) else { continue };
            reaching.push(number);
            if let Some(after) = classes.get(ply + 1) {
                let (count, wins) = next.entry(after.clone()).or_insert((0, 0));
                *count += 1;
                *wins += u64::from(
                    games[number].history().current().outcome()
                        == Some(Outcome::Win(Player::WHITE)),
                );
            }
        }
        let filter = GameFilter::new().with_position(asked);
        assert_eq!(index.games_reaching(asked), reaching, "{asked}");
        assert!(
            (0..games.len()).filter(|&number| filter.matches(&games[number])).eq(reaching),
            "{asked}"
        );

        let (moves, from) = (index.next_moves(asked), asked.after(AnyMove::Pass).unwrap_or(*asked));
        let mut found = BTreeMap::new();
        for mv in &moves {
            let (count, wins) = found.entry(class(&from.after(mv.mv()).unwrap())).or_insert((0, 0));
            (*count, *wins) = (*count + mv.games(), *wins + mv.wins(Player::WHITE));
        }
        assert_eq!(found, next, "{asked}");
        assert!(moves.is_sorted_by_key(|mv| std::cmp::Reverse(mv.games())));
        passes += u32::from(asked.must_pass());
    }
    assert!(passes > 0);
}

#[test]
fn mirror_moves_count_as_one_under_their_usual_name() {
    let index: GameIndex =
        Reader::new("d3c5\nf5d6\nf5f6\nc4".as_bytes()).unwrap().flatten().collect();
    let moves = |transcript| {
        let moves = index.next_moves(&Othello::from_transcript(transcript).unwrap());
        Vec::from_iter(moves.iter().map(|found| format!("{} {}", found.mv(), found.games())))
    };
    assert_eq!(moves(""), ["f5 4"]);
    assert_eq!(moves("e6"), ["f4 2", "f6 1"]);
}

#[test]
fn names_match_in_part_in_any_case_and_in_any_order() {
    let game = Record::new(History::default())
        .with_player(Player::WHITE, "ÉLODIE Straße ΟΔΟΣ")
        .with_event("Club night");
    for (name, is_found) in [
        ("élod", true),
        ("strasse, Élodie", true),
        ("οδος", true),
        ("élodie x", false),
        ("club", false),
    ] {
        assert_eq!(GameFilter::new().with_player(name).matches(&game), is_found, "{name}");
    }
    assert!(
        GameFilter::new().with_event("NIGHT").matches(&game)
            && !GameFilter::new().with_year(2024).matches(&game)
    );
}

#[test]
fn a_year_and_a_winner_are_read_as_the_formats_write_them() {
    let record = || Record::new(History::default());
    for date in ["2003", "2003.12.15_13:24:03.MST", "20031215", "1071494643", "15 Dec 2003"] {
        assert_eq!(record().with_date(date).year(), Some(2003), "{date}");
    }
    assert_eq!(record().with_date("????.??.??").year(), None);
    let [black, white] = [Player::BLACK, Player::WHITE].map(|side| Some(Outcome::Win(side)));
    for (result, outcome) in [
        ("40-24", black),
        ("-64.00:t", white),
        ("B+R", black),
        ("32-32", Some(Outcome::Draw)),
        ("1-0", None),
        ("+4:l", None),
    ] {
        assert_eq!(
            record().with_result(RecordedResult::new(result)).outcome(),
            outcome,
            "{result}"
        );
    }
    let anti = AnyBoard::new(Rules::new(8, Goal::Fewest).unwrap());
    assert_eq!(
        Record::from_history(History::new(anti))
            .with_result(RecordedResult::new("40-24"))
            .outcome(),
        white
    );
}

#[test]
fn a_name_is_found_without_its_accents_and_where_wthor_has_cut_it() {
    for (name, wanted, is_found) in [
        ("Nicolet Stephane", "Stéphane", true),
        ("Zoë Łukasz", "zoe\u{308} lukasz", true),
        ("Levy-Abegnoli Thier", "Thierry Levy-Abegnoli", true),
        ("Levy-Abegnoli Thier", "Thierry", true),
        ("Levy-Abegnoli Thier", "Thomas Levy-Abegnoli", false),
        ("Longuevilleries Jea", "Jean-Pierre Longuevilleries", true),
        ("Van der Longernam N", "Nina", false),
        ("Levy Thier", "Thierry Levy", false),
    ] {
        let game = game("f5").with_player(Player::WHITE, name);
        assert_eq!(
            GameFilter::new().with_player(wanted).matches(&game),
            is_found,
            "{wanted} in {name}"
        );
    }
}
