//! Finds a language's real programs, and the folders that they need to see in the sandbox.
//!
//! What is on the search path is often a version manager's shim, which is slow and reads the home
//! folder. Such tools are asked where they really are.

use super::Language;
use crate::model::{Error, Result};
use std::collections::BTreeMap;
use std::io::Read;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

#[derive(Clone, Debug)]
pub struct Tool {
    pub path: PathBuf,
    /// The folder that it is installed in.
    pub home: PathBuf,
    pub readable: Vec<PathBuf>,
}

#[derive(Clone, Debug, Default)]
pub struct Toolchain {
    /// By the name that the commands use.
    pub(super) tools: BTreeMap<String, Tool>,
    /// The tool whose version is the language's.
    main: Option<String>,
    pub(super) lacks_static_archive: bool,
}

/// The names of the tools in a command: its first word, and any in `{tool:NAME}` or `{home:NAME}`.
fn tool_names(command: &[String]) -> impl Iterator<Item = &str> {
    let placeholders = command.iter().flat_map(|word| word.split('{').skip(1)).filter_map(|rest| rest.split_once('}'));
    let named = placeholders.filter_map(|(inside, _)| inside.strip_prefix("tool:").or(inside.strip_prefix("home:")));
    command.first().map(String::as_str).filter(|first| !first.starts_with('{')).into_iter().chain(named)
}

impl Toolchain {
    pub(super) fn locate(language: &Language) -> Result<Self> {
        let mut toolchain = Self::default();
        for name in language.compile.iter().chain([&language.run]).flat_map(|command| tool_names(command)) {
            if !toolchain.tools.contains_key(name) {
                let (id, install) = (&language.id, language.definition.install);
                let missing = || Error::judge(format!("{id} needs `{name}`, which was not found: install {install}"));
                toolchain.tools.insert(name.to_owned(), Tool::locate(name).ok_or_else(missing)?);
            }
            if toolchain.main.is_none() || name == "kotlinc" {
                toolchain.main = Some(name.to_owned());
            }
        }
        if let Some((archive, compiler)) = language.definition.static_archive.zip(toolchain.main()) {
            let found = ask(&compiler.path, &[&format!("-print-file-name={archive}")]);
            toolchain.lacks_static_archive = !found.is_some_and(|path| path.starts_with('/'));
        }
        Ok(toolchain)
    }

    fn main(&self) -> Option<&Tool> {
        self.tools.get(self.main.as_ref()?)
    }

    pub fn path(&self) -> Option<&Path> {
        self.main().map(|tool| tool.path.as_path())
    }

    pub fn version(&self) -> Option<String> {
        let tool = self.main()?;
        let said = ["--version", "-version", "version"].into_iter().find_map(|flag| ask(&tool.path, &[flag]))?;
        said.lines()
            .find(|line| line.contains(|character: char| character.is_ascii_digit()))
            .map(|line| line.trim_start_matches("info: ").to_owned())
    }

    /// Changes when a tool is upgraded, and costs no process to find out.
    pub(super) fn identity(&self) -> String {
        let stamp = |tool: &Tool| {
            tool.path
                .metadata()
                .map(|seen| (tool.path.canonicalize().ok(), seen.len(), seen.mtime(), seen.ctime()))
                .ok()
        };
        format!("{:?}", self.tools.values().map(stamp).collect::<Vec<_>>())
    }
}

