//! The file of `--out`.

use super::{Options, Reviewed, comments::annotated, reading::Game};
use crate::common::exit;
use crate::common::new_file::NewFile;
use anyhow::{Context, bail};
use flipside::records::{Format, Writer};
use std::path::{Path, PathBuf};
use std::{collections::BTreeSet, io::Write};

pub struct Output {
    file: NewFile,
    path: PathBuf,
    /// `None` for a page.
    format: Option<Format>,
}

impl Output {
    /// Fails now, rather than after the analysis, if `path` can't take it.
    pub fn create(games: &[Game], path: &Path, options: &Options) -> anyhow::Result<Self> {
        let is_page = path
            .extension()
            .is_some_and(|end| end.eq_ignore_ascii_case("html") || end.eq_ignore_ascii_case("htm"));
        let format = match Format::from_path(path) {
            format @ Some(Format::Ggf | Format::Sgf | Format::Pgn) => format,
            _ if is_page && games.len() > 1 => {
                bail!("a page holds one game: choose it with --game N")
            }
            _ if is_page => None,
            _ => bail!(
                "{} must end in .ggf, .sgf, .pgn or .html: no other format holds a review",
                path.display()
            ),
        };
        if let Some(format) = format {
            let mut trial = Writer::new(std::io::sink(), format)?;
            games.iter().try_for_each(|game| trial.write(&game.record).map(drop))?;
        }
        Ok(Self { file: NewFile::create(path, options.force)?, path: path.to_owned(), format })
    }

    pub fn write(
        self,
        reviewed: &[Reviewed],
        page: impl Fn(&Reviewed) -> anyhow::Result<String>,
    ) -> anyhow::Result<()> {
        let failed = || format!("can't write {}", self.path.display());
        if let Some(format) = self.format {
            let mut writer = Writer::new(self.file.file(), format)?;
            let mut losses = BTreeSet::new();
            for game in reviewed {
                losses.extend(
                    writer.write(&annotated(&game.record, &game.analysis)?).with_context(failed)?,
                );
            }
            losses.iter().for_each(exit::warn);
            writer.finish().with_context(failed)?;
        } else {
            self.file.file().write_all(page(&reviewed[0])?.as_bytes()).with_context(failed)?;
        }
        self.file.commit()
    }
}
