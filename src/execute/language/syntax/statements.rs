//! The statements at the top level of a script, and which of them lead to which.

use super::element::Element;
use super::rules::{Effect, Script};
use super::tokens::{Token, TokenKind};
use std::collections::{HashMap, HashSet};
use std::ops::Range;

pub struct Statement {
    pub range: Range<usize>,
    pub line: usize,
    /// The name that it gives its code. With none, it runs that code at once.
    pub defines: Option<String>,
    /// Every name and keyword in it.
    pub words: HashSet<String>,
}

impl Statement {
    pub fn runs(&self) -> bool {
        self.defines.is_none()
    }

    /// Whether any of these bytes, which are in order, is part of it.
    pub fn holds_any(&self, places: &[usize]) -> bool {
        let first_inside = places.partition_point(|&place| place < self.range.start);
        places.get(first_inside).is_some_and(|&place| place < self.range.end)
    }
}

pub fn statements_of(root: Element<'_>, script: &Script, tokens: &[Token<'_>]) -> Vec<Statement> {
    let mut statements = Vec::new();
    for effect in root.parts().into_iter().flat_map(script.effects) {
        let (code, defines) = match effect {
            Effect::Runs(code) => (code, None),
            Effect::Defines { name, code } => (code, Some(name.excerpt())),
        };
        let words = words_within(code.range(), tokens);
        statements.push(Statement { range: code.range(), line: code.line(), defines, words });
    }
    statements
}

fn words_within(range: Range<usize>, tokens: &[Token<'_>]) -> HashSet<String> {
    let first = tokens.partition_point(|token| token.start < range.start);
    let inside = tokens[first..].iter().take_while(|token| token.start < range.end);
    let words: HashSet<&str> = inside.filter(|token| token.kind == TokenKind::Word).map(|token| token.text).collect();
    words.into_iter().map(str::to_owned).collect()
}

/// The statements that run a sought one: it may be themselves, or a definition that they name,
/// or one that such a definition names. They are in order.
pub fn running(statements: &[Statement], is_sought: impl Fn(&Statement) -> bool) -> Vec<&Statement> {
    let mut users_of: HashMap<&str, Vec<usize>> = HashMap::new();
    let mut pending = Vec::new();
    for (index, statement) in statements.iter().enumerate() {
        for word in &statement.words {
            users_of.entry(word).or_default().push(index);
        }
        if is_sought(statement) {
            pending.push(index);
        }
    }

    let mut leads_there = vec![false; statements.len()];
    while let Some(index) = pending.pop() {
        leads_there[index] = true;
        if let Some(name) = &statements[index].defines {
            // Removed, so that each name is followed once.
            pending.extend(users_of.remove(name.as_str()).unwrap_or_default());
        }
    }

    let mut found = Vec::new();
    for (index, statement) in statements.iter().enumerate() {
        if leads_there[index] && statement.runs() {
            found.push(statement);
        }
    }
    found
}
