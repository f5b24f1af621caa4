//! The text that a result keeps of a submission. Students are shown it, so it must hold nothing of the setter's.

use crate::execute::language::{Entry, Helper, Submission};
use crate::files;
use crate::model::SourceFile;

const LONGEST_FILE: usize = 64 * 1024;
const LONGEST_SUBMISSION: usize = 256 * 1024;

/// The contestant's file and then their helpers, as they were built. Empty if the file itself cannot be shown.
pub fn own_sources(entry: &Entry<'_>, submission: &Submission<'_>) -> Vec<SourceFile> {
    let Some(text) = text_of_file(entry, submission) else { return Vec::new() };
    let first = cut_to(LONGEST_FILE, submission.file_name(), text);
    let mut room = LONGEST_SUBMISSION - first.text.len();
    let mut sources = vec![first];

    for helper in entry.helpers.iter().filter(|helper| is_own(entry, helper) && !is_the_file(entry, helper)) {
        if let Some(text) = text_of_helper(helper, submission) {
            let source = cut_to(room.min(LONGEST_FILE), helper.name.clone(), text);
            room -= source.text.len();
            sources.push(source);
        }
    }
    sources
}

fn text_of_file<'a>(entry: &Entry<'_>, submission: &'a Submission<'_>) -> Option<&'a str> {
    if entry.language.is_executable() {
        return None;
    }
    if entry.driver.is_none() {
        return as_text(submission.text().as_bytes());
    }
    // The submission's own text is then the driver's, and the contestant's file is one of its helpers.
    text_of_helper(entry.helpers.iter().find(|helper| is_own(entry, helper) && is_the_file(entry, helper))?, submission)
}

fn is_own(entry: &Entry<'_>, helper: &Helper) -> bool {
    !entry.included.contains(&helper.path)
}

fn is_the_file(entry: &Entry<'_>, helper: &Helper) -> bool {
    helper.path == files::without_detours(&entry.path)
}

/// The first of that name, since a copy of a driver may follow under the same.
fn text_of_helper<'a>(helper: &Helper, submission: &'a Submission<'_>) -> Option<&'a str> {
    as_text(&submission.companions.iter().find(|file| file.name == helper.name)?.bytes)
}

fn as_text(bytes: &[u8]) -> Option<&str> {
    str::from_utf8(bytes).ok().filter(|text| !text.contains('\0'))
}

fn cut_to(most_bytes: usize, name: String, text: &str) -> SourceFile {
    let start = &text[..text.floor_char_boundary(most_bytes)];
    SourceFile { name, text: start.to_owned(), is_cut: start.len() < text.len() }
}
