//! Verdicts for the ways in which a program can end, and how exactly it is measured.

use crate::place::{Place, assert_verdict, each, has};
use serde_json::Value;

fn result(fixture: &str, options: &str) -> Value {
    let place = Place::with_input("");
    place.result(&format!("{} {options}", place.fixture(&format!("programs/{fixture}"))))
}

fn figure(result: &Value, name: &str) -> u64 {
    result["cases"][0][name].as_u64().unwrap()
}

#[test]
fn a_sleeper_is_stopped_by_the_wall_clock() {
    let result = result("sleeps.c", "--time-limit 100ms");
    assert_verdict(&result, "TLE", "wall clock (1.2 s)");
    assert!(figure(&result, "cpu_ms") < 100 && figure(&result, "wall_ms") >= 1200);
}

#[test]
fn a_loop_is_stopped_close_to_its_cpu_limit() {
    let result = result("spins.c", "--time-limit 1s");
    assert_verdict(&result, "TLE", "time limit (1 s)");
    assert!((1000..1200).contains(&figure(&result, "cpu_ms")), "{result}");
}

#[test]
fn time_and_memory_are_the_programs_own() {
    assert!((300..360).contains(&figure(&result("works_briefly.c", ""), "cpu_ms")));
    assert!((102_400..106_000).contains(&figure(&result("holds_100_mib.c", "--memory-limit 104MiB"), "memory_kib")));
    assert!(figure(&result("is_right.c", ""), "memory_kib") < 16_000);
    assert!(figure(&result("is_right.c", "--memory-limit 32MiB"), "memory_kib") < 2500);
}

#[test]
fn more_jobs_than_cores_do_not_turn_accepted_into_a_time_out() {
    let place = Place::new();
    (0..24).for_each(|number| _ = place.case(&format!("cases/{number}"), "", "done"));
    assert_verdict(
        &place.result(&format!("{} --time-limit 400ms --jobs 24", place.fixture("programs/works_briefly.c"))),
        "AC",
        "",
    );
}

#[test]
fn endless_output_is_ole() {
    assert_verdict(&result("floods_output.c", ""), "OLE", "output limit (16 MiB)");
}

#[test]
fn more_output_than_a_pipe_holds_is_judged_on_its_answer() {
    assert_verdict(&result("prints_much_space.c", ""), "AC", "");
}

#[test]
fn input_may_be_left_unread() {
    let place = Place::with_input(&"unread\n".repeat(500_000));
    assert_verdict(&place.result(place.fixture("programs/is_right.c")), "AC", "");
}

#[test]
fn standard_error_has_no_effect() {
    assert_verdict(&result("writes_to_stderr.c", ""), "AC", "");
}

#[test]
fn bytes_that_are_not_text_are_wa_and_shown_safely() {
    let result = result("prints_bad_bytes.c", "");
    let actual = result["cases"][0]["actual"].as_str().unwrap();
    assert!(result["verdict"] == "WA" && actual.starts_with("\\xff\\xfe가") && actual.ends_with("가…"), "{result}");
}

#[test]
fn a_nul_after_the_answer_is_wa() {
    assert_verdict(&result("prints_nul.c", ""), "WA", "more");
}

#[test]
fn the_right_answer_with_a_bad_ending_is_re() {
    assert_verdict(&result("exits_with_7.c", ""), "RE", "exited with code 7");
    assert_verdict(&result("crashes.c", ""), "RE", "SIGSEGV");
}

#[test]
fn a_static_array_beyond_the_limit_is_mle() {
    assert_verdict(&result("fills_static_array.c", "--memory-limit 128MiB"), "MLE", "128 MiB");
    assert_verdict(&result("holds_100_mib.c", "--memory-limit 99MiB"), "MLE", "");
}

#[test]
fn the_stack_may_use_the_memory_limit() {
    assert_verdict(&result("needs_deep_stack.c", ""), "AC", "");
}

#[test]
fn threads_are_allowed_up_to_a_cap() {
    let place = Place::with_input("70");
    let result = place.case("cases/2", "400", "done").result(place.fixture("programs/uses_threads.c"));
    assert_eq!(each(&result["cases"], "verdict"), "AC RE");
    assert_verdict(&result, "RE", "more than 128 threads");
}

#[test]
fn scratch_space_is_fresh_for_each_case_and_capped() {
    let place = Place::with_input("");
    assert_verdict(
        &place.case("cases/2", "", "done").result(&format!("{} --jobs 1", place.fixture("programs/uses_scratch.c"))),
        "AC",
        "",
    );
    assert_verdict(&result("fills_scratch.c", ""), "OLE", "scratch space (64 MiB)");
}

#[test]
fn allowed_processes_have_their_time_and_memory_summed() {
    let place = Place::with_input("");
    place.write("judge.yaml", "limits: { processes: true }");
    let (holder, spinner) =
        (place.fixture("programs/forks_to_hold_memory.c"), place.fixture("programs/forks_to_spin.c"));
    assert_verdict(&place.result(&format!("{holder} --memory-limit 256MiB")), "MLE", "");
    assert_verdict(&place.result(&format!("{spinner} --time-limit 800ms")), "TLE", "time limit");
    let allowed = place.result(spinner);
    assert!(allowed["verdict"] == "AC" && (1200..1500).contains(&figure(&allowed, "cpu_ms")), "{allowed}");
}

#[test]
fn compiling_is_capped_in_time_memory_and_output() {
    let flood = result("floods_compiler_output.c", "");
    assert!(flood["verdict"] == "CE" && flood["message"].as_str().unwrap().len() < 5000);
    let place = Place::with_input("");
    for (limit, cause) in [
        ("compile_time: 200ms", "the compiler went over the time limit"),
        ("compile_memory: 64MiB", "the compiler went over the memory limit"),
    ] {
        if has("c++") {
            place.write("judge.yaml", format!("limits: {{ {limit} }}"));
            assert_verdict(&place.result(place.fixture("programs/exhausts_compiler.cpp")), "CE", cause);
        }
    }
}
