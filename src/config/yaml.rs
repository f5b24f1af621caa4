//! Parses YAML, and finds the place of a mistake in its text.
//!
//! `serde_yaml` is no longer maintained, so only this file, `as_written.rs` and `lenient.rs` name it.

use super::as_written::with_scalars_as_written;
use super::lenient::{self, NEEDS_QUOTES, scalar_text};
use super::mistake::{Mistake, Part, Step};
use super::yaml_bounds::{check_bounds, too_deep};
use crate::model::Flaw;
use crate::wording::beginning;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_yaml::{Mapping, Value};
use std::ops::Range;
use yamlpath::{Component, Route};

/// The library's words for nesting that aliases make too deep.
const TOO_DEEP: &str = "recursion limit exceeded";
const LONGEST_CAUSE: usize = 300;

/// A parsed value of any shape.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(transparent)]
pub struct Yaml(Value);

impl Yaml {
    pub fn parse(text: &str) -> Result<Self, Flaw> {
        check_bounds(text)?;
        let mut root: Value = serde_yaml::from_str(text).map_err(|error| syntax_flaw(text, &error))?;
        if root["problem"].is_mapping() {
            let written = with_scalars_as_written(&root, text).map_err(|error| syntax_flaw(text, &error))?;
            root["problem"] = written["problem"].clone();
            let groups = root.get_mut("groups").and_then(Value::as_sequence_mut);
            for (index, group) in groups.into_iter().flatten().enumerate() {
                if let Some(inputs) = group.get_mut("inputs") {
                    *inputs = written["groups"][index]["inputs"].clone();
                }
            }
        }
        root.apply_merge().map_err(|error| syntax_flaw(text, &error))?;
        Ok(Self(root))
    }

    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Mistake> {
        lenient::read(&self.0, &[])
    }

    pub fn has_key(&self, key: &str) -> bool {
        self.0.get(key).is_some()
    }

    /// An empty value if there is no such key.
    pub fn entry(&self, key: &str) -> Self {
        Self(self.0[key].clone())
    }

    /// The scalars that any of these keys has, at any depth, also as items of a list.
    pub(super) fn texts_under(&self, keys: &[&str]) -> Vec<String> {
        let mut texts = Vec::new();
        let mut unseen = vec![(false, &self.0)];
        while let Some((is_wanted, value)) = unseen.pop() {
            match value {
                Value::Sequence(items) => unseen.extend(items.iter().map(|item| (is_wanted, item))),
                Value::Mapping(entries) => unseen.extend(
                    entries.iter().map(|(key, value)| (key.as_str().is_some_and(|key| keys.contains(&key)), value)),
                ),
                scalar if is_wanted => texts.extend(scalar_text(scalar)),
                _ => {}
            }
        }
        texts
    }

    /// A `problem` section with a group's `inputs` merged into its own, and the group's `where` before its own.
    pub(super) fn narrowed_by(mut self, group: &ProblemOptions, merge: Merge) -> Result<Self, Mistake> {
        let forms = group.0.get("inputs").and_then(Value::as_mapping);
        for (name, form) in forms.into_iter().flatten() {
            let Some(own) = self.0.get_mut("inputs").and_then(|inputs| inputs.get_mut(name)) else {
                let name = scalar_text(name).unwrap_or_default();
                return Err(Mistake::in_key(format_args!("the problem has no input `{name}`"))
                    .under(&name)
                    .under("inputs"));
            };
            match merge {
                Merge::Adding => add_keys(own, form),
                Merge::Replacing => own.clone_from(form),
            }
        }

        if let Some(added) = group.0.get("where") {
            // The group's come first, so that a mistake in one has the place that it has in the group.
            let lists = [added, &self.0["where"]].into_iter().filter(|list| !list.is_null());
            let conditions = lists.flat_map(|list| list.as_sequence().cloned().unwrap_or_else(|| vec![list.clone()]));
            self.0["where"] = Value::Sequence(conditions.collect());
        }
        Ok(self)
    }

    /// A scalar as it is written, and anything else as JSON.
    pub fn flattened(&self) -> String {
        scalar_text(&self.0).unwrap_or_else(|| serde_json::to_string(&self.0).unwrap_or_default())
    }
}

/// What a group's form of an input does to the problem's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Merge {
    /// Keys that it leaves out stay as they are.
    Adding,
    Replacing,
}

