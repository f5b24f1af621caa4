//! The program that says whether an input is valid, where the forms alone cannot.

use super::setter_program::{Job, Memory, Reply, SetterProgram, Start, at_position, batches};
use super::workshop::Workshop;
use crate::config::Mistake;
use crate::execute::sandbox::Ending;
use crate::model::{Cancelled, Input, Result};
use crate::problem::declared::in_order::map_in_parallel;
use std::path::PathBuf;
use std::sync::Arc;

const KATTIS_ACCEPTS: i32 = 42;

/// A reason costs a fresh process, and a search has no use for thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reasons {
    ForEach,
    ForTheFirst,
}

pub struct Validator {
    pub program: SetterProgram,
}

impl Validator {
    pub fn new(path: PathBuf, place: Mistake, workshop: &Arc<Workshop>) -> Self {
        Self { program: SetterProgram::new("the validator", path, Some(place), None, workshop) }
    }

    /// For each input that it rejects, a sentence that says so.
    pub fn objections(
        &self,
        inputs: &[Input],
        reasons: Reasons,
        memory: Memory,
        cancelled: Cancelled<'_>,
    ) -> Result<Vec<Option<String>>> {
        let batches = batches(inputs.iter().map(|input| input.text.len() as u64));
        let verdicts = map_in_parallel(batches, |batch| {
            let jobs: Vec<Job<'_>> =
                inputs[batch].iter().map(|input| Job { input: input.text.as_bytes(), command_line: &[] }).collect();
            let (purpose, texts) = (format!("validate {reasons:?}"), jobs.iter().map(|job| job.input));
            self.program.remembered(memory, &purpose, texts, || self.verdicts(&jobs, reasons, cancelled))
        });

        let verdicts = verdicts?.concat();
        let objection = |verdict: String| format!("{} rejects it: it {verdict}", self.program.name());
        Ok(verdicts
            .into_iter()
            .map(|verdict| if verdict.is_empty() { None } else { Some(objection(verdict)) })
            .collect())
    }

    /// A warm rejection is believed once a warm run has accepted an input, and a fresh one has agreed with another.
    fn verdicts(&self, jobs: &[Job<'_>], reasons: Reasons, cancelled: Cancelled<'_>) -> Result<Vec<String>> {
        let run_from = |first: usize, jobs: &[Job<'_>], start: Start| {
            let verdicts = self.program.run_all(jobs, start, cancelled, |reply| self.verdict(reply));
            verdicts.map_err(|error| at_position(error, |position| first + position))
        };
        let accepted = self.program.warm_acceptances(jobs, cancelled)?;
        let mut may_believe = reasons == Reasons::ForTheFirst && accepted.contains(&true);
        let mut verdicts = Vec::new();
        let mut has_agreed = false;
        for (position, &is_accepted) in accepted.iter().enumerate() {
            if is_accepted {
                verdicts.push(String::new());
            } else if may_believe && has_agreed {
                verdicts.push("does not end well".to_owned());
            } else {
                let verdict = run_from(position, &jobs[position..=position], Start::Fresh)?.concat();
                has_agreed = !verdict.is_empty();
                may_believe &= has_agreed;
                verdicts.push(verdict);
            }
        }
        verdicts.extend(run_from(accepted.len(), &jobs[accepted.len()..], Start::Warm)?);
        Ok(verdicts)
    }

    /// Empty if it accepts. A failed assertion ends it with a code or a signal, and is a rejection.
    fn verdict(&self, reply: Reply) -> Result<String, String> {
        match reply {
            Reply::Gave(_) | Reply::Ended(Ending::Exited(KATTIS_ACCEPTS), _) => Ok(String::new()),
            Reply::Ended(ending @ (Ending::Exited(_) | Ending::Signalled(_)), said) => {
                Ok(self.program.describe_ending(ending, &said))
            }
            Reply::Ended(ending, said) => Err(self.program.describe_ending(ending, &said)),
        }
    }
}
