//! UGI from both ends.

use super::*;
use flipside::othello::{DiscHooks, evaluate};
use flipside::protocol::Dialect;
use flipside::search::{AlphaBeta, Limited, Mcts, Solver};
use flipside::{AnyBoard, TicTacToe};
use std::io::{BufRead, BufReader, Write, pipe};
use std::sync::mpsc::channel;

fn replies_of(agent: impl Agent<Othello> + Send, commands: impl AsRef<[u8]>) -> Vec<String> {
    let mut output = Vec::new();
    Server::new("my bot", agent).with_version("2").ugi(commands.as_ref(), &mut output).unwrap();
    String::from_utf8(output).unwrap().lines().map(String::from).collect()
}

fn replies(commands: impl AsRef<[u8]>) -> Vec<String> {
    replies_of(Spy(channel().0), commands)
}

#[test]
fn it_greets_and_answers_queries() {
    let greeting = replies("ugi\r\n\n  isready  \nquit\nisready\n");
    assert_eq!(
        (&*greeting[0], &greeting[5..]),
        ("id name my_bot 2", &["ugiok", "readyok"].map(String::from)[..])
    );
    let queries = "query p1turn\nquery gameover\nquery result\n";
    let played = format!(
        "{queries}position startpos moves {}\n{queries}uginewgame\nquery gameover",
        WIPE_OUT.join(" ")
    );
    let answers = ["true", "false", "none", "false", "true", "p1win", "false"];
    assert_eq!(replies(played), answers.map(|answer| format!("response {answer}")));
}

#[test]
fn the_agent_gets_the_position_and_the_limits_of_its_own_side() {
    let after = Othello::from_transcript("f5").unwrap();
    let (spy, asked) = channel();
    let commands = format!(
        "position fen {after}\ngo p1time 9 p2time 60000 p1inc 1 p2inc 500\n\
         position fen {} moves f5\ngo movetime 70 nodes 12\ngo\ngo p2time -5\n",
        Othello::new()
    );
    replies_of(Spy(spy), commands);
    let (games, limits): (Vec<_>, Vec<_>) = asked.iter().unzip();
    let millis = Duration::from_millis;
    assert_eq!(games, [after; 4]);
    assert_eq!(
        (limits[0].game_clock(), limits[0].time()),
        (Some((millis(60_000), millis(500))), None)
    );
    assert_eq!((limits[1].time(), limits[1].nodes()), (Some(millis(70)), Some(12)));
    assert_eq!(limits[2].time(), Some(millis(1000)));
    assert!(limits[3].game_clock().is_some_and(|(left, _)| left < millis(100)));
}

#[test]
fn uci_and_usi_have_their_own_clocks() {
    let millis = Duration::from_millis;
    for (dialect, go, clock, time) in [
        (Dialect::Uci, "wtime 9000 btime 1 winc 7 binc 1", Some((millis(9000), millis(7))), None),
        (
            Dialect::Usi,
            "btime 9000 wtime 1 binc 7 winc 1 byoyomi 0",
            Some((millis(9007), millis(7))),
            None,
        ),
        (
            Dialect::Usi,
            "btime 0 wtime 0 binc 5000 winc 5000",
            Some((millis(5000), millis(5000))),
            None,
        ),
        (Dialect::Uci, "wtime 9000 btime 1 movestogo 2", None, Some(millis(3000))),
        (Dialect::Uci, "wtime 9000 winc 9000 movestogo 1", None, Some(millis(4500))),
        (Dialect::Usi, "btime 25000 wtime 0 byoyomi 1000", None, Some(millis(1900))),
    ] {
        let (spy, asked) = channel();
        Server::new("bot", Spy(spy))
            .speak(dialect, format!("go {go}").as_bytes(), std::io::sink())
            .unwrap();
        let limits = asked.recv().unwrap().1;
        assert_eq!((limits.game_clock(), limits.time()), (clock, time), "{go}");
    }
}

#[test]
fn a_pass_is_a_move() {
    let commands = format!(
        "position startpos moves {0}\ngo\nposition startpos moves {0} pass\ngo",
        MUST_PASS.join(" ")
    );
    let mut moves = replies(commands);
    moves.retain(|line| line.starts_with("bestmove"));
    assert_eq!(moves, ["bestmove pass", "bestmove e3"]);
}

