//! The wrong examples share no code with the library of faults.

use crate::place::{Place, each, has_toolchain_for, in_project, source_of};
use serde_json::Value;

const EXPECTED: [(&str, &str); 15] = [
    ("assumes_dense_labels.py", "assumes-dense-labels"),
    ("cards_never_removed.js", "cards-never-removed"),
    ("cheaper_way_round.js", "cheaper-way-round"),
    ("cheaper_way_round.py", "cheaper-way-round"),
    ("ctrl_needs_a_card.java", "ctrl-needs-a-card"),
    ("ctrl_only_toward_target.cpp", "ctrl-only-toward-target"),
    ("ctrl_slides_over_visited.py", "ctrl-slides-over-visited"),
    ("nearer_card_first.cpp", "nearer-card-first"),
    ("nearer_card_first.rs", "nearer-card-first"),
    ("nearest_pair_next.cpp", "nearest-pair-next"),
    // It also misses some routes within one line, which no listed fault does.
    ("one_turn_routes.cpp", "never-too-low"),
    ("row_and_column_swapped.py", "row-and-column-swapped"),
    ("skips_first_order.cpp", "skips-one-order"),
    ("starts_under_cursor.py", "starts-under-cursor"),
    ("two_faults.cpp", "nearer-card-first ctrl-needs-a-card"),
];

#[test]
fn each_wrong_example_gets_its_own_diagnosis_or_only_what_is_certain() {
    assert_eq!(std::fs::read_dir(in_project("examples/submissions/wrong_answer")).unwrap().count(), EXPECTED.len());
    let place = Place::new();
    for (file, faults) in EXPECTED.into_iter().filter(|(file, _)| has_toolchain_for(file)) {
        let result = place
            .example(&format!("wrong_answer/{file}"), file)
            .judge(&format!("run {file} --json -"))
            .exits(1)
            .submission();
        assert_eq!(
            (&result["verdict"], each(&result["diagnosis"], "fault")),
            (&"WA".into(), faults.to_owned()),
            "{file}"
        );
    }
}

#[test]
fn answers_that_fit_no_fault_get_no_name() {
    let place = Place::new();
    let right = source_of("examples/submissions/accepted/program.c");
    let altered = |change: &str| {
        format!(
            "#include <stdio.h>\nint altered(int keys) {{ return {change}; }}\n#define printf(format, keys) printf(format, altered(keys))\n{right}"
        )
    };
    for (change, finding) in [
        ("keys + (keys % 5 == 0)", "never-too-low"),
        ("keys - (keys == 18)", "never-too-high"),
        ("keys ^ 1", "too-high-and-too-low"),
        ("keys % 7 ? keys : -1", "finds-no-play"),
        ("keys + 1", "miscounts-keys"),
        ("14", "constant-answer"),
    ] {
        let result = place.write("odd.c", altered(change)).judge("run odd.c --json -").exits(1).submission();
        assert_eq!(each(&result["diagnosis"], "fault"), finding);
    }
}

#[test]
fn a_blank_template_is_given_no_fault_however_few_the_cases() {
    let place = Place::new();
    for (answer, cases) in [("0", "--group sample"), ("-1", "--case adversarial/07"), ("0", "--group sparse-labels")] {
        let result =
            place.script("blank", &format!("echo {answer}")).judge(&format!("run blank {cases} --json -")).submission();
        assert_eq!(each(&result["diagnosis"], "fault"), "constant-answer", "{cases}");
    }
}

#[test]
fn a_right_function_learns_why_it_fails_as_a_program_or_by_its_enters() {
    if !has_toolchain_for("solution.py") {
        return;
    }
    let (place, right) = (Place::new(), source_of("examples/submissions/accepted/solution.py"));
    let uncounted = "counted = solution\ndef solution(board, r, c):\n    return counted(board, r, c) - sum(card > 0 for row in board for card in row)";
    for (ending, fault, evidence) in [
        (
            "if __name__ == '__main__':\n    print(solution(eval(input()), 1, 0))",
            "judged-as-a-program",
            "--style function",
        ),
        (uncounted, "miscounts-keys", "2 keys too low for each pair"),
    ] {
        place
            .write("solution.py", format!("{right}\n{ending}\n"))
            .judge("run solution.py --group sample --json -")
            .says(fault)
            .says(evidence);
    }
}

