//! Positions as SFEN: the board, the side to move, the hands and the move's number.

use shogi_core::{Color, Hand, PartialPosition, Piece, PieceKind, Square};
use shunsai::Position;

/// Each unpromoted piece, with its letter and how many a set has.
const SET: [(PieceKind, char, usize); 8] = [
    (PieceKind::King, 'K', 2),
    (PieceKind::Rook, 'R', 2),
    (PieceKind::Bishop, 'B', 2),
    (PieceKind::Gold, 'G', 4),
    (PieceKind::Silver, 'S', 4),
    (PieceKind::Knight, 'N', 4),
    (PieceKind::Lance, 'L', 4),
    (PieceKind::Pawn, 'P', 18),
];

/// Black's pieces are the capitals.
pub fn piece_of(letter: char) -> Option<Piece> {
    let side = if letter.is_ascii_uppercase() { Color::Black } else { Color::White };
    SET.iter()
        .find(|kind| kind.1 == letter.to_ascii_uppercase())
        .map(|kind| Piece::new(kind.0, side))
}

fn read_rank(position: &mut PartialPosition, rank: u8, text: &str) -> Result<(), String> {
    let mut squares = Vec::new();
    let mut letters = text.chars();
    while let Some(letter) = letters.next().filter(|_| squares.len() <= 9) {
        match letter {
            '1'..='9' => squares.extend(('1'..=letter).map(|_| None)),
            '+' => squares.push(Some(
                letters
                    .next()
                    .and_then(piece_of)
                    .and_then(Piece::promote)
                    .ok_or("a + is not before a piece that promotes")?,
            )),
            _ => squares.push(Some(piece_of(letter).ok_or(format!("{letter:?} is no piece"))?)),
        }
    }
    if squares.len() != 9 {
        return Err(format!(
            "it has {} than 9 squares",
            if squares.len() > 9 { "more" } else { "fewer" }
        ));
    }
    let places = (1..=9).rev().filter_map(|file| Square::new(file, rank));
    places.zip(squares).for_each(|(square, piece)| position.piece_set(square, piece));
    Ok(())
}

fn read_hands(position: &mut PartialPosition, text: &str) -> Result<(), String> {
    for part in
        text.split_inclusive(|letter: char| !letter.is_ascii_digit()).filter(|_| text != "-")
    {
        let letter = part.chars().last().unwrap_or_default();
        let piece = piece_of(letter).filter(|piece| Hand::is_hand_piece(piece.piece_kind()));
        let (kind, side) =
            piece.ok_or(format!("{letter:?} is no piece that can be held"))?.to_parts();
        let count = if part.len() == 1 { Some(1) } else { part[..part.len() - 1].parse().ok() };
        let hand = position.hand_of_a_player_mut(side);
        let more = count.filter(|count| (1..=18).contains(count) && hand.count(kind) <= Some(18));
        *hand = more
            .and_then(|count: u8| (0..count).try_fold(*hand, |hand, _| hand.added(kind)))
            .ok_or(format!("the count of {letter} is not from 1 to 18"))?;
    }
    Ok(())
}

/// Refuses what no game could lead to. A king may be missing, as in a mating problem.
fn check(partial: &PartialPosition) -> Result<(), String> {
    let pieces = || Square::all().filter_map(|square| Some((square, partial.piece_at(square)?)));
    for (kind, letter, most) in SET {
        let on_the_board = pieces()
            .filter(|(_, piece)| piece.unpromote().unwrap_or(*piece).piece_kind() == kind)
            .count();
        let held = Color::all()
            .map(|side| usize::from(partial.hand_of_a_player(side).count(kind).unwrap_or(0)));
        if on_the_board + held[0] + held[1] > most {
            return Err(format!("it has more than a set's {most} of {letter}"));
        }
    }
    for (square, piece) in pieces() {
        let name = crate::text::square_name(square);
        let rank = square.relative_rank(piece.color());
        let mut twins = pieces().filter(|&(other, twin)| twin == piece && other != square);
        match piece.piece_kind() {
            PieceKind::Pawn | PieceKind::Lance | PieceKind::Knight
                if rank <= 1 + u8::from(piece.piece_kind() == PieceKind::Knight) =>
            {
                return Err(format!("the piece on {name} could never move"));
            }
            PieceKind::Pawn if twins.any(|(other, _)| other.file() == square.file()) => {
                return Err(format!("file {} has two unpromoted pawns of one side", square.file()));
            }
            PieceKind::King if twins.next().is_some() => {
                return Err("one side has two kings".to_owned());
            }
            _ => {}
        }
    }
    let mut passed = partial.clone();
    passed.side_to_move_set(partial.side_to_move().flip());
    if Position::new(passed).in_check() {
        Err("the side that is not to move is in check".to_owned())
    } else {
        Ok(())
    }
}

/// The move's number may be left out, and the word `sfen` may come first.
pub fn read(text: &str) -> Result<Position, String> {
    let fields = Vec::from_iter(text.split_whitespace().skip_while(|&word| word == "sfen"));
    let (board, side, hands, number) = match fields[..] {
        [board, side, hands] => (board, side, hands, "1"),
        [board, side, hands, number] => (board, side, hands, number),
        _ => {
            return Err(format!(
                "an SFEN has a board, b or w, the hands and a number, and this has {} fields",
                fields.len()
            ));
        }
    };
    let mut position = PartialPosition::empty();
    let ranks = board.split('/').count();
    if ranks != 9 {
        return Err(format!("the board has {ranks} ranks, and needs 9"));
    }
    for ((rank, name), text) in (1..).zip('a'..).zip(board.split('/')) {
        read_rank(&mut position, rank, text).map_err(|cause| format!("rank {name}: {cause}"))?;
    }
    position.side_to_move_set(match side {
        "b" => Color::Black,
        "w" => Color::White,
        _ => return Err("the side to move is b or w".to_owned()),
    });
    read_hands(&mut position, hands).map_err(|cause| format!("the hands: {cause}"))?;
    if !number.parse().is_ok_and(|number: u16| position.ply_set(number.max(1))) {
        return Err("the move's number is a whole number up to 65535".to_owned());
    }
    check(&position).map(|()| Position::new(position))
}

pub fn write(position: &Position) -> String {
    let mut partial = PartialPosition::empty();
    Square::all().for_each(|square| partial.piece_set(square, position.piece_at(square)));
    Color::all()
        .into_iter()
        .for_each(|side| *partial.hand_of_a_player_mut(side) = position.hand(side));
    partial.side_to_move_set(position.side_to_move());
    let _ = partial.ply_set(position.ply());
    partial.to_sfen_owned()
}