#[test]
fn after_a_position_that_is_refused_no_move_is_given_for_another() {
    let too_long = format!("position startpos moves{}", " f5".repeat(30_000));
    for (command, cause) in [
        (&b"position startpos moves f5 a1"[..], "move 2 (`a1`): a disc there flips nothing"),
        (b"position startpos moves f5 \x1b[2J\xff", "move 2"),
        (b"position startpos f5", "after the word moves"),
        (b"position fen XO", "Ignored position"),
        (b"position", "it needs startpos"),
        (too_long.as_bytes(), "Ignored position"),
    ] {
        let said = replies([command, b"\nquery p1turn\ngo\n"].concat());
        assert!(said[0].contains(cause) && !said[0].contains(char::is_control), "{said:?}");
        assert_eq!([&said[2], &said[4]], ["response none", "bestmove none"]);
    }
}

#[test]
fn every_go_gets_one_bestmove() {
    let last = |said: Vec<String>| said[said.len() - 2..].join("; ");
    let over = format!("position startpos moves {}\ngo", WIPE_OUT.join(" "));
    assert_eq!(last(replies(over)), "info string No move: the game is over; bestmove none");
    assert!(
        last(replies("go depth deep"))
            .ends_with("depth needs a whole number, and not `deep`; bestmove none")
    );
    assert_eq!(replies_of(Quitter(Withdrawal::Resignation), "go"), ["bestmove resign"]);
    let failed = replies_of(Quitter(Withdrawal::Failure("out\nof tea".into())), "go");
    assert!(last(failed).ends_with("out of tea; bestmove none"));
}

#[test]
fn lines_have_scores_and_moves_in_the_game_s_own_text() {
    let mut output = Vec::new();
    let commands = "setoption name multipv value 2\nposition startpos moves 0 3 1 4\ngo depth 9\n";
    let mut server = Server::for_board("bot", Solver::new(|_: &TicTacToe| 0), TicTacToe::new());
    server.ugi(commands.as_bytes(), &mut output).unwrap();
    let output = String::from_utf8(output).unwrap();
    let [.., first, second, "bestmove 2"] = Vec::from_iter(output.lines())[..] else {
        panic!("{output}")
    };
    assert!(first.contains(" multipv 1 score mate 1 ") && first.ends_with(" pv 2"), "{output}");
    assert!(second.contains(" multipv 2 score cp 0 ") && second.contains(" pv 5 2 6"), "{output}");
}

#[test]
fn a_position_may_be_of_another_board() {
    let (commands, mut output) = ("position fen -----OX--XO----- X\ngo depth 20\n", Vec::new());
    Server::for_board("bot", Engine::for_board(), AnyBoard::default())
        .ugi(commands.as_bytes(), &mut output)
        .unwrap();
    assert!(String::from_utf8(output).unwrap().contains("score cp -1000"));
}

#[test]
fn it_listens_while_it_thinks_and_an_infinite_search_waits_for_stop() {
    let ((commands, mut input), (output, answers)) = (pipe().unwrap(), pipe().unwrap());
    let serve = || {
        Server::for_board("bot", Mcts::new(1), TicTacToe::new())
            .ugi(BufReader::new(commands), answers)
    };
    let (server, mut said) =
        (std::thread::spawn(serve), BufReader::new(output).lines().map(Result::unwrap));
    input.write_all(b"position startpos moves 0 3 1 4\ngo infinite\n").unwrap();
    assert!(said.any(|line| line.contains("mate 1")));
    input.write_all(b"isready\n").unwrap();
    assert_eq!(said.find(|line| !line.starts_with("info")).unwrap(), "readyok");
    input.write_all(b"stop\n").unwrap();
    assert_eq!(said.find(|line| !line.starts_with("info")).unwrap(), "bestmove 2");
    input.write_all(b"go infinite\n").unwrap();
    drop(input);
    server.join().unwrap().unwrap();
}

#[test]
fn an_infinite_search_of_a_finished_game_gives_the_score_and_waits_for_stop() {
    let ((commands, mut input), (output, answers)) = (pipe().unwrap(), pipe().unwrap());
    let serve = || {
        Server::for_board("bot", Mcts::new(1), TicTacToe::new())
            .ugi(BufReader::new(commands), answers)
    };
    let server = std::thread::spawn(serve);
    let mut said = BufReader::new(output).lines().map(Result::unwrap);
    for (moves, score) in [("0 3 1 4 2", "mate 0"), ("0 1 2 4 3 5 7 6 8", "cp 0")] {
        writeln!(input, "position startpos moves {moves}\ngo infinite").unwrap();
        assert_eq!(said.next().unwrap(), format!("info depth 0 score {score}"));
        for (command, answer) in [("isready", "readyok"), ("stop", "bestmove none")] {
            writeln!(input, "{command}").unwrap();
            assert_eq!(said.find(|line| !line.starts_with("info")).unwrap(), answer);
        }
    }
    drop(input);
    server.join().unwrap().unwrap();
}

