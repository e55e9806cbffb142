//! Prints seeded random games for referee.py to check: `random_games COUNT`.
//!
//! Each position is a line of its SFEN, its legal moves, and the move that was played or the result.

use flipside::{Game, Notation, Outcome};
use shogi::{Move, Shogi};
use std::io::{self, BufWriter, Write};

const MOST_PLIES: usize = 600;

/// Uniform moves nearly always end in mate, so each third of the games has a taste: for none, for
/// moving back and forth and checking, or for marching on.
fn appeal(style: u64, game: &Shogi, mv: Move, earlier: Option<Move>) -> u32 {
    let (Move::Play(mv), position) = (mv, game.position()) else { return 1000 };
    let side = position.side_to_move();
    let is_king = mv.from().is_some() && mv.from() == position.king_square(position.side_to_move());
    let goes_back = matches!(earlier, Some(Move::Play(earlier)) if earlier.from() == Some(mv.to()) && mv.from() == Some(earlier.to()));
    let checks = || game.after(Move::Play(mv)).is_ok_and(|next| next.position().in_check());
    let marches = mv.from().map_or(mv.to().relative_rank(side) <= 3, |from| {
        from.relative_rank(side) > mv.to().relative_rank(side).max(3)
    });
    match style {
        1 if goes_back && (position.in_check() || position.ply() > 150 || checks()) => 3000,
        1 if checks() => 20,
        2 if marches => {
            if is_king {
                300
            } else {
                30
            }
        }
        2 if is_king && mv.to().relative_rank(side) > 3 => 1,
        _ => 3,
    }
}

fn main() -> anyhow::Result<()> {
    let count = std::env::args().nth(1).map_or(Ok(1000), |count| count.parse())?;
    let mut out = BufWriter::new(io::stdout().lock());
    for seed in 0..count {
        let mut game = Shogi::default();
        let mut dice = fastrand::Rng::with_seed(seed);
        let mut played = Vec::new();
        loop {
            let moves = Vec::from_iter(game.legal_moves());
            let earlier = played.iter().nth_back(1).copied();
            let draw = |&mv: &Move| {
                (dice.f64().powf(1.0 / f64::from(appeal(seed % 3, &game, mv, earlier))), mv)
            };
            let next = moves
                .iter()
                .map(draw)
                .max_by(|a, b| a.0.total_cmp(&b.0))
                .filter(|_| played.len() < MOST_PLIES);
            let names = Vec::from_iter(moves.iter().map(|&mv| game.move_text(mv).to_string()));
            let last = match (next, game.outcome()) {
                (Some((_, mv)), _) => game.move_text(mv).to_string(),
                (_, Some(Outcome::Win(side))) => ["=black", "=white"][side.index()].to_owned(),
                (_, Some(Outcome::Draw)) => "=draw".to_owned(),
                (_, None) => "=unfinished".to_owned(),
            };
            writeln!(out, "{}\t{}\t{last}", game.position_text(), names.join(" "))?;
            let Some((_, mv)) = next else { break };
            game.apply(mv)?;
            played.push(mv);
        }
    }
    Ok(out.flush()?)
}
