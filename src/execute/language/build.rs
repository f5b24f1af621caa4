//! What comes of building a submission.

use super::definition::{Fitness, Hint, Variation, Worker};
use super::layout::Names;
use crate::execute::sandbox::{Kept, Program, Run, Sandbox};
use crate::model::{Limits, Result, Style};

pub enum Built {
    Ready(Box<Build>),
    /// What the compiler said, or what the file lacks.
    CompileError(String),
}

/// A submission that is ready to run.
#[derive(Clone, Debug)]
pub struct Build {
    pub program: Program,
    pub command: Vec<String>,
    pub(super) second_try: Option<SecondTry>,
    pub environment: Vec<String>,
    pub style: Style,
    /// With the language's time factor applied.
    pub limits: Limits,
    /// Whether its harness can take a batch of cases in one start.
    pub takes_batches: bool,
    pub(super) worker: Option<Worker>,
    pub(super) fitness: Fitness,
    /// Whether a whole number past 2^53 reaches the function rounded.
    pub rounds_large_numbers: bool,
    pub(super) out_of_memory: &'static [&'static str],
    pub(super) hints: Vec<Hint>,
    pub how_to_flush: &'static str,
    pub warnings: String,
    pub(super) names: Names,
}

#[derive(Clone, Debug)]
pub(super) struct SecondTry {
    pub variation: Variation,
    pub command: Vec<String>,
}

impl Build {
    /// In the environment, makes a harness take one case after another from its input.
    pub const WARM: &str = "JUDGE_WARM=1";
    /// Beside that, lets it keep the cases less strictly apart. It is only for runs that guide a search.
    pub const TRUSTED: &str = "JUDGE_TRUSTED=1";
    /// Or tells it that a program which exits with 42 has ended well, as a Kattis validator has. Python's heeds it.
    pub const VALIDATOR: &str = "JUDGE_VALIDATOR=1";

    /// The name of a variable with the one exit code that is then a good end. Only Python's heeds it.
    pub const ONLY_GOOD_EXIT: &str = "JUDGE_GOOD_EXIT";

    /// Whether its runtime can be kept for one case after another.
    pub fn has_worker(&self) -> bool {
        self.fitness != Fitness::Unfit
    }

    /// Whether one worker must not serve many inputs that hold letters.
    pub fn needs_new_seeds(&self) -> bool {
        self.fitness == Fitness::NeedsNewSeeds
    }

    pub fn forks_for_each_case(&self) -> bool {
        self.worker.is_some_and(|worker| worker.forks)
    }

    /// `None` if it has none, or if that finds the submission unfit to be run warm.
    pub fn start_worker(&self, sandbox: &Sandbox, cancelled: &dyn Fn() -> bool) -> Result<Option<Kept>> {
        let Some(Worker { file, forks, .. }) = self.worker else { return Ok(None) };
        let mut program = self.program.clone();
        program.files.extend(file.map(|file| file.to_program_file()));
        let run = Run {
            environment: &self.environment,
            has_result_stream: self.style == Style::Function,
            ..Run::new(&self.command, self.limits)
        };
        Kept::start(sandbox, &program, &run, forks, cancelled)
    }

    /// The order of a Python set of strings changes from process to process unless its seed is given, which
    /// isolated mode would not read. Like `TRUSTED`, this is for runs that decide no verdict.
    pub fn fix_hashes(&mut self, language_id: &str) {
        if language_id == "python" {
            self.command.iter_mut().filter(|word| *word == "-I").for_each(|word| "-s".clone_into(word));
            self.environment.push("PYTHONHASHSEED=0".to_owned());
        }
    }

    /// Another command, with which a run that said this may yet succeed.
    pub fn second_try_after(&self, said: &str) -> Option<&[String]> {
        let second_try = self.second_try.as_ref().filter(|second| second.variation.is_called_for(said))?;
        Some(&second_try.command)
    }

    /// Whether its runtime, in saying this, gave up for want of memory.
    pub fn ran_out_of_memory(&self, said: &str) -> bool {
        self.out_of_memory.iter().any(|marker| said.contains(marker))
    }

    /// A sentence on the cause of a failed run that said this.
    pub fn hint_after(&self, said: &str) -> Option<&'static str> {
        Hint::first_for(&self.hints, said)
    }

    /// The text, with the contestant's file called by the contestant's name for it.
    pub fn with_own_name(&self, text: &str) -> String {
        self.names.restore(text)
    }
}
