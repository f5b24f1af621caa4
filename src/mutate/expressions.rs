//! What can be changed of an expression.

use super::dialect::Dialect;
use super::numbers::{Source, called_name};
use super::site::{Change, Family, Site, SiteKind};
use tree_sitter::Node;

/// Each mutant repeats its expression, so a longer one is changed only in its parts.
const LONGEST_CHANGED: usize = 400;
/// A number from here on is likelier to be a bound or to stand for infinity than to be exact.
const LEAST_BOUND: i64 = 1000;
/// Functions that are taken for each other. In a compiled language, the two have the same type.
const COUNTERPARTS: [(&str, &str); 9] = [
    ("min", "max"),
    ("floor", "ceil"),
    ("any", "all"),
    ("some", "every"),
    ("bisect_left", "bisect_right"),
    ("lower_bound", "upper_bound"),
    ("min_element", "max_element"),
    ("pollFirst", "pollLast"),
    ("indexOf", "lastIndexOf"),
];

pub fn expression_sites(node: Node<'_>, source: &Source<'_>) -> Vec<Site> {
    let mut sites = Vec::from_iter(condition_site(node, source));
    if node.byte_range().len() > LONGEST_CHANGED || is_assigned_to(node) {
        return sites;
    }

    let changes = match node.kind() {
        "binary_expression" | "binary_operator" | "boolean_operator" | "comparison_operator" => {
            let Some(binary) = Binary::of(node) else { return sites };
            sites.extend(binary.width_site(source));
            binary.changes(source)
        }
        "integer" | "number" | "number_literal" | "decimal_integer_literal" => changes_of_number(node, source),
        "call" | "call_expression" | "method_invocation" => {
            let is_sum = source.dialect == Dialect::Python && source.of(node).starts_with("sum(");
            sites.extend(is_sum.then(|| Site::of_width(node, SiteKind::Width, source.of(node))));
            changes_of_call(node, source).unwrap_or_default()
        }
        "member_expression" | "field_access" if source.of(node).ends_with(".length") => vec![one_less(node, source)],
        "tuple" => Vec::from_iter(without_tie_breaker(node, source)),
        _ => Vec::new(),
    };
    if !changes.is_empty() {
        sites.push(Site::new(node, SiteKind::Expression, changes));
    }
    sites
}

fn is_assigned_to(node: Node<'_>) -> bool {
    node.parent().is_some_and(|parent| {
        let is_target = parent.kind().contains("assignment") && parent.child_by_field_name("left") == Some(node);
        is_target || parent.kind() == "update_expression"
    })
}

/// Of an `if`, a conditional expression or a loop. A loop's has no mutant, and is there to count its turns.
fn condition_site(node: Node<'_>, source: &Source<'_>) -> Option<Site> {
    let mut condition = match node.kind() {
        "if_clause" => node.named_child(0)?,
        "conditional_expression" if source.dialect == Dialect::Python => node.named_child(1)?,
        _ => node.child_by_field_name("condition")?,
    };
    if matches!(node.kind(), "switch_statement" | "switch_expression") || node.kind().starts_with("preproc") {
        return None;
    }
    if condition.kind() == "condition_clause" {
        condition = condition.child_by_field_name("value")?;
    } else if matches!(condition.kind(), "parenthesized_expression" | "expression_statement") {
        condition = condition.named_child(0)?;
    }
    // Java knows that `while (true)` does not end, and what an `instanceof` has bound.
    let is_needed_by_compiler =
        matches!(condition.kind(), "true" | "declaration") || source.of(condition).contains("instanceof");
    if is_needed_by_compiler || matches!(condition.kind(), "empty_statement" | "comment" | "block_comment") {
        return None;
    }

    let is_loop = matches!(node.kind(), "while_statement" | "for_statement" | "do_statement");
    let truths = if is_loop { &[][..] } else { &[false, true] };
    let changes = truths.iter().map(|&truth| Family::DroppedCondition.to(source.dialect.truth(truth)));
    Some(Site::new(condition, SiteKind::Condition, changes.collect()))
}

struct Binary<'a> {
    whole: Node<'a>,
    left: Node<'a>,
    /// A chain of comparisons in Python has several.
    operators: Vec<Node<'a>>,
    right: Node<'a>,
}

