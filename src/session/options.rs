//! What the command line says about how submissions are run.

use crate::config::Overrides;
use crate::execute::sandbox::Mode;
use crate::model::Style;
use std::time::Duration;

/// Each is `None` where the configuration or the machine decides.
#[derive(Clone, Debug, Default)]
pub struct JudgingOptions {
    pub jobs: Option<usize>,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    pub sandbox: Mode,
    pub style: Option<Style>,
    pub overrides: Overrides,
    pub skips_diagnosis: bool,
    pub runs_warm: bool,
}
