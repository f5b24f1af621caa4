//! `--package`: other judges' problems, read as they are.

use crate::place::{Place, Ran, assert_verdict, each, has};
use std::io::Write;
use zip::write::SimpleFileOptions;

const DOUBLES: &str = "read n; echo $((n * 2))";
/// Right for 1 and 2.
const DOUBLES_SMALL: &str = "read n; echo $((n < 3 ? n * 2 : 0))";
const TESTLIB_CHECKER: &str = r#"read given <"$2"; read right <"$3"; [ "$given" = "$right" ]"#;

impl Place {
    /// A case that asks for twice each number.
    fn doubling(&self, folder: &str, numbers: &[u32]) -> &Self {
        for number in numbers {
            self.write(&format!("{folder}/{number}.in"), format!("{number}\n"));
            self.write(&format!("{folder}/{number}.ans"), format!("{}\n", 2 * number));
        }
        self
    }

    fn kattis(settings: &str) -> Self {
        let place = Self::new();
        place.write("p/problem.yaml", settings).write("p/.timelimit", "0.3\n");
        place.doubling("p/data/sample", &[1]).doubling("p/data/secret", &[2, 3]);
        place.script("right", DOUBLES).script("small", DOUBLES_SMALL);
        place
    }

    fn in_package(&self, submission: &str) -> serde_json::Value {
        self.judge(&format!("run {submission} --package p --json -")).submission()
    }

    fn zip(&self, name: &str, fill: impl FnOnce(&mut zip::ZipWriter<std::fs::File>)) -> &Self {
        let mut archive = zip::ZipWriter::new(std::fs::File::create(self.path(name)).unwrap());
        fill(&mut archive);
        archive.finish().unwrap();
        self
    }
}

fn add(archive: &mut zip::ZipWriter<std::fs::File>, name: &str, bytes: &[u8]) {
    archive.start_file(name, SimpleFileOptions::default()).unwrap();
    archive.write_all(bytes).unwrap();
}

#[test]
fn a_package_brings_its_limits_and_its_tolerance_and_a_flag_overrides_them() {
    let place = Place::kattis("limits: {memory: 100}\nvalidator_flags: float_absolute_tolerance 0.1");
    place.script("near", "read n; echo $((n * 2)).05").write("judge.yaml", "checker: exact\nlimits: {time: 7s}");
    let report = place.judge("run near --package p --json -").exits(0).json();
    assert_eq!(
        (&report["settings"]["time_limit_ms"], &report["settings"]["memory_limit_kib"]),
        (&300.into(), &102_400.into())
    );
    place.judge("run near --package p --checker tokens").exits(1);
    place.judge("run near --cases p/data/secret").exits(1).warns("say `--package p`");
    place.judge("run near --package p/data").refuses("say `--package p`");
    place.judge("check --package p").exits(0).says("see what is marked weak");
}

#[test]
fn a_check_holds_each_submission_to_its_folder_and_each_input_to_the_validators() {
    let place = Place::kattis("");
    place.script("p/submissions/accepted/a", DOUBLES).script("p/submissions/wrong_answer/b", DOUBLES_SMALL);
    place
        .script("p/submissions/run_time_error/c", "exit 3")
        .script("p/submissions/time_limit_exceeded/d", "while :; do :; done");
    place.write("p/submissions/accepted/e.pas", "").script("p/input_validators/v", "read n; exit $((n < 9 ? 42 : 43))");
    place
        .judge("check --package p")
        .exits(0)
        .says("4 of 4 submissions")
        .says("3 inputs")
        .says("skipped submissions/accepted/e.pas");

    place
        .script("p/submissions/accepted/f", DOUBLES_SMALL)
        .script("p/submissions/wrong_answer/g", DOUBLES)
        .doubling("p/data/secret", &[9]);
    let ran = place.judge("check --package p --json report.json").exits(1).says("secret/9: v rejects it");
    ran.says("accepted/f: expected AC, got WA on secret/3").says("wrong_answer/g: expected WA, got AC");
    assert_eq!(each(&place.json("report.json")["submissions"], "as_expected"), "true false true true true false");
}

#[test]
fn a_python_validator_accepts_only_by_the_code_that_the_format_asks_for() {
    if has("python3") {
        let place = Place::kattis("");
        place.write(
            "p/input_validators/v.py",
            "import sys\nn = int(input())\nif n != 3:\n    sys.exit(42 if n < 5 else 0)\n",
        );
        place
            .doubling("p/data/secret", &[4, 5])
            .write("p/data/invalid_input/1.in", "x\n")
            .write("p/data/invalid_input/2.in", "2\n");
        let failures =
            place.judge("check --package p --jobs 1 --json -").exits(1).json()["checks"][1]["failures"].take();
        let names: Vec<&str> =
            failures.as_array().unwrap().iter().map(|line| line.as_str().unwrap().split(':').next().unwrap()).collect();
        assert_eq!(names, ["secret/3", "secret/5", "invalid_input/2"]);
    }
}

