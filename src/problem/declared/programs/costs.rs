//! What a run of the reference is reckoned to cost, in units of about a microsecond.
//!
//! Mining spends a budget of these in place of time, so that it makes the same choices on any machine.

use crate::execute::language::Language;
use crate::model::{Input, Style};

/// To write an input, read it again for its facts, and hand it over.
const BYTES_PER_UNIT: u64 = 8;
const PROCESS: u64 = 1200;
const COLD_RUNTIME: u64 = 40_000;

#[derive(Clone, Copy, Debug)]
pub struct Costs {
    /// Of a warm batch.
    pub start: u64,
    pub run: u64,
    steps_per_unit: u64,
}

impl Costs {
    /// With `counts_steps` false, a run may take any time unseen, so it is reckoned dear.
    pub fn of(language: &Language, style: Style, is_warm: bool, counts_steps: bool) -> Self {
        let run = match (language.id.as_str(), is_warm) {
            (_, false) if language.starts_slowly() => COLD_RUNTIME,
            _ if !counts_steps => 8000,
            ("python" | "javascript", true) if style == Style::Function => 250,
            ("cpp", true) => 400,
            _ => PROCESS,
        };
        let steps_per_unit = match language.id.as_str() {
            "python" => 4,
            "javascript" | "java" => 30,
            _ => 200,
        };
        let start = match language.id.as_str() {
            _ if !is_warm => 0,
            "java" | "kotlin" => 200_000,
            "python" | "javascript" => 30_000,
            _ => 2000,
        };
        Self { start, run, steps_per_unit }
    }

    /// Of one run of a generator or a validator.
    pub fn of_helper(language: &Language, takes_batches: bool) -> u64 {
        if language.starts_slowly() && !takes_batches { COLD_RUNTIME } else { PROCESS }
    }

    pub fn of_run(self, input: &Input, steps: u64) -> u64 {
        self.of_bytes(input.text.len() as u64) + steps / self.steps_per_unit
    }

    pub fn of_bytes(self, bytes: u64) -> u64 {
        self.run + bytes / BYTES_PER_UNIT
    }

    pub fn steps_for(self, units: u64) -> u64 {
        units * self.steps_per_unit
    }
}
