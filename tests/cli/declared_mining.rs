//! How `gen` mines a declared problem's cases.

use crate::declared_project::{COUNT_ABOVE, RIGHT_COUNT};
use crate::place::{Place, Ran, has, has_toolchain_for};
use serde_json::Value;
use std::collections::BTreeSet;

const BRIEF_GROUPS: &str = "groups:
  - { name: small, size: small, count: 16, effort: 0.25, points: 70 }
  - { name: large, size: large, count: 9, effort: 0.15, points: 30 }
";
const SUM_OF_RISES: &str = "problem:
  function: long solution(int[] a, int k)
  inputs:
    a: { length: 1..400, each: -10^9..10^9 }
    k: 0..10^9
";
/// Each adds up the rises of more than `k`. The loop's `i++` can be mutated into an endless one.
const REFERENCES: [(&str, &str); 4] = [
    (
        "reference.py",
        "def solution(a, k):\n    total = 0\n    i = 1\n    while i < len(a):\n        if a[i] - a[i - 1] > k:\n            \
         total += a[i] - a[i - 1]\n        i += 1\n    return total\n",
    ),
    (
        "reference.js",
        "function solution(a, k) {\n  let total = 0\n  let i = 1\n  while (i < a.length) {\n    if (a[i] - a[i - 1] > k)\n      \
         total += a[i] - a[i - 1]\n    i++\n  }\n  return total\n}\n",
    ),
    (
        "reference.cpp",
        "#include <vector>\nlong long solution(std::vector<int> a, int k) { long long total = 0;\n  int i = 1;\n  \
         while (i < a.size()) {\n    if (a[i] - a[i - 1] > k)\n      total += a[i] - a[i - 1];\n    i++;\n  }\n  \
         int* unused = 0;\n  return total;\n}\n",
    ),
    (
        "Reference.java",
        "class Solution { long solution(int[] a, int k) {\n  long total = 0;\n  int i = 1;\n  while (i < a.length) {\n    \
         if (a[i] - a[i - 1] > k)\n      total += a[i] - a[i - 1];\n    i++;\n  }\n  byte unused = 1;\n  return total;\n} }\n",
    ),
];

fn cases_of(place: &Place) -> Vec<Value> {
    place.json("cases/manifest.json")["cases"].as_array().unwrap().clone()
}

fn numbers_of(place: &Place, label: &str) -> Vec<i64> {
    let files = place.tree("cases/large");
    let (_, text) = files.iter().find(|(name, _)| name.ends_with(&format!("-{label}.in"))).expect(label);
    serde_json::from_str(text.lines().next().unwrap()).unwrap()
}

#[test]
fn a_reference_in_each_language_is_mutated_and_its_mutants_are_caught() {
    for (file, source) in REFERENCES.into_iter().filter(|(file, _)| has_toolchain_for(file)) {
        let place = Place::new();
        // Most of a small budget would go on starting Java.
        let groups = BRIEF_GROUPS.replacen("0.25", "0.8", 1);
        place.write("judge.yaml", format!("{SUM_OF_RISES}  reference: {file}\n{groups}")).write(file, source);
        place.judge("gen").exits(0);

        let report = place.judge("check --json -").exits(0).json();
        let mutants = report["strength"]["faults"].as_array().unwrap();
        for (family, name) in [
            ("comparison", "`a[i] - a[i - 1] >= k` for `a[i] - a[i - 1] > k` on line 5"),
            ("overflow", "`total = int32(total)` on line 6"),
            ("off-by-one", "`2` for `1` on line 3"),
            ("dropped-statement", "on line 7"),
        ] {
            let found = mutants
                .iter()
                .find(|mutant| mutant["fault"] == family && mutant["name"].as_str().unwrap().ends_with(name));
            assert!(found.is_some_and(|mutant| mutant["cases"] != 0), "{file}: {name} in {mutants:#?}");
        }
    }
}

#[test]
fn a_program_in_c_is_mutated_too() {
    if !has("cc") {
        return;
    }
    let place = Place::new();
    let problem = "problem: { reference: r.c, inputs: { a: 0..10^6, b: 0..10^6 }, stdin: a b }\n";
    place.write("judge.yaml", format!("{problem}{BRIEF_GROUPS}"));
    place.write(
        "r.c",
        "#include <stdio.h>\nint main() { int a, b; scanf(\"%d %d\", &a, &b);\nputs(a < b ? \"less\" : \"no\"); }\n",
    );
    place.judge("gen").exits(0);
    place.judge("check --faults").exits(0).says("catches 6 of 6 mutants").says("`a <= b` for `a < b` on line 3");
}

