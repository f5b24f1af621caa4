//! Which of the host's paths a confined program can read.

use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct View {
    /// Canonical, and none inside another.
    pub paths: Vec<PathBuf>,
    /// Other names by which some of them are reached, and the canonical path of each.
    pub aliases: Vec<(PathBuf, PathBuf)>,
}

/// Programs and libraries, but not `/usr/src` or the rest of `/etc`, where people keep their own files.
static SYSTEM: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
    let parts = ["bin", "lib", "lib32", "lib64", "libexec", "include", "share"];
    let programs =
        ["/", "/usr", "/usr/local"].into_iter().flat_map(|prefix| parts.map(|part| Path::new(prefix).join(part)));
    let settings = [
        "/etc/alternatives",
        "/etc/ld.so.cache",
        "/etc/ssl/openssl.cnf",
        "/etc/pki/tls/openssl.cnf",
        "/etc/crypto-policies",
        "/nix/store",
    ]
    .map(PathBuf::from);
    let java_settings = children(Path::new("/etc")).filter(|path| path.to_string_lossy().starts_with("/etc/java"));
    // `/include` and `/share` are no system folders; a file server may well use the latter.
    let is_system = |path: &PathBuf| !matches!(path.to_str(), Some("/include" | "/share"));
    programs.filter(is_system).chain(settings).chain(java_settings).collect()
});

fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// Canonical paths, without those that lie inside another.
pub fn worth_hiding(paths: &[PathBuf]) -> Vec<PathBuf> {
    let sorted: BTreeSet<PathBuf> = paths.iter().filter_map(|path| path.canonicalize().ok()).collect();
    let mut outermost: Vec<PathBuf> = sorted.into_iter().collect();
    outermost.dedup_by(|inner, outer| inner.starts_with(outer));
    outermost
}

pub fn of(readable: &[PathBuf], hidden: &[PathBuf]) -> View {
    let wanted = [&SYSTEM[..], readable].concat();
    let mut view = View::default();
    for path in worth_hiding(&wanted) {
        view.add(path, hidden);
    }
    for path in wanted {
        view.aliases.extend(path.canonicalize().ok().filter(|real| *real != path).map(|real| (path, real)));
    }
    view
}

impl View {
    /// Adds the path whole, or if something hidden lies within, all of it but that.
    fn add(&mut self, path: PathBuf, hidden: &[PathBuf]) {
        if !hidden.iter().any(|secret| secret.starts_with(&path)) {
            self.paths.push(path);
        } else if !hidden.contains(&path) {
            for child in children(&path) {
                match child.canonicalize() {
                    Ok(real) if real == child => self.add(child, hidden),
                    Ok(real) => self.aliases.push((child, real)),
                    Err(_) => {}
                }
            }
        }
    }
}
