//! A mistake in a declaration, or a failure of a setter's program, names its place and costs no suite.

use crate::declared_project::{COUNT_ABOVE, RIGHT_COUNT};
use crate::place::{Place, has};

/// Each change to the configuration or the reference is refused with its texts, and the suite stays.
fn assert_refused(changes: &[(String, &str, &[&str])]) {
    let place = Place::declared(COUNT_ABOVE, RIGHT_COUNT);
    place.judge("gen").exits(0);
    let suite = place.tree("cases");
    for (config, reference, texts) in changes {
        let ran = place.write("judge.yaml", config).write("reference.py", reference).judge("gen");
        texts.iter().fold(ran, |ran, text| ran.refuses(text));
        assert_eq!(place.tree("cases"), suite);
    }
}

#[test]
fn bounds_that_cannot_be_met() {
    let with = |old: &str, new: &str| COUNT_ABOVE.replace(old, new);
    if has("python3") {
        assert_refused(&[
            (with("1..50", "1..k"), RIGHT_COUNT, &["judge.yaml, line 5, column 18", "`k` is a later input"]),
            (with("k: 1..5", "k: 1..m"), RIGHT_COUNT, &["line 6", "unknown input `m`"]),
            (with("k: 1..5", "k: 5..1"), RIGHT_COUNT, &["line 6", "the range `5..1` is empty"]),
            (with("k: 1..5", "k: 60..len(a)"), RIGHT_COUNT, &["line 6", "the range 60..len(a) is empty"]),
            (with("k: 1..5", "k: 1..10^10"), RIGHT_COUNT, &["line 6", "does not fit an `int`"]),
            (with("1..50", "20..50, distinct: true"), RIGHT_COUNT, &["line 5", "holds only 10 values"]),
            (with("1..50", "1..10^9"), RIGHT_COUNT, &["line 5", "the limit is 256 MiB"]),
            (with("1..50", "1..min(3, 100)"), RIGHT_COUNT, &["line 5", "needs quotes"]),
            (format!("{COUNT_ABOVE}  where:\n    - sum(a) > 1000\n"), RIGHT_COUNT, &["line 8", "`sum(a) > 1000`"]),
        ]);
    }
}

#[test]
fn samples_that_break_the_bounds_or_disagree_with_the_reference() {
    let with = |sample: &str| format!("{COUNT_ABOVE}  samples: |\n    [1, 2], 1 -> 1\n    {sample}\n");
    if has("python3") {
        assert_refused(&[
            (with("[1, 22], 1 -> 1"), RIGHT_COUNT, &["judge.yaml, line 9", "`a[1]` is 22, expected 0..9"]),
            (with("[1, 2], 2 -> 1"), RIGHT_COUNT, &["judge.yaml, line 9", "the reference disagrees"]),
            (with("[1, 2] -> 1"), RIGHT_COUNT, &["judge.yaml, line 9", "2 arguments"]),
        ]);
    }
}

#[test]
fn a_reference_that_crashes_hangs_wavers_or_returns_another_type() {
    let config = || format!("{COUNT_ABOVE}limits: {{ setter_time: 1s }}\n");
    let body = |body: &str| format!("import os\ndef solution(a, k):\n    {body}\n");
    let [crash, hang, waver, text] =
        ["return 1 // (len(a) != 3)", "while len(a) == 3: pass\n    return 0", "return os.urandom(1)[0]", "return 'x'"]
            .map(body);
    if has("python3") {
        assert_refused(&[
            (config(), &crash, &["The input was:", "judge.yaml, line 3", "line 3, in solution", "ZeroDivision"]),
            (config(), &hang, &["The input was:", "reference.py went over the time limit (1 s)"]),
            (config(), &waver, &["reference.py answers differently twice"]),
            (config(), &text, &["declared to return `int`"]),
        ]);
    }
}