const TEST_CALL: &str = "print(solution([[1, 0, 0, 3], [2, 0, 0, 0], [0, 0, 0, 2], [3, 0, 1, 0]], 1, 0))\n";
const ONLY_LABELS_1_TO_K: (&str, &str) = ("frozenset(cards)", "frozenset(range(1, len(cards) + 1))");

/// With the built-in cases of so many pairs or fewer in `cases`. Python is quick on those.
fn with_small_cases(most_pairs: usize) -> Place {
    let place = Place::new();
    let manifest: Value = serde_json::from_str(&source_of("cases/manifest.json")).unwrap();
    for case in manifest["cases"].as_array().unwrap() {
        let [name, input, answer] = ["name", "input", "answer"].map(|field| case[field].as_str().unwrap());
        let cards = input.bytes().take_while(|&byte| byte != b'@').filter(|byte| (b'1'..=b'6').contains(byte));
        if cards.count() <= 2 * most_pairs {
            place.case(&format!("cases/{name}"), input, answer);
        }
    }
    place
}

/// A fixture in which each old text is replaced by a new one.
fn edited(fixture: &str, edits: &[(&str, &str)]) -> String {
    let mut source = source_of(&format!("tests/fixtures/cards/{fixture}"));
    for (old, new) in edits {
        assert!(source.contains(old), "{old}");
        source = source.replace(old, new);
    }
    source
}

#[track_caller]
fn assert_diagnosis(result: &Value, faults: &str, text: &str) {
    let diagnosis = &result["diagnosis"];
    assert_eq!(each(diagnosis, "fault"), faults, "{diagnosis}");
    assert!(each(diagnosis, "message").contains(text), "no `{text}` in {diagnosis}");
}

#[track_caller]
fn assert_named(source: &str, faults: &str, text: &str) {
    if has_toolchain_for("solution.py") {
        assert_diagnosis(&with_small_cases(2).write("solution.py", source).result("solution.py"), faults, text);
    }
}

/// Its table of cards outlives a call.
fn with_global_cards(edits: &[(&str, &str)]) -> String {
    let global = [("    cards = {}\n", ""), ("def solution", "cards = {}\n\n\ndef solution")];
    edited("right.py", &[&global, edits].concat()) + TEST_CALL
}

#[test]
fn test_calls_are_not_blamed_for_a_failure_that_stays_without_them() {
    // With other labels, it crashes on the test call's cards, and miscounts without them.
    let edits = [
        ONLY_LABELS_1_TO_K,
        ("    cards = {}\n", "    cards = {}\n    calls.append(board)\n"),
        ("def solution", "calls = []\n\n\ndef solution"),
        ("        for label in left:\n", "        for label in left & set(cards) if len(calls) == 1 else left:\n"),
    ];
    assert_named(&(edited("right.py", &edits) + TEST_CALL), "assumes-dense-labels crashes-at", "with other labels");
}

#[test]
fn test_calls_that_are_to_blame_hide_no_other_fault() {
    let source = with_global_cards(&[("(r, c))\n", "(c, r))\n")]);
    assert_named(
        &source,
        "test-calls-change-answer row-and-column-swapped crashes-at",
        "without its top-level test calls",
    );
}

#[test]
fn labels_1_to_k_are_named_where_only_part_of_the_code_assumes_them() {
    // Only Ctrl overlooks the higher labels, so most such boards come out right.
    let source =
        edited("right.py", &[("card if card in left else 0", "card if card in left and card <= len(cards) else 0")]);
    assert_named(&source, "assumes-dense-labels", "It is right on all");
}

#[test]
fn a_crash_on_other_labels_is_shown_beside_the_same_board_with_labels_1_to_k() {
    assert_named(&edited("right.py", &[ONLY_LABELS_1_TO_K]), "assumes-dense-labels crashes-at", "and crashes on");
}

