//! Toolchains that are broken, old, or installed in unusual ways.

use crate::hosts::confining_levels;
use crate::place::{Place, Ran, assert_verdict, each, has, which};
use std::os::unix::fs::symlink;

const USES_OWN_PACKAGE: &str = "import judge_test_package\nprint(judge_test_package.WORD)\n";

fn search_path_from(place: &Place, folder: &str) -> String {
    format!("{}:{}", place.path(folder).display(), std::env::var("PATH").unwrap())
}

fn python_says(place: &Place, python: &str, code: &str) -> String {
    let mut command = place.tool(python, &format!("-c 'import site, sys; print({code})'"));
    Ran::of(command.env("PYTHONUSERBASE", place.path("own"))).exits(0).out.trim().to_owned()
}

#[test]
fn a_compiler_that_breaks_is_je_even_if_the_cache_has_its_earlier_work() {
    let place = Place::with_input("");
    let compiler = which("cc").unwrap();
    place.script("kit/bin/cc", &format!("exec {} \"$@\"", place.path("kit/libexec/inner").display()));
    place.script("kit/libexec/inner", &format!("exec {} \"$@\"", compiler.display()));
    let judge = |fixture| {
        let mut command =
            place.command(&format!("run {} --cases cases --json - --no-diagnosis", place.fixture(fixture)));
        Ran::of(command.env("PATH", search_path_from(&place, "kit/bin"))).submission()
    };
    assert_verdict(&judge("programs/crashes.c"), "RE", "");

    place.script("kit/libexec/inner", "echo 'cannot execute cc1' >&2; exit 1");
    assert_verdict(&judge("programs/is_right.c"), "JE", "fails even on a trivial program");
}

#[test]
fn a_runtime_that_does_nothing_or_a_compiler_that_lacks_a_part_is_je() {
    let place = Place::with_input("");
    place.write("a.js", "console.log('done')").write("a.own", "");
    place.write("judge.yaml", "languages:\n  javascript: { compile: 'true', run: 'true' }\n  own: { endings: [own], compile: 'sh -c no-such-tool' }");
    assert_verdict(&place.result("a.js"), "JE", "fails even on a trivial program");
    assert_verdict(&place.result("a.own"), "JE", "no-such-tool");
}

#[test]
fn a_compiler_that_does_not_know_cpp_20_by_that_name_works() {
    if !has("c++") {
        return;
    }
    let place = Place::with_input("");
    let refusal = "case \"$*\" in *++20*) echo 'unrecognized command line option' >&2; exit 1;; esac";
    place.script("kit/bin/c++", &format!("{refusal}; exec {} \"$@\"", which("c++").unwrap().display()));
    place.write("a.cpp", "#include <cstdio>\nint main() { puts(\"done\"); }");
    Ran::of(place.command("run a.cpp --cases cases").env("PATH", search_path_from(&place, "kit/bin"))).exits(0);
}

#[test]
fn a_java_main_may_be_an_instance_s_and_take_nothing() {
    if has("javac") {
        let place = Place::with_input("");
        place.write("A.java", "class A { void main() { System.out.println(\"done\"); } }");
        assert_verdict(&place.result("A.java"), "AC", "");
    }
}

#[test]
fn what_pip_installs_for_the_user_is_found() {
    if !has("python3") {
        return;
    }
    let place = Place::with_input("");
    // The real one, since a venv's ignores the user's packages.
    let bin = python_says(&place, "python3", "sys.base_prefix") + "/bin";
    let packages = python_says(&place, &format!("{bin}/python3"), "site.getusersitepackages()");
    place.write(&format!("{packages}/judge_test_package.py"), "WORD = 'done'").write("a.py", USES_OWN_PACKAGE);

    for host in confining_levels() {
        let mut command = host.command(&place, "run a.py --cases cases");
        Ran::of(command.env("PYTHONUSERBASE", place.path("own")).env("PATH", search_path_from(&place, &bin))).exits(0);
    }
    assert_verdict(&place.result("a.py"), "CE", "'judge_test_package' is not installed");
}

