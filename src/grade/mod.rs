//! Runs submissions on a suite, and turns what they did into verdicts and scores.

mod answer;
mod checker;
mod classify;
mod diagnose;
mod examiner;
mod explain;
mod feed;
mod grader;
mod interaction;
mod judging;
mod ledger;
mod locate;
mod places;
mod recall;
mod remarks;
mod runner;
mod schedule;
mod score;
mod summary;
mod sweep;
mod validation;
mod workplace;

pub use answer::AnswerCheck;
pub use checker::{Checker, Question};
pub use diagnose::diagnose;
pub use examiner::GraderAsExaminer;
pub use grader::{Grader, on_workers};
pub use interaction::Interactor;
pub use ledger::StopPolicy;
pub use locate::locate;
pub use recall::recall;
pub use runner::Runner;
pub use schedule::{Journal, grade};
pub use summary::{note_failed_inputs, settings_digest, summarise};
pub use sweep::{Outcome, Sweep, with_time_at_most};
pub use validation::{InputCheck, Query};