#[test]
fn searchmoves_gets_the_best_of_those_moves() {
    let mut output = Vec::new();
    let commands = "position startpos moves 0 3 1 4\ngo searchmoves 8 5 0 depth 2 nodes 99999\n";
    let mut server = Server::for_board("bot", Solver::new(|_: &TicTacToe| 0), TicTacToe::new());
    server.ugi(commands.as_bytes(), &mut output).unwrap();
    let output = String::from_utf8(output).unwrap();
    assert!(output.ends_with("bestmove 5\n") && !output.contains("pv 2"), "{output}");
    assert_eq!(replies("go searchmoves e6 f5").last().unwrap(), "bestmove e6");
    assert_eq!(replies("go searchmoves a1").last().unwrap(), "bestmove d3");
}

#[test]
fn threads_and_hash_are_options_whose_defaults_are_the_agent_s() {
    let engine = Engine::new()
        .with_threads(3)
        .with_solver(flipside::othello::Solver::new().with_memory(5 << 20));
    let (mut server, mut output) =
        (Server::new("bot", Limited::new(Box::new(engine), Limits::new())), Vec::new());
    for commands in ["uci\nsetoption name Threads value 1\nsetoption name hash value 16", "uci"] {
        server.speak(Dialect::Uci, commands.as_bytes(), &mut output).unwrap();
    }
    let output = String::from_utf8(output).unwrap();
    let defaults = |name: &str| {
        let start = format!("option name {name} type spin default ");
        Vec::from_iter(
            output.lines().filter_map(|line| line.strip_prefix(&start)?.split(' ').next()),
        )
    };
    assert_eq!([defaults("Threads"), defaults("Hash")], [["3", "1"], ["5", "16"]], "{output}");
    assert!(replies("setoption name Threads value 0")[0].ends_with("is from 1 to 1024"));
}

#[test]
fn a_new_game_owes_nothing_to_the_last() {
    fn last_search(agent: impl Agent<Othello> + Send, before: &str) -> String {
        let said = replies_of(
            agent,
            format!("{before}uginewgame\nposition startpos moves f5\ngo nodes 20000"),
        );
        let words = Vec::from_iter(said[said.len() - 2].split(' '));
        [&words[..8], &words[10..12], &words[14..]].concat().join(" ")
    }
    let alpha_beta = || AlphaBeta::new(DiscHooks::new(evaluate)).with_threads(1);
    let earlier = "position startpos moves f5\ngo nodes 200000\n";
    assert_eq!(last_search(Engine::new(), earlier), last_search(Engine::new(), ""));
    assert_eq!(last_search(alpha_beta(), earlier), last_search(alpha_beta(), ""));
}

#[test]
fn waiting_searches_take_bounded_memory_and_all_get_their_moves() {
    let mut game = flipside::History::new(Othello::new());
    while game.moves().len() < 55 {
        game.apply(game.current().legal_moves().next().unwrap()).unwrap();
    }
    let moves: String = game.moves().iter().map(|mv| format!(" {mv}")).collect();
    let commands = format!("position startpos moves{moves}\ngo infinite\n{}", "go\n".repeat(2000));
    let memory = allocation_counter::measure(|| {
        Server::new("bot", Spy(channel().0)).ugi(commands.as_bytes(), std::io::sink()).unwrap();
    });
    assert!(memory.bytes_max < 2 << 20, "{memory:?}");

    // Once the queue is full, the infinite search must end, since its `stop` can't be heard.
    let ((commands, mut input), (output, answers)) = (pipe().unwrap(), pipe().unwrap());
    let server = std::thread::spawn(|| {
        Server::new("bot", Spy(channel().0)).ugi(BufReader::new(commands), answers)
    });
    write!(input, "go infinite\n{}", "go\n".repeat(5000)).unwrap();
    let mut moves = BufReader::new(output)
        .lines()
        .filter(|line| line.as_ref().unwrap().starts_with("bestmove"));
    assert!(moves.nth(5000).is_some());
    drop(input);
    server.join().unwrap().unwrap();
}

#[cfg(unix)]
mod client {
    use super::*;
    use flipside::protocol::{ClientError, UgiClient};
    use flipside::search::{CancelToken, Match, RandomAgent, Value};
    use flipside::{History, tictactoe::Cell};
    use std::{path::Path, process::Command};

    /// An engine that copies what it hears to `log`, and runs `cases` of the shell on each command.
    fn scripted(log: &Path, cases: &str) -> UgiClient<TicTacToe> {
        scripted_in(Dialect::Ugi, log, cases)
    }

