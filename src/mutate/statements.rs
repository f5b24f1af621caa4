//! What can be changed of a whole statement.

use super::dialect::Dialect;
use super::numbers::Source;
use super::site::{Change, Family, Site, SiteKind};
use tree_sitter::Node;

pub fn statement_sites(node: Node<'_>, source: &Source<'_>) -> Vec<Site> {
    if !is_plain_statement(node) {
        return Vec::new();
    }
    let counted = vec![Site::new(node, SiteKind::Counted, Vec::new())];
    let changes = match node.kind() {
        "return_statement" | "pass_statement" | "raise_statement" | "throw_statement" => return counted,
        "break_statement" | "continue_statement" => changes_of_jump(node, source),
        "delete_statement" => vec![dropped(source)],
        "expression_statement" => match node.named_child(0) {
            Some(inner) if inner.kind() != "string" => changes_of_effect(node, inner, source),
            _ => return Vec::new(),
        },
        _ => return Vec::new(),
    };
    // A Python statement can be put under an `if` only where it has its lines to itself.
    if changes.is_empty() || (source.dialect == Dialect::Python && !has_own_lines(node, source)) {
        return counted;
    }

    let mut sites = vec![Site::new(node, SiteKind::Statement, changes)];
    sites.extend(growing_variable(node, source).map(|name| Site::of_width(node, SiteKind::WidthOfTarget, name)));
    sites
}

/// Not one that is part of a loop's head, or the value of a `switch`.
fn is_plain_statement(node: Node<'_>) -> bool {
    node.parent().is_some_and(|parent| match parent.kind() {
        "for_statement" => parent.child_by_field_name("body") == Some(node),
        kind => !matches!(kind, "init_statement" | "switch_rule"),
    })
}

fn has_own_lines(node: Node<'_>, source: &Source<'_>) -> bool {
    let before = source.text[..node.start_byte()].rsplit('\n').next().unwrap_or_default();
    before.trim().is_empty() && !source.text[node.end_byte()..].trim_start_matches([' ', '\t']).starts_with(';')
}

fn dropped(source: &Source<'_>) -> Change {
    Family::DroppedStatement.to(if source.dialect == Dialect::Python { "pass" } else { ";" })
}

fn changes_of_jump(node: Node<'_>, source: &Source<'_>) -> Vec<Change> {
    let mut changes = vec![dropped(source)];
    if node.kind() == "continue_statement" {
        changes.push(Family::DroppedStatement.to(source.of(node).replacen("continue", "break", 1)));
    }
    changes
}

fn changes_of_effect(statement: Node<'_>, effect: Node<'_>, source: &Source<'_>) -> Vec<Change> {
    if is_needed_to_run(effect, source) {
        return Vec::new();
    }
    let mut changes = vec![dropped(source)];
    if let Some(operator) = effect.child_by_field_name("operator")
        && matches!(source.of(operator), "+=" | "-=" | "*=")
        && effect.child_by_field_name("left").is_some_and(|target| source.may_be_number(target))
        && (source.dialect != Dialect::Java
            || effect.child_by_field_name("right").is_some_and(|added| source.may_be_number(added)))
    {
        changes.push(Family::Arithmetic.to(source.with(statement, operator, "=")));
    }
    changes
}

/// Without the first assignment to a variable, a program only crashes or does not compile.
fn is_needed_to_run(effect: Node<'_>, source: &Source<'_>) -> bool {
    let Some(target) = effect.child_by_field_name("left") else { return false };
    match source.dialect {
        Dialect::Python if effect.kind() == "assignment" && !source.of(target).contains(['[', '.']) => {
            let first_name = source.of(target).split(',').next().unwrap_or_default().trim_matches(['(', ' ']);
            let mut earlier_words =
                source.text[..target.start_byte()].split(|letter: char| !letter.is_alphanumeric() && letter != '_');
            !earlier_words.any(|word| word == first_name)
        }
        Dialect::Java => {
            let is_in_constructor = effect
                .parent()
                .and_then(|statement| statement.parent())
                .is_some_and(|body| body.kind() == "constructor_body");
            is_in_constructor || source.start_unassigned.contains(source.of(target))
        }
        _ => false,
    }
}

/// The `total` of `total += x`, if it can hold more than 32 bits.
fn growing_variable<'a>(statement: Node<'_>, source: &Source<'a>) -> Option<&'a str> {
    let effect = statement.named_child(0)?;
    let target = effect.child_by_field_name("left")?;
    let grows = matches!(source.of(effect.child_by_field_name("operator")?), "+=" | "-=" | "*=");
    let name = source.of(target);
    let is_wide = !source.dialect.has_static_types() || source.are_64_bits.contains(name);
    (grows && is_wide && target.kind() == "identifier" && source.may_be_number(target)).then_some(name)
}
