//! Types any commands at a console, and works out from the boards that it draws what must be saved.
//!
//! The model is the promise itself. Every position that was loaded or shown is owed. `undo` releases
//! one that wasn't loaded, if no other position and no resignation follows it.

use flipside::console::{Conclusion, Console, Front, Input, Request, Session, Terminal};
use flipside::search::RandomAgent;
use flipside::{Game, History, NodeId, Note, Othello, Player, Tree, othello::Move};
use proptest::{collection::vec, prelude::*};
use std::{cell::RefCell, collections::BTreeSet, io, rc::Rc};

/// Games that soon come to a pass and to the end, which random moves seldom would.
const GUIDES: [&str; 2] = ["d3c3b3b2f5a3a1c1e3", "d3c3b3d2e1d6d7e3f4"];

/// A position, as the squares that were played to reach it.
pub fn path(history: &History<Othello>) -> String {
    history.moves().iter().filter_map(|mv| Some(mv.square()?.to_string())).collect()
}

pub fn paths(tree: &Tree<Othello>) -> BTreeSet<String> {
    tree.walk().map(|node| path(&node.history())).collect()
}

/// Chooses among few moves, so that lines meet again.
fn choose(history: &History<Othello>, choice: usize) -> Option<Move> {
    let guided = GUIDES[choice % 2].strip_prefix(&path(history)).and_then(|rest| rest.get(..2));
    let mut moves = history.current().legal_moves();
    let guided = guided.and_then(|square| square.parse().ok()).filter(|_| choice < 6);
    guided
        .filter(|&mv| history.current().is_legal(mv))
        .or(moves.nth(choice % 3 % moves.len().max(1)))
}

/// A game with variations, and a different comment on some moves.
pub fn trees() -> impl Strategy<Value = Tree<Othello>> {
    vec((0..14_usize, 0..9_usize, any::<bool>()), 0..18).prop_map(|steps| {
        let (mut tree, mut at) = (Tree::new(Othello::new()), NodeId::ROOT);
        for (number, (back, choice, has_a_note)) in steps.into_iter().enumerate() {
            let here = tree.get(at).unwrap();
            let from = here.ancestors().nth(back.saturating_sub(10)).unwrap_or(here);
            let Some(mv) = choose(&from.history(), choice) else { continue };
            at = tree.play(from.id(), mv).unwrap();
            if has_a_note && mv != Move::Pass {
                tree.set_note(at, Note::new().with_comment(&format!("note {number}."))).unwrap();
            }
        }
        tree
    })
}

/// Each is a kind of command, and which move, line or number it takes.
pub type Choices = Vec<(u8, usize)>;

pub fn choices() -> impl Strategy<Value = Choices> {
    vec((0..27_u8, 0..9_usize), 0..50)
}

#[derive(Clone, Default)]
pub struct Model {
    pub owed: BTreeSet<String>,
    pub resigned: Vec<String>,
    pub typed: Vec<String>,
    /// The console has read all the commands, and didn't stop at the end of a game.
    pub has_read_all: bool,
    loaded: BTreeSet<String>,
    shown: History<Othello>,
    /// The command that the next board answers.
    command: String,
    /// No board has been drawn since that command.
    is_answer: bool,
}

impl Model {
    fn see(&mut self, history: &History<Othello>) {
        let (mut before, now) = (path(&self.shown), path(history));
        match std::mem::take(&mut self.command).as_str() {
            "resign" => self.resigned.push(now.clone()),
            "undo" | "u" if before == now => {
                let place = self.resigned.iter().position(|resigned| *resigned == now);
                place.map(|place| self.resigned.remove(place));
            }
            "undo" | "u" => {
                while before.len() > now.len() {
                    let is_needed = self.loaded.contains(&before)
                        || self.resigned.contains(&before)
                        || self
                            .owed
                            .iter()
                            .any(|other| other.len() > before.len() && other.starts_with(&before));
                    if !is_needed {
                        self.owed.remove(&before);
                    }
                    before.truncate(before.len() - 2);
                }
            }
            "board" | "" | "computer off" | "computer black" | "computer white"
                if self.is_answer =>
            {
                assert_eq!(before, now, "{:?}", self.typed);
            }
            _ => {}
        }
        self.is_answer = false;
        self.owed.extend((0..=now.len()).step_by(2).map(|len| now[..len].to_owned()));
        self.shown = history.clone();
    }
}

