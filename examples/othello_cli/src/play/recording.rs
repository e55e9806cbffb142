//! What has been played, as records. Whatever was loaded is in them: moves, notes, names and result.

use super::{start::Origin, table::Table};
use crate::common::{dealt, review::SIDES};
use anyhow::anyhow;
use flipside::console::Session;
use flipside::records::{Format, RecordedResult};
use flipside::{AnyBoard, Game, Node, NodeId, Player, Tree, Variant, board::AnyMove};
use std::time::SystemTime;

pub type Record = flipside::records::Record<AnyBoard>;

/// Returns the game under the official rules, or says why it isn't one.
pub fn official(tree: &Tree<Table>) -> anyhow::Result<Tree<AnyBoard>> {
    tree.replayed(tree.root().position().board, |mv| mv).map_err(|_| {
        let lines: Vec<_> = tree.line_ends().map(|end| end.history().transcript()).collect();
        anyhow!(
            "the official rules allow only forced passes; the transcript is {}",
            lines.join(" or ")
        )
    })
}

pub struct Recording<'a> {
    pub origin: &'a Origin,
    /// For the games that have no names of their own, Black's first.
    pub players: [String; 2],
    pub format: Format,
}

/// A game that is to be one record.
struct GameToSave {
    tree: Tree<AnyBoard>,
    resignations: Vec<NodeId>,
}

impl GameToSave {
    fn of(session: &Session<Table>) -> anyhow::Result<Self> {
        let played = session.tree();
        let tree = official(&played)?;
        let resigned = played.walk().zip(tree.walk());
        let resigned = resigned.filter(|(node, _)| session.resignations().contains(&node.id()));
        Ok(Self { resignations: resigned.map(|(_, node)| node.id()).collect(), tree })
    }

    /// Returns the line that ends at `end`, with its notes.
    fn line_alone(&self, end: Node<'_, AnyBoard>) -> anyhow::Result<Self> {
        let mut line = Self { tree: Tree::from(&end.history()), resignations: Vec::new() };
        let ids = Vec::from_iter(line.tree.root().line_end().ancestors().map(Node::id));
        for (id, node) in ids.into_iter().zip(end.ancestors()) {
            if !node.note().is_empty() {
                line.tree.set_note(id, node.note().clone())?;
            }
            if self.resignations.contains(&node.id()) {
                line.resignations.push(id);
            }
        }
        Ok(line)
    }

    /// Returns the position that `moves` lead to. Of two such, it is the one that ends its line.
    fn find(&self, moves: &[AnyMove]) -> Option<Node<'_, AnyBoard>> {
        let mut reached = vec![self.tree.root()];
        for &mv in moves {
            let children = reached.iter().flat_map(|node| node.children());
            reached = children.filter(|child| child.last_move() == Some(mv)).collect();
        }
        reached.into_iter().min_by_key(|node| node.line_end().ancestors().count())
    }

    /// Takes out a last pass after `moves`, which the console has played by itself.
    fn drop_pass_after(&mut self, moves: &[AnyMove]) -> anyhow::Result<()> {
        let sequel = self.find(moves).map(|end| Vec::from_iter(end.walk().skip(1)));
        if let Some(&[pass]) = sequel.as_deref()
            && pass.last_move() == Some(AnyMove::Pass)
            && pass.note().is_empty()
            && !self.resignations.contains(&pass.id())
        {
            self.tree.remove(pass.id())?;
        }
        Ok(())
    }

    /// Adds a sentence to the comment on a move, unless it is there already.
    fn remark(&mut self, id: NodeId, sentence: &str) -> anyhow::Result<()> {
        let note = self.tree.get(id).map(|node| node.note().clone()).unwrap_or_default();
        let comment = note.comment().unwrap_or_default();
        if !comment.contains(sentence) {
            let comment = format!("{comment} {sentence}");
            self.tree.set_note(id, note.with_comment(&comment))?;
        }
        Ok(())
    }
}

