//! The tools that a language's commands name.

use super::definition::Definition;
use super::tool::{Tool, ask};
use crate::model::{Error, Result};
use serde::Serialize;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, Default)]
pub struct Toolchain {
    /// By the name that the commands use.
    pub(super) tools: BTreeMap<String, Tool>,
    /// The tool whose version is the language's.
    main: Option<String>,
    pub(super) lacks_static_archive: bool,
}

/// Changes when a tool is upgraded, and costs no process to find out.
#[derive(Serialize)]
pub(super) struct Stamp {
    real_path: OsString,
    length: u64,
    modified: i64,
    changed: i64,
}

impl Toolchain {
    pub(super) fn locate<'a>(
        id: &str,
        definition: &Definition,
        commands: impl Iterator<Item = &'a Vec<String>>,
    ) -> Result<Self> {
        let mut toolchain = Self::default();
        for name in commands.flat_map(|command| tool_names(command)) {
            if toolchain.tools.contains_key(name) {
                continue;
            }
            let Some(tool) = Tool::locate(name) else {
                let install = definition.install;
                return Err(Error::judge(format!("{id} needs `{name}`, which was not found: install {install}")));
            };
            toolchain.tools.insert(name.to_owned(), tool);

            if toolchain.main.is_none() || definition.main_tool == Some(name) {
                toolchain.main = Some(name.to_owned());
            }
        }

        if let Some(archive) = definition.static_archive
            && let Some(compiler) = toolchain.path()
        {
            // A compiler that lacks the file prints its name alone.
            let found = ask(compiler, &[&format!("-print-file-name={archive}")]);
            toolchain.lacks_static_archive = !found.is_some_and(|path| path.starts_with('/'));
        }
        Ok(toolchain)
    }

    pub fn path(&self) -> Option<&Path> {
        Some(&self.tools.get(self.main.as_ref()?)?.path)
    }

    pub fn version(&self) -> Option<String> {
        let path = self.path()?;
        let answer = ["--version", "-version", "version"].into_iter().find_map(|flag| ask(path, &[flag]))?;
        let line = answer.lines().find(|line| line.contains(|character: char| character.is_ascii_digit()))?;
        Some(line.trim_start_matches("info: ").to_owned())
    }

    pub(super) fn readable(&self) -> impl Iterator<Item = &PathBuf> {
        self.tools.values().flat_map(|tool| &tool.readable)
    }

    pub(super) fn environment(&self) -> impl Iterator<Item = String> {
        self.tools.values().flat_map(|tool| tool.environment.clone())
    }

    /// A `PATH` on which a compiler finds the tools that it starts.
    pub(super) fn search_path(&self) -> String {
        let mut folders: Vec<&str> = self.tools.values().filter_map(|tool| tool.path.parent()?.to_str()).collect();
        folders.extend(["/usr/local/bin", "/usr/bin", "/bin"]);
        folders.join(":")
    }

    pub(super) fn stamps(&self) -> Vec<Option<Stamp>> {
        self.tools.values().map(stamp_of).collect()
    }
}

fn stamp_of(tool: &Tool) -> Option<Stamp> {
    let metadata = tool.path.metadata().ok()?;
    Some(Stamp {
        real_path: tool.path.canonicalize().ok()?.into_os_string(),
        length: metadata.len(),
        modified: metadata.mtime(),
        changed: metadata.ctime(),
    })
}

/// The names of the tools in a command: its first word, and any in `{tool:NAME}` or `{home:NAME}`.
fn tool_names(command: &[String]) -> Vec<&str> {
    let mut names = Vec::new();
    if let Some(first) = command.first()
        && !first.starts_with('{')
    {
        names.push(first.as_str());
    }

    for after_brace in command.iter().flat_map(|word| word.split('{').skip(1)) {
        if let Some((placeholder, _)) = after_brace.split_once('}') {
            names.extend(placeholder.strip_prefix("tool:").or(placeholder.strip_prefix("home:")));
        }
    }
    names
}
