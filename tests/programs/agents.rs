//! arena, and the programs that turn agents' games and real ones into arrays.

use super::*;
use flipside::records::Reader;
use flipside::{Game, Othello, Player};

/// The values of an array, without its header.
fn values(folder: &Folder, name: &str) -> Vec<u8> {
    folder.read(&format!("{name}.npy")).split_off(128)
}

#[test]
fn arena_plays_each_opening_with_both_colours_and_saves_the_games() {
    let folder = Folder::with(&[]);
    let played = folder.run("arena level:4 random --games 6 --save games.ggf", "");
    assert!(
        played.last_line().starts_with("level:4 v random, 6 games: +6 =0 -0, 100.0%"),
        "{played:?}"
    );
    assert_eq!(folder.run("arena level:4 random --games 6 --threads 1", "").out, played.out);
    let games: Vec<_> =
        Reader::new(&folder.read("games.ggf")[..]).unwrap().map(Result::unwrap).collect();
    let names: Vec<_> = games.iter().map(|game| game.player(Player::BLACK).unwrap()).collect();
    assert_eq!(names, ["level:4", "random"].repeat(3));
    let openings: Vec<_> = games.iter().map(|game| &game.moves()[..8]).collect();
    assert!(openings[0] == openings[1] && openings[1] != openings[2]);
    assert!(games.iter().all(|game| game.history().current().is_over() && game.dealt_plies() == 8));
}

#[test]
fn arena_refuses_bad_options_before_it_plays() {
    let folder = Folder::with(&[("old.txt", "keep me")]);
    for (options, cause) in [
        ("level:11 random", "1 to 10"),
        ("best random", "an agent is"),
        ("time:-1 random", "seconds"),
        ("random random --games 3", "even"),
        ("random random --save old.txt", "--force"),
        ("random random --save a.obf", "positions"),
    ] {
        folder.run(&format!("arena {options}"), "").assert_fails_with(cause);
    }
}

#[test]
fn self_play_with_an_agent_adds_margins_and_visits() {
    let folder = Folder::with(&[]);
    assert_eq!(folder.run("self-play --agent puct:30 --games 2 --out .", "").code, 0);
    let [masks, actions, results, margins, visits] =
        ["masks", "actions", "results", "margins", "visits"].map(|name| values(&folder, name));
    assert!(margins.iter().map(|&margin| (margin as i8).signum() as u8).eq(results));
    let visits: Vec<_> =
        visits.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes)).collect();
    assert!(
        visits.len() == masks.len()
            && visits.iter().zip(&masks).all(|(&visits, &legal)| visits == 0 || legal == 1)
    );
    assert_eq!(
        visits[20 * 65..][..65].iter().max(),
        Some(&visits[20 * 65 + usize::from(actions[20])])
    );
    folder
        .run("self-play --agent level:3 --games 1 --out . --force", "")
        .assert_fails_with("visits.npy wouldn't match");
}

#[test]
fn self_play_with_gumbel_search_adds_policies_on_every_board() {
    for size in [4, 6, 8, 10] {
        let folder = Folder::with(&[]);
        let play = |flags: &str| {
            folder
                .run(&format!("self-play --games 3 --agent gumbel:4 --size {size} {flags}"), "")
                .code
        };
        assert_eq!([play("--threads 1 --out one"), play("--threads 3 --out three")], [0, 0]);
        let (policies, masks) = (values(&folder, "one/policies"), values(&folder, "one/masks"));
        assert_eq!(
            (policies.len(), &policies),
            (4 * masks.len(), &values(&folder, "three/policies"))
        );
        let shares = policies.chunks(4).map(|bytes| f32::from_le_bytes(bytes.try_into().unwrap()));
        let legal: f32 =
            shares.zip(&masks).map(|(share, &is_legal)| share * f32::from(is_legal)).sum();
        assert_eq!(legal.round() as usize, masks.len() / (size * size + 1));
    }
}

