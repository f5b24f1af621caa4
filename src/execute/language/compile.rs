//! Runs a compiler's steps in the sandbox, unless the cache has what they would make.

use super::cache::{Cache, Compiled};
use super::layout::{EMPTY_OUT_FOLDER, OUT_FOLDER};
use super::toolchain::{Stamp, Toolchain};
use crate::execute::sandbox::{Ending, Level, Output, Program, ProgramFile, Run, Sandbox};
use crate::model::{Error, Limits, Result, digest_key};
use crate::wording::beginning;
use serde::Serialize;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

pub const LONGEST_LOG: usize = 4000;
/// How a shell, the dynamic loader and our own checks say that the host lacks a program or a library.
pub const SOMETHING_IS_MISSING: i32 = 127;

pub struct Compilation<'a> {
    /// The contestant's file, for the log.
    pub path: &'a Path,
    pub steps: Vec<Vec<String>>,
    pub files: &'a [ProgramFile],
    pub toolchain: &'a Toolchain,
    pub readable: Vec<PathBuf>,
    pub limits: Limits,
}

pub enum Outcome {
    Compiled(Compiled),
    /// What the compiler said.
    Rejected(String),
    /// How the compiler broke a limit or died.
    Stopped(String),
}

/// All that decides what a compilation makes, but for the contents of its files.
#[derive(Serialize)]
struct Key<'a> {
    steps: &'a [Vec<String>],
    file_names: Vec<&'a str>,
    tools: Vec<Option<Stamp>>,
    /// An unconfined build may have read what a confined one cannot.
    level: Level,
    readable: Vec<&'a OsStr>,
    limits: Limits,
}

impl Compilation<'_> {
    /// The steps are run only if the `shortcut` makes nothing.
    pub fn run(
        &self,
        sandbox: &Sandbox,
        cache: &Cache,
        shortcut: &dyn Fn() -> Result<Option<Compiled>>,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Outcome> {
        if self.steps.is_empty() {
            return Ok(Outcome::Compiled(Compiled::default()));
        }

        let key = self.cache_key(sandbox.level);
        if let Some(compiled) = cache.load(&key) {
            tracing::debug!(path = ?self.path, %key, "build cache hit");
            return Ok(Outcome::Compiled(compiled));
        }
        tracing::debug!(path = ?self.path, %key, "build cache miss");

        let outcome = match shortcut()? {
            Some(compiled) => {
                tracing::debug!(path = ?self.path, "built by a shortcut");
                Outcome::Compiled(compiled)
            }
            None => self.run_steps(sandbox, cancelled)?,
        };
        if let Outcome::Compiled(compiled) = &outcome {
            cache.store(&key, compiled);
        }
        Ok(outcome)
    }

    pub fn cache_key(&self, level: Level) -> String {
        let key = Key {
            steps: &self.steps,
            file_names: self.files.iter().map(|file| file.name.as_str()).collect(),
            tools: self.toolchain.stamps(),
            level,
            readable: self.readable.iter().map(|path| path.as_os_str()).collect(),
            limits: self.limits,
        };
        digest_key(&key, self.files.iter().map(|file| file.bytes.as_slice()))
    }

    pub fn files_to_send(&self) -> Vec<(&str, &[u8])> {
        let mut files: Vec<(&str, &[u8])> = self.files.iter().map(|file| (&file.name[..], &file.bytes[..])).collect();
        files.push((EMPTY_OUT_FOLDER, &[]));
        files
    }

    pub fn environment(&self) -> Vec<String> {
        let mut environment = vec![format!("PATH={}", self.toolchain.search_path())];
        environment.extend(self.toolchain.environment());
        environment
    }

    pub fn run_steps(&self, sandbox: &Sandbox, cancelled: &dyn Fn() -> bool) -> Result<Outcome> {
        let (files, environment) = (self.files_to_send(), self.environment());
        let tools = Program { files: Vec::new(), readable: self.readable.clone() };
        let mut jail = sandbox.open(&tools, self.limits.processes)?;
        let mut compiled = Compiled::default();

        for (index, step) in self.steps.iter().enumerate() {
            let is_first = index == 0;
            let is_last = index + 1 == self.steps.len();
            let run = Run {
                environment: &environment,
                files: if is_first { &files } else { &[] },
                keeps_scratch: !is_first,
                to_collect: if is_last { Some(OUT_FOLDER) } else { None },
                ..Run::new(step, self.limits)
            };
            let output = jail.run_fairly(&run, cancelled)?;
            if output.facts.ending != Ending::Exited(0) {
                jail.rule_out_host(&output, &self.limits)?;
            }

            let log = jail.without_own_paths(&log_of(&output));
            match output.facts.ending {
                Ending::Exited(0) => {
                    compiled.files = output.files;
                    compiled.warnings += &log;
                }
                Ending::Exited(SOMETHING_IS_MISSING) => {
                    return Err(Error::judge(format!("`{}` lacks something: {log}", step[0])));
                }
                Ending::Exited(_) if !log.is_empty() => return Ok(Outcome::Rejected(log)),
                ending @ Ending::Unstartable(_) => return Err(Error::judge(format!("`{}` {ending}", step[0]))),
                ending => {
                    let account = format!("the compiler {}\n{log}", ending.describe_with_limit(&self.limits));
                    return Ok(Outcome::Stopped(account.trim_end().to_owned()));
                }
            }
        }
        Ok(Outcome::Compiled(compiled))
    }
}

pub fn log_of(output: &Output) -> String {
    beginning([&output.stderr[..], &output.stdout].concat().trim_ascii_end(), LONGEST_LOG)
}
