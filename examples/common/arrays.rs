//! Othello games as NumPy arrays, with a row for each ply.

use super::{new_file::NewFile, npy};
use anyhow::{Context, ensure};
use flipside::othello::Move;
use flipside::{ActionSpace, Game, History, Othello};
use std::fs;
use std::path::{Path, PathBuf};

/// Each array's file, element type and shape of one row, in the order of [`Rows`].
const ARRAYS: [(&str, &str, &[usize]); 6] = [
    ("observations.npy", "|u1", &Othello::OBSERVATION_SHAPE),
    ("masks.npy", "|b1", &[Othello::ACTIONS]),
    ("actions.npy", "|u1", &[]),
    ("results.npy", "|i1", &[]),
    ("margins.npy", "|i1", &[]),
    ("visits.npy", "<u4", &[Othello::ACTIONS]),
];

/// The last array that is written. Each has all that those before it have.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
#[allow(dead_code, reason = "not every program has every array")]
pub enum Extent {
    Results = 4,
    Margins,
    Visits,
}

#[derive(Default)]
pub struct Rows([Vec<u8>; ARRAYS.len()]);

fn append_zeros(bytes: &mut Vec<u8>, len: usize) -> &mut [u8] {
    let start = bytes.len();
    bytes.resize(start + len, 0);
    &mut bytes[start..]
}

impl Rows {
    /// Adds a finished game. `visits` has an item for each ply, or none at all.
    pub fn add(
        &mut self,
        history: &History<Othello>,
        visits: &[Vec<(Move, u64)>],
    ) -> anyhow::Result<()> {
        let [observations, masks, actions, results, margins, counts] = &mut self.0;
        let score = history.current().official_score();
        for (game, &mv) in history.positions().iter().zip(history.moves()) {
            game.write_observation(append_zeros(observations, Othello::OBSERVATION_LEN))?;
            game.write_mask(append_zeros(masks, Othello::ACTIONS))?;
            actions.push(Othello::move_to_action(mv) as u8);
            results.push(score.outcome().reward(game.turn()) as u8);
            margins.push(score.margin(game.turn()) as u8);
        }
        for visits in visits {
            let mut row = [0; Othello::ACTIONS];
            visits.iter().for_each(|&(mv, count)| {
                row[Othello::move_to_action(mv)] = u32::try_from(count).unwrap_or(u32::MAX)
            });
            counts.extend(row.map(u32::to_le_bytes).as_flattened());
        }
        Ok(())
    }
}

/// A folder's arrays, which get their names only when all are whole.
pub struct Arrays {
    folder: PathBuf,
    arrays: Vec<npy::Array>,
}

fn cannot_write(folder: &Path) -> String {
    format!("can't write in {}", folder.display())
}

impl Arrays {
    pub fn create(folder: &Path, extent: Extent, force: bool) -> anyhow::Result<Self> {
        fs::create_dir_all(folder).with_context(|| cannot_write(folder))?;
        let mut arrays = Vec::new();
        for (name, element, shape) in &ARRAYS[..extent as usize] {
            let output = NewFile::create(&folder.join(name), force)?;
            arrays.push(
                npy::Array::new(output, element, shape).with_context(|| cannot_write(folder))?,
            );
        }
        // Left beside the new arrays, an older one would be taken for their labels.
        for (name, ..) in &ARRAYS[extent as usize..] {
            let path = folder.join(name);
            ensure!(
                !path.exists(),
                "{} wouldn't match the new arrays; move or remove it",
                path.display()
            );
        }
        Ok(Self { folder: folder.to_owned(), arrays })
    }

    pub fn append(&mut self, rows: &Rows) -> anyhow::Result<()> {
        let appended =
            self.arrays.iter_mut().zip(&rows.0).try_for_each(|(array, bytes)| array.append(bytes));
        appended.with_context(|| cannot_write(&self.folder))
    }

    /// Returns the number of rows.
    pub fn commit(self) -> anyhow::Result<u64> {
        self.arrays
            .iter()
            .try_for_each(npy::Array::finish)
            .with_context(|| cannot_write(&self.folder))?;
        let rows = self.arrays[0].rows();
        self.arrays.into_iter().try_for_each(|array| array.output.commit()).map(|()| rows)
    }
}
