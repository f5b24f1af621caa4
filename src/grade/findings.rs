//! What judging a file found, and the result that this makes for each copy of it.

use super::score::{never_ran, scored};
use crate::execute::language::{Entry, Submission};
use crate::model::{CaseResult, Diagnosis, SubmissionResult, Suite, Verdict};

#[derive(Clone)]
pub enum Findings {
    NeverRan { verdict: Verdict, message: String },
    Ran { cases: Vec<CaseResult>, warnings: String, diagnosis: Vec<Diagnosis> },
}

impl Findings {
    /// Where it was judged `without_own_name`, for the copy that `submission` is.
    pub fn naming(&self, submission: &Submission<'_>) -> Self {
        let mut named = self.clone();
        match &mut named {
            Self::NeverRan { message, .. } => *message = submission.with_own_name(message),
            Self::Ran { cases, warnings, diagnosis } => {
                *warnings = submission.with_own_name(warnings);
                for output in cases.iter_mut().filter_map(|case| case.output.as_mut()) {
                    *output = submission.with_own_name(output).into();
                }
                for finding in diagnosis.iter_mut().filter(|finding| finding.line.is_some()) {
                    finding.message = submission.with_own_name(&finding.message);
                }
            }
        }
        named
    }

    pub fn result_for(self, entry: &Entry<'_>, submission: &Submission<'_>, suite: &Suite) -> SubmissionResult {
        match self {
            Self::NeverRan { verdict, message } => never_ran(entry, Some(submission), suite, verdict, message),
            Self::Ran { cases, warnings, diagnosis } => SubmissionResult {
                warnings: (!warnings.is_empty()).then_some(warnings),
                diagnosis,
                ..scored(entry, Some(submission), suite, cases)
            },
        }
    }
}
