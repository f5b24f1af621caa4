//! A class in no site's layout: each folder or file is one student's, and bears their name or id.

use super::hand_in::{Delivery, HandIn, Piece, Sorted};
use super::items::Item;
use super::staging::{is_made_by_a_tool, may_hold_source};
use crate::execute::language::Languages;

pub fn sort(items: Vec<Item>, languages: &Languages) -> Sorted {
    let mut sorted = Sorted::default();
    for item in items {
        let (name, piece) = if is_made_by_a_tool(&item) {
            sorted.strays.push(item);
            continue;
        } else if item.path.is_dir() {
            (item.name.as_str(), Piece::Contents(item.clone()))
        } else if may_hold_source(&item, languages) {
            (without_ending(&item.name), Piece::sent(&item, &item.name))
        } else {
            sorted.strays.push(item);
            continue;
        };
        sorted.hand_ins.push(HandIn {
            name: name.to_owned(),
            folder: item.shown.clone(),
            deliveries: vec![Delivery { pieces: vec![piece], ..Delivery::default() }],
            ..HandIn::default()
        });
    }
    sorted
}

fn without_ending(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((stem, ending)) if ending.eq_ignore_ascii_case("txt") => without_ending(stem),
        Some((stem, _)) => stem,
        None => name,
    }
}