#[test]
fn a_time_limit_that_is_not_stated_comes_from_the_slowest_right_submission() {
    let place = Place::kattis("limits: {time_multiplier: 2}");
    std::fs::remove_file(place.path("p/.timelimit")).unwrap();
    place.judge("run right --package p").exits(0).warns("so it is 10 s");
    place.script("p/submissions/accepted/a", DOUBLES);
    place.judge("run right --package p").exits(0).warns("so it is 1 s: 2 times");
}

#[test]
fn a_time_limit_comes_from_fresh_processes() {
    if crate::place::has("python3") {
        let place = Place::kattis("limits: {time_multiplier: 2}");
        std::fs::remove_file(place.path("p/.timelimit")).unwrap();
        let slow_if_warm = "import os, time\nwhile 'JUDGE_KEPT' in os.environ and time.process_time() < 1: pass";
        place.doubling("p/data/secret/more", &[7, 8, 9]);
        place.write("p/submissions/accepted/a.py", format!("{slow_if_warm}\nprint(2 * int(input()))"));
        place.judge("run right --package p --jobs 1").exits(0).warns("so it is 1 s: 2 times");
    }
}

#[test]
fn the_groups_of_the_legacy_format_are_scored_by_their_graders() {
    let place = Place::new();
    place
        .write("p/problem.yaml", "type: scoring")
        .write("p/.timelimit", "2")
        .write("p/data/testdata.yaml", "on_reject: continue");
    place
        .doubling("p/data/secret/a", &[1, 2])
        .write("p/data/secret/a/testdata.yaml", "accept_score: 30\ngrader_flags: min");
    place
        .doubling("p/data/secret/b", &[2, 3])
        .write("p/data/secret/b/testdata.yaml", "accept_score: 50\ngrader_flags: min");
    place.doubling("p/data/secret/c", &[3, 2]).write("p/data/secret/c/testdata.yaml", "accept_score: 10");
    let result = place.script("small", DOUBLES_SMALL).in_package("small");
    assert_eq!(each(&result["groups"], "score"), "30.0 0.0 10.0");

    place.write("p/data/testdata.yaml", "on_reject: break");
    assert_eq!(each(&place.in_package("small")["groups"], "score"), "30.0 0.0 0.0");
    place.write("p/data/secret/b/testdata.yaml", "accept_score: 50\ngrader_flags: min always_accept");
    assert_eq!(each(&place.in_package("small")["groups"], "score"), "30.0 0.0 10.0");
    for (settings, cause) in [
        ("grader_flags: accept_if_any_accepted", "accept_if_any_accepted"),
        ("grader_flags: max always_accept", "cases that were run"),
        ("max_score: 50", "of a later format"),
    ] {
        place.write("p/data/secret/b/testdata.yaml", settings).judge("run small --package p").refuses(cause);
    }
}

#[test]
fn the_current_format_has_requirements_expectations_and_included_files() {
    let place = Place::new();
    place.write(
        "p/problem.yaml",
        "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 2}\nlanguages: [c]",
    );
    place.doubling("p/data/secret/a", &[3]).write("p/data/secret/a/test_group.yaml", "max_score: 30");
    place
        .doubling("p/data/secret/b", &[1])
        .write("p/data/secret/b/test_group.yaml", "max_score: 50\nrequire_pass: secret/a");
    place
        .doubling("p/data/secret/c", &[2, 4])
        .write("p/data/secret/c/test_group.yaml", "max_score: 20\nscore_aggregation: sum");
    let driver = "#include <stdio.h>\nint twice(int);\nint main(void) { int n; return scanf(\"%d\", &n) != 1 || !printf(\"%d\", twice(n)); }";
    place
        .write("p/include/c/main.c", driver)
        .write("p/submissions/rejected/small.c", "int twice(int n) { return n < 3 ? 2 * n : 0; }");
    assert_eq!(each(&place.in_package("p/submissions/rejected/small.c")["groups"], "score"), "0.0 0.0 10.0");
    assert_verdict(&place.script("right", DOUBLES).in_package("right"), "CE", "allows only c");
    place.judge("export icpc --package p --out out").refuses("`include/`");

    place.write("p/submissions/submissions.yaml", "rejected/small.c: {score: 10}").judge("check --package p").exits(0);
    place.write("p/submissions/submissions.yaml", "rejected/*: {secret/a: {permitted: [AC]}}");
    place.judge("check --package p").exits(1).says("expected AC in secret/a");
}

