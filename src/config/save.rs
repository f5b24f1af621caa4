//! Adds an input to the regression group by inserting text, so that comments and layout stay.

use super::yaml::Document;
use super::{Choices, Config, DEFAULT_TEXT, FILE_NAME};
use crate::files::decode;
use crate::files::{self, file_error};
use crate::model::{GroupPlan, Input, Result, Source};
use std::path::{Path, PathBuf};

pub const REGRESSION_GROUP: &str = "regression";

/// Returns the file that lists it now, which is made if there was none.
pub fn save_input(config: &Config, input: &Input, choices: Choices<'_>) -> Result<PathBuf> {
    let path = config.path.clone().unwrap_or_else(|| FILE_NAME.into());
    // Several hunts may end at once, and each must see what the others added.
    let _lock = std::fs::File::open(Path::new(".").join(config.folder())).inspect(|folder| drop(folder.lock()));
    let bytes = if path.exists() { files::read(&path, files::CONFIGURATION)? } else { DEFAULT_TEXT.into() };
    let text = decode(&bytes);
    let before = Config::parse(&text, &path, choices)?.groups;
    let lists_it = |plan: &GroupPlan| matches!(&plan.source, Source::Listed(inputs) if inputs.contains(input));
    if before.iter().any(lists_it) {
        return Ok(path);
    }
    let others = |groups: &[GroupPlan]| {
        groups.iter().filter(|plan| plan.group.name != REGRESSION_GROUP).cloned().collect::<Vec<_>>()
    };
    let is_sound = |edited: &String| {
        Config::parse(edited, &path, choices)
            .is_ok_and(|after| after.groups.iter().any(lists_it) && others(&after.groups) == others(&before))
    };
    let refusal = || {
        file_error(
            &path,
            format_args!(
                "cannot add to it as it is laid out; list \"{}\" under `boards` in a group with `source: listed`",
                input.line
            ),
        )
    };
    let mut edited = with_input(&text, &format!("\"{}\"", input.line)).filter(is_sound).ok_or_else(refusal)?;
    if bytes.contains(&b'\r') {
        edited = edited.replace('\n', "\r\n");
    }
    if bytes.starts_with("\u{feff}".as_bytes()) {
        edited.insert(0, '\u{feff}');
    }
    files::replace(&path, |file| file.write_all(edited.as_bytes())).map(|()| path.clone())
}

fn with_input(text: &str, quoted: &str) -> Option<String> {
    let document = Document::parse(text).ok()?;
    let Some(groups) = document.root().get("groups") else {
        // The default groups applied unseen, and must now be written out to stay.
        let start = DEFAULT_TEXT.find("\ngroups:")?;
        let spelled_out = format!(
            "{text}\n{}\n",
            &DEFAULT_TEXT[start..block_end(DEFAULT_TEXT, start + DEFAULT_TEXT[start..].find("- ")?)]
        );
        return Document::parse(&spelled_out).ok()?.root().get("groups").and_then(|_| with_input(&spelled_out, quoted));
    };
    let is_regression = |name: Option<String>| name.as_deref() == Some(REGRESSION_GROUP);
    match groups.list("").ok()?.iter().find(|group| is_regression(group.get("name").and_then(|name| name.scalar()))) {
        Some(group) => append(text, group.get("boards")?.offset(), quoted, quoted),
        None => {
            let block = format!("name: {REGRESSION_GROUP}\n  source: listed\n  points: 0\n  boards:\n    - {quoted}");
            append(
                text,
                groups.offset(),
                &block,
                &format!("{{ name: {REGRESSION_GROUP}, source: listed, boards: [{quoted}] }}"),
            )
        }
    }
}

/// Adds an item to the list that begins at `start`, in the list's own style.
fn append(text: &str, start: usize, block: &str, flow: &str) -> Option<String> {
    let (at, item) = if text[start..].starts_with('[') {
        let at = flow_end(text, start)?;
        (at, format!("{}{flow}", if text[..at].ends_with(['[', ',']) { "" } else { ", " }))
    } else {
        let dash = text[..=start].rfind('-')?;
        let indent = format!("\n{}", " ".repeat(column(text, dash)));
        (block_end(text, dash), format!("\n- {block}").replace('\n', &indent))
    };
    Some([&text[..at], &item, &text[at..]].concat())
}

fn column(text: &str, at: usize) -> usize {
    at - text[..at].rfind('\n').map_or(0, |newline| newline + 1)
}

/// The end of the last line that belongs to the list whose first dash is at `dash`.
fn block_end(text: &str, dash: usize) -> usize {
    let indent = column(text, dash);
    let (mut at, mut end) = (dash - indent, dash);
    for line in text[at..].split_inclusive('\n') {
        let content = line.trim_start();
        if !content.is_empty() && !content.starts_with('#') {
            let depth = line.len() - content.len();
            if depth < indent || depth == indent && !content.starts_with('-') {
                break;
            }
            end = at + line.trim_end_matches('\n').len();
        }
        at += line.len();
    }
    end
}

/// Just after the last thing inside the brackets that open at `start`.
fn flow_end(text: &str, start: usize) -> Option<usize> {
    let (mut depth, mut end, mut skipping_to) = (0, start, None);
    for (at, character) in text[start..].char_indices().map(|(at, character)| (start + at, character)) {
        let is_comment = skipping_to == Some('\n') || skipping_to.is_none() && character == '#';
        match (skipping_to, character) {
            (Some(closing), _) => skipping_to = skipping_to.filter(|_| character != closing),
            (None, '#') => skipping_to = Some('\n'),
            (None, '"' | '\'') => skipping_to = Some(character),
            (None, '[') => depth += 1,
            (None, ']') if depth == 1 => return Some(end),
            (None, ']') => depth -= 1,
            _ => {}
        }
        if !is_comment && !character.is_whitespace() {
            end = at + character.len_utf8();
        }
    }
    None
}
