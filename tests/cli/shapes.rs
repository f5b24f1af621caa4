//! The forms that published solutions take. Each must work as it was saved.

use crate::place::{Place, Ran, assert_verdict, each, has, has_toolchain_for, source_of};
use serde_json::Value;

/// Those of the files, named with spaces between, that can be built here.
fn with_toolchain(files: &str) -> impl Iterator<Item = &str> {
    files.split(' ').filter(|file| has_toolchain_for(file))
}

fn results(files: &str, options: &str) -> Vec<Value> {
    let place = Place::with_easy_boards();
    let mut results = Vec::new();
    for file in with_toolchain(files) {
        place.fixture(&format!("shapes/{file}"));
        results.push(place.result(&format!("{file} {options}")));
    }
    results
}

#[track_caller]
fn assert_all_with(options: &str, files: &str, verdict: &str, text: &str) {
    for result in results(files, options) {
        assert_verdict(&result, verdict, text);
    }
}

#[track_caller]
fn assert_all(files: &str, verdict: &str, text: &str) {
    assert_all_with("", files, verdict, text);
}

#[track_caller]
fn assert_accepted_functions(files: &str) {
    assert_all(files, "AC", "\"style\":\"function\"");
}

#[test]
fn global_state_is_fresh_for_every_case() {
    assert_accepted_functions("keeps_globals.py keeps_globals.js keeps_globals.cpp KeepsGlobals.java");
}

#[test]
fn debug_prints_are_no_part_of_the_answer_and_are_shown_cut_short() {
    assert_accepted_functions("prints_debug.py prints_debug.cpp");
    for result in results("prints_and_is_wrong.js", "") {
        let case = &result["cases"][0];
        assert_eq!(case["actual"], "99");

        let output = case["output"].as_str().unwrap();
        assert!(output.starts_with("visiting 0") && output.ends_with("visiting 49999"), "{output}");
        assert!(output.len() < 1000, "{output}");
    }
}

#[test]
fn test_calls_run_and_are_blamed_if_they_change_the_answer() {
    assert_accepted_functions("calls_itself.py calls_itself.js");
    assert_all("test_call_spoils_state.py test_call_spoils_state.js", "WA", "\"fault\":\"test-calls-change-answer\"");
}

#[test]
fn the_function_is_called_and_not_a_main_beside_it() {
    assert_accepted_functions("has_own_main.cpp HasOwnMain.java");
}

#[test]
fn packages_and_classes_may_have_any_name_under_any_locale() {
    let place = Place::with_easy_boards();
    for fixture in with_toolchain("shapes/InHangulPackage.java shapes/InHangulPackage.kt") {
        Ran::of(place.command(&format!("run --cases cases {}", place.fixture(fixture))).env("LC_ALL", "C")).exits(0);
    }
}

#[test]
fn the_method_may_be_static_nested_or_among_other_classes() {
    assert_accepted_functions("StaticAmongClasses.java Nested.java");
}

#[test]
fn no_header_is_added_to_a_cpp_file() {
    assert_accepted_functions("names_globals_like_std.cpp");
}

#[test]
fn modern_cpp_builds_and_a_warning_is_no_error() {
    assert_all("warns.cpp", "AC", "warns.cpp:3:");
}

#[test]
fn arguments_go_by_position() {
    assert_accepted_functions("renames_parameters.py");
}

#[test]
fn a_signature_may_be_spelled_in_other_ways() {
    assert_accepted_functions("takes_reference.cpp takes_const.cpp is_arrow.js has_type_hints.py");
}

#[test]
fn a_function_may_be_generic_or_have_another_name_too() {
    assert_accepted_functions("is_positional_only.py is_generic.rs is_generic.cpp is_generic.swift");
    assert_accepted_functions("is_typed_alias.py is_alias.rs is_lambda.cpp is_closure.swift");
}

#[test]
fn javascript_may_export_its_function_in_any_way() {
    assert_accepted_functions("exports_object.js exports_function.js exports_list.js exports_default.js");
}

#[test]
fn code_that_the_grammar_rejects_and_the_compiler_accepts_is_judged() {
    assert_accepted_functions("hides_in_macros.cpp");
}

#[test]
fn a_whole_float_or_a_bigint_counts_and_another_type_is_named() {
    assert_accepted_functions("returns_float.py returns_bigint.js");
    assert_all("returns_string.py", "WA", "type str");
    assert_all("returns_nothing.js", "WA", "type undefined");
}

#[test]
fn what_is_missing_is_named_in_a_compile_error() {
    assert_all("lacks_solution.py LacksSolution.java", "CE", "no function solution(board, r, c)");
    assert_all("lacks_solution.cpp lacks_solution.rs", "CE", "is `solve` meant to be it?");
    assert_all("imports_missing.py", "CE", "imports_missing.py:1: the module 'no_such_module' is not installed");
    assert_all("ImportsJunit.java", "CE", "ImportsJunit.java:1: error: package org.junit does not exist");
}