#[test]
fn large_cases_have_the_shapes_that_they_are_named_for() {
    if !has("python3") {
        return;
    }
    let (file, source) = REFERENCES[0];
    let place = Place::declared(&format!("{SUM_OF_RISES}  reference: {file}\n{BRIEF_GROUPS}"), source);
    place.judge("gen").exits(0);

    let [sorted, reversed, equal, greatest, mut distinct] =
        ["sorted", "reversed", "all-equal", "greatest-values", "distinct"].map(|label| numbers_of(&place, label));
    assert!(sorted.is_sorted() && sorted[0] < sorted[399]);
    assert!(reversed.is_sorted_by(|a, b| a >= b) && reversed[0] > reversed[399]);
    assert_eq!((equal.len(), greatest), (400, vec![1_000_000_000; 400]));
    assert!(equal.iter().all(|item| *item == equal[0]));
    distinct.sort_unstable();
    distinct.dedup();
    assert_eq!(distinct.len(), 400);

    // Items drawn evenly would rise by about a third of this.
    let largest = cases_of(&place).iter().map(|case| case["answer"].as_str().unwrap().parse::<i64>().unwrap()).max();
    assert!(largest.unwrap() > 200_000_000_000, "{largest:?}");
    place.judge("run reference.py --case large/01").exits(0).says("1 case");
}

#[test]
fn an_answer_that_chance_never_gives_is_climbed_to_and_both_kinds_are_large_too() {
    if !has("python3") {
        return;
    }
    let problem = "problem:\n  function: boolean solution(int n, int[][] edges)\n  reference: reference.py\n  inputs:\n    \
                   n: 2..900\n    edges: { graph: 0..n-1, edges: 0..1500, directed: true, loops: true }\n";
    let has_no_cycle = "def solution(n, edges):\n    waits = [0] * n\n    after = [[] for _ in waits]\n    for a, b in edges:\n        \
                        after[a].append(b)\n        waits[b] += 1\n    free = [v for v in range(n) if not waits[v]]\n    \
                        for v in free:\n        for w in after[v]:\n            waits[w] -= 1\n            \
                        if not waits[w]:\n                free.append(w)\n    return len(free) == n\n";
    let place = Place::declared(&format!("{problem}{BRIEF_GROUPS}"), has_no_cycle);
    place.judge("gen").exits(0);
    for group in ["small/", "large/"] {
        for answer in ["true", "false"] {
            let is_so = |case: &&Value| case["name"].as_str().unwrap().starts_with(group) && case["answer"] == answer;
            assert!(cases_of(&place).iter().filter(is_so).count() >= 2, "{group} lacks {answer}");
        }
    }
    let vertices = |text: &String| text.lines().next().unwrap().parse::<u32>().unwrap();
    assert!(place.tree("cases/small").iter().all(|(name, text)| !name.ends_with(".in") || vertices(text) <= 500));
    let short_cycles_only = "def solution(n, edges):\n    all = set(map(tuple, edges))\n    return not any((b, a) in all for a, b in all)\n";
    place.write("short.py", short_cycles_only).judge("run short.py --no-diagnosis").exits(1);
}

#[test]
fn words_that_only_the_reference_names_are_tried_but_not_in_a_random_group() {
    if !has("python3") {
        return;
    }
    let problem = "problem:\n  function: int solution(string[] a)\n  reference: reference.py\n  inputs:\n    \
                   a: { length: 1..20, each: { length: 1..30, alphabet: a-z } }\n";
    let groups =
        "groups:\n  - { name: any, source: random, count: 30 }\n  - { name: a, size: small, count: 12, effort: 0.3 }";
    let counting =
        |words: &str| format!("def solution(a):\n    return sum(s.count(w) for s in a for w in [{words}])\n");
    let place = Place::declared(&format!("{problem}{groups}"), &counting("'north', 'south'"));
    place.judge("gen").exits(0);
    place.write("half.py", counting("'north'")).judge("run half.py --no-diagnosis --group a").exits(1);
    place.judge("stress half.py").exits(1).says("solution([\"south\"])");

    place.write("reference.py", counting("'north'")).judge("gen --out again").exits(0);
    let inputs =
        |folder: &str| Vec::from_iter(place.tree(folder).into_iter().filter(|(name, _)| name.ends_with(".in")));
    let texts = |folder: &str| Vec::from_iter(inputs(folder).into_iter().map(|(_, text)| text));
    assert_eq!((texts("again/any").len(), texts("again/any")), (30, texts("cases/any")));
}

