//! Finds the names that a program chose for itself, as against those of its language and libraries.
//!
//! The grammars name their nodes much alike, so one set of rules serves them all. A name that the rules miss counts
//! as a library's, which can only make two programs seem less alike.

use super::element::{Element, Visit};
use super::tokens::Token;
use std::collections::HashSet;

/// A name in one of these fields is declared, whatever the node.
const DECLARING_FIELDS: [&str; 7] =
    ["declarator", "external_name", "pattern", "alias", "bound_identifier", "parameter", "parameters"];
/// The endings of the kinds of node that declare their field `name`.
const DECLARE_NAME: [&str; 15] = [
    "_definition",
    "_declaration",
    "_declarator",
    "_item",
    "_def",
    "parameter",
    "class_specifier",
    "struct_specifier",
    "enum_specifier",
    "enumerator",
    "enum_constant",
    "enum_variant",
    "enhanced_for_statement",
    "named_expression",
    "resource",
];
/// The kinds of node that declare their field `left`.
const DECLARE_LEFT: [&str; 5] =
    ["assignment", "assignment_pattern", "for_statement", "for_in_clause", "for_in_statement"];
/// The endings of the kinds of node that declare each name which is in no field.
const DECLARE_CHILDREN: [&str; 10] = [
    "parameters",
    "parameter",
    "pattern",
    "pattern_list",
    "as_pattern_target",
    "_declarator",
    "preproc_params",
    "variable_declaration",
    "type_parameter_declaration",
    "enum_entry",
];

/// What is declared in these can be reached after a dot.
const BODIES_OF_TYPES: [&str; 9] = [
    "class_definition",
    "class_body",
    "class_parameters",
    "declaration_list",
    "field_declaration_list",
    "enum_body",
    "enum_class_body",
    "enumerator_list",
    "enum_variant_list",
];
/// What is declared in these cannot.
const INSIDES_OF_FUNCTIONS: [&str; 8] = [
    "block",
    "compound_statement",
    "statement_block",
    "constructor_body",
    "function_body",
    "parameters",
    "formal_parameters",
    "parameter_list",
];
/// Not `->`, which in several languages begins the body of a lambda.
const BEFORE_MEMBERS: [&str; 3] = [".", "?.", "::"];

#[derive(Default)]
pub struct OwnNames<'a> {
    all: HashSet<&'a str>,
    /// Fields and methods. A variable called `max` does not make `Math.max` the program's own.
    members: HashSet<&'a str>,
}

#[derive(Clone, Copy, Default)]
struct Ancestor {
    kind: &'static str,
    holds_members: bool,
}

impl<'a> OwnNames<'a> {
    /// Those of one file.
    pub fn add(&mut self, root: Element<'a>, tokens: &[Token<'a>]) {
        let mut ancestors: Vec<Ancestor> = Vec::new();
        for visit in root.walk() {
            ancestors.truncate(visit.depth);
            let parent = ancestors.last().copied().unwrap_or_default();
            if is_declared(&visit, parent.kind) {
                self.all.insert(visit.element.text());
                if parent.holds_members {
                    self.members.insert(visit.element.text());
                }
            }
            let kind = visit.element.kind();
            ancestors.push(Ancestor { kind, holds_members: holds_members(kind, parent) });
        }

        // A script declares a field by giving it a value.
        for [object, dot, name, sign] in tokens.array_windows() {
            if matches!(object.text, "self" | "this") && dot.text == "." && sign.text == "=" {
                self.members.insert(name.text);
            }
        }
    }

    /// `before` is the token before the word.
    pub fn has(&self, word: &str, before: &str) -> bool {
        if BEFORE_MEMBERS.contains(&before) { self.members.contains(word) } else { self.all.contains(word) }
    }
}

fn is_declared(visit: &Visit<'_>, parent: &str) -> bool {
    let kind = visit.element.kind();
    // A name like `__lt__` is the language's, though the program defines it.
    if !kind.ends_with("identifier") || !visit.element.is_leaf() || visit.element.text().ends_with("__") {
        return false;
    }
    match visit.field {
        Some("name") => DECLARE_NAME.iter().any(|ending| parent.ends_with(ending)),
        Some("left") => DECLARE_LEFT.contains(&parent),
        Some(field) => DECLARING_FIELDS.contains(&field),
        None => kind != "type_identifier" && DECLARE_CHILDREN.iter().any(|ending| parent.ends_with(ending)),
    }
}

fn holds_members(kind: &str, parent: Ancestor) -> bool {
    // A Python class has a plain block for its body.
    if BODIES_OF_TYPES.contains(&kind) || parent.kind == "class_definition" {
        return true;
    }
    parent.holds_members && !INSIDES_OF_FUNCTIONS.contains(&kind)
}
