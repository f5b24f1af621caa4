//! How long a browser takes to draw the instructor's page for a large class.

use crate::bench::{Bench, in_turns, is_installed, row};
use serde_json::Value;

const STUDENTS: usize = 300;
const WRONG_ANSWERS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/submissions/wrong_answer");
const QUIET_FLAGS: &str = "--disable-gpu --no-first-run --disable-background-networking --disable-component-update";

pub fn open(bench: &Bench) {
    if !is_installed("chromium") {
        return;
    }
    bench.run_expecting(1, &format!("judge run '{WRONG_ANSWERS}' --json few.json"));
    let text = std::fs::read_to_string(bench.path("few.json")).expect("the report was written");
    let mut report: Value = serde_json::from_str(&text).expect("the report is JSON");
    let results = report["submissions"].as_array().cloned().unwrap_or_default();
    let of_student = |(number, mut result): (usize, Value)| {
        result["folder"] = format!("class/{number}").into();
        result["path"] = format!("class/{number}/solution").into();
        result
    };
    report["submissions"] = (0..STUDENTS).zip(results.into_iter().cycle()).map(of_student).collect();
    bench.write("class.json", &report.to_string());
    bench.write("blank.html", "");
    row("writing the page", bench.run_expecting(1, "judge report class.json --by-folder --html class.html"), "");

    // Chromium refuses to start as root with its own sandbox.
    let as_root = if rustix::process::geteuid().is_root() { "--no-sandbox" } else { "" };
    for (screen, size) in [("desktop", "1366,768"), ("phone", "375,667")] {
        let draw = |page: &str| {
            bench.run(&format!("chromium --headless {as_root} {QUIET_FLAGS} --window-size={size} --screenshot {page}"))
        };
        let [blank, class] = in_turns(7, [&|| draw("blank.html"), &|| draw("class.html")]);
        let more = class.seconds - blank.seconds;
        row(&format!("Chromium, {screen}"), class, &format!("{more:.2} s more than a blank page (target: at most 1)"));
    }
}
