//! The small tools for the author of a game.

use flipside::board::{AnyMove, Rules};
use flipside::console::Console;
use flipside::search::{Agent, AlphaBeta, CancelToken, Limits, Mcts, Report, Solver};
use flipside::{AnyBoard, Bits, Game, Grid, History, IllegalMove, MoveText, Othello, Outcome};
use flipside::{Player, Reversi, Scored, TextGame, TextGameError, TicTacToe, Variant};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::{cell::RefCell, fmt::Display, rc::Rc, sync::Arc, time::Duration};

#[allow(dead_code, reason = "its console is not run here")]
#[path = "../examples/hex.rs"]
mod hex;

/// The sides take coins in turn, each worth its number. It has no text for its positions.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Coins {
    taken: u64,
    lead: i32,
}

impl Game for Coins {
    type Move = u8;
    type Moves = Bits;
    type Error = IllegalMove;

    fn turn(&self) -> Player {
        [Player::One, Player::Two][self.taken.count_ones() as usize % 2]
    }

    fn legal_moves(&self) -> Bits {
        Bits::from(0xff & !self.taken)
    }

    fn apply(&mut self, coin: u8) -> Result<(), IllegalMove> {
        self.is_legal(coin).then_some(()).ok_or(IllegalMove)?;
        self.lead += i32::from(coin) * [1, -1][self.turn().index()];
        self.taken |= 1 << coin;
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        let outcomes = [Outcome::Win(Player::Two), Outcome::Draw, Outcome::Win(Player::One)];
        (self.taken == 0xff).then_some(outcomes[(self.lead.signum() + 1) as usize])
    }
}

impl Scored for Coins {
    fn margin(&self, player: Player) -> i32 {
        self.lead * [1, -1][player.index()]
    }

    fn max_margin(&self) -> i32 {
        28
    }
}

impl MoveText for Coins {
    fn write_move(&self, coin: u8) -> impl Display {
        Grid::new(4, 2).name(coin)
    }
}

#[test]
fn a_scored_game_gets_its_margin_with_no_hooks() {
    let (game, none) = (Coins::default(), Limits::new());
    assert_eq!(Solver::for_margin().search(&game, &none).margin(), Some(4));
    assert_eq!(AlphaBeta::for_margin().search(&game, &none).margin(), Some(4));
    assert_eq!(AlphaBeta::for_margin().search(&game, &none.with_depth(1)).best_move(), Some(7));
}

#[test]
fn a_console_needs_only_a_way_to_write_moves() {
    let mut shown = Vec::new();
    let mut console = Console::new(Coins::default(), |game: &Coins| game.lead);
    console.run("D2\nd2\n b1\nmoves\n".as_bytes(), &mut shown).unwrap();
    assert_eq!(console.session().game().moves(), [7, 1]);
    let shown = String::from_utf8(shown).unwrap();
    assert!(
        shown.contains("no legal move is written like that") && shown.contains("a1, c1"),
        "{shown}"
    );
    Console::new(Othello::new(), Othello::diagram).run(&b"f5\n"[..], Vec::new()).unwrap();
}

/// Notes how many visits each search ends with.
struct Watched(Mcts, Rc<RefCell<Vec<u64>>>);

impl Agent<Othello> for Watched {
    fn search(&mut self, game: &Othello, limits: &Limits) -> Report<<Othello as Game>::Move> {
        let report = self.0.search(game, limits);
        self.1.borrow_mut().push(report.visits().iter().map(|visit| visit.1).sum());
        report
    }

    fn follow(&mut self, history: &History<Othello>) {
        self.0.follow(history);
    }
}

#[test]
fn the_console_s_computer_keeps_its_tree_and_one_seed_gives_one_game() {
    let play = |seed| {
        let visits = Rc::new(RefCell::new(Vec::new()));
        let noted = Rc::clone(&visits);
        let mut console = Console::new(Othello::new(), Othello::diagram)
            .with_agent(move |seed| Watched(Mcts::new(seed), Rc::clone(&noted)))
            .with_level("3".parse().unwrap())
            .with_computer(Player::BLACK)
            .with_computer(Player::WHITE)
            .with_seed(seed);
        console.run(std::io::empty(), Vec::new()).unwrap();
        assert!(visits.borrow().iter().filter(|&&visits| visits > 100).count() > 10);
        console.session().game().moves().to_vec()
    };
    assert!(play(1) == play(1) && play(1) != play(2));
}

