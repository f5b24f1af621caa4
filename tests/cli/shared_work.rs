//! What is done once for a whole class changes nobody's result: kept compilers, precompiled headers, and copies.

use crate::hosts::confining_levels;
use crate::place::{Place, Ran, assert_verdict, each, has, source_of};
use std::process::Command;

const SHORTCUT: &str = "built by a shortcut";

/// With a cache of its own, so that everything is built.
fn run_class(place: &Place, mut command: Command) -> Ran {
    Ran::of(
        command
            .args(["run", "class", "--cases", "cases", "--json", "-", "-v", "--jobs", "1", "--no-diagnosis"])
            .env("JUDGE_CACHE_DIR", place.path("builds")),
    )
}

fn java_printing(expression: &str) -> String {
    format!("public class Main {{ public static void main(String[] a) {{ System.out.println({expression}); }} }}\n")
}

#[test]
fn a_kept_java_compiler_carries_nothing_to_the_next_submission() {
    if !has("javac") {
        return;
    }
    for host in confining_levels() {
        let place = Place::with_input("");
        let with_word = |word: &str| {
            java_printing("Word.TEXT") + &format!("class Word {{ static final String TEXT = \"{word}\"; }}")
        };
        place.write("class/a.java", with_word("done")).write("class/b.java", java_printing("Word.TEXT"));
        place.write("class/c.java", with_word("other")).write("class/d.java", java_printing("\"done\""));

        let ran = run_class(&place, host.command(&place, ""));
        let results = &ran.json()["submissions"];
        assert_eq!(each(results, "verdict"), "AC CE WA AC", "{host:?}");
        assert_verdict(&results[1], "CE", "b.java:1: error: cannot find symbol");
        for name in ["a", "c", "d"] {
            assert!(
                ran.err.lines().any(|line| line.contains(SHORTCUT) && line.contains(&format!("{name}.java"))),
                "{}",
                ran.err
            );
        }
    }
}

#[test]
fn a_kept_kotlin_compiler_carries_nothing_to_the_next_submission() {
    if !has("kotlinc") {
        return;
    }
    let place = Place::with_input("");
    let main = "fun main() = println(WORD)\n";
    place.write("class/a.kt", format!("const val WORD = \"done\"\n{main}")).write("class/b.kt", main);
    place.write("class/c.kt", format!("const val WORD = \"else\"\n{main}"));

    let ran = run_class(&place, place.command("")).warns(SHORTCUT);
    assert_eq!(each(&ran.json()["submissions"], "verdict"), "AC CE WA");
}

#[test]
fn a_kept_check_of_python_does_not_find_an_earlier_students_module() {
    if !has("python3") {
        return;
    }
    let place = Place::with_input("");
    let main = "import words\nprint(words.WORD)\n";
    place.write("class/a/main.py", main).write("class/a/words.py", "WORD = 'done'").write("class/b/main.py", main);

    let results = run_class(&place, place.command("")).warns(SHORTCUT).json()["submissions"].take();
    assert_eq!(each(&results, "verdict"), "AC CE");
    assert_verdict(&results[1], "CE", "the module 'words' is not installed");
}

#[test]
fn a_kept_compiler_cannot_read_the_users_files() {
    if !has("python3") {
        return;
    }
    for host in confining_levels() {
        let place = Place::with_input("");
        // Python's check runs what a package asks for as it starts, here a look at the answer.
        let answer = place.path("cases/1.out");
        let probe = format!("import os; 'JUDGE_KEPT' in os.environ and open({answer:?}) and os._exit(1)");
        let packages = place
            .tool("python3", "-c 'import site; print(site.getusersitepackages())'")
            .env("PYTHONUSERBASE", place.path("own"))
            .output();
        place.write(&format!("{}/probe.pth", String::from_utf8(packages.unwrap().stdout).unwrap().trim()), probe);
        place.write("class/a.py", "print('done')");

        let mut confined = host.command(&place, "");
        confined.env("PYTHONUSERBASE", place.path("own"));
        run_class(&place, confined).exits(0).warns(SHORTCUT);

        let mut unconfined = place.command("run class --cases cases -v --sandbox off");
        let ran =
            Ran::of(unconfined.env("PYTHONUSERBASE", place.path("own")).env("JUDGE_CACHE_DIR", place.path("builds")));
        assert!(ran.code == Some(0) && !ran.err.contains(SHORTCUT), "{}", ran.err);
    }
}

