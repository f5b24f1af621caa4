use crate::place::{Place, assert_verdict, each, has_toolchain_for};

/// The verdicts of a program that prints each output, where the answer is `16`.
fn verdicts(place: &Place, outputs: &[&str], options: &str) -> String {
    for (number, output) in outputs.iter().enumerate() {
        place.case(&format!("cases/{number}"), output, "16\n");
    }
    each(&place.result(&format!("{} {options}", place.fixture("programs/echoes.c")))["cases"], "verdict")
}

#[test]
fn built_in_checkers_differ_as_documented() {
    let outputs = ["16\n", " 16 ", "16.00001", "1.6e1", "16.1", "nan", "0x10", "016"];
    assert_eq!(verdicts(&Place::new(), &outputs, ""), "AC AC WA WA WA WA WA WA");
    assert_eq!(verdicts(&Place::new(), &outputs, "--checker exact"), "AC WA WA WA WA WA WA WA");
    assert_eq!(verdicts(&Place::new(), &outputs, "--checker float:1e-4"), "AC AC AC AC WA WA WA AC");
    assert_eq!(
        verdicts(Place::new().write("judge.yaml", "problem: any\nchecker: float:0.01"), &outputs[..6], ""),
        "AC AC AC AC AC WA"
    );
}

#[test]
fn a_testlib_checker_or_a_kattis_validator_decides_and_is_quoted() {
    for (protocol, fixture) in
        [("testlib", "checkers/testlib_same_parity.c"), ("kattis", "checkers/kattis_same_parity.py")]
    {
        if has_toolchain_for(fixture) {
            let place = Place::new();
            let option = format!("--checker {protocol}:{}", place.fixture(fixture));
            assert_eq!(verdicts(&place, &["2", "3"], &option), "AC WA");
            assert_verdict(&place.result(&format!("echoes.c {option}")), "WA", "the checker says: the parity differs");
        }
    }
}

#[test]
fn a_checker_may_include_the_headers_beside_it() {
    let place = Place::with_input("");
    place
        .write("tools/verdicts.h", "#define ACCEPT 42\n")
        .write("tools/check.c", "#include \"verdicts.h\"\nint main() { return ACCEPT; }");
    assert_verdict(&place.script("silent", "").result("silent --checker kattis:tools"), "AC", "");
}

#[test]
fn a_checker_that_fails_is_a_judge_error_and_never_a_wrong_answer() {
    let place = Place::with_input("");
    place.script("right", "echo done").script("gives-up", "exit 3").script("accepts-wrongly", "exit 0");
    let programs =
        [("testlib", "programs/crashes.c"), ("kattis", "programs/crashes.c"), ("testlib", "checkers/throws.py")];
    let built = programs
        .into_iter()
        .filter(|(_, fixture)| has_toolchain_for(fixture))
        .map(|(protocol, fixture)| format!("{protocol}:{}", place.fixture(fixture)));
    for checker in built.chain(["testlib:gives-up".to_owned(), "kattis:accepts-wrongly".to_owned()]) {
        assert_verdict(
            &place.judge(&format!("run right --cases cases --json - --checker {checker}")).exits(3).submission(),
            "JE",
            "the checker failed",
        );
    }
    assert!(!place.judge("run right --cases cases --checker testlib:gives-up").says("no score").out.contains("0/100"));
    place
        .judge(&format!("run right --cases cases --checker testlib:{}", place.fixture("programs/does_not_compile.c")))
        .refuses("the checker does not compile");
}
