//! Parses a source of which only the text and the language's id are known, as in a stored report.

use super::built_in::BUILT_IN;
use super::parse_trial::can_be_parsed;
use super::syntax::{Element, Stretch, Syntax, coloured_stretches, parse};
use tree_sitter::Tree;

/// Empty where the language has no grammar, or the grammar cannot get through the text.
pub fn colours_of(text: &str, language_id: &str) -> Vec<Stretch> {
    let Some(grammar) = Grammar::of(language_id) else { return Vec::new() };
    let Some(tree) = grammar.parse(text) else { return Vec::new() };
    coloured_stretches(Element::root(&tree, text), grammar.syntax)
}

struct Grammar {
    /// Of the built-in language that has it.
    language_id: &'static str,
    syntax: &'static Syntax,
}

impl Grammar {
    fn of(language_id: &str) -> Option<Self> {
        // C has no grammar of its own here.
        let lender = if language_id == "c" { "cpp" } else { language_id };
        let definition = BUILT_IN.iter().find(|definition| definition.id == lender)?;
        Some(Self { language_id: definition.id, syntax: &definition.functions.as_ref()?.syntax })
    }

    fn parse(&self, text: &str) -> Option<Tree> {
        if can_be_parsed(text, self.language_id).ok()? { parse(text, &(self.syntax.grammar)()) } else { None }
    }
}
