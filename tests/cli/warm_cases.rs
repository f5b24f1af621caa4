//! A case that runs in a kept runtime gets the verdict that a fresh process would give it, and is as confined.

use crate::hosts::{confining, confining_levels};
use crate::place::{Place, Ran, each, has, has_toolchain_for, in_project, interrupt, tree, wait_until};
use crate::sandbox::is_running;
use serde_json::Value;

/// So that a busy machine leaves a quick case quick.
const ROOMY: &str = "--no-diagnosis --time-limit 20s";

/// The cases run in this order, since their inputs are made as long as each other.
fn with_inputs(inputs: &[&str]) -> Place {
    let place = Place::new();
    write_cases(&place, inputs);
    place
}

fn write_cases(place: &Place, inputs: &[impl AsRef<str>]) {
    for (number, input) in inputs.iter().enumerate() {
        place.case(&format!("cases/{number:02}"), &format!("{:<200}\n", input.as_ref()), "done");
    }
}

fn add_class(place: &Place, folder: &str) {
    for (name, source) in tree(&in_project(&format!("tests/fixtures/warm/{folder}"))) {
        if has_toolchain_for(&name) {
            place.write(&format!("class/{name}"), source);
        }
    }
}

/// Like `AC warm WA`, where `warm` is a case that was accepted so.
fn outcomes(result: &Value) -> String {
    let cases = result["cases"].as_array().unwrap().iter();
    let words = cases.map(|case| if case["warm"] == true { "warm" } else { case["verdict"].as_str().unwrap() });
    words.collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_class(ran: Ran, expected: &str) {
    for result in ran.json()["submissions"].as_array().unwrap() {
        assert_eq!(outcomes(result), expected, "{result}");
    }
}

fn assert_warm_and_fresh(folder: &str, warm: &str, fresh: &str) {
    let place = with_inputs(&["keep", "keep", "find", "keep"]);
    add_class(&place, folder);
    for host in confining_levels() {
        assert_class(host.run(&place, &format!("class {ROOMY}")), warm);
    }
    assert_class(place.judge(&format!("run class --cases cases --json - --fresh {ROOMY}")), fresh);
}

#[test]
fn what_a_case_changes_of_its_own_is_gone_by_the_next() {
    assert_warm_and_fresh("forgotten", "AC warm WA warm", "AC AC WA AC");
}

#[test]
fn one_that_leaves_something_behind_gets_fresh_processes() {
    assert_warm_and_fresh("left", "AC AC WA AC", "AC AC WA AC");
}

#[test]
fn a_bad_end_after_a_right_answer_is_still_a_failure() {
    assert_warm_and_fresh("endings", "AC warm RE warm", "AC AC RE AC");
}

#[test]
fn a_case_that_uses_over_a_tenth_of_a_limit_is_decided_afresh() {
    let place = with_inputs(&["0 0", "0 0", "0 120", "0 400", "350 0", "5000 0"]);
    add_class(&place, "uses");
    let report = place.judge("run class --cases cases --json - --no-diagnosis --time-limit 1s --memory-limit 256MiB");
    for result in report.json()["submissions"].as_array().unwrap() {
        assert!(outcomes(result).ends_with(" AC MLE AC TLE"), "{result}");
        assert!(result["cases"][4]["cpu_ms"].as_u64().unwrap() >= 340, "{result}");
    }
}

#[test]
fn a_warm_case_is_as_confined_as_a_fresh_one() {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let programs = [
        ("guards/tries_by_name.py", "read write environment connect share parent fork"),
        ("guards/tries_by_name.js", "read write environment"),
        ("guards/TriesByName.java", "read write environment fork"),
    ];

    for (fixture, attempts) in programs.into_iter().filter(|(fixture, _)| has_toolchain_for(fixture)) {
        for host in confining() {
            let place = Place::new();
            // The harmless cases in between show that each attempt met a worker.
            let mut inputs = vec!["nothing -".to_owned()];
            for attempt in attempts.split(' ') {
                let answer = place.path("cases/00.out").display().to_string();
                let target = if attempt == "connect" { port.to_string() } else { answer };
                inputs.extend(["nothing -".to_owned(), format!("{attempt} {target}")]);
            }
            write_cases(&place, &inputs);
            let arguments = format!("{} {ROOMY}", place.fixture(fixture));

            let confined = outcomes(&host.run(&place, &arguments).submission()).replace("RE", "WA");
            assert_eq!(confined, format!("AC{}", " warm WA".repeat(inputs.len() / 2)), "{host:?} {fixture}");
        }
    }
}

#[test]
fn the_attempts_on_a_worker_succeed_without_the_sandbox() {
    for fixture in ["guards/tries_by_name.py", "guards/tries_by_name.js", "guards/TriesByName.java"] {
        if has_toolchain_for(fixture) {
            let place = Place::new();
            let answer = place.path("cases/00.out").display().to_string();
            write_cases(&place, &["nothing", "read", "write", "share", "fork"].map(|name| format!("{name} {answer}")));
            let result = place.result(&format!("{} --sandbox off --jobs 1 {ROOMY}", place.fixture(fixture)));
            assert_eq!(outcomes(&result), "AC warm warm warm warm", "{result}");
        }
    }
}

#[test]
fn a_case_that_rewrites_its_input_is_decided_afresh() {
    if has("python3") {
        let place = with_inputs(&["nothing -", "nothing -", "input -", "nothing -"]);
        for host in confining_levels() {
            let ran = host.run(&place, &format!("{} {ROOMY}", place.fixture("guards/tries_by_name.py")));
            assert!(outcomes(&ran.submission()).starts_with("AC warm WA"), "{}", ran.out);
        }
    }
}

#[test]
fn reports_say_which_times_are_warm_and_resuming_with_fresh_takes_those_again() {
    if !has("python3") {
        return;
    }
    let place = with_inputs(&["keep", " keep", "  keep"]);
    let run = format!("run {} --cases cases --jobs 1 {ROOMY}", place.fixture("warm/endings/exits.py"));
    place.judge(&format!("{run} --json warm.json --junit warm.xml")).exits(0).says("ran warm");
    assert_eq!(each(&place.json("warm.json")["submissions"][0]["cases"], "warm"), "null true true");
    assert_eq!(place.read("warm.xml").matches(r#"<property name="warm" value="true"/>"#).count(), 2);

    assert_class(place.judge(&format!("{run} --resume warm.json --json -")), "AC warm warm");
    assert_class(place.judge(&format!("{run} --resume warm.json --json - --fresh")), "AC AC AC");
    assert!(!place.judge(&format!("{run} --fresh")).exits(0).out.contains("warm"));
}

#[test]
fn a_long_output_is_whole_although_the_program_exits_at_once() {
    if has("node") {
        let place = Place::new();
        for number in 0..3 {
            place.case(&format!("cases/{number}"), "", &"1\n".repeat(200_000));
        }
        place.write("a.js", "process.stdout.write('1\\n'.repeat(200000));\nprocess.exit();");
        assert_eq!(outcomes(&place.result(&format!("a.js --jobs 1 {ROOMY}"))), "AC warm warm");
    }
}

#[test]
fn functions_run_warm_with_their_globals_reset() {
    let place = Place::new();
    for number in 0..3 {
        place.case(&format!("cases/{number}"), &format!("1100/0000/0000/0000 @0,{number}"), "3");
    }
    for (name, source) in [
        ("a.py", "calls = 2\ndef solution(board, r, c):\n    global calls\n    calls += 1\n    return calls\n"),
        ("a.js", "let calls = 2;\nfunction solution(board, r, c) { return ++calls; }\n"),
        (
            "a.java",
            "class Solution { static int calls = 2; int solution(int[][] b, int r, int c) { return ++calls; } }",
        ),
    ] {
        if has_toolchain_for(name) {
            let result = place.write(name, source).result(&format!("{name} --problem card-pairs --jobs 1 {ROOMY}"));
            assert_eq!(outcomes(&result), "AC warm warm", "{result}");
        }
    }
}

#[test]
fn a_worker_is_held_to_the_memory_limit_between_cases() {
    if has("node") {
        let name = format!("idle{}", std::process::id());
        let place = with_inputs(&["nothing -", &format!("run-on {name}"), "nothing -"]);
        let fixture = place.fixture("guards/runs_on_between_cases.js");
        let run = format!("run {fixture} --cases cases --jobs 1 --time-limit 60s --memory-limit 256MiB");
        let judge = place.command(&run).spawn().unwrap();

        wait_until("the case is run again", || is_running(&format!("f{name}")));
        wait_until("the worker is ended", || !is_running(&format!("w{name}")));
        interrupt(&judge);
        Ran::from(judge.wait_with_output().unwrap()).exits(130);
    }
}

#[test]
fn a_python_that_may_depend_on_the_order_of_a_set_meets_many_seeds() {
    if has("python3") {
        let place = Place::new();
        write_cases(&place, &(0..12).map(|number| format!("ab {number}")).collect::<Vec<_>>());
        place.write("a.py", "print('done' if set(input()) else 'nothing')");
        let ran = place.judge(&format!("run a.py --cases cases --json - -v --jobs 1 {ROOMY}")).exits(0);
        assert_eq!(outcomes(&ran.submission()), format!("AC{}", " warm".repeat(11)));
        assert_eq!(ran.err.matches("started a worker").count(), 3, "{}", ran.err);
    }
}
