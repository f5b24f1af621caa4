//! The second look, which names the line of a crash or a time-out. Each fixture marks that line with a comment.

use crate::place::{Place, assert_verdict, each, has, has_toolchain_for};
use serde_json::Value;

const BOARD: &str = "--input '1003/2000/0002/3010 @1,0'";
const ONE_SECOND: &str = "--time-limit 1s";

fn place_for_sums() -> Place {
    let place = Place::new();
    place.case("cases/1", "2 3\n", "5\n");
    place
}

#[track_caller]
fn assert_finding(result: &Value, fault: &str, start: &str, cause: &str) {
    let findings = result["diagnosis"].as_array().unwrap();
    let message = findings.iter().find(|finding| finding["fault"] == fault).and_then(|found| found["message"].as_str());
    assert!(message.is_some_and(|text| text.starts_with(start) && text.contains(cause)), "{start} {cause}: {result}");
}

/// As a diagnosis starts.
fn marked_line(place: &Place, file: &str, mark: &str) -> String {
    format!("{file}:{}, ", place.read(file).lines().position(|line| line.ends_with(mark)).unwrap() + 1)
}

/// Each file comes with its verdict and some words of the cause.
fn assert_located(fault: &str, options: &str, files: &[(&str, &str, &str)]) {
    for (file, verdict, cause) in files.iter().filter(|(file, ..)| has_toolchain_for(file)) {
        let place = place_for_sums();
        place.fixture(&format!("located/{file}"));

        let result = place.result(&format!("{file} {options}"));
        assert_verdict(&result, verdict, "");
        assert_finding(&result, fault, &marked_line(&place, file, "HERE"), cause);
    }
}

#[test]
fn a_crash_has_its_line_and_cause() {
    let files = [
        ("crash.py", "RE", "in `last`, on case 1: IndexError: list index out of range"),
        ("crash.js", "RE", "in `first`, on case 1: TypeError"),
        ("crash_in_a_module.js", "RE", "TypeError"),
        ("throws_text.js", "RE", "it threw `no answer`"),
        ("Crash.java", "RE", "in `last`, on case 1: ArrayIndexOutOfBoundsException"),
        ("crash.c", "RE", "in `look_up`, on case 1: index 200000000 out of bounds"),
        ("large_local.c", "RE", "too large for the stack"),
        ("crash.cpp", "RE", "an index is outside its vector"),
        ("throws.cpp", "RE", "nothing caught the exception std::out_of_range"),
        ("crash.rs", "RE", "It was reached from line 6."),
        ("crash_in_a_joined_thread.rs", "RE", "in `solve`, on case 1: index out of bounds"),
        ("crash_in_a_scope.rs", "RE", "ParseIntError"),
        ("crash_in_a_thread.py", "WA", "ValueError"),
    ];
    assert_located("crashes-at", "", &files);
}

#[test]
fn a_time_out_has_its_busiest_line() {
    let loops = ["loop.py", "loop.js", "Loop.java", "loop.c", "loop.cpp", "loop.rs"];
    assert_located("time-goes-to", ONE_SECOND, &loops.map(|file| (file, "TLE", "in `count`")));
    assert_located(
        "time-goes-to",
        ONE_SECOND,
        &[
            ("slow_line.py", "TLE", "in seen"),
            ("slow_line.js", "TLE", "includes"),
            ("loop_in_a_thread.py", "TLE", "spin"),
        ],
    );
}

#[test]
fn one_submission_can_have_both() {
    for file in ["crashes_or_loops.kt", "crashes_or_loops.swift"].into_iter().filter(|file| has_toolchain_for(file)) {
        let place = place_for_sums();
        place.case("cases/2", "-7 9\n", "2\n").fixture(&format!("located/{file}"));

        let result = place.result(&format!("{file} {ONE_SECOND} --keep-going"));
        assert_eq!(each(&result["cases"], "verdict"), "TLE RE");
        assert_finding(&result, "crashes-at", &marked_line(&place, file, "CRASH"), "on case 2");
        assert_finding(&result, "time-goes-to", &marked_line(&place, file, "LOOP"), "on case 1");
    }
}

