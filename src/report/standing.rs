//! The rows of a class's results, which the table, the spreadsheet and the page all show.

use super::note::{fails_only_fresh_cases, note_on};
use super::view::{View, why_full_score};
use crate::model::{RunReport, Student, SubmissionResult, Verdict, natural_order};
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Judged(Verdict),
    /// A student's folder holds nothing to judge.
    Missing,
    /// The run was interrupted first.
    Unfinished,
}

impl fmt::Display for Status {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Judged(verdict) => verdict.fmt(formatter),
            Self::Missing => formatter.pad("MISSING"),
            Self::Unfinished => formatter.pad("UNFINISHED"),
        }
    }
}

pub struct Row<'a> {
    /// The file's path, or the student's folder.
    pub name: &'a str,
    pub folder: &'a str,
    /// In a class's download.
    pub student: Option<&'a Student>,
    /// `None` unless it was judged.
    pub result: Option<&'a SubmissionResult>,
    pub status: Status,
    /// What the grader should know beside the verdict.
    pub note: String,
    /// Set by `ranked`, for a row with a score.
    pub rank: Option<usize>,
}

impl<'a> Row<'a> {
    fn judged(name: &'a str, result: &'a SubmissionResult) -> Self {
        let status = Status::Judged(result.verdict);
        Self {
            name,
            folder: &result.folder,
            student: None,
            result: Some(result),
            status,
            note: note_on(result),
            rank: None,
        }
    }

    fn unfinished(name: &'a str, folder: &'a str) -> Self {
        let note = "the run was interrupted".to_owned();
        Self { name, folder, student: None, result: None, status: Status::Unfinished, note, rank: None }
    }

    fn missing(folder: &'a str, passed_over: &[String]) -> Self {
        let file_in_folder = passed_over.iter().find_map(|path| path.strip_prefix(folder)?.strip_prefix('/'));
        let note = match file_in_folder {
            Some(file) => format!("the folder holds no submission; passed over {file}"),
            None if passed_over.iter().any(|path| path == folder) => "an archive, which must be unpacked".to_owned(),
            None => "the folder holds no submission".to_owned(),
        };
        Self { name: folder, folder, student: None, result: None, status: Status::Missing, note, rank: None }
    }

    /// `None` where the judge has no score to give, which is not a zero.
    pub fn scored_result(&self) -> Option<&'a SubmissionResult> {
        self.result.filter(|_| self.score().is_some())
    }

    /// After any penalty for lateness.
    pub fn score(&self) -> Option<f64> {
        match self.student {
            Some(student) => student.grade.score,
            None => self.result.filter(|result| !result.has_judge_error()).map(|result| result.score),
        }
    }

    /// The score that a penalty lowered.
    pub fn score_if_on_time(&self) -> Option<f64> {
        self.student?.grade.score_if_on_time()
    }

    /// Who or what the row stands for. `folder` is the one that all rows share.
    pub fn label(&self, folder: &str) -> &'a str {
        self.student.map_or(self.path_below(folder), Student::full_name)
    }

    pub fn is_accepted(&self) -> bool {
        self.status == Status::Judged(Verdict::Ac)
    }

    /// The file that was judged, or else the row's name.
    pub fn path(&self) -> &'a str {
        self.result.map_or(self.name, |result| &result.path)
    }

    pub fn path_below(&self, folder: &str) -> &'a str {
        self.path().strip_prefix(folder).unwrap_or(self.path())
    }

    pub fn language(&self) -> &'a str {
        self.result.map_or("", |result| &result.language)
    }

    /// The score in millionths, and then whether it is accepted: a group may be worth nothing.
    fn merit(&self) -> (Option<i64>, bool) {
        (self.score().map(|score| (score * 1e6) as i64), self.is_accepted())
    }
}

/// In the order of their names.
pub fn rows<'a>(view: &View<'a>) -> Vec<Row<'a>> {
    let mut rows = match &view.report.class {
        Some(class) => class_rows(view.report, &class.students),
        None if view.by_folder => student_rows(view.report),
        None => file_rows(view.report),
    };
    for row in &mut rows {
        let Some(result) = row.result else { continue };
        for reason in why_full_score(view.report, result).into_iter().chain(fails_only_fresh_cases(view.report, result))
        {
            row.note = format!("{reason}; {}", row.note);
        }
    }
    rows.sort_by(|a, b| natural_order(a.name.as_bytes(), b.name.as_bytes()));
    rows
}

