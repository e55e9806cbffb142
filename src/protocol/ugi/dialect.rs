/// UGI, or one of the protocols that differ from it mostly in their keywords.
///
/// ```
/// use flipside::protocol::{Dialect, Server};
/// use flipside::{TicTacToe, search::Mcts};
///
/// let mut replies = Vec::new();
/// Server::for_board("bot", Mcts::new(1), TicTacToe::new()).speak(Dialect::Uci, "uci\n".as_bytes(), &mut replies)?;
/// assert!(replies.ends_with(b"uciok\n"));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// For any game.
    Ugi,
    /// For chess, in which White is [`Player::One`](crate::Player::One).
    Uci,
    /// For shogi, in which Black is `Player::One`.
    Usi,
}

pub(in crate::protocol) struct Words {
    pub(super) greeting: &'static str,
    pub(super) new_game: &'static str,
    pub(super) position: &'static str,
    /// By player: its time and its increment.
    pub(super) clocks: [[&'static str; 2]; 2],
    /// What comes before a fixed time for one move.
    pub(super) move_time: &'static str,
    /// How many plies `mate` counts as one.
    pub(super) plies_in_a_move: usize,
    /// What follows `bestmove` if there is no move, and if the agent resigns.
    pub(super) no_move: &'static str,
    pub(super) resignation: &'static str,
    /// The answer to `go mate`, where that is not a search for a move.
    pub(super) no_mate_search: Option<&'static str>,
    /// `isready` resets the engine's board, so it comes only before a game.
    pub(super) is_ready_once: bool,
    /// A move's increment may be spent on that move.
    pub(super) has_increment_first: bool,
    /// What comes before a game's result, if the engine is told that.
    pub(super) game_over: Option<&'static str>,
    /// The option for the table's size in MiB.
    pub(super) hash: &'static str,
}

const UGI: Words = Words {
    greeting: "ugi",
    new_game: "uginewgame",
    position: "fen",
    clocks: [["p1time", "p1inc"], ["p2time", "p2inc"]],
    move_time: "movetime",
    plies_in_a_move: 1,
    no_move: "none",
    resignation: "resign",
    no_mate_search: None,
    is_ready_once: false,
    has_increment_first: false,
    game_over: None,
    hash: "Hash",
};

const UCI: Words = Words {
    greeting: "uci",
    new_game: "ucinewgame",
    clocks: [["wtime", "winc"], ["btime", "binc"]],
    plies_in_a_move: 2,
    no_move: "0000",
    resignation: "0000",
    ..UGI
};

const USI: Words = Words {
    greeting: "usi",
    new_game: "usinewgame",
    position: "sfen",
    clocks: [["btime", "binc"], ["wtime", "winc"]],
    move_time: "btime 0 wtime 0 byoyomi",
    no_move: "resign",
    no_mate_search: Some("checkmate notimplemented"),
    is_ready_once: true,
    has_increment_first: true,
    game_over: Some("gameover"),
    hash: "USI_Hash",
    ..UGI
};

impl Dialect {
    pub(in crate::protocol) fn words(self) -> &'static Words {
        match self {
            Self::Ugi => &UGI,
            Self::Uci => &UCI,
            Self::Usi => &USI,
        }
    }
}
