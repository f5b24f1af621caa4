//! The checker and the setter's wrong submissions, as mining asks for them.

use super::answer::AnswerCheck;
use super::checker::{Checker, Question};
use super::grader::Grader;
use super::sweep::{Outcome, Sweep, with_time_at_most};
use crate::execute::language::{Build, Built, Entry};
use crate::model::{Content, Result};
use crate::problem::{Answered, Examiner, WrongSubmission};
use rayon::prelude::*;
use std::time::Duration;

/// A wrong submission that takes longer on a candidate counts as slow.
const TIME_FOR_A_CANDIDATE: Duration = Duration::from_secs(3);
const CLAIMS_PER_WORKER: usize = 64;
const CASES_PER_SWEEP: usize = 200;

pub struct GraderAsExaminer<'a> {
    grader: &'a Grader<'a>,
    submissions: Vec<WrongSubmission>,
    builds: Vec<Build>,
}

impl<'a> GraderAsExaminer<'a> {
    /// Each entry comes with its name. One that does not compile is left out: `check` reports it.
    pub fn new(grader: &'a Grader<'a>, wrong: &[(String, Entry<'a>)]) -> Result<Self> {
        let build =
            |(_, entry): &(String, Entry<'a>)| grader.builder.build(&grader.read_submission(entry)?, grader.cancelled);
        let mut examiner = Self { grader, submissions: Vec::new(), builds: Vec::new() };
        for ((name, entry), built) in wrong.iter().zip(wrong.par_iter().map(build).collect::<Vec<_>>()) {
            if let Built::Ready(mut build) = built? {
                build.fix_hashes(&entry.language.id);
                let is_dear = entry.language.starts_slowly() && !grader.takes_batches(&build);
                examiner.submissions.push(WrongSubmission { name: name.clone(), is_dear });
                examiner.builds.push(with_time_at_most(&build, TIME_FOR_A_CANDIDATE));
            }
        }
        Ok(examiner)
    }
}

impl Examiner for GraderAsExaminer<'_> {
    fn rejections(&self, claims: &[(Answered<'_>, &str)]) -> Result<Vec<bool>> {
        let Grader { problem, checker, builder, cancelled, .. } = *self.grader;
        let check_some = |claims: &[(Answered<'_>, &str)]| -> Result<Vec<bool>> {
            let mut check = AnswerCheck::new(problem, checker, builder.sandbox);
            let mut rejections = Vec::new();
            for (case, other) in claims {
                let content = Content::of_input(case.input);
                let question = Question::new(&content, case.answer.as_bytes());
                let mismatch = check.mismatch_of_answer(question, other, cancelled);
                // A checker program may break on a mutant's nonsense, which it then has not accepted. If it breaks
                // on the right answer too, the fault is its own or the host's.
                if mismatch.is_err() {
                    check.mismatch_of_answer(question, case.answer, cancelled)?;
                }
                rejections.push(!matches!(mismatch, Ok(None)));
            }
            Ok(rejections)
        };
        Ok(claims.par_chunks(CLAIMS_PER_WORKER).map(check_some).collect::<Result<Vec<_>>>()?.concat())
    }

    fn is_checker_code(&self) -> bool {
        !matches!(self.grader.checker, Checker::Compare(_))
    }

    fn wrong_submissions(&self) -> &[WrongSubmission] {
        &self.submissions
    }

    fn failures(&self, submission: usize, cases: &[Answered<'_>]) -> Result<Option<Vec<bool>>> {
        let sweep = |cases: &[Answered<'_>]| Sweep::new(self.grader, &self.builds[submission]).outcomes(cases);
        let outcomes = cases.par_chunks(CASES_PER_SWEEP).map(sweep).collect::<Result<Vec<_>>>()?.concat();
        Ok((!outcomes.contains(&Outcome::OverLimit))
            .then(|| outcomes.iter().map(Outcome::is_wrong_or_crashed).collect()))
    }
}