#[test]
fn a_threshold_that_only_the_reference_names_is_met_exactly() {
    if !has("python3") {
        return;
    }
    let problem = "problem:\n  function: int solution(int[] a, int price)\n  reference: reference.py\n  inputs:\n    \
                   a: { length: 1..9, each: 0..9 }\n    price: 1..10^6\n";
    let groups = "groups: [{ name: a, size: small, count: 24, effort: 0.5 }]";
    let reference = "def solution(a, price):\n    return sum(a) % 7 + (2500 if price < 49990 else 3)\n";
    let place = Place::declared(&format!("{problem}{groups}"), reference);
    place.judge("gen").exits(0);
    place.write("wrong.py", reference.replace('<', "<=")).judge("run wrong.py --no-diagnosis").exits(1);
}

#[test]
fn what_only_a_sample_shows_is_tried_with_edits() {
    if !has("python3") {
        return;
    }
    let problem = "problem:\n  function: boolean solution(int[] a)\n  reference: reference.py\n  inputs:\n    \
                   a: { length: 4..30, each: 1..10^6 }\n  samples: |\n    [3001, 7013, 52, 8, 640, 9, 77] -> true\n";
    let groups = "groups: [{ name: a, size: small, count: 8, effort: 0.3 }]";
    let place =
        Place::declared(&format!("{problem}{groups}"), "def solution(a):\n    return a[0] * a[1] == 21046013\n");
    place.judge("gen").exits(0);
    assert!(cases_of(&place).iter().filter(|case| case["answer"] == "true").count() >= 2);

    place.write("judge.yaml", place.read("judge.yaml").replace("640", "641"));
    place.judge("run reference.py").warns("judge gen");
}

#[test]
fn a_sample_with_a_great_number_makes_no_small_case_great() {
    if !has("python3") {
        return;
    }
    let problem = "problem:\n  function: int solution(int n)\n  reference: reference.py\n  inputs: { n: 1..10^9 }\n  \
                   samples: 900000000 -> 900000000\n";
    let groups = "groups: [{ name: a, size: small, count: 8, effort: 0.3 }]";
    let place = Place::declared(&format!("{problem}{groups}"), "def solution(n):\n    return n\n");
    place.judge("gen").exits(0);
    let largest = cases_of(&place).iter().map(|case| case["answer"].as_str().unwrap().parse::<i64>().unwrap()).max();
    assert!(largest.unwrap() <= 1 + 30_000, "{largest:?}");
    assert_eq!(place.read("cases/a/01-smallest-input.in").trim().len(), 1);
}

#[test]
fn a_delicate_case_is_one_edit_from_the_other_answer() {
    if !has("python3") {
        return;
    }
    let problem = "problem:\n  function: boolean solution(int a, int b)\n  reference: reference.py\n  \
                   inputs: { a: 0..10^4, b: 0..10^4 }\n";
    let groups = "groups: [{ name: a, size: small, count: 24, effort: 0.4 }]";
    let place = Place::declared(&format!("{problem}{groups}"), "def solution(a, b):\n    return a > b\n");
    place.judge("gen").exits(0);

    let mut delicate = cases_of(&place);
    delicate.retain(|case| case["why"].as_str().unwrap().contains("slight edits"));
    let difference = |case: &Value| {
        let text = place.read(&format!("cases/{}.in", case["name"].as_str().unwrap()));
        text.lines().map(|line| line.parse::<i64>().unwrap()).reduce(|a, b| a - b).unwrap()
    };
    assert!(place.tree("cases/a").keys().all(|name| !name.contains("est-answer")));
    assert!(delicate.len() >= 6, "{delicate:#?}");
    assert_eq!(BTreeSet::from_iter(delicate.iter().map(difference)), BTreeSet::from([0, 1]));
}