#[test]
fn a_setting_that_would_change_a_verdict_is_refused_by_name() {
    for (file, text, named) in [
        ("problem.yaml", "problem_format_version: 2025-09\ntype: multi-pass", "multi-pass"),
        ("problem.yaml", "type: scoring\ngrading: {objective: min}", "minimised"),
        ("problem.yaml", "validator_flags: ignore_commas", "ignore_commas"),
        ("problem.yaml", "validaton: custom", "did you mean `validation`"),
        ("problem.yaml", "validation: custom", "has none"),
        ("problem.yaml", "limits: {memory: lots}", "line 1"),
        ("data/secret/testdata.yaml", "grading: custom", "custom grader"),
    ] {
        Place::kattis("").write(&format!("p/{file}"), text).judge("run right --package p").refuses(named);
    }
    let place = Place::new();
    place
        .script("right", DOUBLES)
        .write("p/init.yml", "custom_judge: grader.py")
        .judge("run right --package p")
        .refuses("custom_judge");
    place.write("q/notes.txt", "").judge("check --package q").refuses("it is no package");
}

#[test]
fn dmoj_has_batches_dependencies_and_checkers() {
    let place = Place::new();
    place.zip("p.zip", |archive| {
        for number in 1..=3 {
            add(archive, &format!("{number}.in"), format!("{number}\n").as_bytes());
            add(archive, &format!("{number}.out"), format!("{}.0001\n", 2 * number).as_bytes());
        }
    });
    let cases = "test_cases:
- {in: 1.in, out: 1.out, points: 5}
- {points: 20, batched: [{in: 2.in, out: 2.out}, {in: 3.in, out: 3.out}]}
- {points: 30, dependencies: [1], batched: [{in: 1.in, out: 1.out}]}";
    place.write("p/init.yml", format!("archive: data.zip\nchecker: {{name: floats, args: {{precision: 3}}}}\n{cases}"));
    std::fs::rename(place.path("p.zip"), place.path("p/data.zip")).unwrap();
    assert_eq!(place.script("right", DOUBLES).in_package("right")["score"], 55.0);
    assert_eq!(each(&place.script("small", DOUBLES_SMALL).in_package("small")["groups"], "score"), "5.0 0.0 0.0");

    if has("python3") {
        let checker = "from dmoj.result import CheckerResult\ndef check(given, right, point_value, **_):\n    return CheckerResult(True, point_value / 5)\n";
        place.write("p/init.yml", format!("archive: data.zip\nchecker: c.py\n{cases}")).write("p/c.py", checker);
        assert_eq!(each(&place.in_package("right")["groups"], "score"), "1.0 4.0 0.0");
        place.write("p/c.py", "def check(given, right, batch, **_):\n    return batch < 2\n");
        assert_eq!(each(&place.in_package("right")["groups"], "score"), "5.0 20.0 0.0");
    }
}

#[test]
fn polygon_has_groups_named_files_and_tagged_solutions() {
    let place = Place::new();
    let xml = r#"<problem><judging input-file="a.in" output-file="a.out"><testset name="tests">
        <time-limit>1500</time-limit><memory-limit>268435456</memory-limit>
        <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
        <tests><test group="1" points="10"/><test group="2" points="40"/><test group="2" points="50"/></tests>
        <groups><group name="1" points-policy="each-test"/><group name="2" points-policy="complete-group"/></groups>
        </testset></judging><assets><checker><source path="files/check"/></checker><solutions>
        <solution tag="main"><source path="solutions/a"/></solution>
        <solution tag="wrong-answer"><source path="solutions/b"/></solution></solutions></assets></problem>"#;
    place.write("p/problem.xml", xml).script("p/files/check", TESTLIB_CHECKER);
    for number in 1..=3 {
        place
            .write(&format!("p/tests/0{number}"), format!("{number}\r\n"))
            .write(&format!("p/tests/0{number}.a"), format!("{}\r\n", 2 * number));
    }
    for (name, body) in [("a", DOUBLES), ("b", DOUBLES_SMALL)] {
        place.script(&format!("p/solutions/{name}"), &format!("exec <a.in >a.out; {body}"));
    }
    let report = place.judge("check --package p --json -").exits(0).json();
    assert_eq!(each(&report["submissions"], "score"), "100.0 10.0");

    std::fs::remove_file(place.path("p/tests/03.a")).unwrap();
    place.judge("check --package p").refuses("download the full package");
}

#[test]
fn an_archive_is_read_as_its_folder_is_and_leaves_nothing_behind() {
    let place = Place::kattis("");
    place.write("p/submissions/accepted/a.c", "int main(void) { return }").write("temporary/.keep", "");
    place.zip("p.zip", |archive| {
        place.tree("p").iter().for_each(|(name, text)| add(archive, &format!("p/{name}"), text.as_bytes()))
    });
    let judge = |arguments: &str| Ran::of(place.command(arguments).env("TMPDIR", place.path("temporary")));
    judge("run right --package p.zip").exits(0).says("passed 3 of 3");
    let checked = judge("check --package p.zip").exits(1).says("accepted/a.c: it does not compile");
    assert!(!checked.out.contains("temporary") && std::fs::read_dir(place.path("temporary")).unwrap().count() == 1);
}