#[test]
fn hex_follows_the_laws_and_ends_when_a_chain_joins_two_edges() {
    flipside::conformance::Checker::new(1)
        .with_games(10)
        .check_with_moves(&hex::Hex::default(), [121, 255])
        .unwrap();
    let play = |moves: &str| {
        let read = |game: hex::Hex, name| game.after(game.read_move(name).ok().unwrap()).unwrap();
        moves.split(' ').fold(hex::Hex::default(), read).outcome()
    };
    let answered = |line: &str| {
        let replies = "a1 a2 a3 a4 a5 a6 b1 b2 b3 b4 b5".split(' ');
        Vec::from_iter(line.split(' ').zip(replies).flat_map(|(own, reply)| [own, reply]).take(21))
            .join(" ")
    };
    assert_eq!(
        play(&answered("k1 j2 i3 h4 g5 f6 e7 d8 c9 b10 a11")),
        Some(Outcome::Win(Player::One))
    );
    assert_eq!(play(&answered("f1 g2 h3 i4 j5 k6 k7 k8 k9 k10 k11")), None, "not neighbours");
    assert_eq!(play(&answered("k1 k2 k3 k4 k5 a7 a8 a9 a10 a11 k6")), None, "round the edge");
}

#[test]
fn each_cell_of_hex_touches_its_six_neighbours_and_no_other() {
    for (x, y) in (0..121).map(|cell| (cell % 11, cell / 11)) {
        let steps = [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1)];
        let cells = steps.map(|(dx, dy)| [x + dx, y + dy]).into_iter();
        let on_the_board = cells.filter(|cell| cell.iter().all(|line| (0..11).contains(line)));
        assert_eq!(
            hex::grown(1 << (x + 11 * y)),
            on_the_board.map(|[x, y]| 1 << (x + 11 * y)).sum()
        );
    }
}

#[test]
fn every_cell_of_a_grid_has_a_name_that_reads_back() {
    for (columns, rows) in [(1, 1), (7, 6), (19, 19), (27, 2), (255, 255)] {
        let (grid, cells) = (Grid::new(columns, rows), usize::from(columns) * usize::from(rows));
        for cell in 0..cells {
            assert_eq!(grid.parse(&grid.name(cell).to_string()), Ok(cell));
        }
        assert!(grid.parse::<usize>(&grid.name(cells).to_string()).is_err());
    }
    let grid = Grid::new(30, 30);
    assert_eq!([25_u8, 26, 31].map(|cell| grid.name(cell).to_string()), ["z1", "aa1", "b2"]);
    for text in ["", "a", "1", "1a", "a0", "a-1", "a+1", "a 1", "ae1", "é1", "a1\u{1b}", "z30"] {
        assert!(grid.parse::<u8>(text).is_err(), "{text}");
    }
    assert!(grid.parse::<u8>(&format!("{}{}", "z".repeat(99), "9".repeat(99))).is_err());
    assert!(Grid::new(0, 0).parse::<u8>("a1").unwrap_err().to_string().contains("off the board"));
}

#[test]
fn a_budget_is_spent_by_each_limit() {
    let millis = Arc::new(AtomicU64::new(5));
    let clock = Arc::clone(&millis);
    let timed = Limits::new().with_clock(move || Duration::from_millis(clock.load(Relaxed)));
    let second = Duration::from_secs(1);
    for limits in
        [timed.clone().with_time(second), timed.with_game_clock(25 * second, Duration::ZERO)]
    {
        let budget = limits.start();
        millis.fetch_add(999, Relaxed);
        assert!(!budget.is_spent());
        millis.fetch_add(1, Relaxed);
        assert!(budget.is_spent());
    }
    let token = CancelToken::new();
    let limits =
        Limits::new().with_depth(2).with_playouts(3).with_nodes(4).with_cancel(token.clone());
    let is_spent = |depth, playouts, nodes| {
        let mut budget = limits.start();
        (budget.depth, budget.playouts, budget.nodes) = (depth, playouts, nodes);
        budget.is_spent()
    };
    assert!(!is_spent(1, 2, 3) && is_spent(2, 0, 0) && is_spent(0, 3, 0) && is_spent(0, 0, 4));
    token.cancel();
    assert!(is_spent(0, 0, 0));
}

