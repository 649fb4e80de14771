//! One saver or many readers of a module at a time, with no file left in it.

use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::DiskError;

const PATIENCE: Duration = Duration::from_secs(10);
const RETRY: Duration = Duration::from_millis(5);

pub(super) struct Lock {
    file: File,
    /// The module's folder, with links followed.
    pub root: PathBuf,
}

impl Lock {
    pub(crate) fn for_reading(root: &Path) -> Result<Self, DiskError> {
        Self::wait_for(root, File::try_lock_shared)
    }

    pub(crate) fn for_writing(root: &Path) -> Result<Self, DiskError> {
        Self::wait_for(root, File::try_lock)
    }

    fn wait_for(
        root: &Path,
        attempt: fn(&File) -> Result<(), TryLockError>,
    ) -> Result<Self, DiskError> {
        let failed = |error| DiskError::at_folder(root, &error);
        let real = super::resolved(root).map_err(failed)?;
        if !real.is_dir() {
            return Err(DiskError::NotAFolder(root.into()));
        }
        let file = lockable(&real).map_err(failed)?;
        let deadline = Instant::now() + PATIENCE;
        // Any other failure means a disk without locks, where work must still be possible.
        while matches!(attempt(&file), Err(TryLockError::WouldBlock)) {
            if Instant::now() > deadline {
                return Err(DiskError::Locked(root.into()));
            }
            std::thread::sleep(RETRY);
        }
        Ok(Self { file, root: real })
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Closing is not enough while a child process that is starting shares the file.
        let _ = self.file.unlock();
    }
}

/// Where a folder cannot be locked, a temporary file named after it stands in.
fn lockable(root: &Path) -> io::Result<File> {
    if cfg!(unix) {
        return File::open(root);
    }
    let id = super::swap::fingerprint(root.as_os_str().as_encoded_bytes());
    let path = std::env::temp_dir().join(format!("turnto-{id:x}.lock"));
    File::options().read(true).write(true).create(true).truncate(false).open(path)
}