#[test]
fn a_program_that_waits_is_told_where() {
    assert_located(
        "waits-at",
        "--time-limit 200ms",
        &[("waits.c", "TLE", "sleeps"), ("waits.py", "TLE", "jobs.get()")],
    );
}

#[test]
fn a_runaway_recursion_is_named() {
    let files = [
        ("recursion_without_limit.py", "MLE", "in `down`"),
        ("recursion.c", "MLE", "in `down`"),
        ("recursion_in_a_thread.rs", "RE", "stack overflow"),
    ];
    assert_located("recursion-too-deep", "", &files);

    // Before Python 3.11 it runs out of memory first.
    let place = place_for_sums();
    let result = place.result(place.fixture("located/recursion.py"));
    assert!(result["verdict"] == "RE" || result["verdict"] == "MLE", "{result}");
    assert_finding(&result, "recursion-too-deep", "recursion.py:2, in `down`", "recursion");
}

#[test]
fn a_wrong_answer_in_c_or_cpp_is_searched_for_undefined_behaviour() {
    let files = [
        ("overflow.c", "WA", "signed integer overflow"),
        ("grows_while_it_is_read.cpp", "WA", "after its container grew"),
        ("reads_past_the_end.cpp", "WA", "an index is outside"),
    ];
    assert_located("undefined-behaviour", "", &files);

    let place = place_for_sums();
    assert_eq!(place.result(place.fixture("programs/is_right.c"))["diagnosis"], serde_json::json!([]));
}

#[test]
fn an_exit_code_of_its_own_choice_is_no_crash() {
    let place = place_for_sums();
    place.write("a.c", "int main(int count, char** words) { volatile int big = count + 2147483647; return 7; }");
    assert_eq!(each(&place.result("a.c")["diagnosis"], "fault"), "undefined-behaviour");

    if has("python3") {
        place.write(
            "a.py",
            "import sys, traceback\ntry:\n    int('x')\nexcept ValueError:\n    traceback.print_exc()\nsys.exit(3)",
        );
        assert_eq!(each(&place.result("a.py")["diagnosis"], "fault"), "");
    }
}

#[test]
fn a_pass_gets_no_second_look_and_nor_does_a_run_that_declines_it() {
    let place = Place::with_input("");
    let is_second_look = |arguments: &str| {
        let ran = place.judge(&format!("run --cases cases -v {arguments}"));
        ran.err.contains("the stack watcher")
    };
    assert!(is_second_look(place.fixture("programs/crashes.c")));
    assert!(!is_second_look("crashes.c --no-diagnosis"));
    assert!(!is_second_look(place.fixture("programs/is_right.c")));
}

#[test]
fn a_crash_is_located_without_the_sanitizers_too() {
    let place = place_for_sums();
    place.script("tools/compile", "case \"$*\" in *-fsanitize*) echo no sanitizers; exit 1;; esac; exec cc \"$@\"");
    let compiler = place.path("tools/compile");
    place.write(
        "judge.yaml",
        format!("languages: {{ c: {{ compile: '{} -O2 -s -o {{exe}} {{source}}' }} }}", compiler.display()),
    );

    let result = place.result(place.fixture("located/crash.c"));
    assert_finding(&result, "crashes-at", "crash.c:4, in `look_up`", "memory that is not its own");
}

#[test]
fn a_sanitizer_build_of_the_user_s_own_works() {
    let place = place_for_sums();
    place.write("judge.yaml", "languages: { c: { compile: 'cc -g -fsanitize=address,undefined -o {exe} {source}' } }");
    place.write("leaks.c", "#include <stdio.h>\n#include <stdlib.h>\nint main(void) { malloc(9); puts(\"5\"); }");
    assert_verdict(&place.result("leaks.c"), "AC", "");

    let result = place.result(place.fixture("located/crash.c"));
    assert_verdict(&result, "RE", "AddressSanitizer");
    assert_finding(&result, "crashes-at", "crash.c:4, ", "out of bounds");
}

