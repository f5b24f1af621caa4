//! The forms that published solutions take. Each must work as it was saved.

use crate::place::{Place, Ran, assert_verdict, each, has, has_toolchain_for, source_of};
use serde_json::Value;

fn results(files: &str, options: &str) -> Vec<Value> {
    let place = Place::with_easy_boards();
    let result = |file: &str| place.result(&format!("{} {options}", place.fixture(&format!("shapes/{file}"))));
    files.split(' ').filter(|file| has_toolchain_for(file)).map(result).collect()
}

#[track_caller]
fn assert_all(files: &str, verdict: &str, text: &str) {
    results(files, "").iter().for_each(|result| assert_verdict(result, verdict, text));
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
        let (case, output) = (&result["cases"][0], result["cases"][0]["output"].as_str().unwrap());
        assert!(
            case["actual"] == "99"
                && output.starts_with("visiting 0")
                && output.ends_with("visiting 49999")
                && output.len() < 1000,
            "{case}"
        );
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
    for fixture in ["shapes/InHangulPackage.java", "shapes/InHangulPackage.kt"]
        .into_iter()
        .filter(|fixture| has_toolchain_for(fixture))
    {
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
fn a_whole_float_counts_and_another_type_is_named() {
    assert_accepted_functions("returns_float.py");
    assert_all("returns_string.py", "WA", "type str");
    assert_all("returns_nothing.js", "WA", "type undefined");
}

#[test]
fn what_is_missing_is_named_in_a_compile_error() {
    assert_all("lacks_solution.py LacksSolution.java", "CE", "no function solution(board, r, c)");
    assert_all("imports_missing.py", "CE", "imports_missing.py:1: the module 'no_such_module' is not installed");
    assert_all("ImportsJunit.java", "CE", "ImportsJunit.java:1: error: package org.junit does not exist");
}

#[test]
fn every_encoding_gives_the_same_verdict() {
    let place = Place::with_easy_boards();
    for file in ["InHangulPackage.java", "keeps_globals.py", "keeps_globals.cpp"]
        .into_iter()
        .filter(|file| has_toolchain_for(file))
    {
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
        let (place, folder) = (Place::with_easy_boards(), "class/[level 3] 72415.\u{2005}카드 (짝) $HOME; '맞추기'");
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
fn comments_and_strings_do_not_decide_the_style_and_a_flag_does() {
    assert_accepted_functions("mentions_input.py");
    assert_all("mentions_solution.cpp", "AC", "\"style\":\"program\"");
    results("mentions_input.py", "--style program")
        .iter()
        .for_each(|result| assert_verdict(result, "WA", "got no output"));
    results("mentions_solution.cpp", "--style function")
        .iter()
        .for_each(|result| assert_verdict(result, "CE", "no function solution"));
}

#[test]
fn errors_carry_the_contestants_file_and_line_and_no_harness() {
    let errors = [
        ("throws.py", "RE", "\\\"throws.py\\\", line 2"),
        ("throws.js", "RE", "throws.js:2"),
        ("Throws.java", "RE", "Throws.java:2"),
        ("throws.rs", "RE", "throws.rs:2"),
        ("throws.swift", "RE", "throws.swift:2"),
        ("bad_syntax.py", "CE", "\\\"bad_syntax.py\\\", line 2"),
        ("unclosed.cpp", "CE", "unclosed.cpp:3"),
    ];
    for (file, verdict, place) in errors {
        for result in results(file, "") {
            assert_verdict(&result, verdict, place);
            assert!(
                !result.to_string().to_lowercase().contains("harness") && !result.to_string().contains("/submission"),
                "{result}"
            );
        }
    }
}

#[test]
fn running_out_of_memory_is_mle_in_every_runtime() {
    results("hoards.py hoards.js Hoards.java hoards.cpp", "--memory-limit 192MiB --fail-fast")
        .iter()
        .for_each(|result| assert_verdict(result, "MLE", "192 MiB"));
}

#[test]
fn deep_recursion_works_in_every_runtime() {
    assert_accepted_functions("recurses.py recurses.js Recurses.java recurses.rs");
}