#[test]
fn a_wrong_submission_is_caught_and_a_slow_one_changes_nothing() {
    if !has("python3") {
        return;
    }
    let place = Place::declared(
        &format!("{COUNT_ABOVE}{BRIEF_GROUPS}submissions: s\nlimits: {{ time: 300ms }}\n"),
        RIGHT_COUNT,
    );
    let rare = "def solution(a, k):\n    return sum(x > k for x in a) + (len(a) == 5 and k == 3)\n";
    place.write("s/wrong_answer/rare.py", rare).judge("gen").exits(0);
    let catches =
        |case: &&Value| case["catches"].as_array().is_some_and(|all| all.contains(&"wrong_answer/rare.py".into()));
    assert!(cases_of(&place).iter().filter(catches).count() >= 2);
    assert!(place.tree("cases/small").keys().any(|name| name.ends_with("-fails-rare.in")));
    place.judge("run s/wrong_answer/rare.py --no-diagnosis").exits(1);

    let endless = "def solution(a, k):\n    while len(a) > 3: pass\n    return 0\n";
    place.write("s/time_limit_exceeded/slow.py", endless).write("s/wrong_answer/slow.py", endless);
    place.write("s/stray.py", RIGHT_COUNT);
    place.judge("gen --out again").exits(0).warns("wrong_answer/slow.py went over a limit").warns("names no verdict");
    assert_eq!(
        place.tree("again").into_values().collect::<Vec<_>>(),
        place.tree("cases").into_values().collect::<Vec<_>>()
    );
}

#[test]
fn neither_threads_nor_the_order_of_a_set_change_a_byte() {
    if !has("python3") {
        return;
    }
    let problem = "problem:\n  function: int solution(string[] a)\n  reference: reference.py\n  inputs:\n    \
                   a: { length: 1..30, each: { length: 1..3, alphabet: a-c } }\n";
    // The mutant with `+` for `-` hangs in the library, where no steps are counted.
    let reference = "def solution(a):\n    for word in set(a):\n        if len(word) > 2:\n            return 1\n    \
                     return sum(range((len(a) - 40) * 10**9))\n";
    let place =
        Place::declared(&format!("{problem}groups: [{{ name: a, size: small, count: 9, effort: 0.05 }}]"), reference);
    place.judge("gen").exits(0);
    Ran::of(place.command("gen --out again").env("RAYON_NUM_THREADS", "5").env("JUDGE_CACHE_DIR", place.path("c")))
        .exits(0);
    assert_eq!(
        place.tree("again").into_values().collect::<Vec<_>>(),
        place.tree("cases").into_values().collect::<Vec<_>>()
    );
}

#[test]
fn a_grid_whose_sides_limit_each_other_is_mined_within_its_bounds() {
    if !has("python3") {
        return;
    }
    let problem = "problem:\n  function: int solution(int r, int c, int[][] g)\n  reference: reference.py\n  inputs:\n    \
                   r: 1..10^5\n    c: 1..10^5\n    g: { rows: r, columns: c, each: 0..1 }\n  where: r * c <= 10^5\n";
    let groups = "groups: [{ name: a, size: large, count: 4, effort: 0.3 }]";
    let place = Place::declared(&format!("{problem}{groups}"), "def solution(r, c, g):\n    return sum(map(sum, g))\n");
    place.judge("gen").exits(0);
    let largest = cases_of(&place).iter().map(|case| case["answer"].as_str().unwrap().parse::<i64>().unwrap()).max();
    assert!((50_000..=100_000).contains(&largest.unwrap()), "{largest:?}");
}

#[test]
fn a_generators_cases_are_chosen_among() {
    if !has("python3") {
        return;
    }
    let problem = "problem: { function: int solution(int n), reference: reference.py }\n";
    let groups = "groups: [{ name: a, source: mined, command: gen.py, size: small, count: 4, effort: 0.75 }]";
    let place = Place::declared(
        &format!("{problem}{groups}"),
        "def solution(n):\n    if n == 37:\n        return -1\n    return 5\n",
    );
    place.write("gen.py", "import sys\nprint(int(sys.argv[1]) % 60)\n").judge("gen").exits(0);
    let rare = cases_of(&place).into_iter().find(|case| case["input"] == "37").expect("the rare branch");
    assert!(rare["why"].as_str().unwrap().contains("printed by `gen.py "));
}

#[test]
fn a_reference_that_crashes_on_any_input_tried_is_an_error() {
    if !has("python3") {
        return;
    }
    let reference = "def solution(a, k):\n    return 1 // (len(a) != 4 or k != 2)\n";
    let place = Place::declared(
        &format!("{COUNT_ABOVE}groups: [{{ name: a, size: small, count: 1, effort: 0.75 }}]"),
        reference,
    );
    place.judge("gen").refuses("ZeroDivisionError").warns("The input was:");
}
