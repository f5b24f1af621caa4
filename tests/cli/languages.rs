//! Toolchains, their configuration, and the build cache.

use crate::place::{Place, Ran, assert_verdict, each, has, has_toolchain_for, source_of, which};

pub const FUNCTIONS: [&str; 7] =
    ["solution.py", "solution.cpp", "Solution.java", "solution.js", "Solution.kt", "solution.swift", "solution.rs"];

#[test]
fn the_example_of_each_language_is_accepted() {
    let place = Place::new();
    for file in
        FUNCTIONS.into_iter().chain(["program.c", "program.cpp", "program.py"]).filter(|file| has_toolchain_for(file))
    {
        place
            .example(&format!("accepted/{file}"), file)
            .judge(&format!("run {file} --group sample --group random --group sparse-labels"))
            .exits(0);
    }
}

#[test]
fn a_missing_toolchain_is_the_judges_error_and_stops_no_other_language() {
    let place = Place::with_input("");
    place.script("class/right", "echo done").write("class/other.py", "print('done')");
    let ran = Ran::of(place.command("run class --cases cases --json - --csv grades.csv").env("PATH", ""))
        .exits(3)
        .warns("install Python 3");
    assert_eq!(each(&ran.json()["submissions"], "verdict"), "JE AC");
    assert!(place.read("grades.csv").contains("python,JE,,100"), "no score is not a zero");
}

#[test]
fn a_broken_toolchain_is_not_a_compile_error() {
    let place = Place::with_input("");
    let file = place
        .write("judge.yaml", "languages: { c: { compile: 'cc --no-such-flag -o {exe} {source}' } }")
        .fixture("programs/is_right.c");
    assert_verdict(&place.result(file), "JE", "fails even on a trivial program");
}

#[test]
fn the_configuration_changes_a_command_or_a_time_factor_and_adds_a_language() {
    let place = Place::with_input("");
    let languages = "languages:\n  c: { compile: 'cc -DWORD=done -o {exe} {source}', time_factor: 20 }\n  shell: { endings: [sh], run: 'sh {source}' }";
    place.write("judge.yaml", languages).write("a.sh", "echo done");
    place.write(
        "word.c",
        "#include <stdio.h>\n#define TEXT(x) #x\n#define OF(x) TEXT(x)\nint main() { puts(OF(WORD)); }",
    );
    assert_verdict(&place.result("word.c"), "AC", "");
    assert_verdict(&place.result("a.sh"), "AC", "\"language\":\"shell\"");
    assert_verdict(
        &place.result(&format!("{} --time-limit 100ms", place.fixture("programs/works_briefly.c"))),
        "AC",
        "",
    );
}

#[test]
fn a_toolchain_behind_a_shim_in_the_home_folder_works() {
    if has("python3") {
        let place = Place::with_easy_boards();
        Ran::of(&mut place.tool("python3", "-m venv --without-pip home/.versions/3")).exits(0);
        place.script("home/.shims/python3", "exec \"$HOME/.versions/3/bin/python3\" \"$@\"");
        let packages = Ran::of(
            &mut place
                .tool(place.path("home/.versions/3/bin/python3"), "-c 'import site; print(site.getsitepackages()[0])'"),
        )
        .out;
        place.write(&format!("{}/no_such_module.py", packages.trim()), "");
        let mut command = place.command(&format!("run --cases cases {}", place.fixture("shapes/imports_missing.py")));
        Ran::of(command.env("HOME", place.path("home")).env("PATH", place.path("home/.shims"))).exits(0);
    }
}

/// Its compiler says something new each time that it runs, which the report keeps as a warning.
fn with_telltale_compiler() -> Place {
    let place = Place::with_input("");
    place.script(
        "tools/bin/cc",
        &format!("od -An -N8 -tx8 /dev/urandom >&2; exec '{}' \"$@\"", which("cc").unwrap().display()),
    );
    place
        .write("judge.yaml", "languages: { c: { compile: 'tools/bin/cc -o {exe} {source}' } }")
        .fixture("programs/is_right.c");
    place
}

fn command(place: &Place) -> std::process::Command {
    let mut command = place.command("run is_right.c --cases cases --json -");
    command.env("JUDGE_CACHE_DIR", place.path("builds"));
    command
}

/// What the compiler said when it made the build that a run uses.
fn build_mark(place: &Place) -> serde_json::Value {
    Ran::of(&mut command(place)).exits(0).submission()["warnings"].take()
}

fn change_source(place: &Place) {
    place.write("is_right.c", source_of("tests/fixtures/programs/is_right.c") + "\n");
}

fn change_flags(place: &Place) {
    place.write("judge.yaml", place.read("judge.yaml").replace("-o", "-O1 -o"));
}

fn change_compiler(place: &Place) {
    place.script("tools/bin/cc", &place.read("tools/bin/cc"));
}

fn damage_builds(place: &Place) {
    for entry in std::fs::read_dir(place.path("builds")).unwrap() {
        let path = entry.unwrap().path();
        let mut bytes = std::fs::read(&path).unwrap();
        *bytes.last_mut().unwrap() ^= 1;
        std::fs::write(path, bytes).unwrap();
    }
}

#[test]
fn a_build_is_kept_until_its_source_flags_or_compiler_change_or_it_is_damaged() {
    let place = with_telltale_compiler();
    let mut kept = build_mark(&place);

    for change in [change_source, change_flags, change_compiler, damage_builds] {
        assert_eq!(build_mark(&place), kept);
        change(&place);

        let rebuilt = build_mark(&place);
        assert_ne!(rebuilt, kept);
        kept = rebuilt;
    }
}

#[test]
fn judges_share_the_cache_and_do_without_one() {
    let place = with_telltale_compiler();
    let judges: Vec<_> = (0..4).map(|_| command(&place).spawn().unwrap()).collect();
    for judge in judges {
        Ran::from(judge.wait_with_output().unwrap()).exits(0);
    }
    assert_eq!(std::fs::read_dir(place.path("builds")).unwrap().count(), 1);

    Ran::of(command(&place).env("JUDGE_CACHE_DIR", place.path("judge.yaml/builds")))
        .exits(0)
        .warns("builds are not cached");
}
