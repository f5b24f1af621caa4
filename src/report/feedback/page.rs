//! Fills the template in `page.html` for each student, and names its file.

use super::shown::{Work, work_of};
use crate::model::{GradingRules, NotJudged, Student, score_text};
use crate::report::listing::{LISTING_STYLE, listing_html, sentence_html};
use crate::report::marks::{line_of_compile_error, line_of_finding};
use crate::report::view::{View, last_part};
use crate::wording::{printable, printable_line};
use askama::Template;
use rayon::prelude::*;
use std::collections::HashSet;
use std::io;

/// A file system allows 255 bytes for all of a name.
const LONGEST_PART_OF_NAME: usize = 100;
const MOST_UNJUDGED_FILES: usize = 20;

pub struct FeedbackPage {
    pub file_name: String,
    pub html: String,
}

#[derive(Template)]
#[template(path = "page.html", config = "src/report/feedback/askama.toml")]
struct Page<'a> {
    name: String,
    id: Option<String>,
    problem: Option<&'a str>,
    /// Like "72 of 100", or why there is none.
    score: String,
    /// Sentences about the attempt and its lateness.
    facts: Vec<String>,
    work: Option<Work<'a>>,
    /// Each file's name, and its listing as HTML.
    listings: Vec<(String, String)>,
    /// Each file's name, and the reason.
    not_judged: Vec<(&'a str, &'a str)>,
    more_not_judged: usize,
}

impl Page<'_> {
    const STYLE: &'static str = include_str!("page.css");
    const LISTING_STYLE: &'static str = LISTING_STYLE;

    fn sentence(text: &str) -> String {
        sentence_html(text)
    }

    fn text(text: &str) -> String {
        printable(text.trim_end_matches('\n'))
    }
}

/// There is none for one who may or may not have sent something.
pub fn feedback_pages(view: &View<'_>) -> io::Result<Vec<FeedbackPage>> {
    let Some(class) = &view.report.class else { return Ok(Vec::new()) };
    let mut taken = HashSet::new();
    let students = class.students.iter().filter(|student| !student.is_claimed);
    let named: Vec<(&Student, String)> = students.map(|student| (student, file_name(student, &mut taken))).collect();
    named
        .into_par_iter()
        .map(|(student, file_name)| {
            let html = page(view, &class.rules, student).render().map_err(io::Error::other)?;
            Ok(FeedbackPage { file_name, html })
        })
        .collect()
}

/// Of letters, digits, `-` and `_` alone, so that it is no path, no option and nothing to a shell.
fn file_name(student: &Student, taken: &mut HashSet<String>) -> String {
    let plain = |text: &str| {
        let text = &text[..text.floor_char_boundary(LONGEST_PART_OF_NAME)];
        let words = text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
        words.collect::<Vec<_>>().join("-")
    };
    let mut parts = vec![plain(student.full_name())];
    parts.extend(student.id.as_deref().or(student.any_id()).map(plain));
    parts.retain(|part| !part.is_empty());
    parts.dedup();
    let stem = if parts.is_empty() { "student".to_owned() } else { parts.join("_") };

    let mut name = format!("{stem}.html");
    let mut number = 1;
    // Some file systems give one file to names that differ only in case.
    while !taken.insert(name.to_lowercase()) {
        number += 1;
        name = format!("{stem}_{number}.html");
    }
    name
}

fn page<'a>(view: &View<'a>, rules: &GradingRules, student: &'a Student) -> Page<'a> {
    let work = work_of(view, student);
    let grade = &student.grade;
    let score = match (grade.score, &grade.path) {
        (Some(score), _) => format!("{} of {} points", score_text(score), score_text(view.report.max_score)),
        (None, Some(_)) => "No score yet: the judge failed, which is not your fault".to_owned(),
        (None, None) if grade.is_unfinished => "No score yet: your work is still to be judged".to_owned(),
        (None, None) if student.not_judged.is_empty() => "No score: nothing was received".to_owned(),
        (None, None) => "No score: nothing that was received could be judged".to_owned(),
    };
    let not_judged = student.not_judged.iter().take(MOST_UNJUDGED_FILES);
    Page {
        name: printable_line(student.full_name()),
        id: student.any_id().filter(|id| *id != student.full_name()).map(printable_line),
        problem: view.problem.and_then(|problem| problem.title()),
        score,
        facts: facts(rules, student),
        listings: work.as_ref().map(listings).unwrap_or_default(),
        work,
        not_judged: not_judged.map(|NotJudged { path, reason, .. }| (last_part(path), reason.as_str())).collect(),
        more_not_judged: student.not_judged.len().saturating_sub(MOST_UNJUDGED_FILES),
    }
}

/// With its slash.
fn folder_above(path: &str) -> &str {
    &path[..path.len() - last_part(path).len()]
}

fn facts(rules: &GradingRules, student: &Student) -> Vec<String> {
    let grade = &student.grade;
    let mut facts = Vec::new();
    let counting =
        student.attempts.iter().position(|attempt| attempt.paths.iter().any(|path| Some(path) == grade.path.as_ref()));
    if let Some(place) = counting {
        if student.attempts.len() > 1 {
            facts.push(format!("Attempt {} of {} counts.", place + 1, student.attempts.len()));
        }
        if let (programs @ 2.., Some(path)) = (student.attempts[place].paths.len(), &grade.path) {
            let below_download = path.strip_prefix(folder_above(&student.folder)).unwrap_or(last_part(path));
            facts.push(format!("Of its {programs} programs, the best counts: {}.", printable_line(below_download)));
        }
        facts.extend(student.attempts[place].time.as_ref().map(|time| format!("It was handed in at {time}.")));
    }
    facts.extend(grade.lateness.as_ref().map(|lateness| format!("It is {lateness}.")));
    if let Some((before, penalty)) = grade.score_if_on_time().zip(rules.late_penalty.as_ref()) {
        facts.push(format!("It earned {} points before the penalty of {penalty}.", score_text(before)));
    }
    facts
}

fn listings(work: &Work<'_>) -> Vec<(String, String)> {
    let mut listings = Vec::new();
    for (place, source) in work.sources.iter().enumerate() {
        let mut marked = Vec::from_iter(work.compile_error.and_then(|log| line_of_compile_error(log, source)));
        // A diagnosis names lines of the first file alone.
        if place == 0 {
            marked.extend(work.diagnosis.iter().filter_map(|finding| line_of_finding(finding, source)));
        }
        listings.push((printable_line(&source.name), listing_html(source, work.language, &marked)));
    }
    listings
}