#[test]
fn any_board_names_the_discs_that_a_move_flips() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut game = Reversi::<10>::new();
    while let Some(mv) = rng.choice(game.legal_moves()) {
        let any = AnyBoard::from(game);
        for square in flipside::reversi::Bitboard::<10>::FULL {
            assert!(any.flips(square.into()).eq(game.flips(square).iter().map(Into::into)));
        }
        game.apply(mv).unwrap();
    }
    let Ok(AnyMove::Place(outside)) = "j10".parse() else { panic!() };
    assert_eq!(AnyBoard::new(Rules::STANDARD).flips(outside).count(), 0);
}

fn new_game(is_othello: bool) -> Box<dyn TextGame + Send> {
    match is_othello {
        true => Box::new(History::new(AnyBoard::new(Rules::STANDARD))),
        false => Box::new(History::new(TicTacToe::new())),
    }
}

#[test]
fn a_saved_game_reads_back_as_people_save_it_and_damage_is_named() {
    let saved = "-----OX--XO----- X\nb1\nc1\n(moves: 2)\n";
    let mut game = new_game(true);
    for text in [saved.to_owned(), format!("\u{feff}{}\r\n", saved.replace('\n', " \r\n"))] {
        game.restore(&text).unwrap();
        assert_eq!(game.save(), saved);
    }
    for (text, line) in [
        (saved.replace("c1", "a4"), 3),
        (saved.replace("c1\n", ""), 3),
        (saved.replace("OX", "O\u{1b}"), 1),
        (saved.repeat(2), 8),
        (new_game(false).save(), 1),
    ] {
        let refusal = game.restore(&text).unwrap_err();
        assert!(
            matches!(refusal, TextGameError::Damaged { line: at, .. } if at == line),
            "{refusal}"
        );
        assert!(!refusal.to_string().contains('\u{1b}'));
    }
    assert!((0..saved.len() - 1).all(|len| game.restore(&saved[..len]).is_err()));
    assert!(matches!(game.play("\u{1b}[2J"), Err(TextGameError::NotAMove(_))));
    assert!(matches!(game.play("b1"), Err(TextGameError::Illegal(_))));
    assert_eq!(game.save(), saved);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn bits_are_a_list_of_the_set_bits(words: [u64; 5], mask: [u64; 5], skips in vec(0..40_usize, 0..12)) {
        let words: [u64; 5] = std::array::from_fn(|nth| words[nth] & (mask[nth] * (mask[nth] % 2)));
        let is_set = |bit: &u16| (words[usize::from(bit / 64)] >> (bit % 64)) & 1 == 1;
        let mut plain = Vec::from_iter((0..320).filter(is_set)).into_iter();
        let mut bits = Bits::<u16, 5>::from(words);
        for skip in skips {
            prop_assert_eq!((bits.nth(skip), bits.len()), (plain.nth(skip), plain.len()));
        }
        prop_assert!(bits.eq(plain));
    }

    /// The model is a list of the positions so far.
    #[test]
    fn a_text_game_goes_through_moves_undoing_and_saving(is_othello: bool, steps in vec(0..12_usize, 0..90)) {
        let mut game = new_game(is_othello);
        let mut positions = vec![game.position()];
        for step in steps {
            let moves = game.legal_moves();
            prop_assert_eq!(moves.is_empty(), game.outcome().is_some());
            match step {
                0 => prop_assert_eq!(game.take_back(), positions.len() > 1 && positions.pop().is_some()),
                1 => {
                    let saved = game.save();
                    game = new_game(is_othello);
                    game.restore(&saved).unwrap();
                }
                2 => prop_assert!(game.play("z9").is_err()),
                _ if moves.is_empty() => {}
                _ => {
                    game.play(&moves[step % moves.len()]).unwrap();
                    positions.push(game.position());
                }
            }
            prop_assert_eq!(Some(&game.position()), positions.last());
        }
    }
}
