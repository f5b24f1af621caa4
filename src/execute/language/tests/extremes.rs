//! Sources that could exhaust the stack or the parser.

use super::sample::{assert_style, submission};
use crate::execute::language::parse_trial::can_be_parsed;
use crate::model::Style;

#[test]
fn deep_nesting_does_not_overflow_the_stack() {
    let nested = format!("{}1{}", "(".repeat(200_000), ")".repeat(200_000));
    assert_style(Style::Function, "py", &[&format!("deep = {nested}\ndef solution(a, b, c): pass")]);
    assert_style(Style::Function, "rs", &[&format!("fn solution(a: A, b: B, c: C) -> i32 {{ {nested} }}")]);
}

#[test]
fn a_text_that_defeats_the_parser_still_gets_its_style() {
    // With no limit, this takes tree-sitter about 2 GiB.
    let source = format!("def solution(a, b, c): pass\n{}", "/* a ".repeat(2_000));
    assert!(!can_be_parsed(&source, "python").unwrap());
    assert_style(Style::Function, "py", &[&source]);
}

#[test]
fn a_table_as_large_as_a_source_may_be_is_parsed() {
    let table = "1,".repeat(500_000);
    assert!(can_be_parsed(&format!("int table[] = {{{table}}};"), "cpp").unwrap());
}

#[test]
fn a_file_with_no_tree_still_gets_its_style() {
    let stairs: String = (0..600).map(|depth| format!("{}if 'a':\n", " ".repeat(depth))).collect();
    assert_style(Style::Function, "py", &[&format!("def solution(a, b, c): pass\n{stairs}")]);
    assert_style(Style::Program, "py", &[&format!("input()\n{stairs}")]);
}

#[test]
fn kotlin_may_end_in_an_annotation() {
    for source in ["class Solution\n@Note", "val depth = 9\n@Note("] {
        assert!(submission("kt", source).form.refusal().is_some());
    }
}
