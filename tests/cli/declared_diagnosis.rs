//! The `fails-when` diagnosis of a declared problem.

use crate::place::{Place, has};

const PROBLEM: &str = "problem:
  function: long[] solution(int[] a, int[] b, int k)
  reference: reference.py
  inputs:
    a: { length: 1..40, each: -10^9..10^9 }
    b: { length: 1..40, each: -10^9..10^9 }
    k: 1..20
groups: [{ name: a, source: random, count: 40, points: 1 }]
";
const RIGHT: &str = "def solution(a, b, k):\n    return [sum(map(abs, a)), len(b), k]\n";

/// Of `stress`, on the right solution with this line added before it returns `answer`.
fn diagnosis_with(line: &str) -> String {
    let place = Place::declared(PROBLEM, RIGHT);
    place.write(
        "s.py",
        format!("def solution(a, b, k):\n    answer = [sum(map(abs, a)), len(b), k]\n    {line}\n    return answer\n"),
    );
    let report = place.judge("stress s.py --json -").exits(1).json();
    let findings = report["diagnosis"].as_array().unwrap();
    assert!(findings.iter().all(|finding| finding["fault"] == "fails-when"));
    findings.iter().map(|finding| finding["message"].as_str().unwrap()).collect()
}

#[test]
fn the_condition_that_was_planted_is_the_one_that_is_found() {
    if !has("python3") {
        return;
    }
    for (planted, words) in [
        ("k == 20", "`k` is at its most"),
        ("len(b) == 1", "`b` is as short as can be"),
        ("len(set(a)) < len(a)", "`a` has the same item twice"),
        ("a.count(max(a)) > 1", "`a` has a tie for its largest item"),
        ("min(b) < 0", "some `b[i]` is negative"),
        ("0 in a", "some `a[i]` is 0"),
        ("a != sorted(a)", "`a` is not sorted"),
        ("k > len(a)", "`k` is over the length of `a`"),
        ("set(a) & set(b)", "`a` and `b` share an item"),
    ] {
        let found = diagnosis_with(&format!("if {planted}: answer[2] += 1"));
        assert!(found.starts_with(&format!("It fails only when {words} (")), "{planted}: {found}");
        assert!(
            found.contains(" such inputs, 0 of ") && found.contains("every wrong number is 1 too large"),
            "{found}"
        );
    }
}

#[test]
fn overflow_and_another_order_are_named() {
    if !has("python3") {
        return;
    }
    let found = diagnosis_with("answer[0] = (answer[0] + 2**31) % 2**32 - 2**31");
    assert!(found.starts_with("It fails only when a number in the answer is over 2,147,483,647 ("), "{found}");
    assert!(found.contains("others): a 32-bit overflow is likely."), "{found}");
    assert!(diagnosis_with("answer.sort()").contains("Each wrong answer has the right values in another order"));
}

#[test]
fn a_bound_on_a_length_is_found_exactly_and_not_blamed_on_the_answer() {
    if !has("python3") {
        return;
    }
    let problem = "problem:\n  function: long solution(int[] a)\n  reference: reference.py\n  \
                   inputs: { a: { length: 1..3000, each: 1..50 } }\n";
    let place = Place::declared(problem, "def solution(a):\n    return sum(a)\n");
    place.write("s.py", "def solution(a):\n    return sum(a[:1000])\n");
    let report = place.judge("stress s.py --json -").exits(1).json();
    let message = report["diagnosis"][0]["message"].as_str().unwrap();
    assert!(message.starts_with("It fails only when the length of `a` is over 1,000 ("), "{message}");
}

#[test]
fn nothing_is_claimed_of_failures_that_share_nothing() {
    if !has("python3") {
        return;
    }
    assert_eq!(diagnosis_with("answer[2] += (hash((*a, *b, k)) % 5 == 0) * k * (-1) ** k"), "");
    // Each failure has one of two causes, so neither is a condition of them all.
    let found = diagnosis_with("answer[2] += (0 in a or k == 20) * k");
    assert!(found.starts_with("In each wrong answer, every wrong number is too large ("), "{found}");
}

#[test]
fn run_says_it_too_and_a_class_is_grouped_by_what_is_said() {
    if !has("python3") {
        return;
    }
    let place = Place::declared(PROBLEM, RIGHT);
    place.judge("gen").exits(0);
    for (name, planted) in [("a", "min(b) < 0"), ("b", "min(b) < 0"), ("c", "a != sorted(a)")] {
        place.write(&format!("class/{name}.py"), RIGHT.replace("k]", &format!("k * (1 + ({planted}))]")));
    }
    let shown = place.judge("run class").exits(1).out;
    assert!(shown.lines().any(|line| line.contains("a.py") && line.contains("expected")), "{shown}");
    let count_before = |words: &str| {
        shown.lines().find(|line| line.contains(words)).unwrap().split_whitespace().next().unwrap().to_owned()
    };
    assert_eq!(
        (count_before("`b[i]` is negative"), count_before("`a` is not sorted")),
        ("2".into(), "1".into()),
        "{shown}"
    );
    assert!(!place.judge("run class/a.py --no-diagnosis").exits(1).out.contains("Diagnosis"));
}

/// The rate is a measurement, so only a wide band round the true one is asked for.
#[test]
fn a_time_out_gets_a_rate_of_growth_beside_the_references_time() {
    if !has("python3") {
        return;
    }
    let problem = "problem:\n  function: int solution(int[] a)\n  reference: reference.py\n  \
                   inputs: { a: { length: 1..10^5, each: 1..9 } }\nlimits: { time: 1s }\n\
                   groups: [{ name: a, source: random, size: large, count: 1, points: 1 }]\n";
    let place = Place::declared(problem, "def solution(a):\n    return len(a)\n");
    place
        .write(
            "slow.py",
            "def solution(a):\n    for x in a:\n        for y in a:\n            pass\n    return len(a)\n",
        )
        .judge("gen")
        .exits(0);
    let result = place.judge("run slow.py --json -").submission();
    let message = result["diagnosis"][0]["message"].as_str().unwrap();
    assert!(
        ["as about n² (", "from n to n² (", "from n² to n³ (", "steeply as n² ("]
            .iter()
            .any(|rate| message.contains(rate)),
        "{message}"
    );
    assert!(message.contains("where n is the number of values in the input. The reference"), "{message}");
}
