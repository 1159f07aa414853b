//! Saved data on disk: a file for each board, which all tabs and running commands share.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use atomic_write_file::AtomicWriteFile;
use etcetera::BaseStrategy;
use tiltoy_sim::live::{SavedFile, SavedFiles};

/// A board's own file cannot carry the lock, since each save replaces it.
const LOCK_FILE: &str = "lock";

#[derive(Clone)]
pub struct DataFolder(pub PathBuf);

impl DataFolder {
    /// Ours, in the user's data folder.
    pub fn usual() -> Result<Self> {
        let folders = etcetera::choose_base_strategy()
            .context("there is no home folder for saved data; give a folder with --data")?;
        Ok(Self(folders.data_dir().join("tiltoy")))
    }

    fn lock(&self) -> io::Result<File> {
        fs::create_dir_all(&self.0)?;
        let lock = File::create(self.0.join(LOCK_FILE))?;
        lock.lock()?;
        Ok(lock)
    }
}

impl SavedFiles for DataFolder {
    /// A board's name has only letters, digits, `-` and `_`.
    fn open(&self, board: &str) -> Result<Box<dyn SavedFile>, String> {
        let _lock = self.lock().map_err(|cause| failure("use", &self.0, &cause))?;
        Ok(Box::new(LockedFile { path: self.0.join(format!("{board}.bin")), _lock }))
    }
}

struct LockedFile {
    path: PathBuf,
    _lock: File,
}

impl SavedFile for LockedFile {
    fn read(&self) -> Result<Vec<u8>, String> {
        match fs::read(&self.path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(Vec::new()),
            outcome => outcome.map_err(|cause| failure("read", &self.path, &cause)),
        }
    }

    fn write(&self, partition: &[u8]) -> Result<(), String> {
        let replace = || {
            let mut file = AtomicWriteFile::open(&self.path)?;
            file.write_all(partition)?;
            file.commit()
        };
        replace().map_err(|cause| failure("write", &self.path, &cause))
    }
}

fn failure(verb: &str, path: &Path, cause: &io::Error) -> String {
    format!("cannot {verb} {}: {cause}", path.display())
}

#[test]
fn writers_at_the_same_time_lose_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let open = || DataFolder(folder.path().join("new")).open("companion").unwrap();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                for _ in 0..10 {
                    let file = open();
                    file.write(&[file.read().unwrap(), vec![1]].concat()).unwrap();
                }
            });
        }
    });
    assert_eq!(open().read().unwrap().len(), 40);
}
