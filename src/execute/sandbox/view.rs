//! Which of the host's paths a confined program can read.

use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

const LIBRARY_AND_PROGRAM_FOLDERS: [&str; 5] = ["bin", "lib", "lib32", "lib64", "libexec"];
/// These count only under `/usr`: at the root they are no system folders, and a file server may well
/// use `/share`.
const DATA_FOLDERS: [&str; 2] = ["include", "share"];
const OTHER_SYSTEM_PATHS: [&str; 6] = [
    "/etc/alternatives",
    "/etc/ld.so.cache",
    "/etc/ssl/openssl.cnf",
    "/etc/pki/tls/openssl.cnf",
    "/etc/crypto-policies",
    "/nix/store",
];

static SYSTEM_PATHS: LazyLock<Vec<PathBuf>> = LazyLock::new(find_system_paths);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct View {
    /// Canonical, and none inside another.
    pub paths: Vec<PathBuf>,
    /// Other names by which some of them are reached.
    pub links: Vec<Link>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Link {
    pub name: PathBuf,
    /// Canonical.
    pub target: PathBuf,
}

impl View {
    /// The system's paths and `readable`, less `hidden`, which must be canonical.
    pub fn new(readable: &[PathBuf], hidden: &[PathBuf]) -> Self {
        let wanted = [&SYSTEM_PATHS[..], readable].concat();

        let mut view = Self::default();
        for path in outermost_paths(&wanted) {
            view.add(path, hidden);
        }
        for name in wanted {
            if let Ok(target) = name.canonicalize()
                && target != name
            {
                view.links.push(Link { name, target });
            }
        }
        view
    }

    /// Adds the path whole, or if something hidden lies within, all of it but that.
    fn add(&mut self, path: PathBuf, hidden: &[PathBuf]) {
        if hidden.contains(&path) {
            return;
        }
        if !hidden.iter().any(|secret| secret.starts_with(&path)) {
            self.paths.push(path);
            return;
        }

        for entry in entries_of(&path) {
            match entry.canonicalize() {
                Ok(target) if target == entry => self.add(entry, hidden),
                Ok(target) => self.links.push(Link { name: entry, target }),
                Err(_) => {}
            }
        }
    }
}

/// Canonical paths, without those that do not exist or that lie inside another.
pub fn outermost_paths(paths: &[PathBuf]) -> Vec<PathBuf> {
    let sorted: BTreeSet<PathBuf> = paths.iter().filter_map(|path| path.canonicalize().ok()).collect();
    let mut outermost: Vec<PathBuf> = sorted.into_iter().collect();
    outermost.dedup_by(|inner, outer| inner.starts_with(outer));
    outermost
}

/// Programs and libraries, but not `/usr/src` or the rest of `/etc`, where people keep their own files.
fn find_system_paths() -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for prefix in ["/", "/usr", "/usr/local"] {
        paths.extend(LIBRARY_AND_PROGRAM_FOLDERS.map(|folder| Path::new(prefix).join(folder)));
        if prefix != "/" {
            paths.extend(DATA_FOLDERS.map(|folder| Path::new(prefix).join(folder)));
        }
    }

    paths.extend(OTHER_SYSTEM_PATHS.map(PathBuf::from));
    for entry in entries_of(Path::new("/etc")) {
        if entry.to_string_lossy().starts_with("/etc/java") {
            paths.push(entry);
        }
    }
    paths
}

/// Empty if the folder cannot be read.
fn entries_of(folder: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(folder) else { return Vec::new() };
    entries.flatten().map(|entry| entry.path()).collect()
}
