//! What was played in a position.

use super::selection::Selection;
use crate::common::new_games::games;
use crate::common::{game_file::Assumptions, names::NameFiles};
use flipside::board::AnyMove;
use flipside::othello::{Book, Discs, NamedOpening};
use flipside::records::{GameIndex, NextMove};
use flipside::{AnyBoard, Game, History, Othello, Player, Variant};
use std::io::{self, Write};
use std::process::ExitCode;

struct Row {
    next: NextMove<AnyMove>,
    value: Option<Discs>,
    opening: &'static str,
}

impl Row {
    fn new(position: &AnyBoard, next: NextMove<AnyMove>, book: &Book) -> Self {
        let moves = position.convert::<Othello>().map(|game| book.moves(&game)).unwrap_or_default();
        let listed = moves.into_iter().find(|found| AnyMove::from(found.mv()) == next.mv());
        let child = position.after(next.mv()).ok();
        // A book may have the position after a move without the one before it.
        let by_child = || Some(-book.value(&child?.convert().ok()?)?);
        let opening =
            child.as_ref().and_then(NamedOpening::of_position).map_or("", NamedOpening::name);
        Self { next, value: listed.map(|found| found.value()).or_else(by_child), opening }
    }

    fn ends(&self) -> [u64; 3] {
        [self.next.wins(Player::BLACK), self.next.draws(), self.next.wins(Player::WHITE)]
    }

    fn for_a_spreadsheet(&self) -> String {
        let [black, draws, white] = self.ends();
        let value = self.value.map_or(String::new(), |value| value.to_string());
        format!(
            "{}\t{}\t{black}\t{draws}\t{white}\t{value}\t{}",
            self.next.mv(),
            self.next.games(),
            self.opening
        )
    }

    fn for_a_person(&self, all_games: usize) -> String {
        let percent = |part: u64, whole: u64| {
            if whole == 0 {
                "-".to_owned()
            } else {
                format!("{:.0}%", 100.0 * part as f64 / whole as f64)
            }
        };
        let [black, draws, white] =
            self.ends().map(|count| percent(count, self.ends().iter().sum()));
        let mv = self.next.mv().to_string();
        let games = self.next.games();
        let share = percent(games, all_games as u64);
        let value = self.value.map_or(String::new(), |value| format!("{value:+.1}"));
        let row = format!(
            "{mv:4} {games:>7} {share:>6} {black:>7} {draws:>6} {white:>6} {value:>6}  {}",
            self.opening
        );
        row.trim_end().to_owned()
    }
}

pub fn print(
    selection: &Selection,
    book: &Book,
    sources: (&NameFiles, &Assumptions),
) -> anyhow::Result<ExitCode> {
    let mut line = selection
        .line(sources.1)?
        .unwrap_or_else(|| History::new(AnyBoard::new(sources.1.board.rules())));
    if line.current().must_pass() {
        line.apply(AnyMove::Pass)?;
    }
    let position = line.current();
    let mut index = GameIndex::new();
    let filter = selection.filter()?;
    selection.for_each(&filter, sources, true, |_, _, game| {
        // In a player's other games, the next move is the opponent's.
        if position.is_over() || filter.is_played_by(&game, position.turn()) {
            index.add(&game);
        }
        Ok(())
    })?;
    let rows = index.next_moves(position).into_iter().map(|next| Row::new(position, next, book));

    let mut out = io::stdout().lock();
    if selection.tsv {
        writeln!(out, "move\tgames\tblack_wins\tdraws\twhite_wins\tbook\topening")?;
        rows.into_iter().try_for_each(|row| writeln!(out, "{}", row.for_a_spreadsheet()))?;
        return Ok(ExitCode::SUCCESS);
    }
    let reached = index.games_reaching(position).len();
    let side = ["Black", "White"][position.turn().index()];
    let opening =
        NamedOpening::of_game(&line).map_or(String::new(), |opening| format!("{opening}. "));
    let state =
        if position.is_over() { "The game is over".to_owned() } else { format!("{side} to move") };
    writeln!(
        out,
        "{}\n{opening}{state}. Reached in {reached} of {}.",
        position.diagram(),
        games(index.len() as u64)
    )?;
    if rows.len() > 0 {
        writeln!(out, "\nmove   games  share   Black  drawn  White   book  opening")?;
        rows.into_iter().try_for_each(|row| writeln!(out, "{}", row.for_a_person(reached)))?;
        writeln!(
            out,
            "\nThe columns Black and White give each side's share of the wins. The book's values are discs for {side}."
        )?;
    }
    Ok(ExitCode::SUCCESS)
}
