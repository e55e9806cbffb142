//! What is kept of one game's training. Each file is replaced whole, so Ctrl-C can't damage it.

use crate::curve::{self, Point};
use crate::{Lesson, network::Net, strength};
use anyhow::Context;
use flipside::search::ReplayBuffer;
use std::fs;
use std::path::{Path, PathBuf};

pub struct Files {
    /// Without an extension.
    stem: PathBuf,
}

impl Files {
    pub fn new(folder: &Path, game: &str) -> Self {
        Self { stem: folder.join(game) }
    }

    pub fn weights(&self) -> PathBuf {
        self.stem.with_extension("safetensors")
    }

    pub fn read_net<G: Lesson>(&self) -> anyhow::Result<Option<Net>> {
        let path = self.weights();
        path.exists()
            .then(|| Net::load::<G>(&path))
            .transpose()
            .with_context(|| format!("can't read {}", path.display()))
    }

    /// A curve without its weights is that of another network.
    pub fn read_curve(&self) -> anyhow::Result<Vec<Point>> {
        let path = self.stem.with_extension("tsv");
        let read = || curve::read(&fs::read_to_string(&path)?);
        if path.exists() && self.weights().exists() {
            read().with_context(|| format!("can't read {}", path.display()))
        } else {
            Ok(Vec::new())
        }
    }

    /// Samples without their weights are those of another network.
    pub fn read_samples<G: Lesson>(&self) -> anyhow::Result<Option<ReplayBuffer<G>>> {
        let path = self.stem.with_extension("samples");
        let read = || anyhow::Ok(postcard::from_bytes(&fs::read(&path)?)?);
        (path.exists() && self.weights().exists()).then(read).transpose().with_context(|| {
            format!("can't read {}; delete it to go on without it", path.display())
        })
    }

    fn replace(
        &self,
        extension: &str,
        write: impl FnOnce(&Path) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let [path, draft] = [extension, &format!("{extension}.part")]
            .map(|extension| self.stem.with_extension(extension));
        let replace = || {
            self.stem.parent().map_or(Ok(()), fs::create_dir_all)?;
            write(&draft)?;
            anyhow::Ok(fs::rename(&draft, &path)?)
        };
        replace().with_context(|| format!("can't write {}", path.display()))
    }

    pub fn write_net(&self, net: &Net) -> anyhow::Result<()> {
        self.replace("safetensors", |path| Ok(net.save(path)?))
    }

    pub fn write_samples<G: Lesson>(&self, samples: &ReplayBuffer<G>) -> anyhow::Result<()> {
        self.replace("samples", |path| Ok(fs::write(path, postcard::to_stdvec(samples)?)?))
    }

    pub fn write_curve(&self, points: &[Point]) -> anyhow::Result<()> {
        let title = format!(
            "{} simulations against Monte Carlo search with {} playouts",
            strength::SIMULATIONS,
            strength::PLAYOUTS
        );
        self.replace("tsv", |path| Ok(fs::write(path, curve::table(points))?))?;
        self.replace("svg", |path| Ok(fs::write(path, curve::svg(points, &title))?))
    }
}
