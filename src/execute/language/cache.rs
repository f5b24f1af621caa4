//! Keeps what compilers made, one file for each build.
//!
//! An entry appears by a rename and carries its own digest, so judges can share the folder with no
//! lock, and a damaged entry is simply a miss.

use crate::execute::sandbox::File;
use crate::files;
use crate::model::digest;
use crate::model::work::lock;
use crate::model::{Error, MIB};
use std::fs::{self, DirBuilder};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::SystemTime;

const LARGEST_TOTAL: u64 = 2048 * MIB;
const ENDING: &str = "judge-build";
const DIGEST_LENGTH: usize = 64;

#[derive(Clone, Debug, Default)]
pub struct Compiled {
    pub files: Vec<File>,
    pub warnings: String,
}

/// Warnings, then each file's name and length. The files' bytes follow.
type Header = (String, Vec<(String, usize)>);

pub struct Cache {
    folder: Option<PathBuf>,
    has_grown: AtomicBool,
    failure: Mutex<Option<Error>>,
}

impl Cache {
    pub fn from_environment() -> Self {
        let set = |name: &str| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let usual = || {
            set("XDG_CACHE_HOME")
                .or_else(|| Some(std::env::home_dir()?.join(".cache")))
                .map(|base| base.join("card-judge"))
        };
        Self::at(set("JUDGE_CACHE_DIR").or_else(usual))
    }

    pub fn at(folder: Option<PathBuf>) -> Self {
        Self { folder, has_grown: AtomicBool::new(false), failure: Mutex::new(None) }
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    fn entry(&self, key: &str) -> Option<PathBuf> {
        Some(self.folder()?.join(format!("{key}.{ENDING}")))
    }

    pub(super) fn load(&self, key: &str) -> Option<Compiled> {
        let path = self.entry(key)?;
        let bytes = files::read(&path, files::REPORT).ok()?;
        let (stated, rest) = bytes.split_at_checked(DIGEST_LENGTH)?;
        let (header, mut contents) = rest.split_at(rest.iter().position(|&byte| byte == b'\n')? + 1);
        let (warnings, lengths): Header =
            serde_json::from_slice(header).ok().filter(|_| stated == digest(rest).as_bytes())?;
        let file = |(name, length): (String, usize)| Some(File { name, bytes: contents.split_off(..length)?.to_vec() });
        // The least recently used go first; failing to say that this one was used does no harm.
        let _ = fs::File::open(&path).and_then(|entry| entry.set_modified(SystemTime::now()));
        Some(Compiled { files: lengths.into_iter().map(file).collect::<Option<_>>()?, warnings })
    }

    /// Judging goes on without the cache; `close` says what went wrong.
    pub(super) fn store(&self, key: &str, compiled: &Compiled) {
        let Some((folder, path)) = self.folder().zip(self.entry(key)) else { return };
        let header: Header = (
            compiled.warnings.clone(),
            compiled.files.iter().map(|file| (file.name.clone(), file.bytes.len())).collect(),
        );
        let mut rest = format!("{}\n", serde_json::json!(header)).into_bytes();
        compiled.files.iter().for_each(|file| rest.extend(&file.bytes));
        let made = DirBuilder::new()
            .recursive(true)
            .mode(0o700)
            .create(folder)
            .map_err(|error| files::write_failure(folder, &error));
        match made.and_then(|()| {
            files::replace(&path, |entry| {
                entry.write_all(digest(&rest).as_bytes()).and_then(|()| entry.write_all(&rest))
            })
        }) {
            Ok(()) => self.has_grown.store(true, Ordering::Relaxed),
            Err(error) => *lock(&self.failure) = Some(error),
        }
    }

    /// Trims the cache to its size, and returns why something could not be stored.
    pub fn close(&self) -> Option<Error> {
        if let Some(folder) = self.folder().filter(|_| self.has_grown.load(Ordering::Relaxed)) {
            let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
            let describe = |path: PathBuf| path.metadata().ok().map(|seen| (seen.modified().ok(), seen.len(), path));
            let mut entries: Vec<_> = paths
                .filter(|path| path.extension().is_some_and(|ending| ending == ENDING))
                .filter_map(describe)
                .collect();
            entries.sort();
            let mut total = 0;
            for (_, length, path) in entries.iter().rev() {
                total += length;
                if total > LARGEST_TOTAL {
                    let _ = fs::remove_file(path);
                }
            }
        }
        lock(&self.failure).take()
    }
}
