//! What one student may see: their own work, and of a hidden group only its verdict, its counts and its points.

use crate::model::{
    CaseResult, Diagnosis, FailingExample, Group, GroupScore, Lesson, RunReport, SourceFile, Student, SubmissionResult,
    Verdict, score_text,
};
use crate::report::view::{DIALOGUE_TITLE, View, group_title, input_as_seen, unmet_in_words};

const MOST_FAILURES: usize = 3;

/// A submission that counts.
pub struct Work<'a> {
    pub verdict: Verdict,
    pub language: &'a str,
    pub sources: &'a [SourceFile],
    /// Why it did not compile.
    pub compile_error: Option<&'a str>,
    pub groups: Vec<GroupLine>,
    pub failures: Vec<Failure>,
    pub diagnosis: &'a [Diagnosis],
    pub fails_only_hidden_cases: bool,
}

pub struct GroupLine {
    pub name: String,
    pub is_hidden: bool,
    pub verdict: Verdict,
    pub passed: String,
    pub points: String,
    pub unmet: Option<String>,
}

pub struct Failure {
    pub title: String,
    pub verdict: Verdict,
    pub message: Option<String>,
    /// Each with its label.
    pub texts: Vec<(&'static str, String)>,
}

/// `None` where there is no score. The judge's own error is for the instructor, and may quote an answer.
pub fn work_of<'a>(view: &View<'a>, student: &'a Student) -> Option<Work<'a>> {
    let report = view.report;
    student.grade.score?;
    let result = report.submissions.iter().find(|result| Some(&result.path) == student.grade.path.as_ref())?;
    let lesson = student.lesson.as_ref().filter(|lesson| lesson.path == result.path);

    let mut failures: Vec<Failure> = first_visible_failures(report, result)
        .map(|(place, case)| failure_of_case(view, result, place, case))
        .take(MOST_FAILURES)
        .collect();
    let fails_only_hidden_cases = failures.is_empty() && result.first_failure().is_some();
    let example = lesson.and_then(|lesson| lesson.example.as_ref());
    failures.extend(example.map(|example| failure_of_example(view, result, example)));

    Some(Work {
        verdict: result.verdict,
        language: &result.language,
        sources: &result.sources,
        compile_error: result.message.as_deref().filter(|_| result.verdict == Verdict::Ce),
        groups: report.suite.groups.iter().zip(&result.groups).map(group_line).collect(),
        failures,
        diagnosis: diagnosis_to_show(report, result, lesson),
        fails_only_hidden_cases,
    })
}

/// The result's own was made with a look at every case.
fn diagnosis_to_show<'a>(
    report: &RunReport,
    result: &'a SubmissionResult,
    lesson: Option<&'a Lesson>,
) -> &'a [Diagnosis] {
    match lesson {
        Some(lesson) => &lesson.diagnosis,
        None if report.suite.has_hidden_groups() => &[],
        None => &result.diagnosis,
    }
}

/// Of each group that is not hidden, with its place in the suite.
fn first_visible_failures<'a>(
    report: &'a RunReport,
    result: &'a SubmissionResult,
) -> impl Iterator<Item = (usize, &'a CaseResult)> {
    let mut start = 0;
    report.suite.groups.iter().zip(&result.groups).filter_map(move |(group, score)| {
        let mut cases = result.cases.iter().enumerate().skip(start).take(score.total);
        start += score.total;
        if group.hidden { None } else { cases.find(|(_, case)| case.verdict.is_failure()) }
    })
}

fn group_line((group, score): (&Group, &GroupScore)) -> GroupLine {
    GroupLine {
        name: group_title(&group.name).to_owned(),
        is_hidden: group.hidden,
        verdict: score.verdict,
        passed: format!("{} of {}", score.passed, score.total),
        points: format!("{} of {}", score_text(score.score), score_text(group.points)),
        unmet: unmet_in_words(score),
    }
}

fn failure_of_case(view: &View<'_>, result: &SubmissionResult, place: usize, case: &CaseResult) -> Failure {
    let input = view.report.suite.cases[place].input.as_deref();
    let texts = [&case.expected, &case.actual, &case.dialogue, &case.output].map(Option::as_deref);
    Failure {
        title: format!("Case {}", case.name),
        verdict: case.verdict,
        message: case.message.as_deref().map(str::to_owned),
        texts: labelled(view, result, input, texts),
    }
}

fn failure_of_example(view: &View<'_>, result: &SubmissionResult, example: &FailingExample) -> Failure {
    let texts = [&example.expected, &example.actual, &example.dialogue, &example.output].map(Option::as_deref);
    Failure {
        title: "A small input that is not in the suite".to_owned(),
        verdict: example.verdict,
        message: example.message.clone(),
        texts: labelled(view, result, Some(&example.input), texts),
    }
}

fn labelled(
    view: &View<'_>,
    result: &SubmissionResult,
    input: Option<&str>,
    texts: [Option<&str>; 4],
) -> Vec<(&'static str, String)> {
    let input = input.map(|text| ("Input", input_as_seen(view.problem, result.style, text)));
    let labels = ["Expected", "Your answer", DIALOGUE_TITLE, "Your program printed"];
    let others = labels.into_iter().zip(texts).filter_map(|(label, text)| Some((label, text?.to_owned())));
    input.into_iter().chain(others).collect()
}
