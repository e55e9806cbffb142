//! How the console draws the board and writes moves.

use chess::{Chess, algebraic};
use cozy_chess::{Color, File, Move, Rank, Square};
use flipside::console::{Front, Input, Request, Seat, Session};
use flipside::{History, Notation};

pub struct Chessboard {
    /// The side that is drawn at the bottom.
    view: Color,
    /// Whether the last move was typed like `e2e4`, rather than like `e4`.
    uses_squares: bool,
}

impl Chessboard {
    pub fn new(seats: [Seat; 2]) -> Self {
        let is_black_alone = seats == [Seat::Computer, Seat::Human];
        Self { view: if is_black_alone { Color::Black } else { Color::White }, uses_squares: false }
    }
}

impl Front<Chess> for Chessboard {
    fn draw(&self, history: &History<Chess>) -> String {
        let board = history.current().board();
        let files =
            File::ALL.map(|file| if self.view == Color::White { file } else { file.flip() });
        let mut text = String::new();
        for rank in Rank::ALL.into_iter().rev().map(|rank| rank.relative_to(self.view)) {
            text.push(rank.into());
            for square in files.map(|file| Square::new(file, rank)) {
                let letter = board.piece_on(square).map_or('.', char::from);
                let is_white = board.color_on(square) == Some(Color::White);
                text.extend([' ', if is_white { letter.to_ascii_uppercase() } else { letter }]);
            }
            text.push('\n');
        }
        text.push(' ');
        text.extend(files.into_iter().flat_map(|file| [' ', file.into()]));
        text + if board.checkers().is_empty() { "" } else { "\nCheck." }
    }

    fn understand(
        &mut self,
        input: &Input,
        session: &Session<Chess>,
    ) -> Result<Request<Chess>, String> {
        // A front that only draws reads moves as the console does by default.
        let request = (|_: &Chess| "").understand(input, session)?;
        if let Request::Play(mv) = request {
            self.uses_squares = input.text().replace([' ', '-', '='], "") == mv.to_string();
        }
        Ok(request)
    }

    fn spell(&self, game: &Chess, mv: Move) -> String {
        if self.uses_squares { game.move_text(mv).to_string() } else { algebraic(game, mv) }
    }
}
