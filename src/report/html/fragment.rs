//! What the panel says of a row whichever case is open, for `fragment.html`.

use super::alike::Alike;
use super::not_judged::UnjudgedFile;
use crate::model::{RunReport, Student, SubmissionResult, Verdict};
use crate::report::listing::{listing_html, sentence_html};
use crate::report::marks::{line_of_compile_error, line_of_finding};
use crate::report::standing::Row;
use crate::report::view::{View, group_title, score_text, unmet_in_words, why_full_score};
use crate::wording::{printable, printable_line};
use askama::Template;
use rayon::prelude::*;
use std::io;

/// A whole class may hand in the starter code, and each of them would list all the others.
const MOST_ALIKE_SHOWN: usize = 12;
/// How a diagnosis says that a known fault gives the submission's answers, as in "on 97 of 97 cases".
const AGREEMENT: &str = "It agrees with this fault";

#[derive(Template, Default)]
#[template(path = "fragment.html", config = "src/report/html/askama.toml")]
struct Fragment {
    student: Option<AboutStudent>,
    /// Why it was not built or judged.
    message: Option<String>,
    findings: Vec<Finding>,
    scores_html: Vec<String>,
    other_files: Vec<OtherFile>,
    not_judged: Vec<UnjudgedFile>,
    /// Each one's place in the grid, and its name.
    alike: Vec<(usize, String)>,
    more_alike: usize,
    sources: Vec<Source>,
}

struct AboutStudent {
    id: Option<String>,
    counted_path: Option<String>,
    lateness: Option<String>,
    remarks_html: Vec<String>,
}

struct Finding {
    fault: String,
    message_html: String,
    /// One that the first source has.
    line: Option<usize>,
    counts_agreement: bool,
}

struct OtherFile {
    path: String,
    outcome: String,
}

struct Source {
    name: String,
    listing_html: String,
}

/// One for each row. They are made in parallel, since each source must be parsed.
pub fn fragments(view: &View<'_>, rows: &[Row<'_>], folder: &str, alike: &Alike) -> io::Result<Vec<String>> {
    let (report, has_students) = (view.report, view.has_students());
    let rendered = rows.par_iter().enumerate().map(|(place, row)| {
        let mut fragment = Fragment::new(report, row, folder);
        if has_students {
            fragment.other_files = other_files(report, row, folder);
        }
        let others = alike.others_like(place);
        let shown = others.iter().take(MOST_ALIKE_SHOWN);
        fragment.alike = shown.map(|&other| (other, printable_line(rows[other].label(folder)))).collect();
        fragment.more_alike = others.len() - fragment.alike.len();

        // A compiler's log has tabs, and the page holds no control character but the line end.
        fragment.render().map(|html| html.replace('\t', "&#9;")).map_err(io::Error::other)
    });
    rendered.collect()
}

impl Fragment {
    fn new(report: &RunReport, row: &Row<'_>, folder: &str) -> Self {
        let mut fragment = Self::default();
        if let Some(student) = row.student {
            fragment.student = Some(about_student(student, row, folder));
            fragment.not_judged = student.not_judged.iter().map(|file| UnjudgedFile::new(file, None)).collect();
        }
        let Some(result) = row.result else {
            // A student's note is their remarks, which are shown already.
            if row.student.is_none_or(|student| student.grade.remarks.is_empty()) && !row.note.is_empty() {
                fragment.message = Some(printable_line(&row.note));
            }
            return fragment;
        };

        fragment.message = result.message.as_deref().map(printable);
        fragment.findings = findings(result);
        fragment.scores_html = scores(report, result).iter().map(|line| sentence_html(&printable_line(line))).collect();
        fragment.sources = sources(result, &fragment.findings);
        fragment
    }
}

fn about_student(student: &Student, row: &Row<'_>, folder: &str) -> AboutStudent {
    let lateness = student.grade.lateness.as_ref().map(|lateness| match (row.score_if_on_time(), row.score()) {
        (Some(before), Some(after)) => {
            format!("{lateness}: {} before the penalty, {} after it", score_text(before), score_text(after))
        }
        _ => lateness.clone(),
    });
    AboutStudent {
        id: student.any_id().map(printable_line),
        counted_path: row.result.map(|_| printable_line(row.path_below(folder))),
        lateness: lateness.as_deref().map(printable_line),
        remarks_html: student.grade.remarks.iter().map(|remark| sentence_html(&printable_line(remark))).collect(),
    }
}

fn findings(result: &SubmissionResult) -> Vec<Finding> {
    let findings = result.diagnosis.iter().map(|finding| Finding {
        fault: printable_line(&finding.fault),
        message_html: sentence_html(&finding.message),
        line: result.sources.first().and_then(|source| line_of_finding(finding, source)),
        counts_agreement: finding.message.contains(AGREEMENT),
    });
    let mut findings: Vec<Finding> = findings.collect();

    // Of two faults that agree together, the second explains it for both.
    for finding in findings.iter_mut().filter(|finding| finding.counts_agreement).rev().skip(1) {
        finding.counts_agreement = false;
    }
    findings
}

fn scores(report: &RunReport, result: &SubmissionResult) -> Vec<String> {
    if result.has_judge_error() {
        return Vec::new();
    }
    let mut lines = Vec::new();
    for (score, group) in result.groups.iter().zip(&report.suite.groups) {
        let hidden = if group.hidden { " (hidden)" } else { "" };
        let (earned, most) = (score_text(score.score), score_text(group.points));
        lines
            .push(unmet_in_words(score).unwrap_or(format!("{}{hidden}: {earned} of {most}", group_title(&group.name))));
    }
    lines.extend(why_full_score(report, result).map(|reason| format!("It {reason}")));
    lines
}

fn sources(result: &SubmissionResult, findings: &[Finding]) -> Vec<Source> {
    let compile_log = result.message.as_deref().filter(|_| result.verdict == Verdict::Ce).unwrap_or_default();
    let mut sources = Vec::new();
    for (place, source) in result.sources.iter().enumerate() {
        let mut marked = Vec::from_iter(line_of_compile_error(compile_log, source));
        if place == 0 {
            marked.extend(findings.iter().filter_map(|finding| finding.line));
        }
        let listing_html = listing_html(source, &result.language, &marked);
        sources.push(Source { name: printable_line(&source.name), listing_html });
    }
    sources
}

/// The student's other attempts and files.
fn other_files(report: &RunReport, row: &Row<'_>, folder: &str) -> Vec<OtherFile> {
    let mut files = Vec::new();
    for result in report.submissions.iter().filter(|result| result.folder == row.folder && result.path != row.path()) {
        let mut outcome = result.verdict.to_string();
        if !result.has_judge_error() {
            outcome += &format!(", {} of {}", score_text(result.score), score_text(report.max_score));
        }
        files.push(OtherFile {
            path: printable_line(result.path.strip_prefix(folder).unwrap_or(&result.path)),
            outcome,
        });
    }
    files
}