#[test]
fn real_games_become_the_same_arrays() {
    let folder = Folder::with(&[("games", &format!("f5d6\n{WIPE_OUT}\nf5f5\n"))]);
    let written = folder.run("records arrays games --out .", "");
    written.assert_fails_with("left out game 3");
    written.assert_fails_with("1 game that didn't reach the end");
    assert_eq!(values(&folder, "actions"), [19, 18, 17, 11, 4, 43, 51, 20, 29]);
    assert_eq!(
        values(&folder, "margins"),
        [64, -64, 64, -64, 64, -64, 64, -64, 64].map(|margin: i8| margin as u8)
    );
    assert_eq!(values(&folder, "observations").len(), 9 * 128);
}

#[test]
fn solve_prints_a_whole_line_for_every_move() {
    let position = "O-X-OOOOXXXOOOOOOXOOOOOOOOXXXXXOOOOXXOOOOOOOXXOO-X-OXOXO---OXXXX O";
    let solved = run("solve", &["--all-moves", "--threads", "2", position], "");
    let rows: Vec<Vec<_>> =
        solved.out.lines().skip(1).map(|row| row.split_whitespace().collect()).collect();
    assert_eq!(
        rows.iter().map(|row| row[2..4].join(" ")).collect::<Vec<_>>(),
        ["d1 +8", "c8 +4", "b1 -4", "b8 -4", "a8 -8"]
    );
    for row in rows {
        let end = row[6..].iter().fold(position.parse::<Othello>().unwrap(), |game, mv| {
            game.after(mv.parse().unwrap()).unwrap()
        });
        assert!(
            end.is_over()
                && end.official_score().margin(Player::WHITE) == row[3].parse::<i32>().unwrap()
        );
    }
}

#[test]
fn the_othello_console_has_ten_levels_or_a_time() {
    for strength in ["--level=10", "--time=0.01"] {
        let position =
            "--position=O-X-OOOOXXXOOOOOOXOOOOOOOOXXXXXOOOOXXOOOOOOOXXOO-X-OXOXO---OXXXX O";
        let played = run("othello_cli", &[strength, position], "hint\ngo\n");
        assert!(played.answers()[0].starts_with("Hint: d1 (proven +8), then "), "{played:?}");
        assert!(played.out.contains(if strength == "--level=10" {
            "White plays d1."
        } else {
            "White plays "
        }));
    }
    run("othello_cli", &["--level=11"], "").assert_fails_with("--level");
    run("othello_cli", &["--level=2", "--time=1"], "").assert_fails_with("cannot be used with");
}

#[test]
fn arena_plays_until_its_test_decides() {
    let verdict = |flags: &str| {
        Folder::with(&[]).run(&format!("arena {flags} --size 6"), "").last_line().to_owned()
    };
    assert!(
        verdict("level:3 random --sprt 0,100 --games 200").ends_with("H1 accepted: level:3 passes")
    );
    assert!(
        verdict("random level:3 --sprt -100,0 --games 200").ends_with("H0 accepted: random fails")
    );
    assert!(verdict("random random --sprt 0,10 --games 4").ends_with("undecided"));
    run("arena", &["random", "random", "--sprt=10,0"], "").assert_fails_with("the lower first");
    run("arena", &["random", "random", "random", "--sprt=0,10"], "")
        .assert_fails_with("compares two agents");
}

#[test]
fn arena_rates_three_agents_and_saves_all_their_games() {
    let folder = Folder::with(&[]);
    let played = folder.run("arena level:2 random level:5 --games 10 --save all.ggf", "");
    let ranked = played.out.lines().skip_while(|line| !line.starts_with("rank")).skip(1);
    assert!(
        ranked.map(|row| row.rsplit(' ').next().unwrap()).eq(["level:5", "level:2", "random"]),
        "{played:?}"
    );
    assert_eq!(folder.text("all.ggf").lines().count(), 30);
}

#[test]
fn connect_four_scores_each_line_and_names_a_bad_one() {
    // A win at once with the fourth disc, a game that is over, and a loss to a three with open ends.
    let solved =
        run("connect_four", &["--solve"], "\u{feff}121212 18\r\n\n1212121\n1111111\n44556\n12x\n");
    assert_eq!(solved.out, "121212 18\n1212121 -18\n44556 -18\n");
    solved.assert_fails_with("line 4: move 7");
    solved.assert_fails_with("line 6: move 3");
}
