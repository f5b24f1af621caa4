//! Keeps what compilers and the setter's programs made, one file for each build or batch.
//!
//! An entry appears by a rename and carries its own digest, so judges can share the folder with no
//! lock, and a damaged entry is simply a miss. After the digest come a header on one line of JSON,
//! and the bytes of each file.

use crate::execute::sandbox::ProgramFile;
use crate::files;
use crate::model::{Error, MIB, Result, digest};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::fs::{self, DirBuilder, Permissions};
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::SystemTime;

const LARGEST_TOTAL: u64 = 2048 * MIB;
const ENDING: &str = "judge-build";
/// GCC looks for a name that ends in `.gch` when it is told to include the name without that.
const HEADER_ENDING: &str = "judge-header.gch";
const READABLE_BY_ALL: u32 = 0o644;
const DIGEST_LENGTH: usize = 64;
const OWNER_ONLY: u32 = 0o700;

#[derive(Clone, Debug, Default)]
pub struct Compiled {
    pub files: Vec<ProgramFile>,
    pub warnings: String,
}

#[derive(Serialize, Deserialize)]
struct Header {
    warnings: String,
    files: Vec<FileHeader>,
}

#[derive(Serialize, Deserialize)]
struct FileHeader {
    name: String,
    length: usize,
}

pub struct Cache {
    folder: Option<PathBuf>,
    has_grown: AtomicBool,
    failure: Mutex<Option<Error>>,
}

impl Cache {
    pub fn from_environment() -> Self {
        Self::at(path_in_environment("JUDGE_CACHE_DIR").or_else(usual_folder))
    }

    pub fn at(folder: Option<PathBuf>) -> Self {
        Self { folder, has_grown: AtomicBool::new(false), failure: Mutex::new(None) }
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    pub(super) fn load(&self, key: &str) -> Option<Compiled> {
        let path = entry_path(self.folder()?, key);
        let compiled = decode(&files::read(&path, files::REPORT).ok()?)?;
        mark_as_used(&path);
        Some(compiled)
    }

    /// Judging goes on without the cache; `close` says what went wrong.
    pub(super) fn store(&self, key: &str, compiled: &Compiled) {
        let Some(folder) = self.folder() else { return };
        match write_entry(folder, key, compiled) {
            Ok(()) => self.has_grown.store(true, Ordering::Relaxed),
            Err(error) => *self.failure.lock() = Some(error),
        }
    }

    pub fn load_texts(&self, key: &str) -> Option<Vec<String>> {
        self.load(key)?.files.into_iter().map(|file| String::from_utf8(file.bytes).ok()).collect()
    }

    pub fn store_texts(&self, key: &str, texts: &[String]) {
        let files = texts.iter().map(|text| ProgramFile { name: String::new(), bytes: text.clone().into_bytes() });
        self.store(key, &Compiled { files: files.collect(), warnings: String::new() });
    }

    /// A compiler reads it where it is, since it is large. The entry of the same key holds its digest.
    pub(super) fn precompiled_header(&self, key: &str) -> Option<PathBuf> {
        let path = header_path(self.folder()?, key)?;
        let is_whole = self.load_texts(key)? == [digest(&files::read(&path, files::REPORT).ok()?)];
        mark_as_used(&path);
        is_whole.then_some(path)
    }

    pub(super) fn store_precompiled_header(&self, key: &str, bytes: &[u8]) -> Option<PathBuf> {
        self.store_texts(key, &[digest(bytes)]);
        let path = header_path(self.folder()?, key)?;
        files::replace(&path, |file| file.write_all(bytes)).ok()?;
        // A jail of root's runs as nobody. The folder keeps other users out.
        fs::set_permissions(&path, Permissions::from_mode(READABLE_BY_ALL)).ok()?;
        Some(path)
    }

    /// Trims the cache to its size, and returns why something could not be stored.
    pub fn close(&self) -> Option<Error> {
        if let Some(folder) = self.folder()
            && self.has_grown.load(Ordering::Relaxed)
        {
            files::remove_unfinished_files(folder);
            trim(folder);
        }
        self.failure.lock().take()
    }
}

fn path_in_environment(name: &str) -> Option<PathBuf> {
    std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

fn usual_folder() -> Option<PathBuf> {
    let caches = match path_in_environment("XDG_CACHE_HOME") {
        Some(caches) => caches,
        None => std::env::home_dir()?.join(".cache"),
    };
    Some(caches.join("card-judge"))
}

fn entry_path(folder: &Path, key: &str) -> PathBuf {
    folder.join(format!("{key}.{ENDING}"))
}

/// A jail knows it by its real path alone.
fn header_path(folder: &Path, key: &str) -> Option<PathBuf> {
    Some(folder.canonicalize().ok()?.join(format!("{key}.{HEADER_ENDING}")))
}

/// The least recently used go first; failing to say that this one was used does no harm.
fn mark_as_used(path: &Path) {
    let _ = fs::File::open(path).and_then(|entry| entry.set_modified(SystemTime::now()));
}

fn write_entry(folder: &Path, key: &str, compiled: &Compiled) -> Result<()> {
    let headers = compiled.files.iter().map(|file| FileHeader { name: file.name.clone(), length: file.bytes.len() });
    let header = Header { warnings: compiled.warnings.clone(), files: headers.collect() };
    let mut body = format!("{}\n", serde_json::json!(header)).into_bytes();
    for file in &compiled.files {
        body.extend(&file.bytes);
    }

    let made = DirBuilder::new().recursive(true).mode(OWNER_ONLY).create(folder);
    made.map_err(|error| files::write_failure(folder, &error))?;
    files::replace(&entry_path(folder, key), |entry| {
        entry.write_all(digest(&body).as_bytes())?;
        entry.write_all(&body)
    })
}

fn decode(entry: &[u8]) -> Option<Compiled> {
    let (stated_digest, body) = entry.split_at_checked(DIGEST_LENGTH)?;
    if stated_digest != digest(body).as_bytes() {
        return None;
    }

    let header_end = body.iter().position(|&byte| byte == b'\n')?;
    let (header, mut contents) = body.split_at(header_end + 1);
    let header: Header = serde_json::from_slice(header).ok()?;

    let mut files = Vec::new();
    for FileHeader { name, length } in header.files {
        files.push(ProgramFile { name, bytes: contents.split_off(..length)?.to_vec() });
    }
    Some(Compiled { files, warnings: header.warnings })
}

struct StoredEntry {
    path: PathBuf,
    length: u64,
    last_used: Option<SystemTime>,
}

/// Another judge may be trimming too, so an entry that has gone is no error.
fn trim(folder: &Path) {
    let Ok(children) = fs::read_dir(folder) else { return };
    let mut entries = Vec::new();
    for child in children.flatten() {
        let path = child.path();
        let name = child.file_name().to_string_lossy().into_owned();
        if name.split_once('.').is_some_and(|(_, ending)| [ENDING, HEADER_ENDING].contains(&ending))
            && let Ok(metadata) = path.metadata()
        {
            entries.push(StoredEntry { path, length: metadata.len(), last_used: metadata.modified().ok() });
        }
    }
    entries.sort_by_key(|entry| Reverse(entry.last_used));

    let mut total = 0;
    for entry in entries {
        total += entry.length;
        if total > LARGEST_TOTAL {
            let _ = fs::remove_file(entry.path);
        }
    }
}
