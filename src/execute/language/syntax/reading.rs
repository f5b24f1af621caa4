//! Finds the tokens that read standard input, or that might.

use super::declarations::Declarations;
use super::rules::Reading;
use super::tokens::{Token, TokenKind};

const STANDARD_INPUT_PATHS: [&str; 3] = ["/dev/stdin", "/dev/fd/0", "/proc/self/fd/0"];

/// A string with one of these may be made into such a path, or name a field or a command.
const PARTS_OF_PATHS: [&str; 3] = ["stdin", "/dev", "/proc"];

/// The tokens at which a read begins, in order.
pub fn sure_reads<'a>(tokens: &'a [Token<'a>], reading: &Reading, declarations: &Declarations) -> Vec<&'a Token<'a>> {
    let mut phrases = Phrases::new(reading.surely);
    for name in reading.built_ins {
        if !declarations.has_variable(name) {
            phrases.0.push(vec![name]);
        }
    }

    let mut reads = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let is_path = token.kind == TokenKind::Literal && STANDARD_INPUT_PATHS.contains(&token.text);
        if is_path || phrases.begin(&tokens[index..]) {
            reads.push(token);
        }
    }
    reads
}

/// The line of the first token that could be part of a read.
pub fn first_possible_read(tokens: &[Token<'_>], reading: &Reading) -> Option<usize> {
    let phrases = Phrases::new(reading.possibly);
    for (index, token) in tokens.iter().enumerate() {
        let is_path = token.kind == TokenKind::Literal && PARTS_OF_PATHS.iter().any(|part| token.text.contains(part));
        if is_path || phrases.begin(&tokens[index..]) {
            return Some(token.line);
        }
    }
    None
}

/// Each is a list of tokens.
struct Phrases(Vec<Vec<&'static str>>);

impl Phrases {
    fn new(phrases: &[&'static str]) -> Self {
        Self(phrases.iter().map(|phrase| phrase.split(' ').collect()).collect())
    }

    /// Whether the tokens begin with any of them.
    fn begin(&self, tokens: &[Token<'_>]) -> bool {
        self.0.iter().any(|phrase| phrase.len() <= tokens.len() && phrase.iter().zip(tokens).all(fits))
    }
}

fn fits((wanted, token): (&&str, &Token<'_>)) -> bool {
    if token.kind == TokenKind::Literal {
        return false;
    }
    match wanted.strip_suffix('*') {
        Some(beginning) => token.text.starts_with(beginning),
        None => token.text == *wanted,
    }
}