fn folder_of_unfinished<'a>(report: &'a RunReport, path: &'a String) -> &'a str {
    report.unfinished_folders.get(path).unwrap_or(path)
}

fn file_rows(report: &RunReport) -> Vec<Row<'_>> {
    let mut rows: Vec<Row<'_>> = report.submissions.iter().map(|result| Row::judged(&result.path, result)).collect();
    rows.extend(report.unfinished.iter().map(|path| Row::unfinished(path, folder_of_unfinished(report, path))));
    rows
}

fn class_rows<'a>(report: &'a RunReport, students: &'a [Student]) -> Vec<Row<'a>> {
    let results: HashMap<&str, &SubmissionResult> =
        report.submissions.iter().map(|result| (result.path.as_str(), result)).collect();
    let mut rows = Vec::new();
    for student in students {
        let name = student.full_name();
        let mut row = match student.grade.path.as_deref().and_then(|path| results.get(path)) {
            _ if student.grade.is_unfinished => Row::unfinished(name, &student.folder),
            Some(result) => Row::judged(name, result),
            None => Row { name, note: String::new(), ..Row::missing(&student.folder, &[]) },
        };
        let mut notes = student.grade.remarks.clone();
        notes.push(row.note);
        notes.retain(|note| !note.is_empty());
        row.note = notes.join("; ");
        rows.push(Row { student: Some(student), ..row });
    }
    rows
}

fn student_rows(report: &RunReport) -> Vec<Row<'_>> {
    let mut files_by_folder: HashMap<&str, Vec<&SubmissionResult>> = HashMap::new();
    for result in &report.submissions {
        files_by_folder.entry(&result.folder).or_default().push(result);
    }
    let mut rows: Vec<Row<'_>> = files_by_folder.values().filter_map(|files| row_of_best(files)).collect();

    // A file still to be judged may beat anything but an accepted one.
    let mut undecided: HashSet<&str> =
        report.unfinished.iter().map(|path| folder_of_unfinished(report, path)).collect();
    for row in rows.iter().filter(|row| row.is_accepted()) {
        undecided.remove(row.folder);
    }
    rows.retain(|row| !undecided.contains(row.folder));
    rows.extend(undecided.into_iter().map(|folder| Row::unfinished(folder, folder)));

    rows.extend(report.empty_folders.iter().map(|folder| Row::missing(folder, &report.passed_over)));
    rows
}

/// Of equally good files, the first.
fn row_of_best<'a>(files: &[&'a SubmissionResult]) -> Option<Row<'a>> {
    let best = files.iter().copied().reduce(|best, other| if other.merit() > best.merit() { other } else { best })?;
    let mut row = Row::judged(&best.folder, best);

    if !matches!(best.verdict, Verdict::Ac | Verdict::Je)
        && let Some(unjudged) = files.iter().find(|file| file.verdict == Verdict::Je)
    {
        row.note = format!("{} could not be judged, and may be better; {}", unjudged.path, row.note);
    }
    Some(row)
}

/// Best first. Equal rows share a rank.
pub fn ranked<'a>(view: &View<'a>) -> Vec<Row<'a>> {
    let mut rows = rows(view);
    rows.sort_by_cached_key(|row| Reverse(row.merit()));

    let mut rank = 1;
    for equals in rows.chunk_by_mut(|a, b| a.merit() == b.merit()) {
        for row in equals.iter_mut().filter(|row| row.score().is_some()) {
            row.rank = Some(rank);
        }
        rank += equals.len();
    }
    rows
}

/// The folder that all the rows lie in, with its slash.
pub fn shared_folder<'a>(rows: &[Row<'a>]) -> &'a str {
    let places = rows.iter().map(|row| row.student.map_or(row.name, |student| &student.folder));
    let places: Vec<&'a str> = places.filter(|place| !place.is_empty()).collect();
    let mut shared = places.first().map_or("", |place| folder_of(place));
    for place in places {
        while !place.starts_with(shared) {
            shared = folder_of(&shared[..shared.len() - 1]);
        }
    }
    shared
}

fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}
