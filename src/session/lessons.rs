//! Works out, for a student's feedback, why a submission fails, without a look at any hidden case.
//!
//! The diagnosis in a result will not do, since it may quote what the program made of a hidden input.

use crate::config::ProblemOptions;
use crate::execute::language::{Built, Entry};
use crate::grade::{self, Grader, on_workers};
use crate::model::{
    Cancelled, Case, CaseResult, Counterexample, Diagnosis, FailingExample, Input, Lesson, OnProgress, Progress,
    Result, SubmissionResult, Suite, digest, digest_key,
};
use crate::stress::{ForStudent, Hunt, Plan, find_counterexample};
use crate::suite::input_of_case;
use crate::wording::beginning;
use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

const TIME_TO_SEARCH: Duration = Duration::from_secs(3);
const TIME_TO_SHRINK: Duration = Duration::from_secs(1);
/// For all of one submission's hunt, which a slow program would draw out.
const MOST_TIME: Duration = Duration::from_secs(20);
/// A longer input teaches nobody.
const LONGEST_EXAMPLE: usize = 2000;

pub struct Tutor<'a> {
    grader: &'a Grader<'a>,
    suite: &'a Suite,
    /// Whether to look for a failing input where only hidden cases fail.
    seeks_examples: bool,
    seed: u64,
    /// Of each case, in the suite's order.
    is_hidden: Vec<bool>,
    /// Of each input of the suite that could be taken for an example.
    input_keys: HashSet<String>,
    /// Each hidden input as a diagnosis would quote it.
    hidden_quotes: Vec<String>,
    suite_key: String,
}

/// The same for inputs that differ only in their spacing.
fn key_of(input: &Input) -> String {
    digest(input.text.split_whitespace().collect::<Vec<_>>().join(" ").as_bytes())
}

impl<'a> Tutor<'a> {
    /// `whole` has the cases that this run leaves out too.
    pub fn new(
        grader: &'a Grader<'a>,
        suite: &'a Suite,
        whole: &Suite,
        seeks_examples: bool,
        seed: u64,
    ) -> Result<Self> {
        let mut input_keys = HashSet::new();
        let mut hidden_quotes = Vec::new();
        for (group, cases) in whole.by_group() {
            for case in cases.iter().filter(|case| case.input.length() <= 2 * LONGEST_EXAMPLE as u64) {
                let stored = input_of_case(case)?;
                let input = grader.problem.and_then(|problem| problem.read(&stored.text).ok()).unwrap_or(stored);
                input_keys.insert(key_of(&input));
                if group.hidden && grader.problem.is_some_and(|problem| problem.study().is_none()) {
                    hidden_quotes.extend(grader.problem.and_then(|problem| problem.one_line(&input)));
                }
            }
        }

        let is_hidden: Vec<bool> = suite.hidden_cases().collect();
        let digests: Vec<&String> = whole.cases.iter().chain(&suite.cases).map(|case| &case.digest).collect();
        let suite_key = digest_key(&(digests, &is_hidden, seeks_examples, grader.diagnoses), []);
        Ok(Self { grader, suite, seeks_examples, seed, is_hidden, input_keys, hidden_quotes, suite_key })
    }

    /// A lesson with this basis still holds.
    pub fn basis_for(&self, result: &SubmissionResult) -> String {
        digest_key(&(&self.suite_key, &result.path, &result.digest), [])
    }

    pub fn teach_all(
        &self,
        pupils: &[(&Entry<'a>, SubmissionResult)],
        on_lesson: &(dyn Fn(Lesson) + Sync),
        progress: OnProgress<'_>,
    ) -> Result<()> {
        progress(Progress::began_counting("Preparing feedback", pupils.len(), "students"));
        let next = AtomicUsize::new(0);
        on_workers(self.grader.jobs.min(pupils.len()), || {
            while let Some((entry, result)) = pupils.get(next.fetch_add(1, Ordering::Relaxed))
                && !(self.grader.cancelled)()
            {
                // Nothing here changes a score, so a step that fails only leaves the page with less to say.
                match self.teach(entry, result) {
                    Ok(lesson) if !(self.grader.cancelled)() => on_lesson(lesson),
                    Ok(_) => {}
                    Err(error) => tracing::debug!(%error, "no lesson"),
                }
                progress(Progress::advanced(1));
            }
        })?;
        progress(Progress::Ended);
        Ok(())
    }

    fn teach(&self, entry: &Entry<'a>, result: &SubmissionResult) -> Result<Lesson> {
        let mut lesson = Lesson { path: result.path.clone(), basis: self.basis_for(result), ..Lesson::default() };
        let start = Instant::now();
        let cancelled: Cancelled<'_> = &|| (self.grader.cancelled)() || start.elapsed() > MOST_TIME;
        let grader = Grader { jobs: 1, cancelled, ..*self.grader };
        let submission = grader.read_submission(entry)?;
        let Built::Ready(build) = grader.builder.build(&submission, self.grader.cancelled)? else { return Ok(lesson) };

        let judged = self.suite.cases.iter().zip(&result.cases).zip(&self.is_hidden);
        let visible =
            judged.filter(|(_, is_hidden)| !**is_hidden).map(|((case, result), _)| (case.clone(), result.clone()));
        let (cases, results): (Vec<Case>, Vec<CaseResult>) = visible.unzip();
        if results.iter().any(|result| result.verdict.is_failure()) {
            lesson.diagnosis = grade::diagnose(&grader, &submission, &build, &cases, &results);
            lesson.diagnosis.extend(grade::locate(&grader, &submission, &build, &cases, &results));
        } else if let Some(problem) = grader.problem
            && self.seeks_examples
            && let Ok(space) = problem.search_space(&ProblemOptions::default())
        {
            let is_secret =
                |input: &Input| input.text.len() <= LONGEST_EXAMPLE && self.input_keys.contains(&key_of(input));
            let hunt = Hunt {
                grader: &grader,
                problem,
                submission: &submission,
                build: &build,
                plan: self.plan(),
                diagnostic_cases: &cases,
                progress: &|_| {},
                for_student: Some(ForStudent { is_secret: &is_secret, time_to_shrink: TIME_TO_SHRINK }),
            };
            let report = find_counterexample(&hunt, &space)?.report;
            lesson.diagnosis = report.diagnosis;
            lesson.example = report.counterexample.and_then(example_of);
        }

        lesson.diagnosis.retain(|finding| !self.quotes_a_hidden_input(finding));
        Ok(lesson)
    }

    fn plan(&self) -> Plan {
        Plan {
            seed: self.seed,
            time: Some(TIME_TO_SEARCH),
            is_exhaustive: false,
            share: None,
            has_slow_reference: false,
        }
    }

    /// A built-in problem's diagnosis makes up inputs of its own, and one may be a hidden one by chance.
    fn quotes_a_hidden_input(&self, finding: &Diagnosis) -> bool {
        self.hidden_quotes.iter().any(|quote| finding.message.contains(quote))
    }
}

fn example_of(found: Counterexample) -> Option<FailingExample> {
    if found.input.len() > LONGEST_EXAMPLE {
        return None;
    }
    let expected = found.expected_excerpt.unwrap_or_else(|| beginning(found.expected.as_bytes(), LONGEST_EXAMPLE));
    Some(FailingExample {
        input: found.input,
        verdict: found.verdict,
        message: found.message,
        expected: Some(expected).filter(|text| !text.is_empty()),
        actual: Some(found.actual).filter(|text| !text.is_empty()),
        output: found.output,
        dialogue: found.dialogue,
    })
}