struct Watcher(Rc<RefCell<Model>>, Option<Conclusion>);

impl Front<Othello> for Watcher {
    fn draw(&self, history: &History<Othello>) -> String {
        self.0.borrow_mut().see(history);
        String::new()
    }

    fn understand(
        &mut self,
        input: &Input,
        _: &Session<Othello>,
    ) -> Result<Request<Othello>, String> {
        match input.text() {
            "resign" => Ok(Request::Resign),
            square => square.parse().map(Request::Play).map_err(|_| "no move".to_owned()),
        }
    }

    fn forced(&self, game: &Othello) -> Option<(Move, String)> {
        game.is_legal(Move::Pass).then(|| (Move::Pass, "passes".to_owned()))
    }

    fn conclusion(&self) -> Option<Conclusion> {
        self.1
    }
}

/// How the console is set up.
#[derive(Clone, Copy, Debug, Default)]
pub struct Setting {
    pub conclusion: Option<Conclusion>,
    pub is_interactive: bool,
    pub has_a_computer: bool,
}

struct Typist {
    model: Rc<RefCell<Model>>,
    choices: std::vec::IntoIter<(u8, usize)>,
    setting: Setting,
    screen: io::Sink,
}

impl Terminal for Typist {
    fn screen(&mut self) -> &mut dyn io::Write {
        &mut self.screen
    }

    fn ask(&mut self, _: &str) -> io::Result<Option<String>> {
        let mut model = self.model.borrow_mut();
        model.has_read_all = self.choices.len() == 0;
        let Some((kind, choice)) = self.choices.next() else { return Ok(None) };
        model.command = match kind {
            0..5 => ["undo", "u"][choice % 2].to_owned(),
            5 | 6 => "redo".to_owned(),
            7 | 8 => format!("goto {choice}"),
            9 | 10 => format!("line {}", 1 + choice % 3),
            11 => "promote".to_owned(),
            12 if self.setting.is_interactive || choice < 3 => "resign".to_owned(),
            13 if self.setting.has_a_computer => "go".to_owned(),
            14 => ["board", "", "computer off"][choice % 3].to_owned(),
            15 if self.setting.is_interactive => {
                ["computer black", "computer white", "computer off", "h"][choice % 4].to_owned()
            }
            _ => choose(&model.shown, choice).map_or("a1".to_owned(), |mv| mv.to_string()),
        };
        model.is_answer = true;
        let command = model.command.clone();
        model.typed.push(command.clone());
        Ok(Some(command))
    }

    fn is_interactive(&self) -> bool {
        self.setting.is_interactive
    }
}

/// Returns the model, and the session that is to agree with it.
pub fn play(
    loaded: &Tree<Othello>,
    setting: Setting,
    choices: Choices,
) -> (Model, Session<Othello>) {
    let model = Model { owed: paths(loaded), loaded: paths(loaded), ..Model::default() };
    let model = Rc::new(RefCell::new(model));
    let mut console =
        Console::from_tree(loaded.clone(), Watcher(Rc::clone(&model), setting.conclusion))
            .with_sides(["Black", "White"])
            .with_agent(RandomAgent::new)
            .with_opponent(RandomAgent::new)
            .with_seed(1);
    if setting.has_a_computer {
        console = console.with_computer(Player::WHITE);
    }
    if loaded.main_line().current().is_over() {
        console = console.reviewing();
    }
    let choices = choices.into_iter();
    console
        .run_on(&mut Typist { model: Rc::clone(&model), choices, setting, screen: io::sink() })
        .unwrap();
    (model.take(), console.into_parts().1)
}

/// Tells whether `saved` has each comment of `loaded` on the same move.
pub fn keeps_the_notes(loaded: &Tree<Othello>, saved: &[Tree<Othello>]) -> bool {
    let notes = |tree: &Tree<Othello>| {
        let notes = tree
            .walk()
            .filter_map(|node| Some((path(&node.history()), node.note().comment()?.to_owned())));
        Vec::from_iter(notes)
    };
    let kept = Vec::from_iter(saved.iter().flat_map(notes));
    notes(loaded)
        .iter()
        .all(|(at, note)| kept.iter().any(|kept| kept.0 == *at && kept.1.contains(note)))
}
