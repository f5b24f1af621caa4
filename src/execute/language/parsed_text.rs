//! Parses a source of which only the text and the language's id are known, as in a stored report.

use super::built_in::BUILT_IN;
use super::parse_trial::can_be_parsed;
use super::syntax::{Element, Stretch, Syntax, coloured_stretches, likeness, parse};
use crate::model::SourceFile;
use tree_sitter::Tree;

/// Empty where the language has no grammar, or the grammar cannot get through the text.
pub fn colours_of(text: &str, language_id: &str) -> Vec<Stretch> {
    let Some(grammar) = Grammar::of(language_id) else { return Vec::new() };
    let Some(tree) = grammar.parse(text) else { return Vec::new() };
    coloured_stretches(Element::root(&tree, text), grammar.syntax)
}

/// A digest that programs share if they are the same but for names, comments and layout. There is none
/// for a program that is too short to say anything, or that cannot be parsed whole.
pub fn likeness_of(sources: &[SourceFile], language_id: &str) -> Option<String> {
    let grammar = Grammar::of(language_id)?;
    if sources.iter().any(|source| source.is_cut) {
        return None;
    }
    let trees: Vec<Tree> = sources.iter().map(|source| grammar.parse(&source.text)).collect::<Option<_>>()?;
    let roots: Vec<(&str, Element<'_>)> =
        sources.iter().zip(&trees).map(|(source, tree)| (&*source.text, Element::root(tree, &source.text))).collect();

    // Only the tree knows what Python's indentation means.
    if language_id == "python" && roots.iter().any(|(_, root)| root.has_error()) {
        return None;
    }
    likeness(&roots, grammar.syntax)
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
