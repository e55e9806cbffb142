//! The engine program, and outside engines in the arena.

use super::*;
use flipside::othello::{Engine, Move};
use flipside::{Game, Player, records::Reader, search::Limits};
use std::io::{BufRead, BufReader};

#[test]
fn gtp_answers_what_is_queued_when_the_input_ends() {
    let played = run(
        "engine",
        &["gtp", "--level=3", "--threads=2", "--memory=1"],
        "name\nplay b f5\n7 genmove w\nplay w a1",
    );
    let replies: Vec<_> = played.out.split_terminator("\n\n").collect();
    assert!(
        matches!(replies[..], ["= flipside", "= ", "=7 d6" | "=7 f6" | "=7 f4", refusal] if refusal.starts_with("? ")),
        "{played:?}"
    );
}

#[test]
fn nboard_is_interrupted_in_mid_search_and_by_the_end_of_its_input() {
    let mut engine = command("engine", &["nboard", "--no-book"]).spawn().unwrap();
    let (mut input, output) =
        (engine.stdin.take().unwrap(), BufReader::new(engine.stdout.take().unwrap()));
    let mut responses = output.lines().map(Result::unwrap);
    input.write_all(b"nboard 2\nset depth 60\ngo\n").unwrap();
    assert!(responses.any(|line| line.starts_with("search") && line.ends_with(" 10")));
    input.write_all(b"move F5\nping 1\nhint 1\n").unwrap();
    assert!(responses.any(|line| line == "pong 1"));
    let is_a_reply = |line: &str| ["search D6", "search F6", "search F4"].contains(&&line[..9]);
    assert!(responses.by_ref().skip(1).take(3).all(|line| is_a_reply(&line)));
    drop(input);
    assert!(responses.all(|line| is_a_reply(&line)) && engine.wait().unwrap().success());
}

#[cfg(unix)]
#[test]
fn the_engine_exits_when_its_output_closes() {
    let mut engine = command("engine", &["nboard", "--no-book"]).spawn().unwrap();
    let mut input = engine.stdin.take().unwrap();
    input.write_all(b"set depth 60\ngo\n").unwrap();
    BufReader::new(engine.stdout.take().unwrap()).lines().nth(2).unwrap().unwrap();
    assert!(engine.wait().unwrap().success());
}

#[test]
fn our_engine_plays_over_either_protocol_as_it_does_inside() {
    ["gtp", "ugi"].into_iter().for_each(assert_plays_as_inside);
}

fn outside(protocol: &str, flags: &str) -> String {
    let engine = command("engine", &[]).get_program().to_string_lossy().into_owned();
    format!("{protocol}:'{engine}' engine {protocol} --threads 1 {flags}")
}

fn assert_plays_as_inside(protocol: &str) {
    let (folder, outside) = (Folder::with(&[]), outside(protocol, "--level 4"));
    let mut arena = command("arena", &[&outside, "random", "--games=4", "--save=games.ggf"]);
    let played = Run::of(arena.current_dir(&folder.0), "");
    assert!(played.last_line().contains("4 games") && played.err.is_empty(), "{played:?}");
    let (games, mut compared) = (folder.read("games.ggf"), 0);
    for (game, side) in
        Reader::new(&games[..]).unwrap().zip([Player::BLACK, Player::WHITE].repeat(2))
    {
        // The manual's table of levels: two plies, and perfect from eight empty squares.
        let (game, mut inside) = (game.unwrap(), Engine::new().with_solver_empties(8));
        for (position, &mv) in game.history().positions().iter().zip(game.moves()).skip(8) {
            if position.turn() == side && mv != Move::Pass {
                assert_eq!(
                    inside.search(position, &Limits::new().with_depth(2)).best_move(),
                    Some(mv)
                );
                compared += 1;
            }
        }
    }
    assert!(compared > 60);
    run("arena", &["random", &format!("{protocol}:/no/such/engine")], "")
        .assert_fails_with("can't start /no/such/engine");
    run("arena", &["random", &format!("{protocol}:")], "").assert_fails_with("needs a command");
}

#[test]
fn ugi_carries_another_board_its_goal_and_a_clock() {
    let flags = [
        &outside("ugi", "--level 3"),
        "random",
        "--games=2",
        "--size=6",
        "--anti",
        "--clock=600+1",
    ];
    let played = run("arena", &flags, "");
    assert!(played.last_line().contains("2 games") && played.err.is_empty(), "{played:?}");
}

/// `answer` is the shell's cases for each command.
#[cfg(unix)]
fn assert_forfeits(protocol: &str, answer: &str, cause: &str) {
    // Anything left behind would hold the arena's standard error open, and the run would hang.
    let script = format!(
        "sleep 1000 >&2 &\nwhile read -r command _; do case $command in {answer} esac; echo; done"
    );
    let (folder, engine) =
        (Folder::with(&[("engine.sh", &script)]), format!("{protocol}:sh engine.sh"));
    let timeout = if cause.contains("no answer") { "--timeout=1" } else { "--timeout=60" };
    let played = Run::of(
        command("arena", &["random", &engine, "--games=2", timeout]).current_dir(&folder.0),
        "",
    );
    let result = played.last_line();
    assert!(result.contains("+2 =0 -0") && result.ends_with("+64.0 discs a game"), "{played:?}");
    assert!(played.err.contains(&format!("game 2: {engine} loses, since {cause}")), "{played:?}");
}

#[cfg(unix)]
#[test]
fn a_gtp_engine_that_fails_loses_the_game_and_leaves_no_process() {
    for (at_genmove, cause) in [
        ("exit 3", "it ended (exit status: 3) instead of answering `genmove"),
        ("sleep 1000", "it gave no answer to `genmove"),
        ("yes", "it gave no answer to `genmove"),
        ("echo '= d4'", "it played `d4`: the square is occupied"),
        ("echo '= pass'", "it played `pass`: a pass is not allowed"),
        ("echo '= resign'", "it resigned"),
        ("echo '= z99'", "it played `z99`: "),
        ("echo '? sorry'", "it refused `genmove"),
    ] {
        assert_forfeits("gtp", &format!("genmove) {at_genmove};; *) echo =;;"), cause);
    }
}

#[cfg(unix)]
#[test]
fn a_ugi_engine_that_fails_loses_the_game_and_leaves_no_process() {
    for (at_go, cause) in [
        ("exit 3", "it ended (exit status: 3) instead of answering `go"),
        ("sleep 1000", "it gave no answer to `go"),
        ("yes info depth 1", "it gave no answer to `go"),
        ("echo bestmove d4", "it played `d4`: the square is occupied"),
        ("echo bestmove", "it played ``: "),
        ("echo bestmove resign", "it resigned"),
    ] {
        assert_forfeits(
            "ugi",
            &format!("go) {at_go};; ugi) echo ugiok;; isready) echo readyok;;"),
            cause,
        );
    }
    assert_forfeits("ugi", "", "it gave no answer to `ugi`");
}
