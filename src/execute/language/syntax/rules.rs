//! What a language must say about its grammar, for an outline to be made from its trees.

use super::element::Element;
use std::ops::Range;

pub struct Syntax {
    pub grammar: fn() -> tree_sitter::Language,
    /// The kinds of node that hold the inside of a string or another literal.
    pub literals: &'static [&'static str],
    /// The kinds of node that hold code which the grammar does not parse, such as a macro's body.
    pub unparsed: &'static [&'static str],
    /// What one node declares. It is asked about every node, so it must not search far below it.
    pub declarations: for<'a> fn(Element<'a>) -> Vec<Declaration<'a>>,
    pub start: Start,
    pub reading: Reading,
}

/// Where a program starts.
pub enum Start {
    Main,
    TopLevel(Script),
}

pub struct Script {
    /// What a child of the tree's root does when it is reached.
    pub effects: for<'a> fn(Element<'a>) -> Vec<Effect<'a>>,
    /// The bytes of a node in which standard input is a file of its author's, so that reading is not of the case.
    pub redirected: fn(Element<'_>) -> Option<Range<usize>>,
    /// A statement that does nothing.
    pub empty_statement: &'static str,
}

pub enum Effect<'a> {
    Runs(Element<'a>),
    /// The code does not run yet. It is given a name, under which it may run later.
    Defines {
        name: Element<'a>,
        code: Element<'a>,
    },
}

/// How code reads standard input.
///
/// A phrase is a few tokens with spaces between them, such as `System . in`. A `*` at the end of a
/// token stands for any ending. Comments and the insides of strings hold no tokens.
pub struct Reading {
    /// Phrases that read it. A file that runs one is a program, even if it defines the function.
    pub surely: &'static [&'static str],
    /// Built-in functions that read it under any other name too, unless the file reuses theirs.
    pub built_ins: &'static [&'static str],
    /// Phrases of which every other way to read it needs one. A file with none reads nothing, and is
    /// refused as a program, so this list should be generous.
    pub possibly: &'static [&'static str],
}

pub enum Declaration<'a> {
    Function {
        name: Element<'a>,
        parameters: Vec<Parameter>,
    },
    /// Any type that can have methods.
    Class {
        name: Element<'a>,
        is_public: bool,
    },
    TypeAlias {
        name: Element<'a>,
        meaning: Element<'a>,
    },
    /// A name for some value, which may be a function.
    Variable(Element<'a>),
    /// A value that the file exports under this name.
    Export(Element<'a>),
    /// The one value that the file exports.
    DefaultExport,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameter {
    /// Empty if it has none.
    pub name: String,
    /// As it is written, with spaces only between words. Empty if it is not stated.
    pub written_type: String,
    /// What a caller must write before the argument.
    pub label: Option<String>,
    pub need: Need,
    /// Whether, in a method, it takes the object and no argument.
    pub may_be_receiver: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Required,
    /// It has a default.
    Optional,
    /// It takes any number of arguments.
    Rest,
}

impl Parameter {
    pub fn new(name: Option<Element<'_>>, written_type: Option<Element<'_>>, need: Need) -> Self {
        Self {
            name: name.map(Element::excerpt).unwrap_or_default(),
            written_type: compact(&written_type.map(Element::excerpt).unwrap_or_default()),
            label: None,
            need,
            may_be_receiver: false,
        }
    }
}

fn compact(code: &str) -> String {
    let mut compact = String::new();
    for piece in code.split_whitespace() {
        if compact.ends_with(char::is_alphanumeric) && piece.starts_with(char::is_alphanumeric) {
            compact.push(' ');
        }
        compact += piece;
    }
    compact
}
