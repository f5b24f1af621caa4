//! What an instructor should look at before uploading a class's grades.

use super::penalty::{Lateness, Penalty};
use crate::model::{Attempt, Class, Student, SubmissionResult, Verdict};
use crate::wording::counted;
use std::collections::HashSet;

/// With more programs than this in one attempt, most are probably for other problems.
const MOST_PROGRAMS: usize = 3;
/// Of the files out of which the judge takes a program, and may take too much.
const ENDINGS_OF_EXTRACTS: [&str; 3] = [".html", ".ipynb", ".txt"];

/// One sentence for each kind of doubt.
pub fn doubts_about(class: &Class, penalty: Option<Penalty>, results: &[SubmissionResult]) -> Vec<String> {
    let mut doubts = Vec::new();
    let mut about = |doubt: &str, is_so: &dyn Fn(&Student) -> bool| {
        let names: Vec<&str> = class.students.iter().filter(|student| is_so(student)).map(Student::full_name).collect();
        if !names.is_empty() {
            doubts.push(format!("{doubt}: {}", names.join("; ")));
        }
    };

    if penalty.is_some_and(Penalty::needs_time) {
        about(
            "the download marks work as late but does not say by how much, and only a penalty like 10% needs no time, \
             so nothing is taken off for",
            &|student| student.grade.lateness == Some(Lateness::Marked.to_string()),
        );
    }
    about("the best of many programs counts, unless `--only GLOB` picks the one that is due, for", &|student| {
        student.attempts.iter().any(|attempt| attempt.paths.len() > MOST_PROGRAMS)
    });

    let paths_with = |is_so: fn(Verdict) -> bool| -> HashSet<&String> {
        results.iter().filter(|result| is_so(result.verdict)).map(|result| &result.path).collect()
    };
    let failing = paths_with(|verdict| verdict != Verdict::Ac);
    about("the score may be too low, since some work could not be opened, for", &|student| {
        student.not_judged.iter().any(|file| file.may_be_work)
            && student.grade.path.as_ref().is_some_and(|path| failing.contains(path))
    });
    let unbuilt = paths_with(|verdict| verdict == Verdict::Ce);
    about("the program taken from typed text or a notebook does not build, so look at it yourself, for", &|student| {
        student.grade.path.as_ref().is_some_and(|path| unbuilt.contains(path) && is_extract(path))
    });

    doubts.extend(about_missing_times(class));
    let mut strays = class.not_judged.iter().filter(|file| file.may_be_work);
    if let Some(first) = strays.next() {
        let files = counted(1 + strays.count(), "file");
        doubts.push(format!("no student's name is on {files} that may be work, such as {}", first.path));
    }
    doubts
}

fn is_extract(path: &str) -> bool {
    ENDINGS_OF_EXTRACTS.iter().any(|ending| path.to_lowercase().ends_with(ending))
}

fn about_missing_times(class: &Class) -> Option<String> {
    let is_undated = |attempt: &Attempt| attempt.time.is_none() && !attempt.paths.is_empty();
    let undated = class.students.iter().filter(|student| student.attempts.iter().any(is_undated)).count();
    let marks_lateness = class.site.is_some_and(|site| site.marks_lateness());
    (class.rules.due.is_some() && !marks_lateness && undated > 0).then(|| {
        format!("the download records no time for {}, so none of them counts as late", counted(undated, "student"))
    })
}
