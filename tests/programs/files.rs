//! records, self_play and solve.

use super::*;
use flipside::{ActionSpace, Game, Othello};

const GAMES: &str = "(;PB[first]TI[5:00]B[F5];)\n(;B[F5]W[A1];)\n(;TY[12];)\n";

#[test]
fn list_gives_a_row_to_each_game_that_can_be_read() {
    let folder = Folder::with(&[("games", GAMES), ("cut", &format!("{GAMES}(;B[F"))]);
    let board = "---------------------------OX------XXX--------------------------";
    let table = format!(
        "index\tstatus\tplacements\tblack\twhite\ttranscript\tposition\n1\tunfinished\t1\t4\t1\tf5\t{board}\n\
         2\tillegal at ply 2\t1\t4\t1\tf5\t{board}\n3\tunsupported variant\t0\t0\t0\t\t\n"
    );
    let (whole, cut) = (folder.run("records list games", ""), folder.run("records list cut", ""));
    assert_eq!((whole.code, &whole.out, cut.code, &cut.out), (0, &table, 1, &table));
    cut.assert_fails_with("game 4, line 4: the file is cut off");
    folder.run("records list absent", "").assert_fails_with("can't open absent");
}

#[test]
fn show_draws_one_game_with_its_tags() {
    let folder = Folder::with(&[("games", GAMES)]);
    let shown = folder.run("records show games 1", "");
    assert!(shown.out.starts_with("Black: first\nTI: 5:00\nMoves: f5\n\n  a b c"), "{shown:?}");
    folder.run("records show games 2", "").assert_fails_with("move 2 (A1)");
}

#[test]
fn a_chain_of_conversions_keeps_the_games() {
    let folder = Folder::with(&[("a.txt", &format!("{WIPE_OUT}\n{MUST_PASS}e3 Remarkable\n1.\n"))]);
    for step in ["a.txt b.wtb", "b.wtb c.ggf", "c.ggf d.pgn", "d.pgn e.txt"] {
        assert!(
            folder
                .run(&format!("records convert {step}"), "")
                .last_line()
                .starts_with("Wrote 3 games")
        );
    }
    assert_eq!(folder.run("records list e.txt", "").out, folder.run("records list a.txt", "").out);
}

#[test]
fn convert_says_what_it_left_out_and_leaves_nothing_half_written() {
    let folder = Folder::with(&[("games", GAMES), ("old.txt", "keep me")]);
    folder.run("records convert games old.txt", "").assert_fails_with("--force");
    folder
        .run("records convert games new.obf", "")
        .assert_fails_with("new.obf was not written: game 1");
    assert_eq!((folder.read("old.txt"), folder.count_files()), (b"keep me".to_vec(), 2));

    let converted = folder.run("records convert games old.txt --force", "");
    for left_out in ["game 2", "game 3", "Black's name in 1 game", "the tag \"TI\""] {
        converted.assert_fails_with(&format!("left out {left_out}"));
    }
    assert_eq!(folder.read("old.txt"), b"f5\n");
}

#[test]
fn self_play_writes_whole_games_with_each_result_signed_for_its_mover() {
    let folder = Folder::with(&[]);
    let names = ["observations", "masks", "actions", "results"];
    let [one, three] = [1, 3].map(|threads| {
        assert_eq!(
            folder
                .run(
                    &format!("self-play --games 2100 --seed 1 --threads {threads} --out {threads}"),
                    ""
                )
                .code,
            0
        );
        names.map(|name| folder.read(&format!("{threads}/{name}.npy")))
    });
    assert!(one == three);
    folder.run("self-play --out 1", "").assert_fails_with("--force");

    let [observations, masks, actions, results] = one.each_ref().map(|file| &file[128..]);
    let header = format!(
        "{{'descr': '|u1', 'fortran_order': False, 'shape': ({}, 2, 8, 8,), }}",
        actions.len()
    );
    assert!(one[0].starts_with(&[b"\x93NUMPY\x01\x00\x76\x00", header.as_bytes()].concat()));
    let (mut game, mut movers, mut games, mut passes) = (Othello::new(), Vec::new(), 0, 0);
    for (row, &action) in actions.iter().enumerate() {
        let (mut planes, mut mask) = ([0_u8; 128], [0_u8; 65]);
        game.write_observation(&mut planes).and(game.write_mask(&mut mask)).unwrap();
        assert_eq!(
            (&observations[128 * row..][..128], &masks[65 * row..][..65]),
            (&planes[..], &mask[..])
        );
        movers.push((row, game.turn()));
        passes += usize::from(action == 64);
        game.apply(Othello::action_to_move(action.into()).unwrap()).unwrap();
        if let Some(outcome) = game.outcome() {
            assert!(
                movers.drain(..).all(|(row, mover)| results[row] as i8 == outcome.reward(mover))
            );
            (game, games) = (Othello::new(), games + 1);
        }
    }
    assert!(games == 2100 && movers.is_empty() && passes > 0);
}

#[test]
fn solve_takes_a_position_or_a_file_and_flags_a_different_answer() {
    let position = "O-X-OOOOXXXOOOOOOXOOOOOOOOXXXXXOOOOXXOOOOOOOXXOO-X-OXOXO---OXXXX O";
    let columns =
        |run: &Run| run.last_line().split_whitespace().take(4).collect::<Vec<_>>().join(" ");
    assert_eq!(columns(&run("solve", &[position], "")), "1 7 d1 +8");
    assert_eq!(columns(&run("solve", &[&format!("--OX{:->62}", " X")], "")), "1 62 b1 +64");
    run("solve", &[&position[1..]], "").assert_fails_with("63 squares");

    let folder =
        Folder::with(&[("set.obf", &format!("{position}; D1:+8;\n{position}; C8:+10;\n"))]);
    let solved = folder.run("solve set.obf", "");
    let flagged: Vec<_> = solved.out.lines().map(|line| line.contains("DIFFERS")).collect();
    assert_eq!((solved.code, flagged), (1, vec![false, false, true]));
    assert!(
        run("solve", &["--time", "0.01", &Othello::new().to_string()], "").out.contains("STOPPED")
    );
}

#[test]
fn self_play_gives_a_seed_the_arrays_of_version_1() {
    let folder = Folder::with(&[]);
    assert_eq!(folder.run("self-play --games 1 --seed 1 --out .", "").code, 0);
    let stored = Path::new(ROOT).join("tests/stored/version-1");
    for name in ["observations.npy", "masks.npy", "actions.npy", "results.npy"] {
        assert!(folder.read(name) == std::fs::read(stored.join(name)).unwrap(), "{name}");
    }
    assert_eq!(folder.count_files(), 4);
}
