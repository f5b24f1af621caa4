//! JUnit XML: a test suite for each submission, and a test for each case.

use super::View;
use crate::model::{CaseResult, SubmissionResult, Verdict};
use crate::wording::{printable, printable_line};
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use std::io::{self, Write};
use std::time::Duration;

const NAME: &str = "card-judge";

pub fn is_ours(start: &str) -> bool {
    start.contains(&format!("<testsuites name=\"{NAME}\""))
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

fn test_case(view: &View<'_>, place: usize, case: &CaseResult) -> TestCase {
    let parts = [
        ("input", view.report.suite.cases[place].input.as_deref()),
        ("expected", case.expected.as_deref()),
        ("actual", case.actual.as_deref()),
    ];
    let description: String =
        parts.into_iter().filter_map(|(name, text)| Some(format!("{name}:\n{}\n", text?.trim_end()))).collect();
    let mut test = TestCase::new(
        printable_line(&case.name),
        status(case.verdict, case.message.as_deref().unwrap_or_default(), &description),
    );
    test.set_time(Duration::from_millis(case.wall_ms));
    if let Some(output) = &case.output {
        test.set_system_out(printable(output));
    }
    test
}

fn test_suite(view: &View<'_>, result: &SubmissionResult) -> TestSuite {
    let mut suite = TestSuite::new(printable_line(&result.path));
    suite.add_property(("language".to_owned(), printable_line(&result.language)));
    suite
        .add_property(("verdict".to_owned(), result.verdict.to_string()))
        .add_property(("score".to_owned(), result.score.to_string()));
    suite.add_properties(
        result.diagnosis.iter().map(|finding| (printable_line(&finding.fault), printable_line(&finding.message))),
    );
    let unbuilt = result.message.as_deref().filter(|_| result.first_failure().is_none());
    let build = unbuilt.map(|log| TestCase::new("build", status(result.verdict, result.verdict.title(), log)));
    for mut test in
        build.into_iter().chain(result.cases.iter().enumerate().map(|(place, case)| test_case(view, place, case)))
    {
        test.set_classname(printable_line(&result.path));
        suite.add_test_case(test);
    }
    suite
}

pub fn write(view: &View<'_>, out: &mut dyn Write) -> io::Result<()> {
    let mut report = Report::new(NAME);
    report.add_test_suites(view.report.submissions.iter().map(|result| test_suite(view, result)));
    if view.report.partial {
        let mut suite = TestSuite::new("partial report");
        let unfinished =
            |path: &String| TestCase::new(printable_line(path), status(Verdict::Je, "the run was interrupted", ""));
        suite.add_test_cases(view.report.unfinished.iter().map(unfinished));
        report.add_test_suite(suite);
    }
    out.write_all(report.to_string().map_err(io::Error::other)?.as_bytes())
}
