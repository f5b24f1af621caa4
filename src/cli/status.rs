//! The exit codes.

use crate::model::{Blame, Error, RunReport, SubmissionResult, Verdict};

/// Where several apply, the highest is the exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Passed = 0,
    Failed = 1,
    BadInput = 2,
    JudgeFailed = 3,
    Interrupted = 130,
}

impl Status {
    pub const HELP: &str = "Exit codes: 0 everything passed; 1 a submission or a check failed; 2 the call, the \
        configuration or an input file is wrong; 3 the judge itself failed; 130 interrupted.";

    pub fn passed_if(is_passed: bool) -> Self {
        if is_passed { Self::Passed } else { Self::Failed }
    }

    pub fn of_error(error: &Error) -> Self {
        match error.blame {
            Blame::Input => Self::BadInput,
            Blame::Judge => Self::JudgeFailed,
            Blame::Interrupt => Self::Interrupted,
        }
    }

    pub fn of_report(report: &RunReport) -> Self {
        report.submissions.iter().map(Self::of_submission).fold(Self::passed_if(!report.partial), Self::max)
    }

    fn of_submission(result: &SubmissionResult) -> Self {
        if result.is_unreadable() {
            Self::BadInput
        } else if result.has_judge_error() {
            Self::JudgeFailed
        } else {
            Self::passed_if(result.verdict == Verdict::Ac)
        }
    }
}
