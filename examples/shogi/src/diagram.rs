//! The board and the hands, with Black at the bottom.

use crate::Shogi;
use shogi_core::{Color, Hand, Piece, PieceKind, Square, ToUsi};

/// By `PieceKind`, from the pawn to the promoted rook.
const KANJI: [char; PieceKind::NUM] =
    ['歩', '香', '桂', '銀', '金', '角', '飛', '玉', 'と', '杏', '圭', '全', '馬', '龍'];

/// `cell` gives three columns for a square or a piece in hand, and `files` is as wide as nine.
fn draw(game: &Shogi, files: &str, cell: impl Fn(Option<Piece>) -> String) -> String {
    let position = game.position();
    let hand = |side: Color| {
        let held = Hand::all_hand_pieces().filter_map(|kind| {
            let count = position.hand(side).count(kind).filter(|&count| count > 0)?;
            Some(format!(
                "{}{}",
                cell(Some(Piece::new(kind, side))).trim_start_matches([' ', 'v']),
                if count > 1 { format!("×{count}") } else { String::new() }
            ))
        });
        let mut held = Vec::from_iter(held);
        held.reverse();
        format!(
            "{side:?}'s hand: {}",
            if held.is_empty() { "nothing".to_owned() } else { held.join(" ") }
        )
    };
    let rank = |(rank, name): (u8, char)| {
        let squares = (1..=9).rev().filter_map(|file| Square::new(file, rank));
        format!(
            "{}  {name}\n",
            String::from_iter(squares.map(|square| cell(position.piece_at(square))))
        )
    };
    let ranks = String::from_iter((1..=9).zip('a'..).map(rank));
    let check = if position.in_check() { "\nCheck." } else { "" };
    format!("{}\n{files}\n{ranks}{}{check}", hand(Color::White), hand(Color::Black))
}

/// As in SFEN: Black's pieces are capitals, and a promoted one has a `+`.
pub fn in_letters(game: &Shogi) -> String {
    draw(game, "  9  8  7  6  5  4  3  2  1", |piece| {
        format!("{:>3}", piece.map_or(".".to_owned(), |piece| piece.to_usi_owned()))
    })
}

/// As in a KIF diagram: White's pieces have a `v`.
pub fn in_kanji(game: &Shogi) -> String {
    let cell = |piece: Piece| {
        format!(
            "{}{}",
            [' ', 'v'][piece.color().array_index()],
            KANJI[piece.piece_kind().array_index()]
        )
    };
    draw(game, " ９ ８ ７ ６ ５ ４ ３ ２ １", |piece| piece.map_or(" ・".to_owned(), cell))
}
