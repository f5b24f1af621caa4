//! Blackboard's names: `Assignment_userid_attempt_2026-03-01-10-15-00_name.py`, with a `.txt` receipt for each attempt.

use super::hand_in::{Delivery, HandIn, Piece, Sorted};
use super::items::Item;
use crate::classroom::moment::recorded_time;
use crate::files;
use regex::Regex;
use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;
use unicode_normalization::UnicodeNormalization;

const NOTHING_TYPED: &str = "There is no student submission text";

fn fixed(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is fixed")
}

/// The word before the time is "attempt" in the site's language.
static NAME: LazyLock<Regex> = LazyLock::new(|| {
    fixed(r"(?s)^(?<start>.+?_.+?)_[^_0-9]+_(?<time>[0-9]{4}(?:-[0-9]{2}){5})(?:_(?<file>.+)|\.txt)$")
});
/// A receipt's first line, like `Name: Full Name (userid)`.
static OWNER: LazyLock<Regex> =
    LazyLock::new(|| fixed(r"^\s*[^:\n]+: *(?<name>.*?) *\((?<id>[^()\n]+)\)[ \t]*(?:\n|$)"));
static TYPED: LazyLock<Regex> = LazyLock::new(|| fixed(r"(?s)\nSubmission Field:[ \t]*\n(.*)\nComments:[ \t]*\n"));
static FILE: LazyLock<Regex> = LazyLock::new(|| fixed(r"Original filename: (.+)\n\s*Filename: (.+)"));

/// The files of one attempt.
#[derive(Default)]
struct Files {
    /// Its text, and its path in reports.
    receipt: Option<(String, String)>,
    /// Each with the end of its name.
    sent: Vec<(Item, String)>,
}

pub fn student_of(item: &Item) -> Option<String> {
    NAME.captures(&item.name).map(|parts| parts["start"].to_owned())
}

pub fn sort(items: Vec<Item>) -> Sorted {
    // By the assignment's name with the student's id, and then by time.
    let mut students: BTreeMap<String, (String, BTreeMap<String, Files>)> = BTreeMap::new();
    let mut strays = Vec::new();
    for item in items {
        let Some(parts) = NAME.captures(&item.name) else {
            strays.push(item);
            continue;
        };
        let start = &parts["start"];
        let (_, attempts) = students.entry(start.to_owned()).or_insert((item.shown_beside(start), BTreeMap::new()));
        let files = attempts.entry(parts["time"].to_owned()).or_default();
        if let Some(file) = parts.name("file") {
            files.sent.push((item.clone(), file.as_str().to_owned()));
        } else if let Some(text) = read_receipt(&item) {
            files.receipt = Some((text, item.shown.clone()));
        } else {
            files.sent.push((item.clone(), item.name.clone()));
        }
    }

    let owners: HashMap<&str, (String, String)> =
        students.iter().filter_map(|(start, (_, attempts))| Some((start.as_str(), owner(start, attempts)?))).collect();
    let assignment = match owners.iter().min() {
        Some((start, (_, id))) => &start[..start.len() - id.len()],
        None => shared_start(students.keys()),
    };

    let mut hand_ins = Vec::new();
    for (start, (folder, attempts)) in &students {
        let id = start.strip_prefix(assignment).unwrap_or(start);
        let (name, id) = owners.get(start.as_str()).cloned().unwrap_or((id.to_owned(), id.to_owned()));
        let deliveries = attempts.iter().map(|(time, files)| files.delivery(time)).collect();
        hand_ins.push(HandIn { name, id: Some(id), folder: folder.clone(), deliveries, not_judged: Vec::new() });
    }
    Sorted { hand_ins, strays }
}

fn read_receipt(item: &Item) -> Option<String> {
    Some(files::decode(&files::read(&item.path, files::SOURCE).ok()?))
}

/// The name and the id that a receipt gives.
fn owner(start: &str, attempts: &BTreeMap<String, Files>) -> Option<(String, String)> {
    let receipts = attempts.values().filter_map(|files| files.receipt.as_ref());
    let owners = receipts.filter_map(|(text, _)| OWNER.captures(text));
    let mut owners = owners.map(|parts| (parts["name"].nfc().collect(), parts["id"].to_owned()));
    owners.find(|(_, id)| start.ends_with(&format!("_{id}")))
}

/// Up to the last `_` that they all share. Both the assignment's name and an id may hold more.
fn shared_start<'a>(starts: impl Iterator<Item = &'a String> + Clone) -> &'a str {
    let Some(first) = starts.clone().next() else { return "" };
    let mut beginnings = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    beginnings.find(|beginning| starts.clone().all(|start| start.starts_with(beginning))).unwrap_or_default()
}

impl Files {
    fn delivery(&self, time: &str) -> Delivery {
        let receipt = self.receipt.as_ref().map_or("", |(text, _)| text);
        let mut pieces = Vec::new();
        for (item, name) in &self.sent {
            // Blackboard changes a name that is long or taken.
            let listed = FILE.captures_iter(receipt).find(|parts| parts[2].trim().nfc().eq(item.name.chars()));
            let original = listed.map(|parts| parts[1].trim().nfc().collect::<String>());
            let names = original.into_iter().chain([name.clone()]).collect();
            pieces.push(Piece::Sent { item: item.clone(), names });
        }

        if let Some((_, shown)) = &self.receipt
            && let Some(typed) = TYPED.captures(receipt).map(|parts| parts[1].trim().to_owned())
            && !typed.is_empty()
            && !typed.starts_with(NOTHING_TYPED)
        {
            pieces.push(Piece::Typed { markup: typed, shown: shown.clone() });
        }
        Delivery { pieces, time: recorded_time(time), is_marked_late: false }
    }
}
