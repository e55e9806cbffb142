//! Othello games as NumPy arrays, with a row for each ply.

use super::{new_file::NewFile, npy};
use anyhow::{Context, ensure};
use flipside::{ActionSpace, History, Variant, board::Rules, search::Sample};
use std::fs;
use std::path::{Path, PathBuf};

const COUNT: usize = 7;

/// Returns each array's file, element type and shape of one row, in the order of [`Rows`].
fn layout(rules: Rules) -> [(&'static str, &'static str, Vec<usize>); COUNT] {
    let actions = rules.area() + 1;
    [
        ("observations.npy", "|u1", vec![2, rules.size(), rules.size()]),
        ("masks.npy", "|b1", vec![actions]),
        ("actions.npy", "|u1", vec![]),
        ("results.npy", "|i1", vec![]),
        ("margins.npy", "|i1", vec![]),
        ("visits.npy", "<u4", vec![actions]),
        ("policies.npy", "<f4", vec![actions]),
    ]
}

/// The last array to write. Each choice includes those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Extent {
    Results = 4,
    Margins,
    Visits,
    Policies,
}

#[derive(Default)]
pub struct Rows([Vec<u8>; COUNT]);

fn append_zeros(bytes: &mut Vec<u8>, len: usize) -> &mut [u8] {
    let start = bytes.len();
    bytes.resize(start + len, 0);
    &mut bytes[start..]
}

impl Rows {
    fn add_ply<G: Variant + ActionSpace>(
        &mut self,
        game: &G,
        mv: G::Move,
        margin: i32,
    ) -> anyhow::Result<()> {
        let [observations, masks, actions, results, margins, ..] = &mut self.0;
        game.write_observation(append_zeros(observations, G::OBSERVATION_LEN))?;
        game.write_mask(append_zeros(masks, G::ACTIONS))?;
        actions.push(G::move_to_action(mv) as u8);
        results.push(margin.signum() as u8);
        margins.push(margin as u8);
        Ok(())
    }

    /// Adds a finished game.
    pub fn add<G: Variant + ActionSpace>(&mut self, history: &History<G>) -> anyhow::Result<()> {
        let mut plies = history.positions().iter().zip(history.moves());
        plies.try_for_each(|(game, &mv)| {
            self.add_ply(game, mv, history.current().margin(game.turn()))
        })
    }

    /// Adds one ply's row of visits.
    pub fn add_visits<G: ActionSpace>(&mut self, visits: impl Iterator<Item = (G::Move, u64)>) {
        let ([.., counts, _], mut row) = (&mut self.0, vec![0; G::ACTIONS]);
        visits.for_each(|(mv, count)| {
            row[G::move_to_action(mv)] = u32::try_from(count).unwrap_or(u32::MAX)
        });
        counts.extend(row.into_iter().flat_map(u32::to_le_bytes));
    }

    pub fn add_sample<G: Variant + ActionSpace>(
        &mut self,
        sample: &Sample<G>,
    ) -> anyhow::Result<()> {
        self.add_ply(sample.position(), sample.played(), sample.margin())?;
        self.add_visits::<G>(sample.visits());
        let ([.., policies], mut row) = (&mut self.0, vec![0.0; G::ACTIONS]);
        sample.write_policy(&mut row)?;
        policies.extend(row.into_iter().flat_map(f32::to_le_bytes));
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
    pub fn create(
        folder: &Path,
        rules: Rules,
        extent: Extent,
        force: bool,
    ) -> anyhow::Result<Self> {
        fs::create_dir_all(folder).with_context(|| cannot_write(folder))?;
        let layout = layout(rules);
        let mut arrays = Vec::new();
        for (name, element, shape) in &layout[..extent as usize] {
            let output = NewFile::create(&folder.join(name), force)?;
            arrays.push(
                npy::Array::new(output, element, shape.clone())
                    .with_context(|| cannot_write(folder))?,
            );
        }
        // An older array that was left beside the new ones would be mistaken for their labels.
        for (name, ..) in &layout[extent as usize..] {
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
