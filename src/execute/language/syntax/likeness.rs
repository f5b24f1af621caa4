//! A digest of a program that its names, comments and layout do not change.

use super::element::Element;
use super::names::OwnNames;
use super::rules::Syntax;
use super::tokens::{Token, TokenKind, tokens_of};
use crate::model::digest_parts;
use indexmap::IndexSet;
use std::collections::HashSet;
use std::ops::Range;

/// People who have never met write shorter programs alike.
const FEWEST_TOKENS: usize = 15;

/// `files` are a program's texts, each with its tree. `None` if the program is too short to say anything.
pub fn likeness(files: &[(&str, Element<'_>)], syntax: &Syntax) -> Option<String> {
    let mut own_names = OwnNames::default();
    let mut codes = Vec::new();
    for &(text, root) in files {
        let code = Code::of(text, root, syntax);
        own_names.add(root, &code.tokens);
        codes.push(code);
    }
    if codes.iter().map(|code| code.tokens.len()).sum::<usize>() < FEWEST_TOKENS {
        return None;
    }

    let mut names_by_first_use = IndexSet::new();
    let mut parts = Vec::new();
    for Code { tokens, statements } in &codes {
        let mut statements = statements.iter().peekable();
        let mut before = "";
        for token in tokens {
            while let Some(statement) = statements.next_if(|statement| statement.start <= token.start) {
                parts.push(format!("statement {}", statement.depth));
            }
            parts.push(match token.kind {
                TokenKind::Word if own_names.has(token.text, before) => {
                    format!("name {}", names_by_first_use.insert_full(token.text).0)
                }
                TokenKind::Word | TokenKind::Symbol => format!("token {}", token.text),
                TokenKind::Literal => format!("literal {}", token.text),
            });
            before = token.text;
        }
        parts.push("end of file".to_owned());
    }
    Some(digest_parts(parts))
}

/// What is left of a file without its comments and layout.
struct Code<'a> {
    tokens: Vec<Token<'a>>,
    /// They keep what indentation and line ends mean in a language with no braces or semicolons.
    statements: Vec<Statement>,
}

struct Statement {
    start: usize,
    depth: usize,
}

impl<'a> Code<'a> {
    fn of(text: &'a str, root: Element<'a>, syntax: &Syntax) -> Self {
        let mut statements = Vec::new();
        let mut remarks: Vec<Range<usize>> = Vec::new();
        for visit in root.walk() {
            let element = visit.element;
            if is_docstring(element) {
                remarks.push(element.range());
            } else if syntax.unparsed.contains(&element.kind()) {
                remarks.extend(comment_after_macro(element));
            } else if element.kind().ends_with("_statement") || element.kind().ends_with("_clause") {
                statements.push(Statement { start: element.range().start, depth: visit.depth });
            }
        }
        // The shape that a grammar guesses around an error changes with the layout.
        if root.has_error() {
            statements.clear();
        }

        let in_remarks: HashSet<usize> = remarks.into_iter().flatten().collect();
        let mut tokens = tokens_of(text, Some(root), syntax);
        tokens.retain(|token| !in_remarks.contains(&token.start) && !is_layout(token));
        Self { tokens, statements }
    }
}

/// A string that stands alone as a statement, with nothing worked out in it.
fn is_docstring(element: Element<'_>) -> bool {
    element.kind() == "expression_statement"
        && matches!(element.parts()[..], [only] if only.kind() == "string" && only.child("interpolation").is_none())
}

/// The grammar takes it for a part of the macro's body.
fn comment_after_macro(body: Element<'_>) -> Option<Range<usize>> {
    let (code, _) = body.text().split_once("//")?;
    let is_in_string = code.matches('"').count() % 2 == 1;
    (!is_in_string).then(|| body.range().start + code.len()..body.range().end)
}

/// Some grammars make a token of a line's end, or of the backslash that continues it.
fn is_layout(token: &Token<'_>) -> bool {
    token.kind == TokenKind::Symbol && matches!(token.text.trim(), "" | "\\")
}
