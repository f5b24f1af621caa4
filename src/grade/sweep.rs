//! Learns quickly how a submission fares on many inputs. It decides no verdict.

use super::checker::Question;
use super::grader::Grader;
use super::runner::Runner;
use crate::execute::language::{Build, Returned};
use crate::model::{Case, Content, Result, Value, Verdict};
use crate::problem::Answered;
use std::time::Duration;

/// So many warm failures must fail in a fresh process too, before the rest are believed.
const FAILURES_TO_CONFIRM: usize = 2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Right,
    /// With the words and numbers of its answer.
    Wrong(Vec<String>),
    Crashed,
    /// Of time, memory or output.
    OverLimit,
}

pub struct Sweep<'a> {
    grader: &'a Grader<'a>,
    build: &'a Build,
    runner: Runner<'a>,
    /// `None` once a warm failure has turned out to be none.
    failures_to_confirm: Option<usize>,
}

impl Outcome {
    pub fn is_wrong_or_crashed(&self) -> bool {
        matches!(self, Self::Wrong(_) | Self::Crashed)
    }
}

impl<'a> Sweep<'a> {
    pub fn new(grader: &'a Grader<'a>, build: &'a Build) -> Self {
        Self { grader, build, runner: Runner::new(grader, build), failures_to_confirm: Some(FAILURES_TO_CONFIRM) }
    }

    /// It ends with the first case that goes over a limit, since each of those is dear.
    pub fn outcomes(&mut self, cases: &[Answered<'_>]) -> Result<Vec<Outcome>> {
        let mut outcomes = Vec::with_capacity(cases.len());
        while outcomes.len() < cases.len() {
            let rest = &cases[outcomes.len()..];
            let mut results = self.warm_results(rest)?;
            if results.len() < rest.len() {
                results.push(None);
            }
            for (&case, result) in rest.iter().zip(results) {
                let outcome = match result {
                    Some(returned) => self.of_warm_result(case, returned)?,
                    None => self.fresh(case)?,
                };
                if *outcomes.push_mut(outcome) == Outcome::OverLimit {
                    return Ok(outcomes);
                }
            }
        }
        Ok(outcomes)
    }

    fn warm_results(&mut self, cases: &[Answered<'_>]) -> Result<Vec<Option<Returned>>> {
        if !self.grader.takes_batches(self.build) || self.failures_to_confirm.is_none() || cases.len() == 1 {
            return Ok(Vec::new());
        }
        let time_for_one = self.build.limits.time;
        let times = (time_for_one * cases.len() as u32, time_for_one);
        let (results, _) = self.runner.run_batch(cases.iter().map(|case| case.input), times, self.grader.cancelled)?;
        Ok(results.into_iter().map(Some).collect())
    }

    fn of_warm_result(&mut self, case: Answered<'_>, returned: Returned) -> Result<Outcome> {
        let mut outcome = Outcome::Crashed;
        if !matches!(returned, Returned::Failed | Returned::Missing(_)) {
            outcome = Outcome::Wrong(words_of_returned(&returned));
            let content = Content::of_input(case.input);
            let question = Question::new(&content, case.answer.as_bytes());
            if self.runner.answers.mismatch(question, returned, self.grader.cancelled)?.is_none() {
                return Ok(Outcome::Right);
            }
        }
        if self.failures_to_confirm == Some(0) {
            return Ok(outcome);
        }
        let fresh = self.fresh(case)?;
        self.failures_to_confirm = self.failures_to_confirm.filter(|_| fresh != Outcome::Right).map(|left| left - 1);
        Ok(fresh)
    }

    pub fn fresh(&mut self, case: Answered<'_>) -> Result<Outcome> {
        let mut words = Vec::new();
        let case = Case::new("", case.input, case.answer);
        let result =
            self.runner.judge_and_show(&case, &mut |given| words = words_of_returned(given), self.grader.cancelled)?;
        Ok(match result.verdict {
            Verdict::Ac => Outcome::Right,
            Verdict::Wa => Outcome::Wrong(words),
            Verdict::Tle | Verdict::Mle | Verdict::Ole => Outcome::OverLimit,
            Verdict::Re | Verdict::Ce | Verdict::Je | Verdict::Skip => Outcome::Crashed,
        })
    }
}

/// The same build, with no more than this time for a case.
pub fn with_time_at_most(build: &Build, time: Duration) -> Build {
    let mut hurried = build.clone();
    hurried.limits.time = build.limits.time.min(time);
    hurried
}

fn words_of_returned(returned: &Returned) -> Vec<String> {
    match returned {
        Returned::Value { value, .. } => words_of_value(value),
        Returned::Printed(output) => words_of_answer(&String::from_utf8_lossy(output)),
        Returned::Other { shown, .. } => vec![shown.clone()],
        Returned::Missing(_) | Returned::Failed => Vec::new(),
    }
}

/// Of JSON, or of what a program prints.
pub fn words_of_answer(answer: &str) -> Vec<String> {
    match Value::from_json(answer.as_bytes()) {
        Ok(value) => words_of_value(&value),
        Err(_) => answer.split_whitespace().map(str::to_owned).collect(),
    }
}

fn words_of_value(value: &Value) -> Vec<String> {
    match value {
        Value::List(items) => items.iter().flat_map(words_of_value).collect(),
        Value::Text(text) => vec![text.to_string()],
        other => vec![other.json()],
    }
}
