//! What `check` and `gen` say of how good a declared problem's suite is.

use crate::declared_project::{COUNT_ABOVE, RIGHT_COUNT, WRONG_COUNT};
use crate::place::{Place, each, has};

fn with_listed(cases: &str) -> Place {
    Place::declared(
        &format!("{COUNT_ABOVE}groups: [{{ name: a, points: 1, cases: [{cases}] }}]\nsubmissions: s\n"),
        RIGHT_COUNT,
    )
}

#[test]
fn a_weak_suite_is_told_in_one_line_and_then_in_full() {
    if !has("python3") {
        return;
    }
    let cases: Vec<String> = (2..11).map(|length| format!("\"{:?}, 3\"", vec![0; length])).collect();
    let place = with_listed(&cases.join(", "));
    let generated = place
        .judge("gen")
        .exits(0)
        .warns("the suite is weak: 9 of 9 cases have the answer `0`; no case reaches 5 of the 6 bounds");
    assert_eq!(generated.err.lines().count(), 1);

    let checked = place.judge("check --json check.json").exits(0).says("weak   variety").says("weak   strength");
    let checked = checked.says("no case where `k` is at its most").says("no case where `a` is as long as can be");
    checked
        .says("missed: `x >= k` for `x > k` on line 2")
        .says("- return sum(x > k for x in a)")
        .says("+ return sum(x >= k for x in a)");

    let missed = &place.json("check.json")["strength"]["faults"][0];
    assert_eq!(missed["cases"], 0);
    place.write("missed.in", missed["caught_by"].as_str().unwrap()).write("mutant.py", WRONG_COUNT);
    place.judge("run mutant.py --input missed.in --no-diagnosis").exits(1);
}

#[test]
fn a_mined_suite_is_not_weak_and_a_mutant_that_is_right_is_only_shown() {
    if !has("python3") {
        return;
    }
    let reference = "def solution(a, k):\n    best = k\n    for x in a:\n        if x > best:\n            best = x\n    return best\n";
    let groups = "groups: [{ name: a, count: 16, effort: 0.4, points: 1 }]";
    let place = Place::declared(&format!("{COUNT_ABOVE}{groups}"), reference);
    assert_eq!(place.judge("gen").exits(0).err, "");
    let checked = place
        .judge("check")
        .exits(0)
        .says("reaches 6 of 6 bounds")
        .says("survives: `x >= best` for `x > best` on line 4");
    checked.says("Every check passed.\n");
}

#[test]
fn two_cases_with_one_input_are_named() {
    if !has("python3") {
        return;
    }
    let place = Place::declared(COUNT_ABOVE, RIGHT_COUNT);
    place.case("mine/a", "[1, 5]\n2\n", "1\n").case("mine/b", "[1,5]\n2\n", "1\n");
    place.judge("check --cases mine").exits(0).says("b has the same input as a");
}

#[test]
fn a_case_is_found_by_its_number_only_if_none_has_that_name() {
    if !has("python3") {
        return;
    }
    let place = Place::declared(COUNT_ABOVE, RIGHT_COUNT);
    for name in ["1", "1-a", "2-b"] {
        place.case(&format!("mine/{name}"), "[1, 5]\n2\n", "1\n");
    }
    let result = place.judge("run reference.py --cases mine --case 1 --case 2 --json -").submission();
    assert_eq!(each(&result["cases"], "name"), "1 2-b");
}

#[test]
fn a_mutant_whose_other_answer_the_checker_accepts_is_not_caught() {
    if !has("python3") {
        return;
    }
    let problem = "problem:\n  function: int solution(int[] a)\n  reference: reference.py\n  inputs: { a: { length: 1..9, each: 0..3 } }\n";
    let groups = "groups: [{ name: a, cases: ['[1, 3, 3]', '[3, 1]'] }]\n";
    let reference = "def solution(a):\n    best = 0\n    for i in range(len(a)):\n        if a[i] > a[best]:\n            best = i\n    return best\n";
    let place = Place::declared(&format!("{problem}{groups}"), reference);
    place.judge("gen").exits(0);
    let survivors = |place: &Place| place.judge("check --json -").exits(0).json()["strength"]["survivors"].to_string();
    assert!(!survivors(&place).contains("a[i] >= a[best]"));

    let any_largest =
        "import json, sys\na = json.load(open(sys.argv[1]))\nsys.exit(42 if a[int(input())] == max(a) else 43)\n";
    place.write("any.py", any_largest).write("judge.yaml", format!("{problem}{groups}checker: kattis:any.py\n"));
    assert!(survivors(&place).contains("a[i] >= a[best]"));
}

#[test]
fn timing_shows_each_side_of_the_limit_and_proposes_one() {
    if !has("python3") {
        return;
    }
    let place = with_listed("'[1, 5], 2'");
    place
        .write("s/accepted/right.py", RIGHT_COUNT)
        .write("s/time_limit_exceeded/slow.py", "def solution(a, k):\n    while True: pass\n");
    place.judge("gen").exits(0);
    place
        .judge("check --timing --time-limit 600ms --json check.json")
        .exits(0)
        .says("over 1.8 s (slow.py)")
        .says("proposed: ");

    let timing = &place.json("check.json")["timing"];
    assert_eq!(each(&timing["languages"], "language"), "python");
    assert_eq!(timing["languages"][0]["fastest_too_slow"]["was_stopped"], true);
    assert!(timing["proposed_limit_ms"].as_u64().unwrap() <= 1200);
}

#[test]
fn junit_has_a_test_for_each_part_and_keeps_names_as_text() {
    if !has("python3") {
        return;
    }
    let place = with_listed("'[1, 5], 2'");
    place.write("s/accepted/<wrong>.py", "def solution(a, k):\n    return 7\n").judge("gen").exits(0);
    let xml = place.judge("check --junit -").exits(1).out;
    assert!(xml.starts_with("<?xml") && xml.contains("tests=\"4\"") && xml.contains("failures=\"1\""), "{xml}");
    assert!(xml.contains("&lt;wrong&gt;.py: expected AC, got WA") && xml.contains("weak: no case where"), "{xml}");
    place.write("mine.xml", "mine").judge("check --junit mine.xml").refuses("mine.xml");
}