#[test]
fn an_archive_with_an_outside_path_a_link_or_too_much_is_refused() {
    let place = Place::new();
    place.write("temporary/inner/.keep", "");
    place.zip("up.zip", |archive| add(archive, "../../escaped", b""));
    place.zip("back.zip", |archive| add(archive, "a\\..\\..\\escaped", b""));
    place.zip("root.zip", |archive| add(archive, &place.path("escaped").display().to_string(), b""));
    place.zip("link.zip", |archive| archive.add_symlink("data", "../..", SimpleFileOptions::default()).unwrap());
    place.zip("large.zip", |archive| add(archive, "a.in", b"1")).write("text.zip", "no archive");

    // The length that the archive's directory states for its one file.
    let mut bytes = std::fs::read(place.path("large.zip")).unwrap();
    let length = bytes.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap() + 24;
    bytes[length..length + 4].copy_from_slice(&(1u32 << 30).to_le_bytes());
    place.write("large.zip", &bytes);
    bytes[length..length + 4].fill(0);
    place.write("false.zip", &bytes);

    for (name, cause) in [
        ("up", "outside the archive"),
        ("back", "outside the archive"),
        ("root", "outside the archive"),
        ("link", "is a link"),
        ("large", "the limit for one file"),
        ("false", "a.in"),
        ("text", "as a ZIP archive"),
    ] {
        let mut command = place.command(&format!("check --package {name}.zip"));
        Ran::of(command.env("TMPDIR", place.path("temporary/inner"))).refuses(cause);
        assert!(place.tree("temporary").len() == 1 && !place.path("escaped").exists());
    }
}

#[test]
fn a_draft_takes_its_validators_score_and_its_constants() {
    let place =
        Place::kattis("problem_format_version: 2023-07-draft\ntype: scoring\nconstants: {part: 30, other: '{{part}}'}");
    place.write("p/data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample");
    place.write("p/data/secret/testdata.yaml", "grader_flags: min\nrange: 0 100");
    place.script("p/output_validator/v", "[ '{{other}}' != 30 ] && echo {{part}} >$3/score.txt; exit 42");
    std::fs::rename(place.path("p/output_validator/v"), place.path("p/output_validator/run")).unwrap();
    assert_eq!(place.in_package("right")["score"], 30.0);
}

#[test]
fn a_program_in_an_archive_includes_nothing_from_outside_it() {
    let place = Place::kattis("validation: custom");
    place.write("private.h", "not for packages").write("temporary/.keep", "");
    place.write("p/output_validators/v.c", "#include \"../../../private.h\"\nint main(void) { return 42; }");
    place.zip("p.zip", |archive| place.tree("p").iter().for_each(|(name, text)| add(archive, name, text.as_bytes())));
    let ran = Ran::of(place.command("run right --package p.zip").env("TMPDIR", place.path("temporary")))
        .refuses("does not compile");
    assert!(!ran.err.contains("not for packages"));
}

#[test]
fn a_python_submission_is_checked_as_fresh_processes_would_judge_it() {
    if has("python3") {
        let place = Place::kattis("");
        place.write("p/.timelimit", "0.4").doubling("p/data/secret", &[4, 5, 6]);
        for (name, on_five) in [
            ("accepted/a.py", "import time; time.sleep(0.1)"),
            ("wrong_answer/b.py", "n = 0"),
            ("run_time_error/c.py", "print(2 * n); exit(1)"),
            ("time_limit_exceeded/d.py", "import time\n    while time.process_time() < 1: pass"),
        ] {
            place.write(
                &format!("p/submissions/{name}"),
                format!("n = int(input())\nif n == 5:\n    {on_five}\nprint(2 * n)\n"),
            );
        }
        place.judge("check --package p").exits(0).says("4 of 4 submissions");
    }
}

#[test]
fn a_python_with_the_collector_of_pypy_can_stand_in() {
    if has("python3") {
        let place = Place::kattis("");
        let start = "import gc, runpy, sys; del gc.callbacks, gc.freeze, sys.argv[0]; runpy.run_path(sys.argv[0], run_name='__main__')";
        place.write(
            "judge.yaml",
            format!("languages:\n  python:\n    run: >-\n      python3 -c \"{start}\" {{source}}\n"),
        );
        place.write("p/submissions/accepted/a.py", "print(2 * int(input()))\n");
        place.judge("check --package p --time-limit 2s").exits(0).says("1 of 1 submission");
    }
}
