//! Says which stretches of a source are comments, strings, numbers and keywords, for a listing.

use super::element::Element;
use super::rules::Syntax;
use std::ops::Range;

/// Words that the grammars give a kind of node, and that a reader takes for keywords.
const KEYWORD_KINDS: [&str; 12] = [
    "true",
    "false",
    "none",
    "null",
    "null_literal",
    "this",
    "self",
    "auto",
    "mutable_specifier",
    "primitive_type",
    "boolean_type",
    "void_type",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    Comment,
    String,
    Number,
    Keyword,
}

pub struct Stretch {
    pub bytes: Range<usize>,
    pub colour: Colour,
}

/// In the order of the text. None overlaps another.
pub fn coloured_stretches(root: Element<'_>, syntax: &Syntax) -> Vec<Stretch> {
    let mut stretches = Vec::new();
    let mut walk = root.walk();
    while let Some(visit) = walk.next() {
        if let Some(colour) = colour_of(visit.element, syntax) {
            stretches.push(Stretch { bytes: visit.element.range(), colour });
            walk.skip_children();
        }
    }
    stretches
}

fn colour_of(element: Element<'_>, syntax: &Syntax) -> Option<Colour> {
    let kind = element.kind();
    if element.is_comment() {
        Some(Colour::Comment)
    } else if kind.contains("string") || syntax.literals.contains(&kind) {
        Some(Colour::String)
    } else if !element.is_leaf() {
        None
    } else if element.text().starts_with(|first: char| first.is_ascii_digit()) {
        Some(Colour::Number)
    } else if KEYWORD_KINDS.contains(&kind) || (element.is_fixed_text() && kind.ends_with(char::is_alphabetic)) {
        Some(Colour::Keyword)
    } else {
        None
    }
}
