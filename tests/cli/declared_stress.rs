//! `stress` on a declared problem, and with no configuration at all.

use crate::declared_project::{COUNT_ABOVE, RIGHT_COUNT, RIGHT_SUM, SUM_PROGRAM, WRONG_COUNT};
use crate::place::{Place, has};

const GENERATOR: &str = "import random, sys
random.seed(int(sys.argv[1]))
n = random.randint(1, int(sys.argv[2]))
print(n)
print(*(random.randint(-9, 9) for _ in range(n)))
";

#[test]
fn the_minimal_case_is_shown_as_a_call_and_saved() {
    if !has("python3") {
        return;
    }
    let place = Place::declared(&format!("{COUNT_ABOVE}# Kept.\n"), RIGHT_COUNT);
    let found = place.write("wrong.py", WRONG_COUNT).judge("stress wrong.py --save --json -").exits(1).json();
    assert_eq!(found["counterexample"]["input"], "[1]\n1\n");
    assert_eq!(found["counterexample"]["call"], "solution([1], 1)");
    assert_eq!(found["warm"], true);

    assert!(place.read("judge.yaml").contains("# Kept."));
    place.judge("gen").exits(0);
    assert_eq!(place.read("cases/regression/01.in"), "[1]\n1\n");
    assert_eq!(place.tree("cases/large").len(), 2 * 12);
}

#[test]
fn the_call_is_in_the_contestants_language() {
    if has("python3") && has("javac") {
        let place = Place::declared(COUNT_ABOVE, RIGHT_COUNT);
        place.write("Solution.java", "class Solution { public int solution(int[] a, int k) { return 0; } }\n");
        place.judge("stress Solution.java").exits(1).says("solution(new int[] {2}, 1)");
    }
}

#[test]
fn an_overflow_is_shrunk_to_the_fewest_items() {
    const NARROW: &str = "#include <stdio.h>
int main() { int n, x; unsigned s = 0; scanf(\"%d\", &n); while (n--) { scanf(\"%d\", &x); s += x; } printf(\"%d\\n\", (int) s); }
";
    if has("python3") && has("cc") {
        let place = Place::declared(SUM_PROGRAM, RIGHT_SUM);
        let found = place.write("narrow.c", NARROW).judge("stress narrow.c --json -").exits(1).json();
        assert!(found["counterexample"]["input"].as_str().unwrap().starts_with("3\n"), "{found}");
    }
}

#[test]
fn great_numbers_are_tried_by_the_hundred_where_inputs_are_short() {
    if !has("python3") {
        return;
    }
    let problem = "problem: { function: int solution(int n), reference: reference.py, inputs: { n: 1..10^8 } }\n";
    let place = Place::declared(problem, "def solution(n):\n    return n\n");
    place.write("rare.py", "def solution(n):\n    return n + (n > 10**6 and n % 53 == 17)\n");
    let found = place.judge("stress rare.py --time 120s --json -").exits(1).json();
    assert!(found["tried"].as_u64().unwrap() < 50_000, "{found}");
}

#[test]
fn a_solution_that_hangs_only_on_large_inputs_is_found() {
    if has("python3") {
        let place = Place::declared(SUM_PROGRAM, RIGHT_SUM);
        place.write("slow.py", "n = int(input())\nwhile n > 2990: pass\nprint(sum(map(int, input().split())))\n");
        let found = place.judge("stress slow.py --time-limit 300ms --json -").exits(1).json();
        assert_eq!(found["counterexample"]["verdict"], "TLE");
        assert!(found["counterexample"]["size"].as_u64().unwrap() > 2990);
    }
}

#[test]
fn a_search_that_finds_nothing_says_which_sizes_it_reached() {
    if has("python3") {
        let ran = Place::declared(SUM_PROGRAM, RIGHT_SUM).judge("stress reference.py --time 1s --json -");
        let report = ran.exits(0).json();
        let [smallest, largest] = ["smallest", "largest"].map(|end| report["sizes"][end].as_u64().unwrap());
        assert!(2 <= smallest && smallest < largest && largest <= 3001, "{report}");
    }
}

#[test]
fn a_reference_and_a_generator_need_no_configuration() {
    if !has("python3") {
        return;
    }
    let place = Place::new();
    place.write("brute.py", RIGHT_SUM).write("gen.py", GENERATOR);
    place.write("fast.py", "input()\nprint(sum(set(map(int, input().split()))))\n");
    let found = place.judge("stress fast.py --reference brute.py --generator gen.py --json -").exits(1).json();
    assert!(found["counterexample"]["input"].as_str().unwrap().starts_with("2\n"), "{found}");
    assert_eq!(place.tree("").len(), 3);

    place.judge("stress brute.py --reference brute.py --generator gen.py --time 1s").exits(0);
    place.judge("stress fast.py --reference brute.py").refuses("--generator");
}

#[test]
fn samples_are_checked_by_the_checker_that_the_command_names() {
    if !has("python3") {
        return;
    }
    let config =
        "problem: { reference: reference.py, inputs: { n: 1..9 }, stdin: n, samples: [{ input: 3, output: 0.333 }] }";
    let place = Place::declared(config, "print(1 / int(input()))\n");
    place.write("wrong.py", "input()\nprint(7)\n");
    place.judge("stress wrong.py").refuses("the reference disagrees");
    place.judge("stress wrong.py --checker float:1e-2").exits(1).says("WA");
}

#[test]
fn a_folder_is_searched_where_the_suite_accepts_and_the_fewest_cases_are_saved() {
    if !has("python3") {
        return;
    }
    let place = Place::declared(
        &format!("{COUNT_ABOVE}groups: [{{ name: a, points: 1, cases: ['[1, 5], 2'] }}]\n"),
        RIGHT_COUNT,
    );
    place.judge("gen").exits(0);
    let wrong_when =
        |condition: &str| format!("def solution(a, k):\n    return sum(x > k for x in a) + ({condition})\n");
    place.write("class/right.py", RIGHT_COUNT).write("class/rejected.py", wrong_when("True"));
    // No input fails the first two, and the third's own smallest fails neither.
    for (name, condition) in [("four", "k == 4"), ("five", "k == 5"), ("long", "len(a) > 2")] {
        place.write(&format!("class/{name}.py"), wrong_when(condition));
    }

    let ran = place.judge("stress class --time 1s --save --json class.json").exits(1);
    ran.says("The suite accepts 4 of 5 submissions").says("3 of the 4 are wrong, and 2 more cases would show it");
    let report = place.json("class.json");
    assert_eq!((report["hunts"].as_array().unwrap().len(), report["cases"].as_array().unwrap().len()), (4, 2));

    place.judge("gen").exits(0).says("Wrote 3 cases");
    place.judge("stress class --time 1s").exits(0).says("The suite accepts 1 of 5 submissions");
}
