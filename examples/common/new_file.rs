//! A file that appears whole or not at all.

use anyhow::{Context, bail};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// Writes beside its destination under a temporary name, and removes that if it is dropped.
pub struct NewFile {
    temporary: NamedTempFile,
    path: PathBuf,
    force: bool,
}

impl NewFile {
    pub fn create(path: &Path, force: bool) -> anyhow::Result<Self> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|found| !found.is_file()) {
            bail!("{} is not a plain file", path.display());
        }
        if !force && fs::symlink_metadata(path).is_ok() {
            bail!("{} already exists; use --force to overwrite it", path.display());
        }
        // Follow a link, so that its target is replaced and the link stays.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let folder =
            path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        // Opened by hand, to get the usual permissions and not a temporary file's private ones.
        let temporary = (tempfile::Builder::new().prefix(".flipside-"))
            .make_in(folder, |path| File::create_new(path))
            .with_context(|| format!("can't write {}", path.display()))?;
        if let Some(existing) = existing {
            temporary.as_file().set_permissions(existing.permissions())?;
        }
        Ok(Self { temporary, path, force })
    }

    pub fn file(&self) -> &File {
        self.temporary.as_file()
    }

    pub fn commit(self) -> anyhow::Result<()> {
        let Self { temporary, path, force } = self;
        let failed = || format!("can't write {}", path.display());
        temporary.as_file().sync_all().with_context(failed)?;
        let moved =
            if force { temporary.persist(&path) } else { temporary.persist_noclobber(&path) };
        moved.map(drop).map_err(|error| error.error).with_context(failed)
    }
}