impl Recording<'_> {
    /// In a format that has no variations, each line is a game of its own, the main line first.
    pub fn records(&self, session: &Session<Table>) -> anyhow::Result<Vec<Record>> {
        let mut game_to_save = GameToSave::of(session)?;
        let loaded = self.origin.loaded.as_ref().map(|loaded| &loaded.record);
        if let Some(loaded) = loaded {
            game_to_save.drop_pass_after(loaded.moves())?;
        }
        if self.format.has_variations() {
            return Ok(vec![self.record(game_to_save, loaded)?]);
        }
        let players_line =
            loaded.and_then(|loaded| game_to_save.find(loaded.moves())).map(Node::line_end);
        let record = |end: Node<'_, AnyBoard>| {
            let is_theirs = players_line.is_some_and(|line| line.id() == end.id());
            self.record(game_to_save.line_alone(end)?, loaded.filter(|_| is_theirs))
        };
        game_to_save.tree.line_ends().map(record).collect()
    }

    fn record(
        &self,
        mut game_to_save: GameToSave,
        loaded: Option<&Record>,
    ) -> anyhow::Result<Record> {
        let end = game_to_save.tree.root().line_end();
        let (end, last_position) = (end.id(), *end.position());
        let mut record = loaded.cloned().unwrap_or_else(|| Record::from_tree(&game_to_save.tree));
        let is_decided = record.result().is_some_and(RecordedResult::is_final);
        let loaded_end = loaded.and_then(|loaded| game_to_save.find(loaded.moves())).map(Node::id);

        let mut remarks = Vec::new();
        let mut result = None;
        for node in game_to_save.resignations.iter().filter_map(|&id| game_to_save.tree.get(id)) {
            if node.id() == end && !is_decided {
                result = Some(resignation(node.position()));
            } else {
                let side = SIDES[node.position().turn().index()];
                remarks.push((node.id(), format!("{side} resigned here.")));
            }
        }
        let is_as_loaded = loaded_end == Some(end) && result.is_none();
        if let Some((id, result)) = loaded_end.zip(record.result()).filter(|_| !is_as_loaded) {
            let sentence = format!("The recorded game stopped here, with the result {result}.");
            // After an earlier `promote`, the note stands where the game really ended.
            let has_it = |node: Node<'_, _>| {
                node.note().comment().is_some_and(|said| said.contains(&sentence))
            };
            if !game_to_save.tree.walk().any(has_it) {
                remarks.push((id, sentence));
            }
        }
        for (id, sentence) in remarks {
            match id {
                NodeId::ROOT => record = record.with_tag("Comment", sentence),
                _ => game_to_save.remark(id, &sentence)?,
            }
        }

        record = record.with_tree(&game_to_save.tree);
        if !is_as_loaded && !is_decided {
            record = self.with_own_fields(record);
            // A list of transcripts has no results, and the board says who won.
            let by_the_board = last_position.is_over() && self.has_fields();
            result = result.or(by_the_board.then(|| RecordedResult::of_board(&last_position)));
        }
        Ok(match result {
            Some(result) => record.with_result(result),
            None => record,
        })
    }

    fn has_fields(&self) -> bool {
        !matches!(self.format, Format::Transcripts | Format::Obf)
    }

    /// Fills in the players and the date where the record has none, and says if its opening was dealt.
    fn with_own_fields(&self, record: Record) -> Record {
        let plies = self.origin.dealt_plies(record.history());
        let mut record = dealt::tagged(record, plies, Some(self.format));
        if !self.has_fields() {
            return record;
        }
        for side in [Player::BLACK, Player::WHITE] {
            if record.player(side).is_none() {
                record = record.with_player(side, &self.players[side.index()]);
            }
        }
        if record.date().is_some() {
            return record;
        }
        let now = humantime::format_rfc3339(SystemTime::now()).to_string();
        let len = if self.format == Format::Wthor { "2026".len() } else { "2026-01-31".len() };
        record.with_date(now[..len].replace('-', "."))
    }
}

/// The side to move has lost by every disc, as GGF counts it.
fn resignation(end: &AnyBoard) -> RecordedResult {
    let sign = if end.turn() == Player::BLACK { '-' } else { '+' };
    RecordedResult::new(&format!("{sign}{}:r", end.rules().area()))
}