impl Tool {
    pub(super) fn locate(name: &str) -> Option<Self> {
        let short_name = name.rsplit('/').next()?;
        if name == "java" {
            // The compiler's own runtime, which can certainly load what it wrote.
            let beside = Self::locate("javac").map(|javac| Self::installed(javac.home.join("bin/java")));
            if let Some(java) = beside.filter(|java| is_executable(&java.path)) {
                return Some(java);
            }
        }
        let others: &[&str] = match name {
            "cc" => &["gcc", "clang"],
            "c++" => &["g++", "clang++"],
            "node" => &["nodejs"],
            _ => &[],
        };
        let found = [name].iter().chain(others).find_map(|name| on_search_path(name))?;
        let is_shim = starts_with_hash_bang(&found)
            || found.canonicalize().ok()?.file_name().is_some_and(|real| real == "mise" || real == "volta-shim");
        match short_name {
            _ if short_name.starts_with("python") || short_name.starts_with("pypy") => {
                let said = ask(
                    &found,
                    &["-I", "-c", "import sys; print(sys.executable, sys.prefix, sys.base_prefix, sep='\\n')"],
                )?;
                let mut lines = said.lines().map(Path::new);
                let mut tool = Self::installed(lines.next()?.to_owned());
                tool.readable.extend(lines.flat_map(parts_of));
                Some(tool)
            }
            "rustc" => Some(Self::installed(Path::new(&ask(&found, &["--print", "sysroot"])?).join("bin/rustc"))),
            "node" if is_shim => Some(Self::installed(ask(&found, &["-p", "process.execPath"])?.into())),
            "javac" if is_shim => {
                let said = ask(&found, &["-J-XshowSettings:properties", "-version"])?;
                Some(Self::installed(
                    Path::new(said.lines().find_map(|line| line.trim().strip_prefix("java.home = "))?)
                        .join("bin/javac"),
                ))
            }
            "kotlinc" => {
                let prefix = Self::installed(found).home;
                let mut homes =
                    ["", "libexec", "libexec/kotlin", "share/kotlin"].into_iter().map(|below| prefix.join(below));
                homes
                    .find(|home| home.join("lib/kotlin-compiler.jar").is_file())
                    .map(|home| Self::installed(home.join("bin/kotlinc")))
            }
            _ => Some(Self::installed(found)),
        }
    }

    /// The path stays as it was found, since some tools act on the name that they are called by.
    fn installed(path: PathBuf) -> Self {
        let real = path.canonicalize().unwrap_or_else(|_| path.clone());
        let folder = real.parent().unwrap_or(&real);
        let home = folder.parent().filter(|_| folder.ends_with("bin"));
        let mut readable = home.map(parts_of).unwrap_or_default();
        // conda keeps a JDK in `lib/jvm`, and the libraries that it loads in `lib`.
        let conda = real.ancestors().find(|prefix| prefix.join("conda-meta").is_dir());
        readable.extend(conda.map(|prefix| prefix.join("lib")).into_iter().chain([path.clone()]));
        Self { path, home: home.unwrap_or(folder).to_owned(), readable }
    }
}

/// The parts of an installation that hold programs and libraries. Never all of it: the prefix may be
/// `~/.local` or the home folder itself.
fn parts_of(prefix: &Path) -> Vec<PathBuf> {
    let is_personal =
        std::env::home_dir().is_some_and(|home| home.starts_with(prefix) || prefix == home.join(".local"));
    let is_part = |name: &str| match name {
        "lib" | "lib64" | "libexec" | "include" => true,
        "bin" | "share" | "conf" | "release" | "pyvenv.cfg" | "build.txt" => !is_personal && prefix != Path::new("/"),
        _ => name.contains("-linux-"),
    };
    let children = std::fs::read_dir(prefix).into_iter().flatten().flatten();
    children.filter(|child| child.file_name().to_str().is_some_and(is_part)).map(|child| child.path()).collect()
}

fn is_executable(path: &Path) -> bool {
    path.metadata().is_ok_and(|seen| seen.is_file() && seen.permissions().mode() & 0o111 != 0)
}

fn starts_with_hash_bang(path: &Path) -> bool {
    let mut start = [0; 2];
    std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *b"#!"
}

/// Relative entries are left out: the working folder may be full of submissions.
fn on_search_path(name: &str) -> Option<PathBuf> {
    if name.contains('/') {
        return std::path::absolute(name).ok().filter(|path| is_executable(path));
    }
    let folders = std::env::var_os("PATH")?;
    std::env::split_paths(&folders)
        .filter(|folder| folder.is_absolute())
        .map(|folder| folder.join(name))
        .find(|path| is_executable(path))
}

/// What the tool prints, if it succeeds. It runs unconfined, so away from the working folder, where a
/// student's `rust-toolchain.toml` or `.python-version` could choose what is run.
fn ask(tool: &Path, arguments: &[&str]) -> Option<String> {
    let output = Command::new(tool)
        .args(arguments)
        .current_dir("/")
        .stdin(Stdio::null())
        .output()
        .ok()
        .filter(|output| output.status.success())?;
    let is_on_stderr = output.stdout.is_empty() || arguments.first().is_some_and(|first| first.starts_with("-J"));
    Some(String::from_utf8_lossy(if is_on_stderr { &output.stderr } else { &output.stdout }).trim().to_owned())
}
