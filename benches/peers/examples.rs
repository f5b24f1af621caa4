//! The example problems: how long their suites take to mine, and what is said of wrong solutions to them.

use crate::bench::{Bench, row};
use std::path::{Path, PathBuf};

fn in_project(folder: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)
}

fn folders_in(folder: &str) -> Vec<String> {
    let entries = std::fs::read_dir(in_project(folder)).expect("the folder is there").flatten();
    let mut names: Vec<String> = entries
        .filter(|entry| entry.path().is_dir())
        .map(|entry| entry.file_name().to_string_lossy().into_owned())
        .collect();
    names.sort();
    names
}

pub fn config_flag(problem: &str) -> String {
    format!("--config '{}'", in_project(&format!("examples/problems/{problem}/judge.yaml")).display())
}

/// Each starts with an empty cache.
pub fn mine(bench: &Bench) {
    let cards = bench.run("judge gen --out cards");
    row("the card problem", cards, "");
    for problem in folders_in("examples/problems") {
        bench.remove("cache/card-judge");
        let usage = bench.run(&format!("judge gen {} --out {problem}", config_flag(&problem)));
        row(&problem, usage, &format!("{:.2}x the card problem (target: at most 2)", usage.seconds / cards.seconds));
    }
}

/// The first line of each fixture says what is really wrong with it, for the reader to compare.
pub fn diagnose(bench: &Bench) {
    for problem in folders_in("tests/fixtures/faults") {
        let (config, faults) = (config_flag(&problem), in_project(&format!("tests/fixtures/faults/{problem}")));
        bench.run(&format!("judge gen {config} --out {problem}"));
        let judged =
            bench.command(&format!("judge run '{}' {config} --cases {problem} --json -", faults.display())).output();
        let report: serde_json::Value = serde_json::from_slice(&judged.expect("it starts").stdout).expect("a report");

        for result in report["submissions"].as_array().expect("a list") {
            let path = Path::new(result["path"].as_str().unwrap_or_default());
            let source = std::fs::read_to_string(path).expect("the fixture is there");
            println!("  {problem}/{}: {}", path.file_name().unwrap_or_default().display(), result["verdict"]);
            println!("    {}", source.lines().next().unwrap_or_default());
            for finding in result["diagnosis"].as_array().expect("a list") {
                println!("    {}", finding["message"].as_str().unwrap_or_default());
            }
        }
    }
}
