//! Starts programs, confines them, and reports what they did. It never grades.
//!
//! Each `Jail` is a small process, the judge's own binary started again as `init`. It confines and
//! watches one program's runs, one after another, so that the judge's memory is never charged to a
//! run and something is left to clean up if the judge is killed.

mod facts;
mod init;
mod jail;
mod launch;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(target_os = "linux"))]
mod other_unix;
mod protocol;
mod scratch;
mod view;
mod watch;

#[cfg(target_os = "linux")]
use linux as system;
#[cfg(not(target_os = "linux"))]
use other_unix as system;

pub use facts::{Breach, Ending, Facts};
pub use init::serve_if_asked;
pub use jail::{Jail, Output, Run, StandardInput};

use crate::model::{Error, Limits, Result};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::path::PathBuf;

/// In a command, stands for the read-only folder that holds the program's files.
pub const PROGRAM_FOLDER: &str = "{dir}";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Auto,
    Strict,
    Off,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Level {
    Namespaces,
    Landlock,
    /// Nothing better is available.
    Limits,
    /// Limits alone, by the user's choice.
    Off,
}

impl fmt::Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&format!("{self:?}").to_lowercase())
    }
}

impl Level {
    pub const HOW_TO_IMPROVE: &str = "For the full sandbox, allow user namespaces on Linux: on Ubuntu, \
        `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`; in Docker, `--security-opt seccomp=unconfined \
        --security-opt apparmor=unconfined --security-opt systempaths=unconfined`.";

    /// What a submission can do at this level that it cannot with namespaces.
    pub fn loses(self) -> Option<&'static str> {
        match self {
            Self::Namespaces => None,
            Self::Landlock => {
                Some("submissions can see which files and processes exist, though not read or change them")
            }
            Self::Limits | Self::Off => Some(
                "submissions can read and write your files, answers included, use the network and signal your processes",
            ),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    /// A relative path.
    pub name: String,
    pub bytes: Vec<u8>,
}

/// What a jail holds: files of its own, and the host's paths that it may read beside the system's.
#[derive(Clone, Debug, Default)]
pub struct Program {
    pub files: Vec<File>,
    pub readable: Vec<PathBuf>,
}

#[derive(Clone, Debug)]
pub struct Sandbox {
    pub level: Level,
    /// Why each better level is not available.
    pub refusals: Vec<(Level, String)>,
    hidden: Vec<PathBuf>,
}

impl Sandbox {
    /// `hidden` paths stay out of reach even if they lie among the system's or a toolchain's.
    pub fn new(mode: Mode, hidden: &[PathBuf]) -> Result<Self> {
        let mut sandbox = Self { level: Level::Off, refusals: Vec::new(), hidden: view::worth_hiding(hidden) };
        if mode == Mode::Off {
            return Ok(sandbox);
        }
        for level in [Level::Namespaces, Level::Landlock] {
            sandbox.level = level;
            match sandbox.try_out() {
                Ok(()) => return Ok(sandbox),
                Err(error) if mode == Mode::Strict => {
                    let advice = Level::HOW_TO_IMPROVE;
                    return Err(Error::judge(format!(
                        "--sandbox strict needs namespaces, which are not available: {error}. {advice}"
                    )));
                }
                Err(error) => sandbox.refusals.push((level, error.message)),
            }
        }
        Ok(Self { level: Level::Limits, ..sandbox })
    }

    /// Starting a program that does not exist takes every step of confinement, then fails cleanly.
    fn try_out(&self) -> Result<()> {
        let command = [format!("{PROGRAM_FOLDER}/absent")];
        self.open(&Program::default(), false)?.run(&Run::new(&command, Limits::RUN), &|| false).map(drop)
    }

    pub fn open(&self, program: &Program, allows_processes: bool) -> Result<Jail> {
        Jail::open(self.level, view::of(&program.readable, &self.hidden), allows_processes, &program.files)
    }
}

/// Names the step at which a system call failed.
trait During<T> {
    fn during(self, step: impl fmt::Display) -> std::io::Result<T>;
}

impl<T, E: fmt::Display> During<T> for Result<T, E> {
    fn during(self, step: impl fmt::Display) -> std::io::Result<T> {
        self.map_err(|error| std::io::Error::other(format!("{step}: {error}")))
    }
}
