//! The values that the files of version 3 were written from.

use flipside::records::{Record, RecordedResult};
use flipside::{AnyBoard, Game, History, NodeId, Note, Player, Tree};
use flipside::{board::Rules, reversi::Goal};
use std::time::Duration;

fn add_line(tree: &mut Tree<AnyBoard>, moves: &str, note: Note) {
    let play = |parent, mv: &str| tree.play(parent, mv.parse().unwrap()).unwrap();
    let end = moves.split(' ').fold(NodeId::ROOT, play);
    tree.set_note(end, note).unwrap();
}

/// It has a variation within a variation, and a pass with a note.
pub fn tree() -> Tree<AnyBoard> {
    let mut tree = Tree::new(AnyBoard::default());
    let timed = Note::new().with_evaluation(-1.5).with_time(Duration::from_millis(2250));
    add_line(&mut tree, "f5 d6 c3", Note::new().with_comment("Zoé's [usual] line"));
    add_line(&mut tree, "f5 f6 e6", timed);
    add_line(&mut tree, "f5 f6 d3", Note::new().with_comment("wing"));
    add_line(&mut tree, "c4 c3 f5 b4 a4 a5 b2 a3 pass", Note::new().with_comment("forced"));
    tree
}

pub fn study() -> Record<AnyBoard> {
    Record::from_tree(&tree())
        .with_player(Player::BLACK, "first")
        .with_player(Player::WHITE, "second")
        .with_event("Club night")
        .with_date("2024.03.09")
        .with_result(RecordedResult::new("B+R"))
        .with_tag("Site", "club")
        .with_tag("Table", "4")
}

/// Each goes on for six plies.
pub fn other_boards() -> Vec<Record<AnyBoard>> {
    let opening = |(size, goal)| {
        let mut game = History::new(AnyBoard::new(Rules::new(size, goal).unwrap()));
        for _ in 0..6 {
            game.apply(game.current().legal_moves().last().unwrap()).unwrap();
        }
        Record::from_history(game)
    };
    [(4, Goal::Most), (6, Goal::Fewest), (8, Goal::Fewest), (10, Goal::Most)].map(opening).into()
}

pub fn other_positions() -> Vec<Record<AnyBoard>> {
    let end =
        |game: &Record<AnyBoard>| Record::from_history(History::new(*game.history().current()));
    other_boards().iter().map(end).collect()
}
