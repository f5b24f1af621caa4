//! Verdicts for the ways in which a program can end, and how exactly it is measured.

use crate::place::{Place, assert_verdict, each, has};
use serde_json::Value;

fn judge_program(fixture: &str, options: &str) -> Value {
    let place = Place::with_input("");
    place.result(&format!("{} {options}", place.fixture(&format!("programs/{fixture}"))))
}

/// One measurement of the first case.
fn figure(result: &Value, name: &str) -> u64 {
    result["cases"][0][name].as_u64().unwrap()
}

#[test]
fn a_sleeper_is_stopped_by_the_wall_clock() {
    let result = judge_program("sleeps.c", "--time-limit 100ms");
    assert_verdict(&result, "TLE", "wall clock (1.2 s)");
    assert!(figure(&result, "cpu_ms") < 100, "{result}");
    assert!(figure(&result, "wall_ms") >= 1200, "{result}");
}

#[test]
fn a_loop_is_stopped_close_to_its_cpu_limit() {
    let result = judge_program("spins.c", "--time-limit 1s");
    assert_verdict(&result, "TLE", "time limit (1 s)");
    assert!((1000..1200).contains(&figure(&result, "cpu_ms")), "{result}");
}

#[test]
fn time_and_memory_are_the_programs_own() {
    let busy = judge_program("works_briefly.c", "");
    assert!((300..360).contains(&figure(&busy, "cpu_ms")), "{busy}");

    let large = judge_program("holds_100_mib.c", "--memory-limit 104MiB");
    assert!((102_400..106_000).contains(&figure(&large, "memory_kib")), "{large}");

    let small = judge_program("is_right.c", "");
    assert!(figure(&small, "memory_kib") < 16_000, "{small}");

    let small_under_tight_limit = judge_program("is_right.c", "--memory-limit 32MiB");
    assert!(figure(&small_under_tight_limit, "memory_kib") < 2500, "{small_under_tight_limit}");
}

#[test]
fn more_jobs_than_cores_do_not_turn_accepted_into_a_time_out() {
    let place = Place::new();
    for number in 0..24 {
        place.case(&format!("cases/{number}"), "", "done");
    }

    let file = place.fixture("programs/works_briefly.c");
    assert_verdict(&place.result(&format!("{file} --time-limit 400ms --jobs 24")), "AC", "");
}

#[test]
fn endless_output_is_ole() {
    assert_verdict(&judge_program("floods_output.c", ""), "OLE", "output limit (16 MiB)");
}

#[test]
fn more_output_than_a_pipe_holds_is_judged_on_its_answer() {
    assert_verdict(&judge_program("prints_much_space.c", ""), "AC", "");
}

#[test]
fn input_may_be_left_unread() {
    let place = Place::with_input(&"unread\n".repeat(500_000));
    assert_verdict(&place.result(place.fixture("programs/is_right.c")), "AC", "");
}

#[test]
fn standard_error_has_no_effect() {
    assert_verdict(&judge_program("writes_to_stderr.c", ""), "AC", "");
}

#[test]
fn bytes_that_are_not_text_are_wa_and_shown_safely() {
    let result = judge_program("prints_bad_bytes.c", "");
    assert_verdict(&result, "WA", "");

    let actual = result["cases"][0]["actual"].as_str().unwrap();
    assert!(actual.starts_with("\\xff\\xfe가") && actual.ends_with("가…"), "{result}");
}

#[test]
fn a_nul_after_the_answer_is_wa() {
    assert_verdict(&judge_program("prints_nul.c", ""), "WA", "more");
}

#[test]
fn the_right_answer_with_a_bad_ending_is_re() {
    assert_verdict(&judge_program("exits_with_7.c", ""), "RE", "exited with code 7");
    assert_verdict(&judge_program("crashes.c", ""), "RE", "SIGSEGV");
}

#[test]
fn a_static_array_beyond_the_limit_is_mle() {
    assert_verdict(&judge_program("fills_static_array.c", "--memory-limit 128MiB"), "MLE", "128 MiB");
    assert_verdict(&judge_program("holds_100_mib.c", "--memory-limit 99MiB"), "MLE", "");
}

#[test]
fn the_stack_may_use_the_memory_limit() {
    assert_verdict(&judge_program("needs_deep_stack.c", ""), "AC", "");
}

#[test]
fn threads_are_allowed_up_to_a_cap() {
    let place = Place::with_input("70");
    place.case("cases/2", "400", "done");

    let result = place.result(place.fixture("programs/uses_threads.c"));
    assert_eq!(each(&result["cases"], "verdict"), "AC RE");
    assert_verdict(&result, "RE", "more than 128 threads");
}

#[test]
fn scratch_space_is_fresh_for_each_case_and_capped() {
    let place = Place::with_input("");
    place.case("cases/2", "", "done");
    let file = place.fixture("programs/uses_scratch.c");
    assert_verdict(&place.result(&format!("{file} --jobs 1")), "AC", "");

    assert_verdict(&judge_program("fills_scratch.c", ""), "OLE", "scratch space (64 MiB)");
}

#[test]
fn allowed_processes_have_their_time_and_memory_summed() {
    let place = Place::with_input("");
    place.write("judge.yaml", "limits: { processes: true }");
    let holder = place.fixture("programs/forks_to_hold_memory.c");
    let spinner = place.fixture("programs/forks_to_spin.c");

    assert_verdict(&place.result(&format!("{holder} --memory-limit 256MiB")), "MLE", "");
    assert_verdict(&place.result(&format!("{spinner} --time-limit 800ms")), "TLE", "time limit");

    let allowed = place.result(spinner);
    assert_verdict(&allowed, "AC", "");
    assert!((1200..1500).contains(&figure(&allowed, "cpu_ms")), "{allowed}");
}

#[test]
fn compiling_is_capped_in_time_memory_and_output() {
    let flood = judge_program("floods_compiler_output.c", "");
    assert_verdict(&flood, "CE", "");
    assert!(flood["message"].as_str().unwrap().len() < 5000);

    if !has("c++") {
        return;
    }
    let place = Place::with_input("");
    for (limit, cause) in [
        ("compile_time: 200ms", "the compiler went over the time limit"),
        ("compile_memory: 64MiB", "the compiler went over the memory limit"),
    ] {
        place.write("judge.yaml", format!("limits: {{ {limit} }}"));
        assert_verdict(&place.result(place.fixture("programs/exhausts_compiler.cpp")), "CE", cause);
    }
}