#[test]
fn a_table_with_no_place_for_label_6_is_not_taken_for_assuming_labels_1_to_k() {
    let edits = [
        ("    cards = {}\n", "    cards = {}\n    found = [0] * 6\n"),
        ("            if board[i][j]:", "            found[board[i][j]] += 1\n            if board[i][j]:"),
    ];
    if has_toolchain_for("solution.py") {
        let place = with_small_cases(2);
        place.case("cases/sparse-labels/six", "6600/0000/0000/0000 @0,0", "3");
        let result = place.write("solution.py", edited("right.py", &edits)).result("solution.py");
        assert_diagnosis(&result, "fails-when crashes-at", "It crashes only when label 6 is on the board");
    }
}

#[test]
fn a_crash_is_tied_to_a_start_on_a_card() {
    let edits = [
        ("        if (r, c) == goal:\n            return count\n", ""),
        (
            "                    seen.add(",
            "                    if (nr, nc) == goal:\n                        return count + 1\n                    seen.add(",
        ),
    ];
    assert_named(
        &edited("right.py", &edits),
        "fails-when crashes-at",
        "It crashes only when the cursor starts on a card",
    );
}

#[test]
fn a_solution_that_turns_every_card_is_named() {
    assert_named(&edited("turns_every_card.py", &[]), "turns-every-card", "presses Enter on any card");
}

#[test]
fn a_rare_slide_over_a_visited_card_is_caught_by_small_cases_and_named() {
    assert_named(&edited("slides_over_visited.py", &[]), "ctrl-slides-over-visited", "every card stops it");
}

#[test]
fn a_ctrl_that_takes_column_0_to_be_off_the_board_is_named() {
    let source = edited("right.py", &[("0 <= c + dc < 4", "0 < c < 4 and 0 < c + dc < 4")]);
    assert_named(&source, "ctrl-misjudges-edge", "column-0");
}

#[test]
fn a_visited_set_that_branches_share_is_named() {
    assert_named(&edited("shares_visited.py", &[]), "branches-share-visited", "share one visited set");
}

#[test]
fn a_counter_that_grows_across_moves_or_across_pairs_is_named() {
    let across_moves =
        [("queue.append(((nr, nc), count + 1))", "count += 1\n                    queue.append(((nr, nc), count))")];
    assert_named(&edited("right.py", &across_moves), "count-grows-across-moves", "grows from one move to the next");

    let across_pairs = [("totals = []", "totals, count = [], 0"), ("count = distance", "count += distance")];
    assert_named(&edited("right.py", &across_pairs), "first-branch-only", "a counter that is never put back");
}

#[test]
fn a_search_that_fits_no_model_is_still_shown_to_depend_on_the_order_of_the_keys() {
    let both_slips = [(
        "best = min(best, dfs(nr, nc, count + 1))",
        "count += 1\n                    best = min(best, dfs(nr, nc, count))",
    )];
    assert_named(&edited("shares_visited.py", &both_slips), "roundabout-routes", "turned or mirrored");
}

#[test]
fn a_slow_solution_learns_how_many_pairs_it_manages_and_an_endless_loop_is_not_called_slow() {
    if !has_toolchain_for("solution.py") {
        return;
    }
    let place = Place::new();
    for (name, board, answer) in [
        ("1", "1100/0000/0000/0000 @0,0", "3"),
        ("4", "1002/0314/0034/0020 @3,2", "19"),
        ("5", "5202/0131/3450/0400 @0,0", "23"),
        ("6", "1234/0156/6420/5300 @2,3", "33"),
    ] {
        place.case(&format!("cases/{name}"), board, answer);
    }

    // Five pairs take well under a second, and six twelve times as long.
    let slow = place.write("slow.py", edited("every_order.py", &[])).result("slow.py --time-limit 3s");
    assert_diagnosis(&slow, "too-slow time-goes-to", "remember the result");

    let hangs = edited("right.py", &[("    @lru_cache", "    while len(cards) == 5:\n        pass\n\n    @lru_cache")]);
    let hangs = place.write("hangs.py", hangs).result("hangs.py --time-limit 2s");
    assert_eq!(hangs["verdict"], "TLE");
    assert!(!hangs["diagnosis"].to_string().contains("too-slow"), "{hangs}");
}
