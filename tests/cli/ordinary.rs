//! Right but unusual submissions, which the large judging sites accept.

use crate::hosts::{Level, confining_levels};
use crate::place::{Place, Ran, has, has_toolchain_for, in_project, skip, tree, which};
use std::ffi::OsString;

const BOARD: &str = "1003/2000/0002/3010 @1,0";
/// Each level compiles anew. C stands for the native languages, and the sandbox's own tests run a JVM.
const SLOW_TO_COMPILE: [&str; 4] = [".cpp", ".java", ".kt", ".rs"];

/// One on which the first Python has NumPy, whose tool `f2py` is installed beside it.
fn search_path_with_numpy() -> Option<OsString> {
    let folder = which("f2py")?.canonicalize().ok()?.parent()?.to_owned();
    std::env::join_paths([folder].into_iter().chain(std::env::split_paths(&std::env::var_os("PATH")?))).ok()
}

fn assert_all_accepted(folder: &str, options: &str, input: &str, answer: &str) {
    let with_numpy = search_path_with_numpy();
    if with_numpy.is_none() {
        skip("NumPy is not installed");
    }

    for host in confining_levels() {
        let place = Place::new();
        for (name, source) in tree(&in_project(&format!("tests/fixtures/ordinary/{folder}"))) {
            let is_left_out = host.level == Level::Landlock && SLOW_TO_COMPILE.iter().any(|end| name.ends_with(end));
            if !is_left_out && has_toolchain_for(&name) && (with_numpy.is_some() || !name.starts_with("numpy")) {
                place.write(&format!("class/{name}"), source);
            }
        }
        // The first runs in a fresh process, and the others warm where they can.
        for number in 1..=3 {
            place.case(&format!("cases/{number}"), input, answer);
        }

        let mut command = host.command(&place, &format!("run class --cases cases {options} --json - --no-diagnosis"));
        command.envs(with_numpy.iter().map(|path| ("PATH", path)));
        let report = Ran::of(&mut command).json();

        let results = report["submissions"].as_array().unwrap();
        assert_eq!(results.len(), place.tree("class").len());
        let warm =
            results.iter().filter(|result| result["cases"].as_array().unwrap().iter().any(|case| case["warm"] == true));
        assert!(warm.count() > 0 || !has("python3"), "{host:?}: nothing ran warm");
        let rejected: Vec<_> = results.iter().filter(|result| result["verdict"] != "AC").collect();
        assert!(rejected.is_empty(), "{host:?}: {}", serde_json::json!(rejected));
    }
}

#[test]
fn unusual_programs_are_accepted() {
    assert_all_accepted("programs", "--problem any", "-7 1000000\n", "999993\n");
}

#[test]
fn unusual_functions_are_accepted() {
    assert_all_accepted("functions", "--problem card-pairs", BOARD, "14");
}
