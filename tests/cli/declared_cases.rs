//! What the cases of a declared problem hold, whether they were drawn or pasted.

use crate::declared_project::{COUNT_ABOVE, RIGHT_COUNT};
use crate::place::{Place, has};
use serde_json::Value;

const PRINTS_LENGTH: &str = "import sys\nprint(len(sys.stdin.read()))\n";

fn inputs_in(place: &Place, folder: &str) -> Vec<String> {
    let files = place.tree(folder).into_iter().filter(|(name, _)| name.ends_with(".in"));
    files.map(|(_, text)| text).collect()
}

fn program_problem(inputs: &str, stdin: &str) -> Place {
    Place::declared(
        &format!("problem:\n  reference: reference.py\n  inputs: {inputs}\n  stdin: {stdin}\n"),
        PRINTS_LENGTH,
    )
}

#[test]
fn samples_are_read_as_statements_print_them() {
    if !has("python3") {
        return;
    }
    for rows in [
        "| `a` | `k` | result |\n|---|---|---|\n| `[1, 5]` | `2` | `1` |",
        "Example 1:\n\nInput: a = [1,5], k = 2\nOutput: 1\nExplanation: only 5 is above 2.",
        "k = 2, a = [1, 5] -> 1  # in another order",
        "solution([1, 5], 2) -> 1",
        "[1, 5],\u{a0}2\u{a0}→\u{a0}1",
    ] {
        let samples = format!("  samples: |\n{}\n", textwrap::indent(rows, "    "));
        let place =
            Place::declared(&format!("{COUNT_ABOVE}{samples}groups: [{{name: s, source: samples}}]"), RIGHT_COUNT);
        place.judge("gen").exits(0).says("Wrote 1 case");
        assert_eq!(place.read("cases/s/01.in") + &place.read("cases/s/01.out"), "[1,5]\n2\n1\n", "{rows}");
    }
}

#[test]
fn a_bound_in_scientific_notation_is_whole_and_decimals_hold_within_a_choice() {
    if !has("python3") {
        return;
    }
    let choice = "{ one_of: [{ row: [1, { range: 0..1, decimals: 3 }] }, { row: [2, { range: 0..1, decimals: 1 }] }] }";
    let place = program_problem(&format!("{{ n: 1.1*10^5..2.5e5, q: {choice} }}"), "n q");
    place.judge("gen").exits(0);
    for input in inputs_in(&place, "cases") {
        let [n, kind, real] = input.split_whitespace().collect::<Vec<_>>()[..] else { panic!("{input}") };
        assert!((110_000..=250_000).contains(&n.parse::<u32>().unwrap()));
        assert_eq!(real.len(), if kind == "1" { "0.000".len() } else { "0.0".len() }, "{input}");
    }
}

#[test]
fn an_item_of_a_long_array_is_an_int_where_that_is_declared() {
    if !has("python3") {
        return;
    }
    let config =
        COUNT_ABOVE.replace("int[]", "long[]").replace("0..9", "0..10^10").replace("k: 1..5", "k: { from: a }");
    let place = Place::declared(&config, RIGHT_COUNT);
    place.judge("gen").exits(0);
    for input in inputs_in(&place, "cases") {
        input.lines().last().unwrap().parse::<i32>().unwrap();
    }
}

#[test]
fn under_a_bound_on_the_whole_large_cases_have_many_short_items_or_few_long_ones() {
    if !has("python3") {
        return;
    }
    let config = "problem:
  function: int solution(string[] w)
  reference: reference.py
  inputs: { w: { length: 1..10^4, each: { length: 1..10^4, alphabet: a-z } } }
  where: size(w) <= 10^5
";
    let place = Place::declared(config, "def solution(w):\n    return len(w)\n");
    assert!(!place.judge("gen").exits(0).err.contains("warning"));
    let cases: Vec<Value> = inputs_in(&place, "cases/large").iter().map(|text| text.parse().unwrap()).collect();
    let lists = || cases.iter().map(|case| case.as_array().unwrap());
    assert_eq!(lists().map(Vec::len).max(), Some(10_000));
    assert!(lists().flatten().any(|word| word.as_str().unwrap().len() > 5000));
}

#[test]
fn large_cases_that_fall_far_short_of_the_bounds_are_owned_up_to() {
    if !has("python3") {
        return;
    }
    let config = COUNT_ABOVE.replace("1..50", "1..5000");
    let groups = "groups: [{ name: large, size: large, count: 2, points: 1 }]";
    let place = Place::declared(&format!("{config}  validator: valid.py\n{groups}"), RIGHT_COUNT);
    place.write("valid.py", "assert len(input()) < 500 or misspelt\n");
    place.judge("gen").exits(0).warns("group `large`: 0 of 2 cases come near the bounds").warns("NameError");
    assert!(!place.read("cases/manifest.json").contains("the largest sizes"));
}

#[test]
fn a_place_of_joined_rows_may_be_distinct() {
    if !has("python3") {
        return;
    }
    let term = "{ row: { kind: { length: 1, alphabet: A-E }, months: 1..100 }, separator: ':' }";
    let place = program_problem(&format!("{{ terms: {{ length: 1..20, distinct: kind, each: {term} }} }}"), "terms");
    place.judge("gen").exits(0);
    let inputs = inputs_in(&place, "cases");
    assert!(inputs.iter().all(|input| ('A'..='E').all(|kind| input.matches(kind).count() <= 1)));
    assert!(inputs.iter().any(|input| input.matches(':').count() == 5));
    place.judge("solve 'A:1 A:2'").refuses("`terms[1][0]`");
}

#[test]
fn two_counts_are_made_equal_at_any_length() {
    if !has("python3") {
        return;
    }
    let place =
        program_problem("{ s: { length: 1..20000, alphabet: ab } }", "s\n  where: count(s, 'a') == count(s, 'b')");
    assert!(!place.judge("gen").exits(0).err.contains("near"));
    let inputs = inputs_in(&place, "cases/large");
    assert!(inputs.iter().all(|input| input.matches('a').count() == input.matches('b').count()));
    assert!(inputs.iter().filter(|input| input.len() > 10_000).count() >= 6);
}
