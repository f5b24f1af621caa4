//! How much of a mixed class's CPU time is the contestants' own.

use crate::bench::{Bench, is_installed};
use crate::examples::config_flag;
use crate::students::{CPP, JAVA, JAVASCRIPT, KOTLIN, Language, PYTHON, with_fault};
use serde_json::Value;

const CLASS: [(&Language, usize); 5] = [(&PYTHON, 40), (&CPP, 25), (&JAVA, 20), (&JAVASCRIPT, 10), (&KOTLIN, 5)];
const ONE_WRONG_IN: usize = 5;

/// `EARLIER_JUDGE` names another build to compare with.
pub fn own_share(bench: &Bench) {
    let config = config_flag("calm-stretch");
    bench.run(&format!("judge gen {config} --out cases"));
    let installed = CLASS.into_iter().filter(|(language, _)| is_installed(language.needs));
    let languages = installed.flat_map(|(language, count)| std::iter::repeat_n(language, count));
    for (student, language) in languages.enumerate() {
        let right = language.function(student);
        language.hand_in(
            bench,
            "class",
            student,
            &if student % ONE_WRONG_IN == 0 { with_fault(&right) } else { right },
        );
    }

    let mut own_seconds = None;
    for judge in std::iter::once("judge".to_owned()).chain(std::env::var("EARLIER_JUDGE")) {
        for options in ["--no-diagnosis", ""] {
            bench.remove("cache/card-judge");
            let usage =
                bench.run_expecting(1, &format!("{judge} run class {config} --cases cases --json r.json {options}"));
            let report = serde_json::from_slice(&std::fs::read(bench.path("r.json")).expect("it was written"));
            // The same code does the same work each time, so the first run's figure serves for all.
            let own = *own_seconds.get_or_insert_with(|| own_time(&report.expect("the report is JSON")));
            println!(
                "  {judge} {options}: {:.1} s, and {:.1} s of CPU time, of which {own:.1} s or {:.0}% is the contestants'",
                usage.seconds,
                usage.cpu_seconds,
                100.0 * own / usage.cpu_seconds
            );
        }
    }
}

/// What each case takes beyond the submission's quickest case that was run in the same way, in seconds.
fn own_time(report: &Value) -> f64 {
    let mut milliseconds = 0;
    for submission in report["submissions"].as_array().expect("a list") {
        for is_warm in [false, true] {
            let cases = submission["cases"].as_array().expect("a list").iter();
            let cases = cases.filter(|case| (case["warm"] == true) == is_warm);
            let times: Vec<u64> = cases.map(|case| case["cpu_ms"].as_u64().expect("a time")).collect();
            let floor = times.iter().min().copied().unwrap_or(0);
            milliseconds += times.iter().map(|time| time - floor).sum::<u64>();
        }
    }
    milliseconds as f64 / 1000.0
}
