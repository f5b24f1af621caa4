//! Picks the groups and cases that the user named.

use crate::model::{Case, Error, Result, Suite};
use crate::wording::{closest_spelling, guess_at};
use std::borrow::Cow;
use std::collections::HashSet;
use std::path::Path;

const GROUPS_LISTED: usize = 20;

/// An empty list puts no limit.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    pub groups: Vec<String>,
    pub cases: Vec<String>,
}

impl Selection {
    pub fn is_whole(&self) -> bool {
        self.groups.is_empty() && self.cases.is_empty()
    }

    /// A name that matches nothing is an error.
    pub fn apply<'a>(&self, suite: &'a Suite) -> Result<Cow<'a, Suite>> {
        if self.is_whole() {
            return Ok(Cow::Borrowed(suite));
        }

        for group in &self.groups {
            if !suite.cases.iter().any(|case| is_in_group(case, group)) {
                return Err(no_such_group(group, suite));
            }
        }

        let candidates: Vec<&Case> = suite.cases.iter().filter(|case| self.wants_group_of(case)).collect();
        let mut named = HashSet::new();
        for name in &self.cases {
            named.extend(cases_named(name, &candidates)?);
        }

        let is_wanted =
            |case: &Case| self.wants_group_of(case) && (self.cases.is_empty() || named.contains(&case.name));
        Ok(Cow::Owned(suite.part(is_wanted)))
    }

    fn wants_group_of(&self, case: &Case) -> bool {
        self.groups.is_empty() || self.groups.iter().any(|group| is_in_group(case, group))
    }
}

fn is_in_group(case: &Case, group: &str) -> bool {
    case.name.strip_prefix(group.trim_end_matches('/')).is_some_and(|rest| rest.starts_with('/'))
}

/// A name that fits no case as it stands may lack the label after its number.
fn cases_named(name: &str, candidates: &[&Case]) -> Result<Vec<String>> {
    let all = candidates.iter().map(|case| &case.name);
    let mut found: Vec<String> = all.clone().filter(|own| is_named(own, name)).cloned().collect();
    if found.is_empty() {
        found = all.filter(|own| is_named(without_label(own), name)).cloned().collect();
    }
    if found.is_empty() { Err(no_such_case(name, candidates)) } else { Ok(found) }
}

/// A name may be cut short at the front, or be the path that a shell completed.
fn is_named(own: &str, name: &str) -> bool {
    let name = Path::new(name.strip_suffix(".in").or(name.strip_suffix(".out")).unwrap_or(name));
    if name.file_name().is_none() {
        return false;
    }
    Path::new(own).ends_with(name) || (name.ends_with(own) && name.with_added_extension("in").exists())
}

/// `large/07` for `large/07-sorted`.
fn without_label(name: &str) -> &str {
    let own = name.rsplit('/').next().unwrap_or(name);
    match own.split_once('-') {
        Some((number, label)) if number.parse::<u32>().is_ok() && label.starts_with(char::is_alphabetic) => {
            &name[..name.len() - label.len() - 1]
        }
        _ => name,
    }
}

fn no_such_group(name: &str, suite: &Suite) -> Error {
    let names = suite.groups.iter().map(|group| group.name.as_str()).filter(|name| !name.is_empty());
    let names: Vec<&str> = names.take(GROUPS_LISTED).collect();
    let known = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
    Error::input(format!("the suite has no group `{name}`; it has {known}"))
}

fn no_such_case(name: &str, candidates: &[&Case]) -> Error {
    let names = candidates.iter().map(|case| case.name.as_str());
    let same_number = names.clone().find(|other| without_padding(without_label(other)) == without_padding(name));
    let guess = guess_at(same_number.or_else(|| closest_spelling(name, names)));
    Error::input(format!("the suite has no case `{name}`{guess}"))
}

/// `random/7` for `random/07`.
fn without_padding(name: &str) -> Vec<&str> {
    name.split('/').map(|part| part.trim_start_matches('0')).collect()
}
