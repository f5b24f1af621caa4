//! Tells which course site made a download, by the names at its top.

use super::hand_in::Sorted;
use super::items::Item;
use super::{blackboard, canvas, moodle};
use crate::model::{Result, Site};
use std::collections::HashSet;

/// The most distinctive come first.
const SITES: [Site; 3] = [Site::Moodle, Site::Blackboard, Site::Canvas];
/// A download that was unpacked and packed again lies a folder or two down.
const MOST_WRAPPERS: usize = 3;

fn student_of(site: Site, item: &Item) -> Option<String> {
    match site {
        Site::Canvas => canvas::student_of(item),
        Site::Moodle => moodle::student_of(item),
        Site::Blackboard => blackboard::student_of(item),
    }
}

/// How sure the names must make it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Proof {
    /// They are known to be a class's.
    Enough,
    /// They may be an ordinary folder's, whose every file is to be judged.
    BeyondDoubt,
}

/// The site whose names at least half of the items have.
pub fn site_of(items: &[Item], proof: Proof) -> Option<Site> {
    SITES.into_iter().find(|&site| {
        let counts = |item: &&Item| proof == Proof::Enough || site != Site::Canvas || canvas::is_typical(item);
        let owners: Vec<String> = items.iter().filter(counts).filter_map(|item| student_of(site, item)).collect();
        let fewest_students = if proof == Proof::Enough { 1 } else { 2 };
        2 * owners.len() >= items.len()
            && owners.iter().collect::<HashSet<_>>().len() >= fewest_students
            && (site != Site::Canvas || canvas::is_consistent(items))
    })
}

/// What a site put in that folder, or in the one folder that is all it holds.
pub fn items_of_a_site(folder: &Item, proof: Proof) -> Result<Option<Vec<Item>>> {
    let mut items = folder.children()?;
    for _ in 0..=MOST_WRAPPERS {
        if site_of(&items, proof).is_some() {
            return Ok(Some(items));
        }
        match &items[..] {
            [only] if only.path.is_dir() => items = only.children()?,
            _ => break,
        }
    }
    Ok(None)
}

pub fn sort(site: Site, items: Vec<Item>) -> Sorted {
    match site {
        Site::Canvas => canvas::sort(items),
        Site::Moodle => moodle::sort(items),
        Site::Blackboard => blackboard::sort(items),
    }
}