    fn scripted_in(dialect: Dialect, log: &Path, cases: &str) -> UgiClient<TicTacToe> {
        let script = format!(
            "echo a banner; while read -r line; do echo \"$line\" >>\"$0\"; case $line in \
             {cases} u?i) echo ${{line}}ok;; isready) printf 'readyok\\r\\n';; quit) exit;; esac; done"
        );
        let mut command = Command::new("sh");
        command.args(["-c", &script]).arg(log);
        UgiClient::speaking(dialect, command, Duration::from_secs(60))
    }

    #[test]
    fn it_sends_the_game_and_the_limits_and_reads_the_line() {
        let log = tempfile::NamedTempFile::new().unwrap();
        let answer =
            "go*) echo info depth 3 score cp -12 nodes 77 pv 8 2 2; echo bestmove 8 ponder 2;;";
        let mut client =
            scripted(log.path(), answer).with_startpos(TicTacToe::new()).with_option("Hash", 1);
        let mut game = History::new(TicTacToe::new());
        [4, 0].into_iter().for_each(|cell| game.apply(Cell::ALL[cell]).unwrap());
        client.follow(&game);
        let clock =
            Limits::new().with_game_clock(Duration::from_secs(90), Duration::from_millis(50));
        let report = client.search(game.current(), &clock);
        assert_eq!((report.value(), report.depth(), report.nodes()), (Value::Estimate(-12), 3, 77));
        assert_eq!(report.principal_variation(), [Cell::ALL[8], Cell::ALL[2]]);
        client.search(game.current(), &Limits::new());
        drop(client);
        let heard = std::fs::read_to_string(log).unwrap();
        let expected = format!(
            "ugi\nsetoption name Hash value 1\nisready\nuginewgame\nisready\n\
             isready\nposition startpos moves 4 0\ngo p1time 90000 p2time 90000 p1inc 50 p2inc 50\n\
             isready\nposition fen {}\ngo movetime 1000\nquit\n",
            game.current()
        );
        assert_eq!(heard, expected);
    }

    #[test]
    fn usi_has_isready_only_before_a_game_and_gameover_after_it() {
        let log = tempfile::NamedTempFile::new().unwrap();
        let start: TicTacToe = "OO-XX-OX- O".parse().unwrap();
        let engine = |_| {
            scripted_in(Dialect::Usi, log.path(), "go*) echo bestmove 2;;")
                .with_startpos(start)
                .with_option("EvalDir", "eval")
        };
        let winner = |_| AlphaBeta::new(|_: &TicTacToe| 0);
        Match::new([start]).with_limits(Limits::new().with_depth(2)).play(engine, winner);
        let greeting = "usi\nsetoption name EvalDir value eval\n";
        let won = "isready\nusinewgame\nposition startpos\ngo depth 2\ngameover win\n";
        assert_eq!(
            std::fs::read_to_string(log).unwrap(),
            format!("{greeting}{won}quit\n{greeting}quit\n")
        );
    }

    #[test]
    fn a_cancelled_search_sends_stop() {
        let (log, cancelled) = (tempfile::NamedTempFile::new().unwrap(), CancelToken::new());
        cancelled.cancel();
        let limits = Limits::new().with_depth(99).with_cancel(cancelled);
        let report =
            scripted(log.path(), "stop) echo bestmove 4;;").search(&TicTacToe::new(), &limits);
        assert_eq!(report.best_move(), Some(Cell::ALL[4]));
    }

    #[test]
    fn an_engine_that_hangs_loses_when_its_clock_runs_out() {
        let log = tempfile::NamedTempFile::new().unwrap();
        let clock = Limits::new().with_game_clock(Duration::from_millis(10), Duration::ZERO);
        let mut client = scripted(log.path(), "");
        assert!(client.search(&TicTacToe::new(), &clock).withdrawal().is_some());
        assert!(
            matches!(client.failure(), Some(ClientError::Silent { waited, .. }) if waited.as_secs() < 2)
        );
    }

    #[test]
    fn an_engine_that_cheats_forfeits_each_game_with_the_cause() {
        let log = tempfile::NamedTempFile::new().unwrap();
        let cheat = |_| scripted(log.path(), "go*) echo bestmove 4;;");
        let result = Match::new([TicTacToe::new()]).play(cheat, RandomAgent::new);
        assert_eq!(result.losses(), 2);
        for game in result.games() {
            assert!(game.forfeit().unwrap().to_string().contains("it played `4`: "), "{game:?}");
        }
    }
}
