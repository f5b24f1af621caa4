use crate::place::{Place, assert_verdict, each, has};

#[test]
fn a_right_program_passes_the_built_in_suite_as_source_or_as_a_binary() {
    let place = Place::new();
    let ran = place
        .example("accepted/program.c", "right.c")
        .judge("run right.c")
        .exits(0)
        .says("AC Accepted: score 100/100, passed 100 of 100");
    assert_eq!(ran.out.lines().count(), 6);
    assert!(place.tool("cc", "-O2 -o right right.c").status().unwrap().success());
    let report = place.judge("run ./right --json -").exits(0).json();
    let (result, case) = (&report["submissions"][0], &report["submissions"][0]["cases"][0]);
    assert_eq!((&report["schema"], &report["passed_over"]), (&1.into(), &serde_json::json!([])));
    assert_eq!(
        (&result["path"], &result["language"], &result["score"]),
        (&"./right".into(), &"executable".into(), &100.0.into())
    );
    assert!(
        case["name"] == "sample/01"
            && case["cpu_ms"].is_u64()
            && case["wall_ms"].is_u64()
            && case["memory_kib"].as_u64() > Some(0)
    );
}

#[test]
fn a_failure_shows_the_board_a_diff_and_the_keys() {
    let place = Place::new();
    let out = place
        .script("seven", "echo thinking >&2; echo 7")
        .judge("run seven --input '0001/0000/0100/0000 @1,2'")
        .exits(1)
        .out;
    insta::assert_snapshot!(out.split_once("WA Wrong Answer").unwrap().1);
    place.script("five", "echo 5").write("board", "0001/0000/0100/0000 @1,2");
    place.judge("run five --input board").exits(1).says("judge solve --explain '0001/0000/0100/0000 @1,2'");
}

#[test]
fn taking_the_nearer_card_first_is_a_wrong_answer() {
    if has("c++") {
        Place::new()
            .example("wrong_answer/nearer_card_first.cpp", "near.cpp")
            .judge("run near.cpp")
            .exits(1)
            .says("WA Wrong Answer")
            .says("Diagnosis: nearer-card-first");
    }
}

/// Each case tells `obeys.c` what to do, and expects `ok`.
fn with_orders(groups: &[(&str, &str)]) -> Place {
    let place = Place::new();
    for (group, orders) in groups {
        for (index, order) in orders.split(' ').enumerate() {
            place.case(&format!("cases/{group}/{}", index + 8), order, "ok");
        }
    }
    place.fixture("programs/obeys.c");
    place
}

#[test]
fn verdicts_and_skips_do_not_depend_on_the_number_of_jobs() {
    let place = with_orders(&[("a", "ok ok crash spin ok spin"), ("b", "ok wrong ok ok")]);
    let policies = [
        ("", "AC AC RE TLE SKIP SKIP AC WA AC AC", "RE", 50.0),
        ("--keep-going", "AC AC RE TLE AC TLE AC WA AC AC", "RE", 60.0),
        ("--fail-fast", "AC AC SKIP SKIP SKIP SKIP AC WA SKIP SKIP", "WA", 30.0),
    ];
    for ((policy, verdicts, verdict, score), jobs) in policies.into_iter().flat_map(|policy| [(policy, 1), (policy, 7)])
    {
        let result = place.result(&format!("obeys.c --time-limit 200ms --jobs {jobs} {policy}"));
        assert_eq!(
            (each(&result["cases"], "verdict"), &result["verdict"], &result["score"]),
            (verdicts.to_owned(), &verdict.into(), &score.into())
        );
    }
}

#[test]
fn fail_fast_ends_a_submission_and_not_the_run() {
    let place = with_orders(&[("a", "ok ok")]);
    place.script("class/1-wrong", "echo no").script("class/2-right", "echo ok");
    assert_eq!(
        each(&place.judge("run class --cases cases --fail-fast --json -").exits(1).json()["submissions"], "verdict"),
        "WA AC"
    );
}

#[test]
fn small_boards_run_first() {
    let place = Place::new();
    place
        .case("cases/1", "1234/0156/6420/5300 @2,3", "33")
        .case("cases/2", "1100/0000/0000/0000 @0,0", "3")
        .script("zero", "echo 0");
    assert_eq!(each(&place.result("zero --fail-fast")["cases"], "verdict"), "SKIP WA");
}

#[test]
fn part_of_a_suite_can_be_run_again() {
    let place = with_orders(&[("a", "ok ok"), ("b", "ok wrong")]);
    for (choice, names) in [
        ("--group b", "b/8 b/9"),
        ("--case a/9", "a/9"),
        ("--case 8", "a/8 b/8"),
        ("--group b --case 8", "b/8"),
        ("--case cases/b/9.in --case a/8", "a/8 b/9"),
    ] {
        assert_eq!(each(&place.result(&format!("obeys.c {choice}"))["cases"], "name"), names);
    }
    place.judge("run obeys.c --cases cases --group a").exits(0).says("score 50/50");
    place.judge("run obeys.c --cases cases --group c").refuses("no group `c`; it has a, b");
    place.judge("run obeys.c --cases cases --case b/99").refuses("did you mean `b/9`?");
    place.judge("run obeys.c --case adversarial/7").refuses("did you mean `adversarial/07`?");
}

#[test]
fn a_folder_gives_every_source_a_row_and_lists_the_rest() {
    let place = Place::with_input("");
    let right = crate::place::source_of("tests/fixtures/programs/is_right.c");
    place
        .write("class/a/deep/er/one.c", &right)
        .write("class/b/broken.c", "int main( {")
        .write("class/b/empty.c", "")
        .write("class/c/noise.c", b"\0\xff\xfe\x80");
    place
        .write("class/d/two.C", &right)
        .write("class/d/README.md", "")
        .write("class/d/._two.c", "\0")
        .write("class/.git/hook.c", &right);
    let report = place.judge("run class --cases cases --json -").exits(1).json();
    assert_eq!(each(&report["submissions"], "verdict"), "AC CE CE CE AC");
    assert_eq!(report["passed_over"], serde_json::json!(["class/.git", "class/d/._two.c", "class/d/README.md"]));
}

#[test]
fn a_compile_error_is_shown_with_the_contestants_name_and_line() {
    let place = Place::with_input("");
    assert_verdict(&place.result(place.fixture("programs/does_not_compile.c")), "CE", "does_not_compile.c:6:");
    place.judge("run does_not_compile.c --cases cases").exits(1).says("CE Compile Error").says("undeclared");
}
