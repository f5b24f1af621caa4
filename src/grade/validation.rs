//! Runs a package's input validator on many inputs.

use super::grader::{Grader, on_workers};
use crate::execute::language::{
    Build, Builder, Built, Languages, Results, Returned, encode_program_case, read_setters_program,
};
use crate::execute::sandbox::{Ending, Jail, Run, StandardInput};
use crate::files::{self, file_error};
use crate::model::{Content, Limits, Result, Style};
use crate::problem::InputValidator;
use crate::wording::both_ends;
use std::sync::atomic::{AtomicUsize, Ordering};

/// One start of a runtime serves so many inputs.
const INPUTS_PER_BATCH: usize = 32;
const LONGEST_WARM_INPUT: u64 = 1 << 16;
const LONGEST_COMPLAINT: usize = 300;

/// An input, and the validator's arguments for it.
pub type Query<'a> = (&'a Content, Vec<String>);

pub struct InputCheck<'a> {
    grader: &'a Grader<'a>,
    build: Box<Build>,
    accepts_with: i32,
    may_run_warm: bool,
}

impl<'a> InputCheck<'a> {
    pub fn build(
        validator: &InputValidator,
        limits: Limits,
        grader: &'a Grader<'a>,
        languages: &Languages,
    ) -> Result<Self> {
        let source = read_setters_program(&validator.path, languages, None)?;
        match (Builder { run_limits: limits, ..grader.builder }).build(&source, grader.cancelled)? {
            Built::Ready(build) => {
                let may_run_warm = build.takes_batches && source.language.id == "python";
                Ok(Self { grader, build, accepts_with: validator.accepts_with, may_run_warm })
            }
            Built::CompileError(log) => {
                Err(file_error(&validator.path, format_args!("the validator does not compile:\n{log}")))
            }
        }
    }

    /// For each input that it does not accept, words that follow its name.
    pub fn objections(&self, queries: &[Query<'_>]) -> Result<Vec<Option<String>>> {
        let batch_size = queries.len().div_ceil(self.grader.jobs).clamp(1, INPUTS_PER_BATCH);
        let batches: Vec<&[Query<'_>]> = queries.chunks(batch_size).collect();
        let next = AtomicUsize::new(0);
        let work = || {
            let mut jail = self.grader.builder.sandbox.open(&self.build.program, self.build.limits.processes)?;
            let mut done = Vec::new();
            loop {
                let place = next.fetch_add(1, Ordering::Relaxed);
                let Some(batch) = batches.get(place) else { return Ok(done) };
                done.push((place, self.objections_in_batch(&mut jail, batch)?));
            }
        };
        let mut done =
            on_workers(self.grader.jobs.min(batches.len()), work)?.into_iter().collect::<Result<Vec<_>>>()?.concat();
        done.sort_by_key(|(place, _)| *place);
        Ok(done.into_iter().flat_map(|(_, objections)| objections).collect())
    }

    /// Only a fresh process may reject an input.
    fn objections_in_batch(&self, jail: &mut Jail, batch: &[Query<'_>]) -> Result<Vec<Option<String>>> {
        let mut accepted = self.warm_acceptances(jail, batch)?.into_iter();
        batch
            .iter()
            .map(|query| if accepted.next() == Some(true) { Ok(None) } else { self.objection(jail, query) })
            .collect()
    }

    fn warm_acceptances(&self, jail: &mut Jail, batch: &[Query<'_>]) -> Result<Vec<bool>> {
        let mut cases = Vec::new();
        for (input, arguments) in
            batch.iter().take_while(|(input, _)| self.may_run_warm && input.length() <= LONGEST_WARM_INPUT)
        {
            let bytes = files::content(input)?;
            let Ok(text) = str::from_utf8(&bytes) else { break };
            cases.push(encode_program_case(text, arguments));
        }
        if cases.len() < 2 {
            return Ok(Vec::new());
        }

        let variables = [Build::WARM.to_owned(), format!("{}={}", Build::ONLY_GOOD_EXIT, self.accepts_with)];
        let run = Run {
            input: StandardInput::Bytes(&cases.concat()),
            environment: &[&self.build.environment[..], &variables].concat(),
            has_result_stream: true,
            ..Run::new(&self.build.command, self.build.limits)
        };
        let results = Results::decode(&jail.run(&run, self.grader.cancelled)?.result, Style::Program).cases;
        Ok(results.iter().take(cases.len()).map(|result| *result != Returned::Failed).collect())
    }

    fn objection(&self, jail: &mut Jail, (input, arguments): &Query<'_>) -> Result<Option<String>> {
        let run = Run {
            input: StandardInput::Bytes(&files::content(input)?),
            environment: &self.build.environment,
            command: &[&self.build.command[..], arguments].concat(),
            ..Run::new(&[], self.build.limits)
        };
        let ran = jail.run_fairly(&run, self.grader.cancelled)?;
        if ran.facts.ending == Ending::Exited(self.accepts_with) {
            return Ok(None);
        }
        jail.rule_out_host(&ran, &run.limits)?;

        let said = String::from_utf8_lossy(if ran.stderr.trim_ascii().is_empty() { &ran.stdout } else { &ran.stderr });
        let last_line = said.trim_end().lines().next_back().unwrap_or_default().trim();
        let ending = ran.facts.ending.describe_with_limit(&run.limits);
        let complaint =
            self.build.with_own_name(&jail.without_own_paths(&both_ends(last_line.as_bytes(), LONGEST_COMPLAINT)));
        Ok(Some(if complaint.is_empty() { ending } else { format!("{ending}: {complaint}") }))
    }
}
