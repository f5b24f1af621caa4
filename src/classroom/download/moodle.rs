//! Moodle's names: a folder `Full Name_123456_assignsubmission_file`, or the same before each file's name.
//!
//! The number is the participant's in this one assignment. Moodle gives only the last attempt, and no time.

use super::hand_in::{Delivery, HandIn, Piece, Sorted};
use super::items::Item;
use indexmap::IndexMap;
use regex::Regex;
use std::sync::LazyLock;

const TYPED_PAGE: &str = "onlinetext.html";

static NAME: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?s)^(?<student>.*?)_(?<id>[0-9]+)_assignsubmission_(?<kind>[a-z]+)(?:_(?<file>.+)|_)?$";
    Regex::new(pattern).expect("the pattern is fixed")
});

pub fn student_of(item: &Item) -> Option<String> {
    NAME.captures(&item.name).map(|parts| parts["id"].to_owned())
}

pub fn sort(items: Vec<Item>) -> Sorted {
    let mut by_id: IndexMap<String, HandIn> = IndexMap::new();
    let mut strays = Vec::new();
    for item in items {
        let Some(parts) = NAME.captures(&item.name) else {
            strays.push(item);
            continue;
        };
        let (name, id) = (&parts["student"], &parts["id"]);
        let hand_in = by_id.entry(id.to_owned()).or_insert_with(|| HandIn {
            name: name.to_owned(),
            id: Some(id.to_owned()),
            folder: if item.path.is_dir() { item.shown.clone() } else { item.shown_beside(&format!("{name}_{id}")) },
            deliveries: vec![Delivery::default()],
            not_judged: Vec::new(),
        });

        let is_typed = &parts["kind"] == "onlinetext";
        let pieces = &mut hand_in.deliveries[0].pieces;
        match parts.name("file") {
            Some(file) => pieces.push(piece(&item, file.as_str(), is_typed)),
            None => match item.children() {
                Ok(files) if is_typed => pieces.extend(files.iter().map(|file| piece(file, &file.name, is_typed))),
                _ => pieces.push(Piece::Contents(item.clone())),
            },
        }
    }
    Sorted { hand_ins: by_id.into_values().collect(), strays }
}

/// Pictures in a typed answer lie beside its page.
fn piece(item: &Item, name: &str, is_typed: bool) -> Piece {
    if is_typed && name == TYPED_PAGE { Piece::TypedPage(item.clone()) } else { Piece::sent(item, name) }
}
