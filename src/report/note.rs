//! One line on why a submission fails.

use crate::model::{CaseResult, Diagnosis, FAILS_WHEN, FreshCases, RunReport, SubmissionResult, Verdict};

pub fn note_on(result: &SubmissionResult) -> String {
    if let Some(message) = &result.message {
        return first_error_line(message).to_owned();
    }
    // That id says nothing by itself.
    let mut ids: Vec<&str> =
        named_faults(result).map(|finding| finding.fault.as_str()).filter(|id| *id != FAILS_WHEN).collect();
    if let Some((_, case)) = result.first_failure()
        && ids.is_empty()
    {
        let cause = exception_line(case).unwrap_or(first_error_line(case.message.as_deref().unwrap_or_default()));
        let line = result
            .diagnosis
            .iter()
            .find(|finding| finding.case.as_ref() == Some(&case.name))
            .and_then(|finding| finding.line);
        return format!("{}: {cause}{}", case.name, line.map(|line| format!(" (line {line})")).unwrap_or_default());
    }
    ids.dedup();
    ids.join(", ")
}

/// Those that other submissions may share, as they cannot share a line.
pub fn named_faults(result: &SubmissionResult) -> impl Iterator<Item = &Diagnosis> {
    result.diagnosis.iter().filter(|finding| finding.case.is_none())
}

/// A compiler's log starts with context; its first error says more.
fn first_error_line(message: &str) -> &str {
    let error_line = message.lines().find(|line| line.to_lowercase().contains("error"));
    error_line.or(message.lines().next()).unwrap_or_default().trim()
}

/// The line in which a runtime names what went wrong, which says more than its exit code.
pub fn exception_line(case: &CaseResult) -> Option<&str> {
    if case.verdict != Verdict::Re {
        return None;
    }
    let output = case.output.as_deref()?;
    let mut unindented = output.lines().filter(|line| !line.starts_with([' ', '\t']));
    cause_of_panic(output).or_else(|| unindented.rfind(|line| line.contains("Error") || line.contains("Exception")))
}

/// Rust gives the place on one line, and the cause on the next.
fn cause_of_panic(output: &str) -> Option<&str> {
    let is_place = |line: &str| line.starts_with("thread '") && line.contains(" panicked at ");
    output.lines().skip_while(|line| !is_place(line)).nth(1).filter(|cause| !cause.trim().is_empty())
}

/// As a table of known answers does.
pub fn fails_only_fresh_cases(report: &RunReport, result: &SubmissionResult) -> Option<String> {
    report.settings.fresh_cases?;
    let (fresh, stored): (Vec<&CaseResult>, Vec<&CaseResult>) =
        result.cases.iter().partition(|case| FreshCases::is_name_of_one(&case.name));
    let failed = fresh.iter().filter(|case| case.verdict.is_failure()).count();
    (failed > 0 && !stored.is_empty() && stored.iter().all(|case| case.verdict == Verdict::Ac))
        .then(|| format!("passes every stored case, and fails {failed} of {} fresh ones", fresh.len()))
}