#[test]
fn a_function_s_crash_is_in_its_own_lines_and_stress_finds_it_too() {
    if !has("c++") {
        return;
    }
    let place = Place::new();
    place.write(
        "a.cpp",
        "#include <vector>\nint solution(std::vector<std::vector<int>> b, int r, int c) {\n  return b.at(9)[c];\n}",
    );
    let report = place.judge("stress a.cpp --json -").exits(1).json();
    assert_finding(&report, "crashes-at", "a.cpp:3, in `solution`, on the counterexample", "std::out_of_range");
}

#[test]
fn a_test_call_that_hangs_is_named_and_costs_one_limit() {
    let python = "def solution(board, r, c):\n    while not board: pass\n    return 14\n\nprint(solution([], 0, 0))\n";
    let javascript =
        "function solution(board, r, c) {\n  while (!board.length) {}\n  return 14;\n}\nsolution([], 0, 0);\n";

    for (file, source) in
        [("a.py", python), ("a.js", javascript)].into_iter().filter(|(file, _)| has_toolchain_for(file))
    {
        let place = Place::new();
        let result = place.write(file, source).judge(&format!("run {file} --time-limit 500ms --json -")).submission();

        assert_eq!(each(&result["cases"], "verdict").matches("TLE").count(), 1);
        assert!(!each(&result["cases"], "verdict").contains("AC"));
        assert_finding(&result, "top-level-code-hangs", &format!("{file}:5: "), &format!("stuck at {file}:2"));
    }
}

#[test]
fn a_function_that_prints_its_answer_is_told_to_return_it() {
    let told = |file: &str, source: &str| {
        let ran = Place::new().write(file, source).judge(&format!("run {file} {BOARD}")).exits(1);
        ran.out.contains("it printed the answer, and a function must return it")
    };
    if has("python3") {
        assert!(told("a.py", "def solution(board, r, c):\n    print(14)\n"));
        assert!(!told("a.py", "def solution(board, r, c):\n    print(140)\n"));
    }
    if has("node") {
        assert!(told("a.js", "function solution(board, r, c) { console.log(14); return 0; }"));
    }
}

#[test]
fn python_s_own_pitfalls_get_a_sentence() {
    if !has("python3") {
        return;
    }
    let place = place_for_sums();
    for (source, verdict, sentence) in [
        ("print sum(map(int, raw_input().split()))", "CE", "looks like Python 2"),
        ("print(sum(map(int, raw_input().split())))", "RE", "looks like Python 2"),
        ("#!/usr/bin/env python2\nprint(10 / 2)", "WA", "first line asks for Python 2"),
        ("import threading\nthreading.Thread(target=lambda: 1 / 0).start()", "WA", "a thread crashed"),
    ] {
        assert_verdict(&place.write("a.py", source).result("a.py"), verdict, sentence);
    }

    // A Python from before the limit accepts it.
    let result = place.write("a.py", "print(len(str(10 ** 5000)) - 4996)").result("a.py");
    if result["verdict"] != "AC" {
        assert_verdict(&result, "RE", "over 4,300 digits");
    }
}

#[test]
fn a_class_s_table_gives_a_panic_s_cause_and_line() {
    if !has("rustc") || !has("python3") {
        return;
    }
    let place = place_for_sums();
    place.write("silent.rs", "fn main() { panic!(\"\") }").fixture("located/crash.rs");
    place.write("story.py", "print('she panicked at noon\\nand left')\nraise ValueError('real')");
    place.judge("run crash.rs silent.rs story.py --cases cases --csv grades.csv").exits(1);

    let grades = place.read("grades.csv");
    for note in ["1: Out of bounds access (line 3)", "1: it exited with code 101", "1: ValueError: real (line 2)"] {
        assert!(grades.contains(note), "{grades}");
    }
}
