//! Refuses, in one quick pass, a text that `serde_yaml` would take minutes or gigabytes over, or misread.

use super::yaml_events::{Event, Events, Node};
use crate::files::CONFIGURATION;
use crate::model::{Flaw, format_size};
use std::collections::HashMap;

/// The library's own limit, which it notices only after reading everything, in quadratic time.
const DEEPEST: usize = 128;
/// About what a comma and a space take.
const BYTES_PER_NODE: usize = 2;
/// Aliases may make a file up to twice as large as it could be without them.
const MOST_BYTES: usize = 2 * CONFIGURATION.bytes as usize;

pub fn too_deep() -> String {
    format!("it is nested too deeply: the limit is {DEEPEST}")
}

/// Syntax errors are left to the library.
pub fn check_bounds(text: &str) -> Result<(), Flaw> {
    let mut tally = Tally::default();
    for (event, offset) in Events::of(text) {
        tally.add(event).map_err(|cause| Flaw::new(offset..offset + 1, cause))?;
    }
    Ok(())
}

#[derive(Default)]
struct Tally {
    /// Of the text so far, with each alias written out.
    bytes: usize,
    /// The anchor of each node that has not ended, and `bytes` where it began.
    open: Vec<(Option<String>, usize)>,
    /// The bytes of each anchor's node, or `None` until that ends.
    anchors: HashMap<String, Option<usize>>,
    reused_anchor: Option<String>,
}

impl Tally {
    fn add(&mut self, event: Event) -> Result<(), String> {
        match event {
            Event::Scalar(node) => {
                self.start(node)?;
                self.end();
            }
            Event::Start(_) if self.open.len() == DEEPEST => return Err(too_deep()),
            Event::Start(node) => self.start(node)?,
            Event::End => self.end(),
            Event::Alias(name) => match self.anchors.get(&name) {
                Some(Some(bytes)) => self.bytes += bytes,
                Some(None) => return Err("this alias is inside the value that it stands for".to_owned()),
                None => {}
            },
            Event::Boundary => {}
        }

        if self.bytes > MOST_BYTES {
            let limit = format_size(MOST_BYTES as u64);
            return Err(format!("it is too large with its aliases and tags written out: the limit is {limit}"));
        }
        Ok(())
    }

    fn start(&mut self, Node { anchor, bytes }: Node) -> Result<(), String> {
        if let Some(name) = &anchor {
            // The library would give this value to the aliases of the reused name.
            if let Some(reused) = &self.reused_anchor {
                return Err(format!("two anchors above are named `{reused:.60}`; give each its own name"));
            }
            if self.anchors.insert(name.clone(), None).is_some() {
                self.reused_anchor = Some(name.clone());
            }
        }
        self.open.push((anchor, self.bytes));
        self.bytes += BYTES_PER_NODE + bytes;
        Ok(())
    }

    fn end(&mut self) {
        if let Some((Some(name), start)) = self.open.pop() {
            self.anchors.insert(name, Some(self.bytes - start));
        }
    }
}
