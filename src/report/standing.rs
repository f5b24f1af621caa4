//! The rows of a class's results, which the table, the spreadsheet and the page all show.

use super::View;
use crate::model::natural_order;
use crate::model::{CaseResult, SubmissionResult, Verdict};
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

pub struct Row<'a> {
    /// The file's path, or the student's folder.
    pub name: &'a str,
    pub folder: &'a str,
    /// `None` for a folder with nothing to judge, or a file that was not judged to the end.
    pub result: Option<&'a SubmissionResult>,
    pub status: String,
    /// What the grader should know beside the verdict.
    pub note: String,
}

impl Row<'_> {
    /// `None` where the judge has none to give, which is not a zero.
    pub fn score(&self) -> Option<f64> {
        self.result.filter(|result| !result.has_judge_error()).map(|result| result.score)
    }
}

/// A compiler's log starts with context; its first error says more.
fn gist(message: &str) -> &str {
    message
        .lines()
        .find(|line| line.to_lowercase().contains("error"))
        .or(message.lines().next())
        .unwrap_or_default()
        .trim()
}

/// The line in which a runtime names what went wrong, which says more than its exit code.
fn exception(case: &CaseResult) -> Option<&str> {
    let names_one =
        |line: &&str| !line.starts_with([' ', '\t']) && (line.contains("Error") || line.contains("Exception"));
    case.output.as_deref().filter(|_| case.verdict == Verdict::Re)?.lines().rfind(names_one)
}

fn judged<'a>(name: &'a str, result: &'a SubmissionResult) -> Row<'a> {
    let faults: Vec<&str> = result.diagnosis.iter().map(|finding| &finding.fault[..]).collect();
    let note = match (&result.message, result.first_failure()) {
        (Some(message), _) => gist(message).to_owned(),
        (_, Some((_, case))) if faults.is_empty() => {
            let cause = exception(case).unwrap_or(gist(case.message.as_deref().unwrap_or_default()));
            format!("{}: {cause}", case.name)
        }
        _ => faults.join(", "),
    };
    Row { name, folder: &result.folder, result: Some(result), status: result.verdict.to_string(), note }
}

fn unfinished<'a>(name: &'a str, folder: &'a str) -> Row<'a> {
    Row { name, folder, result: None, status: "UNFINISHED".to_owned(), note: "the run was interrupted".to_owned() }
}

fn missing<'a>(folder: &'a str, passed_over: &[String]) -> Row<'a> {
    let held = passed_over.iter().find_map(|path| path.strip_prefix(folder)?.strip_prefix('/'));
    let note = match held {
        Some(file) => format!("the folder holds no submission; passed over {file}"),
        None if passed_over.iter().any(|path| path == folder) => "an archive, which must be unpacked".to_owned(),
        None => "the folder holds no submission".to_owned(),
    };
    Row { name: folder, folder, result: None, status: "MISSING".to_owned(), note }
}

/// In the order of their names.
pub fn rows<'a>(view: &View<'a>) -> Vec<Row<'a>> {
    let report = view.report;
    let left =
        report.unfinished.iter().map(|path| (&path[..], &report.unfinished_folders.get(path).unwrap_or(path)[..]));
    let mut rows: Vec<Row<'a>>;
    if view.by_folder {
        rows = best_of_folders(view);
        // A file still to be judged may beat anything but an accepted one.
        let settled: HashSet<&str> = rows.iter().filter(|row| row.status == "AC").map(|row| row.folder).collect();
        let open: HashSet<&str> = left.map(|(_, folder)| folder).filter(|folder| !settled.contains(folder)).collect();
        rows.retain(|row| !open.contains(row.folder));
        rows.extend(open.into_iter().map(|folder| unfinished(folder, folder)));
        rows.extend(report.empty_folders.iter().map(|folder| missing(folder, &report.passed_over)));
    } else {
        rows = report.submissions.iter().map(|result| judged(&result.path, result)).collect();
        rows.extend(left.map(|(path, folder)| unfinished(path, folder)));
    }
    rows.sort_by(|a, b| natural_order(a.name.as_bytes(), b.name.as_bytes()));
    rows
}

fn best_of_folders<'a>(view: &View<'a>) -> Vec<Row<'a>> {
    let mut folders: HashMap<&str, Vec<&SubmissionResult>> = HashMap::new();
    view.report.submissions.iter().for_each(|result| folders.entry(&result.folder).or_default().push(result));
    let merit = |result: &SubmissionResult| {
        (result.score, result.verdict == Verdict::Ac, result.passed(), result.verdict != Verdict::Ce)
    };
    let best = |(folder, files): (&'a str, Vec<&'a SubmissionResult>)| {
        let best = files.iter().copied().reduce(|best, other| if merit(other) > merit(best) { other } else { best })?;
        let mut row = judged(folder, best);
        if let Some(unjudged) =
            files.iter().find(|file| file.verdict == Verdict::Je && !matches!(best.verdict, Verdict::Ac | Verdict::Je))
        {
            row.note = format!("{} could not be judged, and may be better; {}", unjudged.path, row.note);
        }
        Some(row)
    };
    folders.into_iter().filter_map(best).collect()
}

/// Best first, each with its rank. Equal scores share one.
pub fn ranked<'a>(view: &View<'a>) -> Vec<(Option<usize>, Row<'a>)> {
    let mut rows = rows(view);
    let key = |row: &Row<'_>| (row.score().map(|score| (score * 1e6) as i64), row.status == "AC");
    rows.sort_by_cached_key(|row| Reverse(key(row)));
    let mut last = None;
    let rank = |(index, row): (usize, Row<'a>)| {
        let (_, rank) =
            *last.insert(last.filter(|&(earlier, _)| earlier == key(&row)).unwrap_or((key(&row), index + 1)));
        (row.score().map(|_| rank), row)
    };
    rows.into_iter().enumerate().map(rank).collect()
}

/// Each diagnosed fault, how many rows have it, and what it is. The commonest come first.
pub fn common_faults<'a, 'b: 'a>(rows: impl Iterator<Item = &'a Row<'b>>) -> Vec<(&'b str, usize, &'b str)> {
    let mut counts: BTreeMap<&str, (usize, &str)> = BTreeMap::new();
    for finding in rows.filter_map(|row| row.result).flat_map(|result| &result.diagnosis) {
        // What follows the first sentence is the evidence about one submission.
        let sentence = finding.message.split_inclusive(". ").next().unwrap_or_default().trim_end();
        counts.entry(&finding.fault).or_insert((0, sentence)).0 += 1;
    }
    let mut faults: Vec<_> = counts.into_iter().map(|(fault, (count, sentence))| (fault, count, sentence)).collect();
    faults.sort_by_key(|&(_, count, _)| Reverse(count));
    faults
}

/// The folder that all the names lie in, with its slash.
pub fn shared_folder<'a>(mut names: impl Iterator<Item = &'a str>) -> &'a str {
    let folder_of = |name: &'a str| &name[..name.rfind('/').map_or(0, |slash| slash + 1)];
    let first = folder_of(names.next().unwrap_or_default());
    names.fold(first, |mut shared, name| {
        while !name.starts_with(shared) {
            shared = folder_of(&shared[..shared.len() - 1]);
        }
        shared
    })
}
