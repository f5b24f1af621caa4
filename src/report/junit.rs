//! JUnit XML: for a run, a test suite for each submission and a test for each case; for `check`, a test for each part.

use super::view::{View, group_title, why_full_score};
use crate::model::{CaseResult, CaseSummary, CheckReport, Detail, RunReport, SubmissionResult, Verdict};
use crate::wording::{printable, printable_line};
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use std::io::{self, Write};
use std::time::Duration;

const NAME: &str = env!("CARGO_PKG_NAME");

pub fn is_ours(start: &str) -> bool {
    start.contains(&format!("<testsuites name=\"{NAME}\""))
}

pub fn write(view: &View<'_>, out: &mut dyn Write) -> io::Result<()> {
    let mut xml = Report::new(NAME);
    xml.add_test_suites(view.report.submissions.iter().map(|result| test_suite(result, view.report)));
    if view.report.partial {
        xml.add_test_suite(unfinished_suite(view.report));
    }
    out.write_all(xml.to_string().map_err(io::Error::other)?.as_bytes())
}

pub fn write_check(report: &CheckReport, out: &mut dyn Write) -> io::Result<()> {
    let mut suite = TestSuite::new("check");
    for check in &report.checks {
        let verdict =
            if check.passed { TestCaseStatus::success() } else { failure(&check.summary, &check.failures.join("\n")) };
        let mut lines = vec![check.summary.clone()];
        lines.extend(check.warnings.iter().map(|warning| format!("weak: {warning}")));
        lines.extend(check.skipped.iter().map(|reason| format!("skipped {reason}")));
        for detail in &check.details {
            match detail {
                Detail::Line(line) => lines.push(line.clone()),
                Detail::Table(table) => lines.extend(table.header.iter().chain(&table.rows).map(|row| row.join(" | "))),
            }
        }

        let mut test = TestCase::new(printable_line(&check.name), verdict);
        test.set_classname("check").set_system_out(printable(&lines.join("\n")));
        suite.add_test_case(test);
    }
    let mut xml = Report::new(NAME);
    xml.add_test_suite(suite);
    out.write_all(xml.to_string().map_err(io::Error::other)?.as_bytes())
}

fn failure(message: &str, description: &str) -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
    status.set_message(printable_line(message)).set_description(printable(description));
    status
}

fn test_suite(result: &SubmissionResult, report: &RunReport) -> TestSuite {
    let name = printable_line(&result.path);
    let mut suite = TestSuite::new(name.clone());
    suite.add_property(("language".to_owned(), printable_line(&result.language)));
    suite.add_property(("verdict".to_owned(), result.verdict.to_string()));
    suite.add_property(("score".to_owned(), result.score.to_string()));
    for group in result.groups.iter().filter(|_| !result.has_judge_error()) {
        suite.add_property((printable_line(&format!("score: {}", group_title(&group.name))), group.score.to_string()));
    }
    if let Some(reason) = why_full_score(report, result) {
        suite.add_property(("note".to_owned(), printable_line(&reason)));
    }
    for finding in &result.diagnosis {
        suite.add_property((printable_line(&finding.fault), printable_line(&finding.message)));
    }

    let mut tests = Vec::new();
    if let (Some(log), None) = (&result.message, result.first_failure()) {
        tests.push(TestCase::new("build", status(result.verdict, result.verdict.title(), log)));
    }
    tests.extend(result.cases.iter().zip(&report.suite.cases).map(|(case, summary)| test_case(case, summary)));
    for mut test in tests {
        test.set_classname(name.clone());
        suite.add_test_case(test);
    }
    suite
}

fn test_case(case: &CaseResult, summary: &CaseSummary) -> TestCase {
    let mut description = String::new();
    for (title, text) in [
        ("input", summary.input.as_deref()),
        ("expected", case.expected.as_deref()),
        ("actual", case.actual.as_deref()),
        ("dialogue", case.dialogue.as_deref()),
    ] {
        if let Some(text) = text {
            description += &format!("{title}:\n{}\n", text.trim_end());
        }
    }

    let status = status(case.verdict, case.message.as_deref().unwrap_or_default(), &description);
    let mut test = TestCase::new(printable_line(&case.name), status);
    test.set_time(Duration::from_millis(case.wall_ms));
    if case.warm {
        test.add_property(("warm", "true"));
    }
    if let Some(credit) = case.credit {
        test.add_property(("credit".to_owned(), credit.to_string()));
    }
    if let Some(output) = &case.output {
        test.set_system_out(printable(output));
    }
    test
}

fn unfinished_suite(report: &RunReport) -> TestSuite {
    let mut suite = TestSuite::new("partial report");
    for path in &report.unfinished {
        suite.add_test_case(TestCase::new(printable_line(path), status(Verdict::Je, "the run was interrupted", "")));
    }
    suite
}

fn status(verdict: Verdict, message: &str, description: &str) -> TestCaseStatus {
    let mut status = match verdict {
        Verdict::Ac => return TestCaseStatus::success(),
        Verdict::Skip => return TestCaseStatus::skipped(),
        Verdict::Je => TestCaseStatus::non_success(NonSuccessKind::Error),
        _ => TestCaseStatus::non_success(NonSuccessKind::Failure),
    };
    status.set_type(verdict.to_string()).set_message(printable_line(message)).set_description(printable(description));
    status
}
