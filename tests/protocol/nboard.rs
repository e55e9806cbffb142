use super::*;
use std::io::{BufRead, BufReader, Lines, PipeReader, PipeWriter, Write, pipe};
use std::sync::mpsc::{Receiver, channel};
use std::thread::{self, JoinHandle};

const START: &str = "---------------------------O*------*O--------------------------- *";
/// White has d1 +8, c8 +4, b1 -4, b8 -4 and a8 -8.
const ENDING: &str = "O-*-OOOO***OOOOOO*OOOOOOOO*****OOOO**OOOOOOO**OO-*-O*O*O---O**** O";

struct Gui {
    commands: PipeWriter,
    responses: Lines<BufReader<PipeReader>>,
    server: JoinHandle<std::io::Result<()>>,
}

impl Gui {
    fn of(agent: impl Agent<Othello> + Send + 'static) -> Self {
        let ((input, commands), (responses, output)) = (pipe().unwrap(), pipe().unwrap());
        let server = thread::spawn(move || {
            Server::new("my bot", agent).nboard(BufReader::new(input), output)
        });
        Self { commands, responses: BufReader::new(responses).lines(), server }
    }

    fn of_spy() -> (Self, Receiver<(Othello, Limits)>) {
        let (sender, asked) = channel();
        (Self::of(Spy(sender)), asked)
    }

    /// Sends `lines`, and returns the responses up to the first that `is_last`.
    fn ask(&mut self, lines: &str, is_last: impl Fn(&str) -> bool) -> Vec<String> {
        writeln!(self.commands, "{lines}").unwrap();
        let mut responses: Vec<String> = Vec::new();
        while !responses.last().is_some_and(|last| is_last(last)) {
            responses.push(self.responses.next().unwrap().unwrap());
        }
        responses
    }

    fn go(&mut self, lines: &str) -> String {
        self.ask(&format!("{lines}\ngo"), |line| line.starts_with("===")).pop().unwrap()
    }

    /// Ends the input, and returns what was still unread.
    fn close(self) -> Vec<String> {
        drop(self.commands);
        let rest = self.responses.map(Result::unwrap).collect();
        self.server.join().unwrap().unwrap();
        rest
    }
}

fn set_game(clock: &str, board: &str, moves: &str) -> String {
    format!("set game (;GM[Othello]PC[club]PB[a]PW[b]RE[?]{clock}TY[8]BO[8 {board}]{moves};)")
}

#[test]
fn hints_give_the_best_moves_and_go_does_not_play() {
    let mut gui = Gui::of(Engine::new());
    assert_eq!(
        gui.ask("nboard 2\nset contempt 100\nsomething new\nlearn", |line| line == "learned"),
        ["set myname my_bot", "learned"]
    );
    let responses = gui
        .ask(&format!("{}\nset depth 4\nping 1\nhint 2", set_game("", ENDING, "")), |line| {
            line == "status"
        });
    let [.., best, second, nodes, _] = &responses[..] else { panic!("{responses:?}") };
    assert!(
        responses[0] == "pong 1"
            && nodes.starts_with("nodestats ")
            && nodes.split(' ').count() == 3
    );
    assert!(
        best.starts_with("search D1")
            && best.ends_with(" 8.00 0 100%")
            && second.starts_with("search C8")
            && second.ends_with(" 4.00 0 100%")
    );
    assert!((0..2).all(|_| gui.go("").starts_with("=== D1/8.00/")));
    assert_eq!(gui.close(), [""; 0]);
}

#[test]
fn analyze_values_every_position_for_black() {
    let mut gui = Gui::of(Engine::new());
    let responses =
        gui.ask(&format!("{}\nanalyze", set_game("", ENDING, "W[B1]")), |line| line == "status");
    assert_eq!(responses[1..3], ["analysis 1 4.00", "analysis 0 -8.00"]);
    assert_eq!(
        gui.ask(&format!("{}\nanalyze", set_game("", ENDING, "")), |line| line == "status")[1],
        "analysis 0 -8.00"
    );
}

#[test]
fn a_ping_ends_a_search_that_never_would_and_nothing_of_it_follows() {
    let mut gui = Gui::of(Engine::new().with_threads(2));
    for (number, request) in ["go", "hint 3", "go"].into_iter().enumerate() {
        gui.ask(&format!("{}\nset depth 60\n{request}", set_game("", START, "B[F5]")), |line| {
            line.starts_with("search") && line.ends_with(" 9")
        });
        let interrupted = gui
            .ask(&format!("{}\nping {number}", set_game("", ENDING, "")), |line| {
                line.starts_with("pong")
            });
        assert!(interrupted.iter().all(|line| !line.starts_with("===")));
        let next = gui.ask("go", |line| line.starts_with("==="));
        let is_of_the_ending =
            |line: &String| ["D1", "C8", "B1", "B8", "A8"].contains(&&line[7..9]);
        assert!(
            next.iter().filter(|line| line.starts_with("search")).all(is_of_the_ending),
            "{next:?}"
        );
        assert!(next.last().unwrap().starts_with("=== D1/8.00"));
    }
    gui.ask(&format!("{}\ngo", set_game("", START, "")), |line| line.starts_with("search"));
    assert!(
        gui.close().iter().all(|line| line.starts_with("search")),
        "the end of the input stops the search"
    );
}

