//! The other judges' own tools must accept what is exported.

use crate::place::{Place, Ran, each, has};
use std::process::Command;
use std::time::SystemTime;

fn exported(format: &str) -> Place {
    let place = Place::new();
    place.judge(&format!("export {format} --out cards")).exits(0).says("Exported 100 cases");
    place
}

/// Both package tools run Python as `pypy3`, so that name is made to lead to the Python that is here.
fn package_tool(place: &Place, tool: &str, arguments: &str) -> Command {
    let python = Ran::of(&mut place.tool("python3", "-c 'import sys; print(sys.executable)'")).out;
    place.write("bin/.keep", "");
    let _ = std::os::unix::fs::symlink(python.trim(), place.path("bin/pypy3"));
    let mut command = place.tool(tool, arguments);
    command
        .env("PATH", format!("{}:{}", place.path("bin").display(), std::env::var("PATH").unwrap()))
        .env("TMPDIR", place.path("bin"));
    command
}

#[test]
fn oj_tests_a_program_on_the_export() {
    if has("oj") {
        let place = exported("oj");
        // With this fresh, oj does not ask for updates.
        let known =
            serde_json::json!({ "time": SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs(), "version": "0.0.0" });
        place.write(
            "cache/online-judge-tools/pypi.json",
            serde_json::json!({ "online-judge-tools": known, "online-judge-api-client": known }).to_string(),
        );
        Ran::of(&mut place.example("accepted/program.c", "right.c").tool("cc", "-O2 -o right right.c")).exits(0);
        let oj = |program: &str| {
            Ran::of(
                place
                    .tool("oj", &format!("test -c {program} -d cards/test"))
                    .env("XDG_CACHE_HOME", place.path("cache")),
            )
        };
        oj("./right").exits(0).says("100 cases");
        oj("true").exits(1);
    }
}

#[test]
fn verifyproblem_accepts_the_kattis_package() {
    if has("verifyproblem") {
        let place = exported("kattis");
        Ran::of(&mut package_tool(&place, "verifyproblem", "cards -p config data validators submissions"))
            .exits(0)
            .says("0 errors")
            .says("OK: WA");
    }
}

#[test]
fn bt_accepts_the_icpc_package() {
    if has("bt") {
        let place = exported("icpc");
        for command in ["validate", "run"] {
            Ran::of(package_tool(&place, "bt", &format!("{command} --no-bar")).current_dir(place.path("cards")))
                .exits(0);
        }
    }
}

#[test]
fn an_exported_suite_is_judged_as_it_lies() {
    for (format, folder) in [("oj", "cards"), ("dmoj", "cards"), ("kattis", "cards/data"), ("icpc", "cards/data")] {
        let place = exported(format);
        let result = place
            .example("accepted/program.c", "right.c")
            .judge(&format!("run right.c --cases {folder} --json -"))
            .exits(0)
            .submission();
        assert_eq!(each(&result["cases"], "verdict").split(' ').count(), 100);
    }
}

#[test]
fn dmoj_gets_the_points_and_batches() {
    let place = Place::new();
    place.write("judge.yaml", "groups: [{name: a, source: samples, points: 5}, {name: b, source: random, count: 2, points: 7, scoring: all}]").judge("gen").exits(0);
    place.judge("export dmoj --out cards").exits(0);
    insta::assert_snapshot!(place.read("cards/init.yml"));
}

#[test]
fn a_package_holds_no_wrong_submission_that_its_cases_would_pass() {
    let place = exported("kattis");
    assert_eq!(place.tree("cards/submissions/wrong_answer").len(), 2);
    place
        .write("cards/notes.txt", "mine")
        .write("judge.yaml", "groups: [{name: a, source: samples}]")
        .judge("gen")
        .exits(0);
    place.judge("export kattis --out cards").exits(0);
    assert!(
        !place.path("cards/submissions/wrong_answer").exists()
            && place.tree("cards/data").len() == 4
            && place.read("cards/notes.txt") == "mine"
    );
    place
        .write("other/problem.yaml", "mine")
        .judge("export kattis --out other")
        .refuses("problem.yaml: it is in the way");
}