#[test]
fn every_encoding_gives_the_same_verdict() {
    let place = Place::with_easy_boards();
    for file in with_toolchain("InHangulPackage.java keeps_globals.py keeps_globals.cpp") {
        let comment = if file.ends_with(".py") { "# 카드 뷁\n" } else { "// 카드 뷁\n" };
        let text = (comment.to_owned() + &source_of(&format!("tests/fixtures/shapes/{file}"))).replace('\n', "\r\n");
        let marked = format!("\u{feff}{text}");
        place
            .write(&format!("{file}.d/cp949/{file}"), encoding_rs::EUC_KR.encode(&text).0)
            .write(&format!("{file}.d/bom/{file}"), &marked);
        place.write(
            &format!("{file}.d/utf16/{file}"),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>(),
        );
        assert_eq!(
            each(&place.judge(&format!("run {file}.d --cases cases --json -")).json()["submissions"], "verdict"),
            "AC AC AC"
        );
    }
}

#[test]
fn odd_paths_work_and_a_readme_is_passed_over() {
    if has("c++") {
        let place = Place::with_easy_boards();
        let folder = "class/[level 3] 72415.\u{2005}카드 (짝) $HOME; '맞추기'";
        place
            .write(&format!("{folder}/-카드..Cpp"), source_of("tests/fixtures/shapes/takes_const.cpp"))
            .write(&format!("{folder}/README.md"), "");
        let report = place.judge("run class --cases cases --json -").exits(0).json();
        assert_eq!(report["submissions"][0]["path"], format!("{folder}/-카드..Cpp"));
        assert_eq!(report["passed_over"][0], format!("{folder}/README.md"));
    }
}

#[test]
fn what_reads_standard_input_is_a_program_in_every_language() {
    assert_all(
        "reads_input_too.py program.js Program.java Program.kt program.rs program.swift",
        "AC",
        "\"style\":\"program\"",
    );
}

#[test]
fn a_program_may_read_in_any_way() {
    assert_all("reads_inside_string.py reads_by_path.py reads_in_odd_way.py", "AC", "\"style\":\"program\"");
}

#[test]
fn a_file_with_no_function_that_reads_nothing_runs_only_if_asked() {
    let files = "reads_nothing.py reads_nothing.js reads_nothing.cpp reads_nothing.rs ReadsNothing.java";
    assert_all(files, "CE", "is defined, and nothing reads standard input");
    assert_all_with("--style program", files, "WA", "\"actual\":\"3\"");
}

#[test]
fn comments_and_strings_do_not_decide_the_style_and_a_flag_does() {
    assert_accepted_functions("mentions_input.py");
    assert_all("mentions_solution.cpp", "AC", "\"style\":\"program\"");
    assert_all_with("--style program", "mentions_input.py", "WA", "got no output");
    assert_all_with("--style function", "mentions_solution.cpp", "CE", "no function solution");
}

/// That the error names this place in the file, and nothing of the judge's own.
#[track_caller]
fn assert_error_at(file: &str, verdict: &str, place: &str) {
    for result in results(file, "") {
        assert_verdict(&result, verdict, place);
        let text = result.to_string().to_lowercase();
        for foreign in ["harness", "/submission", "judge_", "judge's", "no function"] {
            assert!(!text.contains(foreign), "{result}");
        }
    }
}

#[test]
fn a_crash_carries_the_contestants_file_and_line_and_no_harness() {
    assert_error_at("throws.py", "RE", "\\\"throws.py\\\", line 2");
    assert_error_at("throws.js", "RE", "throws.js:2");
    assert_error_at("Throws.java", "RE", "Throws.java:2");
    assert_error_at("throws.rs", "RE", "throws.rs:2");
    assert_error_at("throws.swift", "RE", "throws.swift:2");
}

#[test]
fn bad_syntax_gets_the_compilers_own_error_about_the_contestants_lines() {
    assert_error_at("bad_syntax.py", "CE", "\\\"bad_syntax.py\\\", line 2");
    assert_error_at("bad_header.py", "CE", "\\\"bad_header.py\\\", line 2");
    assert_error_at("bad_header.js", "CE", "bad_header.js:2");
    assert_error_at("BadHeader.java", "CE", "BadHeader.java:2");
    assert_error_at("bad_header.cpp", "CE", "bad_header.cpp:2");
    assert_error_at("unclosed_header.cpp", "CE", "unclosed_header.cpp:2");
    assert_error_at("ends_midway.cpp", "CE", "ends_midway.cpp:3");
    assert_error_at("unclosed.cpp", "CE", "unclosed.cpp:3");
    assert_error_at("unclosed.rs", "CE", "unclosed.rs:2");
    assert_error_at("unclosed.swift", "CE", "unclosed.swift:3");
}

#[test]
fn running_out_of_memory_is_mle_in_every_runtime() {
    assert_all_with(
        "--memory-limit 192MiB --fail-fast",
        "hoards.py hoards.js Hoards.java hoards.cpp",
        "MLE",
        "192 MiB",
    );
}

#[test]
fn deep_recursion_works_in_every_runtime() {
    assert_accepted_functions("recurses.py recurses.js Recurses.java recurses.rs");
}
