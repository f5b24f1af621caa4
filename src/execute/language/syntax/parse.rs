//! Turns source code into a tree.

use std::collections::HashSet;
use tree_sitter::{Parser, Tree};

/// The Python grammar overflows a buffer at 384 levels of indentation. Python itself allows 100.
const MOST_INDENTATIONS: usize = 300;

/// The tree has error nodes where the grammar rejects the text. There is none if the text is
/// indented too deeply.
///
/// Nothing bounds the work, so a stranger's text must pass `parse_trial` first.
pub fn parse(text: &str, grammar: &tree_sitter::Language) -> Option<Tree> {
    if count_indentations(text) > MOST_INDENTATIONS {
        return None;
    }

    let mut parser = Parser::new();
    parser.set_language(grammar).ok()?;
    parser.parse(digestible(text), None)
}

/// How many different runs of blanks the text has, which no depth of indentation can exceed.
fn count_indentations(text: &str) -> usize {
    let joined_lines = text.replace("\\\n", "");
    let runs: HashSet<&str> = joined_lines.split(|character| character != ' ' && character != '\t').collect();
    runs.len()
}

/// The text as every grammar can take it. Each byte keeps its place.
fn digestible(text: &str) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();

    // The Kotlin grammar rejects names in Hangul and Chinese. A character literal must stay one letter.
    for (start, character) in text.char_indices() {
        if !character.is_ascii() && character.is_alphabetic() && !text[..start].ends_with('\'') {
            bytes[start..start + character.len_utf8()].fill(b'z');
        }
    }

    // It also loops for ever on an annotation that ends the text.
    bytes.push(b'\n');
    bytes
}
