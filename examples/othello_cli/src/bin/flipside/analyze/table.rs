//! The rows of `--tsv`.

use super::{Reviewed, words};
use crate::common::cells;
use crate::common::review::{self, Analysis, Row};

const HEADER: &str = "number\tside\tmove\tvalue\tbest\tbest_value\tloss\texact\tline";

fn row(Row { number, found }: Row<'_>) -> String {
    let side = review::SIDES[found.side().index()].to_lowercase();
    let line = review::spell(found.best_line(), usize::MAX);
    let played = format!("{}\t{}", found.played(), found.value());
    let best = format!("{}\t{}", found.best_move(), found.best_value());
    format!("{number}\t{side}\t{played}\t{best}\t{}\t{}\t{line}", found.loss(), found.is_exact())
}

pub fn of_one_game(analysis: &Analysis) -> String {
    review::rows(analysis).fold(HEADER.to_owned(), |table, next| table + "\n" + &row(next))
}

pub fn of_many_games(reviewed: &[Reviewed]) -> String {
    let mut table = format!("{HEADER}\tgame\tplayer");
    for game in reviewed {
        for next in
            review::rows(&game.analysis).filter(|row| game.sides.contains(&row.found.side()))
        {
            let player = cells::for_a_spreadsheet(&words::player(&game.record, next.found.side()));
            table += &format!("\n{}\t{}\t{player}", row(next), game.number);
        }
    }
    table
}
