//! A file that appears whole or not at all.

use anyhow::{Context, bail};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use tempfile::NamedTempFile;

/// A longer chain of links is taken for a loop, as Linux does.
const MOST_LINKS: usize = 40;

/// The temporary files that have been made, whether they are still there or not.
fn temporaries() -> MutexGuard<'static, Vec<PathBuf>> {
    static PATHS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    PATHS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes the temporary files of a program that is about to exit, and keeps it from making or
/// renaming any more.
pub fn abandon_all() {
    let temporaries = temporaries();
    temporaries.iter().for_each(|path| _ = fs::remove_file(path));
    std::mem::forget(temporaries);
}

/// Follows links, even to a file that isn't there yet.
fn target_of(path: &Path) -> anyhow::Result<PathBuf> {
    let mut target = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(next) = fs::read_link(&target) else { return Ok(target) };
        target.set_file_name(next);
    }
    bail!("{} is a loop of links", path.display())
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

/// Some file systems, such as network shares, can't sync or lock at all. That is no failure.
fn unless_unsupported(done: io::Result<()>) -> io::Result<()> {
    #[cfg(unix)]
    if let Some(code) = done.as_ref().err().and_then(io::Error::raw_os_error) {
        use rustix::io::Errno;
        if [Errno::NOTSUP, Errno::INVAL, Errno::NOTTY].contains(&Errno::from_raw_os_error(code)) {
            return Ok(());
        }
    }
    done.or_else(
        |error| if error.kind() == io::ErrorKind::Unsupported { Ok(()) } else { Err(error) },
    )
}

/// Takes a lock, waiting for any other `flipside` that holds it. A file that is replaced by
/// renaming can't be locked itself, so the lock is on its folder, where the system allows that.
pub fn lock_folder_of(path: &Path) -> anyhow::Result<File> {
    let target = target_of(path)?;
    let folder = folder_of(&target);
    let lock =
        if cfg!(unix) { File::open(folder) } else { File::create(folder.join("flipside.lock")) };
    lock.and_then(|lock| unless_unsupported(lock.lock()).map(|()| lock))
        .with_context(|| format!("can't lock {}", folder.display()))
}

/// Tells whether two paths lead to one file.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    fs::canonicalize(a).is_ok_and(|a| fs::canonicalize(b).is_ok_and(|b| a == b))
}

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
        let path = target_of(path)?;
        let mut temporaries = temporaries();
        // Opened by hand, to get the usual permissions and not a temporary file's private ones.
        let temporary = (tempfile::Builder::new().prefix(".flipside-"))
            .make_in(folder_of(&path), |path| File::create_new(path))
            .with_context(|| format!("can't write {}", path.display()))?;
        temporaries.push(temporary.path().to_owned());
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
        unless_unsupported(temporary.as_file().sync_all()).with_context(failed)?;
        let _not_abandoned = temporaries();
        let moved =
            if force { temporary.persist(&path) } else { temporary.persist_noclobber(&path) };
        moved.map(drop).map_err(|error| error.error).with_context(failed)
    }
}
