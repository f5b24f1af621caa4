//! The leaves of a tree in order. They are there even where the grammar could not build on them.

use super::element::Element;
use super::rules::Syntax;
use std::ops::Range;

pub struct Token<'a> {
    pub text: &'a str,
    pub kind: TokenKind,
    /// Its first byte in the source.
    pub start: usize,
    pub line: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    /// A name, a keyword or a number.
    Word,
    Symbol,
    /// The inside of a string.
    Literal,
}

/// Without comments. With no tree, the whole source is split into words and symbols.
pub fn tokens_of<'a>(source: &'a str, root: Option<Element<'a>>, syntax: &Syntax) -> Vec<Token<'a>> {
    let mut list = TokenList { source, tokens: Vec::new(), end: 0, line: 1 };
    if let Some(root) = root {
        list.add_leaves(root, syntax);
    }
    list.add_unparsed(source.len());
    list.tokens
}

struct TokenList<'a> {
    source: &'a str,
    tokens: Vec<Token<'a>>,
    /// How far the source has been taken, in bytes and in lines.
    end: usize,
    line: usize,
}

impl<'a> TokenList<'a> {
    fn add_leaves(&mut self, root: Element<'a>, syntax: &Syntax) {
        // Whether each element from the root down to the current one is an error.
        let mut errors_above: Vec<bool> = Vec::new();
        let mut walk = root.walk();

        while let Some(visit) = walk.next() {
            let element = visit.element;
            errors_above.truncate(visit.depth);
            let is_stray = errors_above.last() == Some(&true);
            errors_above.push(element.is_error());

            let is_literal = syntax.literals.contains(&element.kind());
            if !is_literal && !element.is_comment() && !element.is_leaf() {
                continue;
            }
            walk.skip_children();

            // After an error, a grammar may leave out any amount of code, or take it for a string.
            let Range { start, end } = element.range();
            self.add_unparsed(start);
            if element.is_comment() {
                self.pass(end);
            } else if (is_literal && is_stray) || element.is_error() || syntax.unparsed.contains(&element.kind()) {
                self.add_unparsed(end);
            } else if is_literal {
                self.add(TokenKind::Literal, end);
            } else {
                self.add(kind_of(element.text()), end);
            }
        }
    }

    /// Splits the source up to `end` into words and symbols.
    fn add_unparsed(&mut self, end: usize) {
        while let Some(rest) = self.source.get(self.end..end)
            && let Some(first) = rest.chars().next()
        {
            let word_length = rest.find(|character| !is_in_word(character)).unwrap_or(rest.len());
            let token_end = self.end + word_length.max(first.len_utf8());
            if first.is_whitespace() {
                self.pass(token_end);
            } else {
                self.add(kind_of(rest), token_end);
            }
        }
    }

    fn add(&mut self, kind: TokenKind, end: usize) {
        let (start, line) = (self.end, self.line);
        let text = self.pass(end);
        if !text.is_empty() {
            self.tokens.push(Token { text, kind, start, line });
        }
    }

    /// Moves on to `end`, and returns the text on the way.
    fn pass(&mut self, end: usize) -> &'a str {
        let text = self.source.get(self.end..end).unwrap_or_default();
        self.end += text.len();
        self.line += text.matches('\n').count();
        text
    }
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || "_$`".contains(character)
}

fn kind_of(text: &str) -> TokenKind {
    if text.starts_with(is_in_word) { TokenKind::Word } else { TokenKind::Symbol }
}