/// As uv makes one: its `python3` is a link to its `python`, which leads through a link to a folder.
#[test]
fn a_venv_whose_python_is_several_links_away_works_and_lacks_numpy() {
    if !has("python3") {
        return;
    }
    let place = Place::with_input("");
    let version = python_says(&place, "python3", "\"%d.%d\" % sys.version_info[:2]");
    let packages = format!("venv/lib/python{version}/site-packages");
    place.write(&format!("{packages}/judge_test_package.py"), "WORD = 'done'").write("venv/bin/activate", "");
    place.write(
        "venv/pyvenv.cfg",
        format!("home = {}\ninclude-system-site-packages = false\n", place.path("latest/bin").display()),
    );
    symlink(python_says(&place, "python3", "sys.base_prefix"), place.path("latest")).unwrap();
    symlink(place.path("latest/bin/python3"), place.path("venv/bin/python")).unwrap();
    symlink("python", place.path("venv/bin/python3")).unwrap();
    place.write("a.py", USES_OWN_PACKAGE).write("b.py", "import numpy\nprint('done')");
    place.write("c.py", "def main():\n    import numpy\nmain()");

    for host in confining_levels() {
        let mut command = host.command(&place, "run a.py b.py c.py --cases cases --json -");
        let report = Ran::of(command.env("PATH", search_path_from(&place, "venv/bin"))).json();
        assert_verdict(&report["submissions"][0], "AC", "");
        assert_verdict(&report["submissions"][1], "JE", "'numpy', which sites offer, is not installed");
        assert_verdict(&report["submissions"][2], "JE", "'numpy', which sites offer, is not installed");
    }
}

#[test]
fn a_conda_runtime_may_read_the_settings_of_its_openssl() {
    let place = Place::with_input("");
    place.write("conda/conda-meta/history", "").write("conda/ssl/openssl.cnf", "done\n").write("a.own", "");
    place.script("conda/bin/runtime", &format!("exec cat {}", place.path("conda/ssl/openssl.cnf").display()));
    place.write(
        "judge.yaml",
        format!("languages: {{ own: {{ endings: [own], run: '{}' }} }}", place.path("conda/bin/runtime").display()),
    );
    for host in confining_levels() {
        host.run(&place, "a.own").exits(0);
    }
}

#[test]
fn a_script_whose_interpreter_is_missing_is_je() {
    let place = Place::with_input("");
    place.write("script", "#!/usr/bin/env python1\nprint 'done'\n");
    assert_verdict(&place.result("script"), "JE", "needs `python1`, which was not found");
}

#[test]
fn a_large_table_with_initial_values_compiles() {
    let place = Place::with_input("");
    place.write(
        "a.c",
        "#include <stdio.h>\nint table[36000000] = {1};\nint main(void) { if (table[getchar() + 1]) puts(\"done\"); }",
    );
    Ran::of(place.command("run a.c --cases cases").env("JUDGE_CACHE_DIR", place.path("cache"))).exits(0);
}

#[test]
fn java_may_have_most_of_a_small_memory_limit_in_one_array_but_no_more() {
    if !has("javac") {
        return;
    }
    let place = Place::new();
    place.case("cases/1", "46", "done").case("cases/2", "128", "done").write(
        "A.java",
        "class A { public static void main(String[] a) { \
         byte[] table = new byte[new java.util.Scanner(System.in).nextInt() << 20]; System.out.println(\"done\"); } }",
    );
    let result = place.result("A.java --memory-limit 128MiB");
    assert_eq!(each(&result["cases"], "verdict"), "AC MLE");
    assert_verdict(&result, "MLE", "A.java:1, in `main`, on case 2: OutOfMemoryError");
}

#[test]
fn a_function_may_be_in_a_module_that_only_node_can_load() {
    if !has("node") {
        return;
    }
    let place = Place::with_easy_boards();
    let module = "import os, { EOL } from 'node:os';\nconst two = await Promise.resolve(import.meta.url && os && EOL ? 2 : 0);\n";
    place.write("a.mjs", format!("{module}function solution(board, r, c) {{ return board[0][1] + two + r - c; }}"));
    assert_verdict(&place.result("a.mjs"), "AC", "");

    place.write("b.mjs", format!("{module}function solution(board, r, c) {{ return 1 +; }}"));
    assert_verdict(&place.result("b.mjs"), "CE", "b.mjs:3");
}

#[test]
fn a_script_is_taken_for_a_module_only_if_it_is_one() {
    if !has("node") {
        return;
    }
    let place = Place::with_input("");
    let restart = "require('child_process').execFileSync(process.execPath, ['--stack-size=9000', __filename, 'again'])";
    for source in [
        "async function main() {\nword = await (async () => 'done')();\nconsole.log(word);\n}\nmain();",
        "await (async () => console.log('done'))();",
        "/*\nimport _ from 'not-installed';\n*/\nconsole.log('done');",
        "import('node:os').then(() => console.log('done'));",
        &format!(
            "if (process.argv[2]) console.log('done'); else try {{ {restart}; }} catch (e) {{ process.exit(9); }}"
        ),
    ] {
        assert_verdict(&place.write("a.js", source).result("a.js"), "AC", "");
    }
}