fn add_keys(own: &mut Value, added: &Value) {
    let (Value::Mapping(own_keys), Value::Mapping(added_keys)) = (&mut *own, added) else {
        return own.clone_from(added);
    };
    for (key, value) in added_keys {
        add_keys(own_keys.entry(key.clone()).or_insert(Value::Null), value);
    }
}

/// The keys of a group, or the flags of a command, that only the problem understands.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(transparent)]
pub struct ProblemOptions(Mapping);

impl ProblemOptions {
    pub fn set(&mut self, key: &str, value: &str) {
        self.0.insert(key.into(), value.into());
    }

    pub fn keys(&self) -> Vec<&str> {
        self.0.keys().filter_map(Value::as_str).collect()
    }

    /// As the problem's own derived type.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Mistake> {
        self.read_beside(&[])
    }

    pub(super) fn read_beside<T: DeserializeOwned>(&self, other_keys: &[&str]) -> Result<T, Mistake> {
        lenient::read(&Value::Mapping(self.0.clone()), other_keys)
    }
}

fn syntax_flaw(text: &str, error: &serde_yaml::Error) -> Flaw {
    let start = error.location().map_or(0, |place| offset_of(text, place.line(), place.column()));
    let message = error.to_string();
    let cause = if message.contains(TOO_DEEP) {
        too_deep()
    } else if text[start..].starts_with('\t') {
        "a tab cannot indent YAML; use spaces".to_owned()
    } else if message.contains("while parsing a flow") && line_at(text, start).contains("..") {
        format!("{}. {NEEDS_QUOTES}", beginning(message.as_bytes(), LONGEST_CAUSE))
    } else if message.contains("unknown escape character") {
        "a backslash in double quotes starts an escape; use single quotes, like '\\d+'".to_owned()
    } else {
        beginning(message.as_bytes(), LONGEST_CAUSE)
    };
    Flaw::new(start..start + 1, format!("not valid YAML: {cause}"))
}

fn line_at(text: &str, offset: usize) -> &str {
    let start = text[..offset].rfind('\n').map_or(0, |newline| newline + 1);
    text[start..].lines().next().unwrap_or_default()
}

/// Both count from 1, and a column is a character.
fn offset_of(text: &str, line: usize, column: usize) -> usize {
    let line_start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    let character = text[line_start..].char_indices().nth(column.saturating_sub(1));
    character.map_or(text.len(), |(offset, _)| line_start + offset)
}

/// `text` must be one that `Yaml::parse` accepts.
pub fn locate(mistake: &Mistake, text: &str) -> Flaw {
    let span = span_of(mistake, text).unwrap_or(0..1);
    Flaw::new(span_of_quotation(mistake, text, &span).unwrap_or(span), mistake.message())
}

/// Whether YAML has joined the lines of the text at this place, as it does with no `|` before them.
pub fn has_joined_lines(place: &Mistake, text: &str) -> bool {
    let written = span_of(place, text).map_or("", |span| text[span].trim());
    written.contains('\n') && !written.starts_with(['|', '"', '\'', '[']) && !written.starts_with("- ")
}

/// A whole line that reads so is preferred to a part of an earlier one.
fn span_of_quotation(mistake: &Mistake, text: &str, value: &Range<usize>) -> Option<Range<usize>> {
    let quotation = mistake.quotation.as_deref()?;
    let starts: Vec<usize> = text[value.clone()].match_indices(quotation).map(|(at, _)| value.start + at).collect();
    let start = *starts.iter().find(|&&start| line_at(text, start).trim() == quotation).or(starts.first())?;
    Some(start..start + quotation.len())
}

fn span_of(mistake: &Mistake, text: &str) -> Option<Range<usize>> {
    let document = yamlpath::Document::new(text).ok()?;
    let mut route = Route::from(mistake.path.iter().map(component).collect::<Vec<_>>());
    let mut part = mistake.part;
    loop {
        let found = match part {
            Part::Key => document.query_key_only(&route).ok(),
            // Of a key with no value, only the key can be pointed at.
            Part::Value => match document.query_exact(&route) {
                Ok(None) => document.query_key_only(&route).ok(),
                other => other.ok().flatten(),
            },
        };
        if let Some(feature) = found {
            let (start, end) = feature.location.byte_span;
            return Some(start..end);
        }

        // A key that came in through `<<` is not written here, so point at what holds it.
        route = route.parent()?;
        part = Part::Value;
    }
}

fn component(step: &Step) -> Component<'_> {
    match step {
        Step::Key(key) => key.as_str().into(),
        Step::Index(index) => (*index).into(),
    }
}
