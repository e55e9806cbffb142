//! The tree of variations, against a plain list of lines.

use flipside::tictactoe::Cell;
use flipside::{Game, NodeId, Note, TicTacToe, Tree, TreeError};
use proptest::{collection::vec, prelude::*, sample::Index, test_runner::RngSeed};

/// Every position as the moves that lead to it, in the order of a walk.
type Lines = Vec<Vec<Cell>>;

fn lines(tree: &Tree<TicTacToe>) -> Lines {
    tree.walk().map(|node| node.history().moves().to_vec()).collect()
}

/// Each step along `line` goes before its siblings.
fn promoted(mut lines: Lines, line: &[Cell]) -> Lines {
    for len in 1..=line.len() {
        let at = lines.iter().position(|other| *other == line[..len - 1]).unwrap() + 1;
        lines[at..].sort_by_key(|other| !other.starts_with(&line[..len]));
    }
    lines
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn changes_give_what_they_give_on_a_list_of_lines(changes in vec((0..8, any::<Index>(), 0..9_usize), 0..60)) {
        let (mut tree, mut plain) = (Tree::new(TicTacToe::new()), vec![Vec::new()]);
        for (kind, place, cell) in changes {
            let (at, cell) = (place.index(plain.len()), Cell::ALL[cell]);
            let (node, line) = (tree.walk().nth(at).unwrap(), plain[at].clone());
            let (id, is_legal) = (node.id(), node.position().is_legal(cell));
            match kind {
                0 => {
                    prop_assert_eq!(tree.remove(id).is_ok(), at > 0);
                    plain.retain(|other| at == 0 || !other.starts_with(&line));
                }
                1 => {
                    tree.promote(id).unwrap();
                    plain = promoted(plain, &line);
                    prop_assert!(tree.main_line().moves().starts_with(&line));
                }
                _ => {
                    prop_assert_eq!(tree.play(id, cell).is_ok(), is_legal);
                    let longer = [&line[..], &[cell]].concat();
                    if is_legal && !plain.contains(&longer) {
                        plain.insert(plain.iter().rposition(|other| other.starts_with(&line)).unwrap() + 1, longer);
                    }
                }
            }
            prop_assert_eq!(&lines(&tree), &plain);
        }
    }
}

#[test]
fn a_replaced_move_keeps_its_place_and_its_old_name_is_refused() {
    let mut tree = Tree::new(TicTacToe::new());
    let [first, _] = [0, 1].map(|cell| tree.add(NodeId::ROOT, Cell::ALL[cell]).unwrap());
    let below = tree.add(first, Cell::ALL[4]).unwrap();
    assert!(matches!(tree.replace(below, Cell::ALL[0]), Err(TreeError::Illegal(_))));
    tree.replace(first, Cell::ALL[8]).unwrap();
    assert_eq!(lines(&tree), [vec![], vec![Cell::ALL[8]], vec![Cell::ALL[1]]]);
    assert_eq!(tree.set_note(below, Note::new()), Err(TreeError::NoSuchNode));
    assert_eq!(tree.set_note(NodeId::ROOT, Note::new()), Err(TreeError::Root));
    assert!(tree.get(first).is_none());
}

#[test]
fn another_tree_s_node_is_refused_and_a_clone_s_is_not() {
    let [(mut ours, own), (_, theirs)] = [0, 1].map(|cell| {
        let mut tree = Tree::new(TicTacToe::new());
        let id = tree.add(NodeId::ROOT, Cell::ALL[cell]).unwrap();
        (tree, id)
    });
    assert_eq!(ours.remove(theirs), Err(TreeError::NoSuchNode));
    let mut clone = ours.clone();
    let [_, later] = [&mut ours, &mut clone].map(|tree| tree.add(own, Cell::ALL[4]).unwrap());
    assert_eq!(ours.promote(later), Err(TreeError::NoSuchNode));
}
