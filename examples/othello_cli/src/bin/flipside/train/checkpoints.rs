//! The files from which a stopped run goes on.

use super::fit::Learner;
use super::games::Sample;
use crate::common::new_file::NewFile;
use anyhow::{Context, ensure};
use flipside::othello::Weights;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::{fs, slice};

/// All that a run needs to begin a round, except the games of the rounds before.
pub struct State {
    pub round: u32,
    pub learner: Learner,
    /// ProbCut's errors, as they were last measured.
    pub errors: Vec<[f32; 2]>,
}

impl State {
    /// Returns its floating-point numbers, in the order of its file.
    fn floats(&mut self, mut visit: impl FnMut(&mut [f32])) {
        let network = &mut self.learner.network;
        visit(network.rows_mut().as_flattened_mut().as_flattened_mut());
        for head in network.heads_mut() {
            visit(&mut head.squares);
            visit(&mut head.linear);
            visit(slice::from_mut(&mut head.constant));
        }
        visit(self.errors.as_flattened_mut());
    }

    fn encode(&mut self) -> Vec<u8> {
        let counts = self.learner.counts.iter().chain([&self.round]);
        let mut bytes = Vec::from_iter(counts.flat_map(|count| count.to_le_bytes()));
        self.floats(|floats| bytes.extend(floats.iter().flat_map(|float| float.to_le_bytes())));
        bytes
    }

    fn read(&mut self, bytes: &[u8]) -> anyhow::Result<()> {
        ensure!(bytes.len() == self.encode().len(), "it has the wrong length");
        let mut words = bytes.as_chunks().0.iter();
        for (count, &word) in
            self.learner.counts.iter_mut().chain([&mut self.round]).zip(&mut words)
        {
            *count = u32::from_le_bytes(word);
        }
        self.floats(|floats| {
            for (float, &word) in floats.iter_mut().zip(&mut words) {
                *float = f32::from_le_bytes(word);
            }
        });
        Ok(())
    }

    pub fn weights(&self) -> anyhow::Result<Weights> {
        Ok(super::errors::applied(Weights::from_network(&self.learner.network)?, &self.errors))
    }
}

pub fn write(path: &Path, bytes: &[u8], force: bool) -> anyhow::Result<()> {
    let output = NewFile::create(path, force)?;
    output.file().write_all(bytes).with_context(|| format!("can't write {}", path.display()))?;
    output.commit()
}

fn read<T>(path: &Path, parse: impl FnOnce(&[u8]) -> anyhow::Result<T>) -> anyhow::Result<T> {
    let parsed = fs::read(path).map_err(Into::into).and_then(|bytes| parse(&bytes));
    parsed.with_context(|| {
        format!("can't go on from {}; remove its folder to start again", path.display())
    })
}

pub struct Checkpoints(pub PathBuf);

impl Checkpoints {
    fn games_path(&self, round: u32) -> PathBuf {
        self.0.join(format!("games-{round}"))
    }

    /// Replaces `state` with the saved one, if there is one.
    pub fn resume(&self, state: &mut State) -> anyhow::Result<()> {
        let path = self.0.join("state");
        if path.exists() { read(&path, |bytes| state.read(bytes)) } else { Ok(()) }
    }

    /// Also writes the weights so far, which can be played with.
    pub fn save(&self, state: &mut State) -> anyhow::Result<()> {
        write(&self.0.join("state"), &state.encode(), true)?;
        write(&self.0.join("weights.bin"), state.weights()?.as_bytes(), true)
    }

    pub fn games(&self, round: u32) -> anyhow::Result<Vec<Sample>> {
        read(&self.games_path(round), |bytes| {
            let (samples, rest) = bytes.as_chunks();
            ensure!(!samples.is_empty() && rest.is_empty(), "it is cut short");
            samples.iter().map(|bytes| Sample::from_bytes(bytes).context("it is damaged")).collect()
        })
    }

    pub fn save_games(&self, round: u32, samples: &[Sample]) -> anyhow::Result<()> {
        let bytes = Vec::from_iter(samples.iter().flat_map(|sample| sample.to_bytes()));
        write(&self.games_path(round), &bytes, true)
    }

    pub fn remove_games(&self, round: u32) -> anyhow::Result<()> {
        let path = self.games_path(round);
        fs::remove_file(&path).with_context(|| format!("can't remove {}", path.display()))
    }
}