#[test]
fn a_generator_or_a_validator_that_fails() {
    if !has("python3") {
        return;
    }
    let place = Place::declared(&format!("{COUNT_ABOVE}  generator: gen.py\n"), RIGHT_COUNT);
    place.write("gen.py", "raise SystemExit('no luck')\n").judge("gen").refuses("gen.py").warns("no luck");
    place.write("gen.py", "print('[1]')\nprint(77)\n").judge("gen").refuses("`k` is 77, expected 1..5");
    assert!(!place.path("cases").exists());
    place.write("gen.py", "print('[1]')\nprint(2)\n").judge("gen").exits(0).warns("ignores its seed");

    place.write("judge.yaml", format!("{COUNT_ABOVE}  validator: valid.py\n  samples: '[1], 1 -> 0'\n"));
    place.write("valid.py", "raise SystemExit('too short')\n").judge("gen").refuses("valid.py").warns("too short");
}

#[test]
fn a_reference_that_fails_during_a_search_gives_nobody_a_verdict() {
    if has("python3") {
        let place = Place::declared(COUNT_ABOVE, "def solution(a, k):\n    raise ValueError('mine')\n");
        place.write("right.py", RIGHT_COUNT);
        for command in ["stress right.py", "run right.py --input '[1], 1'"] {
            let ran = place.judge(command).refuses("reference.py").warns("ValueError: mine");
            assert!(!ran.out.contains("WA") && !ran.out.contains("RE "), "{}", ran.out);
        }
    }
}

#[test]
fn slips_that_would_give_another_suite_in_silence() {
    let with = |old: &str, new: &str| COUNT_ABOVE.replace(old, new);
    let program = |keys: &str| format!("problem:\n  reference: reference.py\n{keys}");
    let chain = format!("{}k{}", "(0<".repeat(30), "<9)".repeat(30));
    if has("python3") {
        assert_refused(&[
            (with("0..9", "1-100"), RIGHT_COUNT, &["line 5", "a range with two dots"]),
            (with("k: 1..5", "k: 1 <= k <= 5"), RIGHT_COUNT, &["line 6", "a range with two dots"]),
            (with("0..9", "0..100,000"), RIGHT_COUNT, &["line 5", "without commas"]),
            (with("length: ", "length:"), RIGHT_COUNT, &["line 5", "a space after `length:`"]),
            (format!("{COUNT_ABOVE}where: k > 1\n"), RIGHT_COUNT, &["line 7", "belongs under `problem`"]),
            (format!("{COUNT_ABOVE}  where: {chain}\n"), RIGHT_COUNT, &["line 7", "cannot read"]),
            (
                format!("{COUNT_ABOVE}  samples: |\n    k a result\n    1, [2] -> 1\n"),
                RIGHT_COUNT,
                &["line 8", "in the order of solution(a, k)"],
            ),
            (
                with("int[] a, int k", "int[][] a, string[] k")
                    .replace("0..9", "{ row: [1] }")
                    .replace("k: 1..5", "k: { from: a }"),
                RIGHT_COUNT,
                &["line 6", "the items of `a` are not that"],
            ),
            (program("  inputs: { n: 1..5, k: 1..5 }\n  stdin:\n    n\n    k\n"), "", &["line 5", "write `stdin: |`"]),
            (
                program("  inputs: { n: 1..5 }\n  stdin: n\n  tests: 3\n  where: 2*n <= total(n)\n"),
                "",
                &["line 6", "one test's input"],
            ),
            (
                program("  inputs: { n: 0..3, s: { length: n, alphabet: ab } }\n  stdin: s n\n"),
                "",
                &["line 4", "could not be read back"],
            ),
            (
                program(
                    "  inputs: { a: { length: 1, each: { length: 10^6, alphabet: a } },\n    \
                         b: { length: 10^4, each: { format: 'x{a}' } } }\n  stdin: \"a\\nb...\"\n",
                ),
                "",
                &["the limit is 256 MiB"],
            ),
        ]);
    }
}

#[test]
fn a_sample_that_notepad_named_is_not_passed_over() {
    let place = Place::declared(&format!("{COUNT_ABOVE}  samples: samples\n"), RIGHT_COUNT);
    place.write("samples/1.in", "[1], 1").write("samples/2.in.txt", "[2], 1");
    place.judge("gen").refuses("samples/2.in.txt: it would be passed over");
}
