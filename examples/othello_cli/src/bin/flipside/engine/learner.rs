//! The engine with its book, to which NBoard's `learn` adds.

use crate::common::{book::BookChoice, book_file::BookFile, exit};
use anyhow::Context;
use flipside::othello::{Book, Engine, Study};
use flipside::search::{Agent, Limits, Progress, Report, Resource};
use flipside::{AnyBoard, History, Othello, Variant, board::AnyMove};
use std::{io, ops::ControlFlow, path::PathBuf};

pub struct Learner {
    engine: Engine<AnyBoard>,
    book: Book,
    path: Option<PathBuf>,
    study: Study,
}

impl Learner {
    /// If it `may_learn`, its book's file need not be there yet.
    pub fn new(
        engine: Engine<AnyBoard>,
        choice: &BookChoice,
        study: Study,
        may_learn: bool,
    ) -> anyhow::Result<Self> {
        let book = match &choice.book {
            Some(path) if may_learn && !path.exists() => {
                BookFile::open(path).context("--book")?;
                exit::warn(format_args!(
                    "{} is new: it starts as a copy of the book that comes with flipside.",
                    path.display()
                ));
                Book::shipped()
            }
            _ => choice.load()?,
        };
        Ok(Self { engine: engine.with_book(book.clone()), book, path: choice.book.clone(), study })
    }

    fn add(&mut self, game: &History<AnyBoard>) -> anyhow::Result<()> {
        let path = self.path.as_ref().context("start the engine with --book FILE")?;
        let positions: Result<Vec<Othello>, _> =
            game.positions().iter().map(Variant::convert).collect();
        let positions = positions.ok().context("a book is for the standard game")?;
        let (mut file, saved) = BookFile::open(path)?;
        let mut book = saved.unwrap_or_else(|| self.book.clone());
        let _never_stopped = book.add(&positions, &self.study, |_| ControlFlow::Continue(()));
        self.book = file.save(&book, &self.study)?;
        self.engine =
            std::mem::replace(&mut self.engine, Engine::for_board()).with_book(self.book.clone());
        Ok(())
    }
}

impl Agent<AnyBoard> for Learner {
    fn search(&mut self, game: &AnyBoard, limits: &Limits) -> Report<AnyMove> {
        self.engine.search(game, limits)
    }

    fn search_with_progress(
        &mut self,
        game: &AnyBoard,
        limits: &Limits,
        progress: &mut Progress<'_, AnyMove>,
    ) -> Report<AnyMove> {
        self.engine.search_with_progress(game, limits, progress)
    }

    fn look_up(&self, game: &AnyBoard) -> Option<Report<AnyMove>> {
        self.engine.look_up(game)
    }

    fn learn(&mut self, game: &History<AnyBoard>) -> io::Result<()> {
        self.add(game).map_err(|cause| io::Error::other(format!("{cause:#}")))
    }

    fn stops_at_depth(&self) -> bool {
        self.engine.stops_at_depth()
    }

    fn new_game(&mut self) {
        self.engine.new_game();
    }

    fn resource(&self, resource: Resource) -> Option<usize> {
        self.engine.resource(resource)
    }

    fn set_resource(&mut self, resource: Resource, amount: usize) {
        self.engine.set_resource(resource, amount);
    }
}
