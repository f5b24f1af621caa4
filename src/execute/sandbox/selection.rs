//! Selects the best level that the machine offers, and opens jails at it.

use super::folders::remove_abandoned;
use super::jail::Jail;
use super::level::{Level, Mode};
use super::program::Program;
use super::protocol::Processes;
use super::view::{View, outermost_paths};
use crate::model::{Error, Result};
use std::path::PathBuf;

#[derive(Clone, Debug)]
pub struct Sandbox {
    pub level: Level,
    /// Each level that would have been better.
    pub unavailable: Vec<UnavailableLevel>,
    hidden: Vec<PathBuf>,
}

#[derive(Clone, Debug)]
pub struct UnavailableLevel {
    pub level: Level,
    pub cause: String,
}

impl Sandbox {
    /// `hidden` paths stay out of reach even if they lie among the system's or a toolchain's.
    pub fn new(mode: Mode, hidden: &[PathBuf]) -> Result<Self> {
        let mut sandbox = Self { level: Level::Off, unavailable: Vec::new(), hidden: outermost_paths(hidden) };
        if mode != Mode::Off {
            sandbox.level = sandbox.find_best_level(mode)?;
        }
        if sandbox.level != Level::Namespaces {
            remove_abandoned(&std::env::temp_dir());
        }

        tracing::debug!(level = %sandbox.level, "chose the sandbox level");
        Ok(sandbox)
    }

    /// Notes each unavailable level on the way.
    fn find_best_level(&mut self, mode: Mode) -> Result<Level> {
        for level in [Level::Namespaces, Level::Landlock] {
            let Err(error) = self.try_level(level) else { return Ok(level) };
            tracing::debug!(%level, reason = ?error.message, "a sandbox level is not available");

            if mode == Mode::Strict {
                let advice = Level::HOW_TO_IMPROVE;
                return Err(Error::judge(format!(
                    "--sandbox strict needs namespaces, which are not available: {error}. {advice}"
                )));
            }
            self.unavailable.push(UnavailableLevel { level, cause: error.message });
        }
        Ok(Level::Limits)
    }

    pub(super) fn try_level(&self, level: Level) -> Result<()> {
        Jail::open(level, View::new(&[], &self.hidden), Processes::One, &[])?.test_confinement()
    }

    pub fn open(&self, program: &Program, allows_processes: bool) -> Result<Jail> {
        self.open_for(program, Processes::allowed_if(allows_processes))
    }

    pub(super) fn open_for(&self, program: &Program, processes: Processes) -> Result<Jail> {
        Jail::open(self.level, View::new(&program.readable, &self.hidden), processes, &program.files)
    }
}