impl<'a> Binary<'a> {
    fn of(whole: Node<'a>) -> Option<Self> {
        let parts: Vec<Node<'a>> = whole.children(&mut whole.walk()).filter(|part| !part.is_extra()).collect();
        let operators = parts.iter().copied().filter(|part| !part.is_named()).collect();
        Some(Self { whole, left: *parts.first()?, operators, right: *parts.last()? })
    }

    fn changes(&self, source: &Source<'_>) -> Vec<Change> {
        self.operators.iter().flat_map(|&operator| self.changes_of(operator, source)).collect()
    }

    fn changes_of(&self, operator: Node<'_>, source: &Source<'_>) -> Vec<Change> {
        let instead = |family: Family, others: &[&str]| -> Vec<Change> {
            others.iter().map(|other| family.to(source.with(self.whole, operator, other))).collect()
        };
        let (left, right) = (source.of(self.left), source.of(self.right));
        let [is_left_number, is_right_number] = [self.left, self.right].map(|side| source.may_be_number(side));
        let are_numbers = is_left_number && is_right_number;
        let has_order = if source.dialect.has_static_types() { is_left_number || is_right_number } else { are_numbers };

        match source.of(operator) {
            "<" => instead(Family::Comparison, &["<=", ">"]),
            ">" => instead(Family::Comparison, &[">=", "<"]),
            "<=" if has_order => instead(Family::Comparison, &["<", "=="]),
            ">=" if has_order => instead(Family::Comparison, &[">", "=="]),
            "<=" => instead(Family::Comparison, &["<"]),
            ">=" => instead(Family::Comparison, &[">"]),
            "==" | "===" if has_order => instead(Family::Comparison, &["<=", ">="]),
            "!=" | "!==" if has_order => instead(Family::Comparison, &["<", ">"]),
            "and" | "or" | "&&" | "||" if !source.of(self.whole).contains("instanceof") => {
                let is_cast = matches!(source.dialect, Dialect::Cpp | Dialect::C);
                let alone = |side: Node<'_>| match side.kind() {
                    "binary_expression" | "unary_expression" => source.of(side).to_owned(),
                    _ if is_cast => format!("!!({})", source.of(side)),
                    _ => source.of(side).to_owned(),
                };
                vec![Family::DroppedCondition.to(alone(self.left)), Family::DroppedCondition.to(alone(self.right))]
            }
            "+" if are_numbers => instead(Family::Arithmetic, &["-"]),
            "-" if is_right_number || source.dialect == Dialect::Java => instead(Family::Arithmetic, &["+"]),
            "%" if is_left_number => vec![Family::Arithmetic.to(left)],
            "//" => vec![
                Family::OffByOne.to(format!("-(-({left}) // {right})")),
                Family::FloatingPoint.to(format!("int({left} / {right})")),
            ],
            "/" if source.dialect.has_static_types() && are_numbers => {
                vec![Family::OffByOne.to(format!("({left} + {right} - 1) / {right}"))]
            }
            _ => Vec::new(),
        }
    }

    /// Adding a small constant is not where overflow comes from.
    fn width_site(&self, source: &Source<'_>) -> Option<Site> {
        let is_constant = |side: Node<'_>| {
            source.of(side).starts_with(|letter: char| letter.is_ascii_digit()) && side.child_count() == 0
        };
        let can_overflow = match source.of(*self.operators.first()?) {
            "*" => !is_constant(self.left) || !is_constant(self.right),
            "+" | "-" => !is_constant(self.left) && !is_constant(self.right),
            _ => false,
        };
        let has_number = source.may_be_number(self.left) || source.may_be_number(self.right);
        // C has no overloads with which to pass on a value of any type.
        (can_overflow && has_number && source.dialect != Dialect::C)
            .then(|| Site::of_width(self.whole, SiteKind::Width, source.of(self.whole)))
    }
}

fn changes_of_number(node: Node<'_>, source: &Source<'_>) -> Vec<Change> {
    let text = source.of(node);
    let digits = text.trim_end_matches(['L', 'l', 'n']);
    let suffix = &text[digits.len()..];
    let Ok(number) = digits.replace(['_', '\''], "").parse::<i64>() else { return Vec::new() };
    if is_no_quantity(node, source) {
        return Vec::new();
    }
    if number >= LEAST_BOUND {
        return vec![Family::SmallerBound.to(format!("{}{suffix}", number / 10))];
    }
    // In brackets, since a minus may come before it.
    let spelled = |other: i64| if other < 0 { format!("({other}{suffix})") } else { format!("{other}{suffix}") };
    vec![Family::OffByOne.to(spelled(number + 1)), Family::OffByOne.to(spelled(number - 1))]
}

