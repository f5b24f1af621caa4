//! Canvas's names: `lastfirst_LATE_123456_7890123_name-1.py`, with the ids of the student and of the file.

use super::hand_in::{Delivery, HandIn, Piece, Sorted};
use super::items::Item;
use crate::model::NotJudged;
use indexmap::IndexMap;
use regex::{Captures, Regex};
use std::collections::HashSet;
use std::sync::LazyLock;

const SHORTEST_USUAL_ID: usize = 3;

static NAME: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?s)^(?:(?<student>.*?)_)?(?<late>(?i:late)_)?(?<id>[0-9]+)_(?:(?<number>[0-9]+)_(?<file>.+)|(?<kind>text|link)\.html)$";
    Regex::new(pattern).expect("the pattern is fixed")
});
/// Canvas numbers a file when its owner has sent one of that name before, for any assignment.
static NUMBERED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?s)^(.+)-([0-9]{1,2})((?:\.[A-Za-z+]+)+)$").expect("the pattern is fixed"));

#[derive(Default)]
struct Files {
    hand_in: HandIn,
    /// By the name that the student gave.
    versions: IndexMap<String, Vec<Version>>,
}

struct Version {
    /// The file's id and then its number, both of which grow with time.
    age: (u64, u64),
    is_late: bool,
    piece: Piece,
}

pub fn student_of(item: &Item) -> Option<String> {
    NAME.captures(&item.name).map(|parts| parts["id"].to_owned())
}

/// Other people put numbers in names too, such as dates. Canvas gives an id one name, and a file an id of its own.
pub fn is_consistent(items: &[Item]) -> bool {
    let all: Vec<Captures<'_>> = items.iter().filter_map(|item| NAME.captures(&item.name)).collect();
    let count = |key: &dyn Fn(&Captures<'_>) -> String| all.iter().map(key).collect::<HashSet<_>>().len();
    let ids = count(&|parts| parts["id"].to_owned());
    let names = count(&|parts| student_in(parts).to_owned());
    let pairs = count(&|parts| format!("{} {}", &parts["id"], student_in(parts)));
    let files = count(&|parts| parts.name("number").map_or("", |number| number.as_str()).to_owned());
    pairs == ids && if ids == 1 { files == all.len() } else { names > 1 }
}

/// Whether the name could hardly be anything else.
pub fn is_typical(item: &Item) -> bool {
    NAME.captures(&item.name).is_some_and(|parts| {
        parts.name("student").is_some() && parts.name("number").is_none_or(|number| number.len() >= SHORTEST_USUAL_ID)
    })
}

/// Canvas drops the characters that it does not like, which may be all.
fn student_in<'a>(parts: &'a Captures<'_>) -> &'a str {
    parts.name("student").map(|name| name.as_str()).filter(|name| !name.is_empty()).unwrap_or(&parts["id"])
}

pub fn sort(items: Vec<Item>) -> Sorted {
    let mut by_id: IndexMap<String, Files> = IndexMap::new();
    let mut strays = Vec::new();
    for item in items {
        match NAME.captures(&item.name) {
            Some(parts) => by_id.entry(parts["id"].to_owned()).or_default().add(&item, &parts),
            None => strays.push(item),
        }
    }
    Sorted { hand_ins: by_id.into_values().map(Files::into_hand_in).collect(), strays }
}

impl Files {
    fn add(&mut self, item: &Item, parts: &Captures<'_>) {
        self.hand_in.name = student_in(parts).to_owned();
        self.hand_in.id = Some(parts["id"].to_owned());
        self.hand_in.folder = item.shown_beside(&format!("{}_{}", student_in(parts), &parts["id"]));
        let is_late = parts.name("late").is_some();

        let (name, age, piece) = match (parts.name("file"), parts.name("kind").map(|kind| kind.as_str())) {
            (Some(file), _) => {
                let (name, copy) = without_number(file.as_str());
                let piece = Piece::Sent { item: item.clone(), names: vec![name.clone(), file.as_str().to_owned()] };
                (name, (parts["number"].parse().unwrap_or(u64::MAX), copy), piece)
            }
            (None, Some("text")) => (String::new(), (0, 0), Piece::TypedPage(item.clone())),
            (None, _) => {
                let reason = "it is a link, and the judge fetches nothing";
                return self.hand_in.not_judged.push(NotJudged::work(&item.shown, reason));
            }
        };
        self.versions.entry(name).or_default().push(Version { age, is_late, piece });
    }

    /// The last attempt has the last version of each file, and so on backwards.
    fn into_hand_in(mut self) -> HandIn {
        self.versions.values_mut().for_each(|versions| versions.sort_by_key(|version| version.age));
        let attempts = self.versions.values().map(Vec::len).max().unwrap_or(0);
        for steps_back in (1..=attempts).rev() {
            let versions = self.versions.values().map(|versions| &versions[versions.len().saturating_sub(steps_back)]);
            self.hand_in.deliveries.push(Delivery {
                is_marked_late: versions.clone().any(|version| version.is_late),
                pieces: versions.map(|version| version.piece.clone()).collect(),
                time: None,
            });
        }
        self.hand_in
    }
}

/// With that number, or 0.
fn without_number(name: &str) -> (String, u64) {
    match NUMBERED.captures(name) {
        Some(parts) => (format!("{}{}", &parts[1], &parts[3]), parts[2].parse().unwrap_or(0)),
        None => (name.to_owned(), 0),
    }
}
