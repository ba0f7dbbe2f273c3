use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::{Duration, Instant};

use crate::FileError;

const POLL_PERIOD: Duration = Duration::from_millis(2);

/// The sole right, among threads and processes, to change a folder's files. The operating system
/// releases it when this is dropped or the process dies, so it cannot go stale.
#[derive(Debug)]
pub struct FolderLock {
    _file: File,
}

impl FolderLock {
    /// The lock is on a side file, because a rename would carry it away from the real one.
    pub const FILE_NAME: &str = ".sketchrig.lock";

    pub fn acquire(folder: &Path, patience: Duration) -> Result<Self, FileError> {
        let start = Instant::now();
        Self::acquire_within(folder, patience, || start.elapsed())
    }

    fn acquire_within(
        folder: &Path,
        patience: Duration,
        mut waited: impl FnMut() -> Duration,
    ) -> Result<Self, FileError> {
        let path = folder.join(Self::FILE_NAME);
        let refused = |error| FileError::io(&path, "lock the folder", &error);
        let file = File::options().create(true).write(true).truncate(false).open(&path);
        let file = file.map_err(refused)?;
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(Self { _file: file }),
                Err(TryLockError::Error(error)) => return Err(refused(error)),
                Err(TryLockError::WouldBlock) if waited() >= patience => {
                    let message = "another program is still saving here; try again once it ends";
                    return Err(FileError::new(folder, message));
                }
                Err(TryLockError::WouldBlock) => std::thread::sleep(POLL_PERIOD),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[rstest::rstest]
    #[case(29_999, true)]
    #[case(30_000, false)]
    fn a_writer_waits_as_long_as_it_is_patient(#[case] held_ms: u64, #[case] acquired: bool) {
        let folder = tempfile::tempdir().unwrap();
        let mut holder = Some(FolderLock::acquire(folder.path(), Duration::ZERO).unwrap());
        let waited = || {
            drop(holder.take());
            Duration::from_millis(held_ms)
        };
        let lock = FolderLock::acquire_within(folder.path(), Duration::from_secs(30), waited);
        assert_eq!(lock.is_ok(), acquired);
    }
}