/// A field of a row, a descriptor, a null pointer or an exit code.
fn is_no_quantity(number: Node<'_>, source: &Source<'_>) -> bool {
    let Some(parent) = number.parent() else { return true };
    let called = parent.parent().and_then(called_name).map(|name| source.of(name));
    let is_in_main = std::iter::successors(Some(parent), Node::parent).any(|ancestor| {
        ancestor.kind() == "function_definition"
            && ancestor.child_by_field_name("declarator").is_some_and(|head| source.of(head).starts_with("main"))
    });
    matches!(parent.kind(), "subscript" | "subscript_expression" | "subscript_argument_list" | "array_access")
        || matches!(called, Some("tie" | "sync_with_stdio" | "open" | "readFileSync" | "exit" | "setrecursionlimit"))
        || (parent.kind() == "return_statement" && is_in_main)
}

fn one_less(node: Node<'_>, source: &Source<'_>) -> Change {
    Family::OffByOne.to(format!("({} - 1)", source.of(node)))
}

fn changes_of_call(call: Node<'_>, source: &Source<'_>) -> Option<Vec<Change>> {
    let name_node = called_name(call)?;
    let name = source.of(name_node);
    let list = call.child_by_field_name("arguments")?;
    let arguments: Vec<Node<'_>> = list.named_children(&mut list.walk()).filter(|part| !part.is_extra()).collect();
    let is_plain = list.kind() != "generator_expression"
        && !source.of(list).contains(['=', '*'])
        && !source.of(list).contains("...");
    let renamed = |other: &str| Family::OtherFunction.to(source.with(call, name_node, other));
    let alone = |argument: Node<'_>| Family::DroppedCondition.to(format!("({})", source.of(argument)));

    let mut changes = Vec::new();
    for (one, other) in COUNTERPARTS.into_iter().flat_map(|(one, other)| [(one, other), (other, one)]) {
        // Not `numeric_limits::max()`, nor the `max()` of a stream.
        if name == one && (!arguments.is_empty() || name.starts_with("poll")) {
            changes.push(renamed(other));
        }
    }
    match (name, &arguments[..], source.dialect) {
        ("min" | "max", &[first, second], _) if is_plain => changes.extend([alone(first), alone(second)]),
        ("abs" | "llabs", &[only], _) => changes.push(alone(only)),
        ("len" | "size" | "length", [] | [_], _) => changes.push(one_less(call, source)),
        ("range", &[end], Dialect::Python) if is_plain => {
            changes.push(Family::OffByOne.to(format!("range(1, {})", source.of(end))));
            changes.push(Family::OffByOne.to(format!("range({} - 1)", source.of(end))));
        }
        ("range", &[_, end], Dialect::Python) if is_plain => {
            changes.push(Family::OffByOne.to(source.with(call, end, &format!("{} - 1", source.of(end)))));
        }
        ("sorted", &[items, ..], Dialect::Python) if list.kind() != "generator_expression" => {
            changes.push(Family::OtherFunction.to(format!("list({})", source.of(items))));
        }
        ("set", [_, ..], Dialect::Python) => changes.push(renamed("list")),
        ("isqrt", &[square], Dialect::Python) => {
            changes.push(Family::FloatingPoint.to(format!("int(({}) ** 0.5)", source.of(square))));
        }
        ("popleft", [], Dialect::Python) | ("shift", [], Dialect::JavaScript) => changes.push(renamed("pop")),
        ("sort", [_], Dialect::JavaScript) => changes.push(Family::OtherFunction.to(source.with(call, list, "()"))),
        _ => {}
    }
    Some(changes)
}

/// A sort key of several parts, without its last.
fn without_tie_breaker(tuple: Node<'_>, source: &Source<'_>) -> Option<Change> {
    let last = tuple.named_child(u32::try_from(tuple.named_child_count().checked_sub(1)?).ok()?)?;
    let is_key = tuple.parent()?.kind() == "lambda" && tuple.named_child_count() > 1;
    is_key.then(|| Family::DroppedCondition.to(source.with(tuple, last, "0")))
}
