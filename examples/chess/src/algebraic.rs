//! Standard algebraic notation, such as `Nf3`, `exd8=Q+` and `O-O`.

use crate::Rules;
use cozy_chess::{File, Move, Piece, Square};
use flipside::{Game, Outcome};

const HELP: &str = "write one like e4, Nf3, O-O or e8=Q, or like e2e4";

/// What a text says of its move.
struct Pattern {
    piece: Piece,
    /// The file, the rank or both that it comes from, or nothing.
    from: String,
    to: Square,
    promotion: Option<Piece>,
}

impl Pattern {
    /// A small `b` is the file, and any other piece's letter may be small.
    fn of(text: &str) -> Option<Self> {
        let piece_of = |letter: char| Piece::try_from(letter.to_ascii_lowercase()).ok();
        let piece = text.chars().next().filter(|&letter| letter != 'b').and_then(piece_of);
        let rest = text[usize::from(piece.is_some())..].to_lowercase();
        let promotion = rest.chars().last().and_then(piece_of);
        let rest = &rest[..rest.len() - usize::from(promotion.is_some())];
        let (from, to) = rest.split_at_checked(rest.len().checked_sub(2)?)?;
        let is_a_place = from.parse::<File>().is_ok()
            || from.parse::<cozy_chess::Rank>().is_ok()
            || from.parse::<Square>().is_ok();
        (from.is_empty() || is_a_place).then_some(Self {
            piece: piece.unwrap_or(Piece::Pawn),
            from: from.to_owned(),
            to: to.parse().ok()?,
            promotion,
        })
    }

    fn fits(&self, piece: Option<Piece>, mv: Move) -> bool {
        let goes_straight =
            self.piece != Piece::Pawn || !self.from.is_empty() || mv.from.file() == mv.to.file();
        piece == Some(self.piece)
            && mv.to == self.to
            && goes_straight
            && mv.from.to_string().contains(&self.from)
    }
}

pub fn read<const DRAWS: bool>(game: &Rules<DRAWS>, text: &str) -> Result<Move, String> {
    let text = text.trim().trim_end_matches("e.p.").replace([' ', '-', '=', 'x', 'X', ':'], "");
    let text = text.trim_end_matches(['+', '#', '!', '?']);
    let board = game.board();
    let king = board.king(board.side_to_move());
    let castling = |file| {
        let mv = Move { from: king, to: Square::new(file, king.rank()), promotion: None };
        (king.file() == File::E && game.is_legal(mv))
            .then_some(mv)
            .ok_or("the king can't castle on that side now".to_owned())
    };
    let pattern = match text.to_lowercase().replace('0', "o").as_str() {
        "oo" => return castling(File::G),
        "ooo" => return castling(File::C),
        _ => Pattern::of(text).ok_or(HELP)?,
    };
    // Whether it must promote, or can't, is for the rules to say.
    let fitting = game.legal_moves().filter(|&mv| pattern.fits(board.piece_on(mv.from), mv));
    let mut moves = Vec::from_iter(fitting.map(|mv| Move { promotion: pattern.promotion, ..mv }));
    moves.dedup();
    match moves[..] {
        [mv] => Ok(mv),
        [] => Err(format!(
            "no {} can go to {}",
            format!("{:?}", pattern.piece).to_lowercase(),
            pattern.to
        )),
        [one, other, ..] => Err(format!("it could be {one} or {other}")),
    }
}

/// Writes a move of `game`. One that isn't legal is written as its squares.
pub fn write<const DRAWS: bool>(game: &Rules<DRAWS>, mv: Move) -> String {
    let board = game.board();
    let (Ok(next), Some(piece)) = (game.after(mv), board.piece_on(mv.from)) else {
        return mv.to_string();
    };
    let letter = |piece: Piece| char::from(piece).to_ascii_uppercase();
    let files_crossed = mv.to.file() as i32 - mv.from.file() as i32;
    let to = mv.to;
    let text = match piece {
        Piece::King if files_crossed == 2 => "O-O".to_owned(),
        Piece::King if files_crossed == -2 => "O-O-O".to_owned(),
        Piece::Pawn => {
            let from =
                if files_crossed == 0 { String::new() } else { format!("{}x", mv.from.file()) };
            let promotion =
                mv.promotion.map_or(String::new(), |piece| format!("={}", letter(piece)));
            format!("{from}{to}{promotion}")
        }
        _ => {
            let takes = if board.piece_on(to).is_some() { "x" } else { "" };
            let origins = [
                String::new(),
                mv.from.file().to_string(),
                mv.from.rank().to_string(),
                mv.from.to_string(),
            ];
            let mut texts =
                origins.iter().map(|from| format!("{}{from}{takes}{to}", letter(piece)));
            texts.find(|text| read(game, text) == Ok(mv)).unwrap_or_else(|| mv.to_string())
        }
    };
    let check = match next.outcome() {
        Some(Outcome::Win(_)) => "#",
        _ if next.board().checkers().is_empty() => "",
        _ => "+",
    };
    text + check
}
