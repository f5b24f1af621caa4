//! What a report records of the suite and the settings, so that it can be resumed and merged.
//!
//! Stored reports are matched by these digests, so the text that each is made from must not change.

use super::grader::Grader;
use crate::execute::language::Builder;
use crate::files;
use crate::model::{
    Case, CaseSummary, CheckerSpec, Group, Limits, Scoring, SubmissionResult, Suite, SuiteSummary, digest_parts,
};
use crate::wording::{bytes_as_text, start_of_each_line};

const LONGEST_INPUT_SHOWN: usize = 600;
const LINES_OF_LONG_INPUT: usize = 12;

/// Of all but the submission and the case that decides a verdict. The signature is in a submission's digest.
pub fn settings_digest(grader: &Grader<'_>, spec: &CheckerSpec) -> String {
    let Builder { run_limits, compile_limits, .. } = &grader.builder;
    let mut settings = format!("{} {} {spec}", limits_key(run_limits), limits_key(compile_limits));
    for (stream, name) in [("input", &grader.files.input), ("output", &grader.files.output)] {
        settings.extend(name.as_ref().map(|name| format!(" {stream} {name}")));
    }
    settings.extend(grader.interactor.map(|interactor| format!(" interactor {}", interactor.program.spec)));

    let mut parts = vec![settings.as_bytes()];
    parts.extend(grader.checker.source_parts().iter().map(Vec::as_slice));
    parts.extend(grader.interactor.iter().flat_map(|interactor| &interactor.program.source_parts).map(Vec::as_slice));
    digest_parts(parts)
}

fn limits_key(Limits { time, memory, output, scratch, processes }: &Limits) -> String {
    format!("{} {memory} {output} {scratch} {processes}", time.as_micros())
}

pub fn summarise(suite: &Suite) -> SuiteSummary {
    let summary_of = |case: &Case| CaseSummary { name: case.name.clone(), digest: case.digest.clone(), input: None };
    let digest = digest_parts(suite.groups.iter().map(group_key).chain(suite.cases.iter().map(case_key)));
    SuiteSummary { digest, groups: suite.groups.clone(), cases: suite.cases.iter().map(summary_of).collect() }
}

/// Adds the start of each input that the result is the first to fail.
pub fn note_failed_inputs(summary: &mut SuiteSummary, suite: &Suite, result: &SubmissionResult) {
    for ((noted, case), outcome) in summary.cases.iter_mut().zip(&suite.cases).zip(&result.cases) {
        if outcome.verdict.is_failure() && noted.input.is_none() {
            noted.input = start_of_input(case);
        }
    }
}

fn start_of_input(case: &Case) -> Option<String> {
    let input = files::content(&case.input).ok()?;
    if input.len() <= LONGEST_INPUT_SHOWN {
        return Some(bytes_as_text(&input));
    }
    Some(start_of_each_line(&input, LINES_OF_LONG_INPUT, LONGEST_INPUT_SHOWN / 4))
}

fn group_key(Group { name, points, scoring, requires, .. }: &Group) -> String {
    let scoring = match scoring {
        Scoring::Each => "Each",
        Scoring::All => "All",
        Scoring::Min => "Min",
        Scoring::Max => "Max",
        Scoring::Prefix => "Prefix",
    };
    requires.iter().fold(format!("{name} {points} {scoring}"), |key, required| format!("{key} {required}"))
}

fn case_key(case: &Case) -> String {
    format!("{} {}", case.name, case.digest)
}