#[test]
fn a_ping_is_answered_even_while_an_agent_is_deaf() {
    struct Deaf(Receiver<()>);
    impl Agent<Othello> for Deaf {
        fn search(&mut self, game: &Othello, _: &Limits) -> Report<Move> {
            self.0.recv().unwrap();
            Report::of_move(game.legal_moves().next().unwrap())
        }
    }
    let (wake, waiting) = channel();
    let mut gui = Gui::of(Deaf(waiting));
    gui.ask("go", |line| line == "status Thinking");
    assert_eq!(gui.ask("move f5\nping 7", |_| true), ["pong 7"]);
    (0..2).for_each(|_| wake.send(()).unwrap());
    assert!(gui.go("").starts_with("=== F4/"));
}

#[test]
fn a_pass_may_be_written_or_left_out() {
    let (mut gui, _asked) = Gui::of_spy();
    let opening = set_game("", START, "") + &MUST_PASS.map(|mv| format!("\nmove {mv}")).concat();
    assert!(gui.go(&opening).starts_with("=== PA/"));
    assert_eq!(
        gui.go("move PA//0.1\nmove E3/-1.5")[..7],
        gui.go(&format!("{opening}\nmove e3"))[..7]
    );
    let over = set_game("", START, "") + &WIPE_OUT.map(|mv| format!("\nmove {mv}")).concat();
    assert_eq!(gui.ask(&format!("{over}\ngo"), |_| true), ["status The game is over"]);
}

#[test]
fn a_malformed_command_is_explained_and_leaves_the_game_as_it_was() {
    let (mut gui, asked) = Gui::of_spy();
    gui.go(&(String::from("set depth 3") + &MUST_PASS.map(|mv| format!("\nmove {mv}")).concat()));
    let before = asked.recv().unwrap().0;
    for (line, cause) in [
        ("move h8", "h8: a disc there flips nothing"),
        ("move z9", "`z9` is off the board"),
        ("move e3//soon", "`soon` is not a time"),
        ("set depth -1", "`-1` is not a whole number"),
        ("hint", "not a whole number"),
        ("ping \x1b", "`?` is not a whole number"),
        (&format!("move e3{}", " ".repeat(1 << 20)), "64 KiB"),
    ] {
        let said = gui.ask(line, |_| true).remove(0);
        assert!(said.starts_with("status Ignored ") && said.contains(cause), "{said}");
        gui.go("");
        assert!(
            asked.recv().is_ok_and(|(game, limits)| game == before && limits.depth() == Some(3))
        );
    }
}

#[test]
fn go_gets_what_is_left_on_the_clock_and_a_hint_does_not() {
    let ((mut gui, asked), seconds) = (Gui::of_spy(), Duration::from_secs);
    for (clock, left) in [
        ("TI[5:00]", Some((267, 0))),
        ("TB[1:00/2/2:00]TW[9:00]", Some((31, 2))),
        ("TI[0:00/0:01]", Some((1, 1))),
        ("TI[0]", None),
        ("", None),
    ] {
        gui.go(&format!(
            "{}\nmove C3//3\nmove D3/0.5/99",
            set_game(clock, START, "B[F5//30]W[D6//5]")
        ));
        assert_eq!(
            asked.recv().unwrap().1.game_clock(),
            left.map(|(left, more)| (seconds(left), seconds(more))),
            "{clock}"
        );
    }
    gui.ask(&format!("{}\nhint 4", set_game("TI[5:00]", START, "")), |line| line == "status");
    assert!(
        asked.recv().is_ok_and(|(_, limits)| limits.game_clock().is_none() && limits.lines() == 4)
    );
}

#[test]
fn after_a_refused_game_nothing_is_searched_until_one_is_accepted() {
    let (mut gui, asked) = Gui::of_spy();
    let too_long = set_game(&" ".repeat(1 << 20), START, "");
    for (refused, cause) in [
        ("set game", "one game"),
        (&set_game("", START, "B[A1]"), "move 1 (A1)"),
        (&too_long, "64 KiB"),
    ] {
        assert!(gui.ask(refused, |_| true)[0].contains(cause));
        for request in ["move f5", "go", "hint 1", "analyze"] {
            assert!(gui.ask(request, |_| true)[0].ends_with("was refused"));
        }
        assert!(
            asked.try_recv().is_err() && gui.go(&set_game("", START, "")).starts_with("=== D3")
        );
        asked.recv().unwrap();
    }
}

#[test]
fn all_that_is_said_is_ascii() {
    let mut gui = Gui::of(Quitter(Withdrawal::Failure("表".into())));
    let said = gui.ask(&format!("move é{}\ngo", "z".repeat(40)), |line| line.contains("gave up"));
    assert!(said.concat().is_ascii() && said[0].contains("zzz...`"), "{said:?}");
}

#[test]
fn a_depth_replaces_the_default_time_only_for_an_agent_that_stops_at_it() {
    struct Deep(Spy);
    impl Agent<Othello> for Deep {
        fn search(&mut self, game: &Othello, limits: &Limits) -> Report<Move> {
            self.0.search(game, limits)
        }

        fn stops_at_depth(&self) -> bool {
            true
        }
    }
    let (sender, asked) = channel();
    Gui::of(Spy(sender.clone())).go("set depth 4");
    Gui::of(Box::new(Deep(Spy(sender)))).go("set depth 4");
    let times: Vec<_> = asked.try_iter().map(|(_, limits)| limits.time()).collect();
    assert_eq!(times, [Some(Duration::from_secs(1)), None]);
    assert!(Gui::of(flipside::search::Mcts::new(1)).go("set depth 4").starts_with("=== "));
}
