//! Which expressions are plainly numbers, where a compiler would refuse arithmetic on anything else.

use super::dialect::Dialect;
use std::collections::{HashMap, HashSet};
use tree_sitter::Node;

const NUMBER_TYPES: [&str; 12] =
    ["int", "long", "short", "unsigned", "double", "float", "size_t", "int64_t", "uint64_t", "ll", "Integer", "Long"];
const WRAPPERS: [&str; 5] = ["std", "vector", "array", "deque", "const"];
const NUMBER_FUNCTIONS: [&str; 6] = ["size", "length", "abs", "min", "max", "count"];

/// A source, and what its declarations say of its names, whatever their scopes.
pub struct Source<'a> {
    pub text: &'a str,
    pub dialect: Dialect,
    /// Whether each declaration of the name is of a number, or of an array of them.
    holds_numbers: HashMap<&'a str, bool>,
    pub are_64_bits: HashSet<&'a str>,
    /// Java refuses a program that may read one of these before it is assigned.
    pub start_unassigned: HashSet<&'a str>,
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str, dialect: Dialect, nodes: &[Node<'_>]) -> Self {
        let mut source = Self {
            text,
            dialect,
            holds_numbers: HashMap::new(),
            are_64_bits: HashSet::new(),
            start_unassigned: HashSet::new(),
        };
        for &node in nodes {
            if let Some(declared) = node.child_by_field_name("type") {
                let mut cursor = node.walk();
                for declarator in
                    node.children_by_field_name("declarator", &mut cursor).chain(node.child_by_field_name("name"))
                {
                    source.declare(node, declarator, source.of(declared));
                }
            }
        }
        source
    }

    fn declare(&mut self, declaration: Node<'_>, declarator: Node<'_>, declared: &str) {
        let name = self.of(declarator).split(|letter| !is_in_word(letter)).find(|word| !word.is_empty());
        let Some(name) = name else { return };
        let mut words = declared.split(|letter| !is_in_word(letter)).filter(|word| !word.is_empty());
        let is_number = words.all(|word| NUMBER_TYPES.contains(&word) || WRAPPERS.contains(&word));
        *self.holds_numbers.entry(name).or_insert(true) &= is_number;

        if ["long", "long long", "ll", "int64_t"].contains(&declared) {
            self.are_64_bits.insert(name);
        }
        if declaration.kind() == "local_variable_declaration" && declarator.child_by_field_name("value").is_none() {
            self.start_unassigned.insert(name);
        }
    }

    pub fn of(&self, node: Node<'_>) -> &'a str {
        &self.text[node.byte_range()]
    }

    /// The text of `whole`, with other text in place of a part.
    pub fn with(&self, whole: Node<'_>, part: Node<'_>, other: &str) -> String {
        [&self.text[whole.start_byte()..part.start_byte()], other, &self.text[part.end_byte()..whole.end_byte()]]
            .concat()
    }

    /// Where types are checked as the program runs, anything may be.
    pub fn may_be_number(&self, node: Node<'_>) -> bool {
        if !self.dialect.has_static_types() {
            return !matches!(node.kind(), "string" | "template_string" | "list" | "tuple" | "none" | "null");
        }
        let field = |name: &str| node.child_by_field_name(name);
        match node.kind() {
            "number_literal" | "decimal_integer_literal" | "decimal_floating_point_literal" => true,
            "identifier" => self.holds_numbers.get(self.of(node)) == Some(&true),
            "subscript_expression" | "array_access" | "parenthesized_expression" => {
                node.named_child(0).is_some_and(|inner| self.may_be_number(inner))
            }
            "cast_expression" => {
                field("type").is_some_and(|cast| NUMBER_TYPES.iter().any(|name| self.of(cast).ends_with(name)))
            }
            "binary_expression" => match field("operator").map(|operator| self.of(operator)) {
                Some("*" | "/" | "%") => true,
                Some("+" | "-") => {
                    [field("left"), field("right")].into_iter().flatten().all(|side| self.may_be_number(side))
                }
                _ => false,
            },
            "field_access" => self.of(node).ends_with(".length"),
            _ => called_name(node).is_some_and(|name| NUMBER_FUNCTIONS.contains(&self.of(name))),
        }
    }
}

/// The `f` of `f(x)`, `a.f(x)` or `std::f(x)`.
pub fn called_name(call: Node<'_>) -> Option<Node<'_>> {
    let called = match call.kind() {
        "method_invocation" => return call.child_by_field_name("name"),
        "call" | "call_expression" => call.child_by_field_name("function")?,
        _ => return None,
    };
    let last_part =
        ["attribute", "property", "field", "name"].into_iter().find_map(|name| called.child_by_field_name(name));
    Some(last_part.unwrap_or(called))
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}
