//! What the setter's programs are built and run with.

use crate::config::{Config, Mistake};
use crate::execute::language::{Builder, Cache, Languages};
use crate::execute::sandbox::{Mode, Sandbox};
use crate::model::{Error, Limits, Result};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

pub struct Workshop {
    pub config: Config,
    pub languages: Arc<Languages>,
    pub cache: Arc<Cache>,
    pub limits: Limits,
    /// In place of the time in `limits`.
    pub reference_time: Duration,
    mode: Mode,
    sandbox: OnceLock<Result<Sandbox>>,
}

impl Workshop {
    pub fn new(config: &Config, languages: Arc<Languages>, cache: Arc<Cache>, mode: Mode) -> Self {
        let limits = config.setter_limits();
        Self {
            config: config.clone(),
            languages,
            cache,
            limits,
            reference_time: limits.time,
            mode,
            sandbox: OnceLock::new(),
        }
    }

    /// Tried out only when a program has to run.
    pub fn sandbox(&self) -> Result<&Sandbox> {
        self.sandbox.get_or_init(|| Sandbox::new(self.mode, &[])).as_ref().map_err(Error::clone)
    }

    pub fn builder(&self) -> Result<Builder<'_>> {
        let compile_limits = self.config.compile_limits();
        Ok(Builder {
            sandbox: self.sandbox()?,
            cache: &self.cache,
            shortcuts: None,
            compile_limits,
            run_limits: self.limits,
        })
    }

    /// For a mistake within the `problem` section.
    pub fn error_at(&self, mistake: Mistake) -> Error {
        self.config.error_at(&mistake.under("problem"))
    }
}