#[test]
fn a_precompiled_header_shows_no_name_that_a_file_did_not_include() {
    if !has("c++") {
        return;
    }
    let place = Place::with_input("");
    let program =
        |start: &str, body: &str| format!("{start}\n#include <cstdio>\nint main() {{ {body}; puts(\"done\"); }}\n");
    for name in ["a", "b", "c", "d"] {
        place.write(&format!("class/{name}.cpp"), program("#include <stack>", &format!("std::stack<int> {name}")));
    }
    place.write("class/e.cpp", program("", "std::stack<int> missing"));
    place.write("class/f.cpp", program("#include <stack>", "std::vector<int> missing"));
    place.write("class/g.cpp", program("#define _GLIBCXX_STACK 1\n#include <stack>", "std::stack<int> hidden"));

    let ran = run_class(&place, place.command("")).warns("precompiled the headers");
    assert_eq!(each(&ran.json()["submissions"], "verdict"), "AC AC AC AC CE CE CE");
    assert_eq!(ran.err.matches(SHORTCUT).count(), 4, "{}", ran.err);
    assert_eq!(ran.err.matches("-fuse-ld=gold").count() > 1, crate::place::which("ld.gold").is_some(), "{}", ran.err);
    assert!(!ran.out.contains("judge_headers") && !ran.out.contains("judge-header"), "{}", ran.out);

    // A later class finds it in the cache, damaged.
    let mut files = std::fs::read_dir(place.path("builds")).unwrap().map(|entry| entry.unwrap().path());
    let header = files.find(|path| path.extension().is_some_and(|ending| ending == "gch")).unwrap();
    std::fs::write(&header, &std::fs::read(&header).unwrap()[..100_000]).unwrap();
    std::fs::remove_dir_all(place.path("class")).unwrap();
    place.write("class/h.cpp", program("#include <stack>", "std::stack<int> h"));
    let ran = run_class(&place, place.command("")).exits(0);
    assert!(!ran.err.contains("judge-header"), "{}", ran.err);
}

#[test]
fn a_file_that_names_a_rare_part_of_the_library_gets_all_of_it() {
    if !has("c++") {
        return;
    }
    let place = Place::with_input("");
    let program = |name: &str| {
        format!(
            "#include <bits/stdc++.h>\nusing namespace std;\nint {name};\nint main() {{ {name}++; cout << \"done\"; }}\n"
        )
    };
    // The last is also the name of a class, and so is ambiguous.
    for name in ["a", "b", "c", "match", "promise"] {
        place.write(&format!("class/{name}.cpp"), program(name));
    }
    let ran = run_class(&place, place.command(""));
    assert_eq!(each(&ran.json()["submissions"], "verdict"), "AC AC AC AC CE");
    assert_eq!(ran.err.matches(SHORTCUT).count(), 4, "{}", ran.err);
}

#[test]
fn copies_are_judged_once_and_each_is_told_of_its_own_file_alone() {
    let place = Place::with_input("");
    for name in ["kim", "lee"] {
        place.write(&format!("class/{name}_broken.c"), source_of("tests/fixtures/programs/does_not_compile.c"));
        place.write(&format!("class/{name}_crash.c"), source_of("tests/fixtures/located/crash.c"));
    }
    let ran = place.judge("run class --cases cases --json - -v").exits(1);
    assert_eq!(ran.err.matches("shares one judging").count(), 4, "{}", ran.err);

    for result in ran.json()["submissions"].as_array().unwrap() {
        let path = result["path"].as_str().unwrap();
        let alone = place.result(path);
        for field in ["verdict", "message", "diagnosis", "digest"] {
            assert_eq!(result[field], alone[field], "{path}");
        }
        let other = if path.contains("kim") { "lee_" } else { "kim_" };
        assert!(!result.to_string().contains(other), "{result}");
    }
}

#[test]
fn the_slowest_to_build_start_first_and_the_report_keeps_its_order() {
    if !has("python3") || !has("c++") {
        return;
    }
    let place = Place::with_input("");
    place.write("class/a.py", "print('done')");
    for name in ["b", "c"] {
        place.write(
            &format!("class/{name}.cpp"),
            format!("#include <cstdio>\nint main(int {name}, char**) {{ puts(\"done\"); }}"),
        );
    }
    let mut command = place.command("run class --cases cases --json - -v --jobs 2");
    let ran = Ran::of(command.env("JUDGE_CACHE_DIR", place.path("builds"))).exits(0);
    assert_eq!(each(&ran.json()["submissions"], "path"), "class/a.py class/b.cpp class/c.cpp");
    let first = ran.err.lines().find(|line| line.contains("cache miss") && line.contains("class/")).unwrap();
    assert!(first.contains(".cpp"), "{first}");
}
