//! The wrong examples share no code with the library of faults.

use crate::place::{Place, each, has_toolchain_for, in_project};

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
    let right = crate::place::source_of("examples/submissions/accepted/program.c");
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
    let (place, right) = (Place::new(), crate::place::source_of("examples/submissions/accepted/solution.py"));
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
