//! Walks a syntax tree for the places that can be changed while the program runs.

use super::dialect::Dialect;
use super::expressions::expression_sites;
use super::numbers::Source;
use super::site::Site;
use super::statements::statement_sites;
use tree_sitter::Node;

/// No code that people write is nested so deeply, and the schema is written by recursion.
const DEEPEST: usize = 150;
/// What is in these is a type, a pattern or text, or must be known before the program runs.
#[rustfmt::skip]
const FIXED_KINDS: [&str; 21] = [
    "ERROR", "string", "template_string", "type", "decorator", "case_pattern", "assert_statement", "annotation",
    "switch_label", "template_argument_list", "array_declarator", "static_assert_declaration", "enum_specifier",
    "sizeof_expression", "decltype", "parameter_list", "preproc_def", "preproc_function_def", "preproc_if",
    "explicit_constructor_invocation", "import_statement",
];
const FIXED_WORDS: [&str; 3] = ["constexpr", "consteval", "static"];

/// Outer ones first.
pub fn find_sites(text: &str, root: Node<'_>, dialect: Dialect) -> Vec<Site> {
    let source = Source::new(text, dialect, &nodes_under(root, |_| true));
    let mut sites = Vec::new();
    for node in nodes_under(root, |node| !is_fixed(node, &source)) {
        if !node.has_error() && (!dialect.has_static_types() || is_in_function(node)) {
            sites.extend(statement_sites(node, &source));
            sites.extend(expression_sites(node, &source));
        }
    }
    sites.sort_by_key(|site| (site.span.start, std::cmp::Reverse(site.span.end), site.kind));
    sites
}

fn nodes_under<'a>(root: Node<'a>, is_entered: impl Fn(Node<'a>) -> bool) -> Vec<Node<'a>> {
    let mut nodes = Vec::new();
    let mut waiting = vec![(root, 0)];
    while let Some((node, depth)) = waiting.pop() {
        if depth < DEEPEST && is_entered(node) {
            nodes.push(node);
            waiting.extend(node.named_children(&mut node.walk()).map(|child| (child, depth + 1)));
        }
    }
    nodes
}

fn is_fixed(node: Node<'_>, source: &Source<'_>) -> bool {
    let is_field = |parent: Node<'_>, name: &str| parent.child_by_field_name(name) == Some(node);
    let is_label = node.parent().is_some_and(|parent| {
        (parent.kind() == "case_statement" && is_field(parent, "value"))
            || (parent.kind() == "pair" && is_field(parent, "key"))
    });
    if is_label || FIXED_KINDS.contains(&node.kind()) {
        return true;
    }

    let has_word = |words: &[&str]| node.children(&mut node.walk()).any(|child| words.contains(&source.of(child)));
    match node.kind() {
        "function_definition" | "if_statement" => has_word(&FIXED_WORDS[..2]),
        // A constant may be the length of an array.
        "declaration" => has_word(&FIXED_WORDS) || (has_word(&["const"]) && !source.of(node).contains(['(', '['])),
        _ => false,
    }
}

fn is_in_function(node: Node<'_>) -> bool {
    let mut ancestors = std::iter::successors(node.parent(), Node::parent);
    ancestors.any(|ancestor| matches!(ancestor.kind(), "compound_statement" | "block" | "constructor_body"))
}
