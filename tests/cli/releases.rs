//! What users stored with an earlier release must still open whole.

use crate::place::{Place, each, in_project, source_of, tree};

fn stored_by(release: &str) -> Place {
    let place = Place::new();
    for (name, text) in tree(&in_project(&format!("tests/fixtures/release-{release}"))) {
        place.write(&name, text);
    }
    place
}

#[test]
fn the_configuration_of_0_1_gives_the_same_cases() {
    let place = stored_by("0.1");
    place.judge("gen --out again").exits(0);
    // Mined cases follow the library of faults, which may grow.
    for group in ["sample", "random", "listed"] {
        assert_eq!(place.tree(&format!("again/{group}")), place.tree(&format!("cases/{group}")));
    }
}

#[test]
fn the_suite_of_0_1_gives_the_same_results() {
    let place = stored_by("0.1");
    let ran = place.judge("run class --json -").exits(1);
    assert!(!ran.err.contains("cases"), "{}", ran.err);
    for field in ["path", "verdict", "score", "groups"] {
        assert_eq!(each(&ran.json()["submissions"], field), each(&place.json("report.json")["submissions"], field));
    }
    assert_eq!(ran.json()["settings"], place.json("report.json")["settings"]);
}

#[test]
fn the_report_of_0_1_opens_with_nothing_lost() {
    fn holds(new: &serde_json::Value, old: &serde_json::Value) -> bool {
        match old {
            serde_json::Value::Object(fields) => fields.iter().all(|(name, value)| holds(&new[name], value)),
            serde_json::Value::Array(items) => items.iter().enumerate().all(|(index, item)| holds(&new[index], item)),
            _ => new == old,
        }
    }
    let place = stored_by("0.1");
    let reread = place.judge("report report.json --json - --html r.html --csv r.csv --junit r.xml").exits(1).json();
    assert!(holds(&reread, &place.json("report.json")));
}

/// The stored report, as if it were made at this machine's sandbox level, and a report made now.
fn old_and_new_report(place: &Place, options: &str) -> (serde_json::Value, serde_json::Value) {
    let new = place.judge(&format!("run class --json - {options}")).json();
    let mut old = place.json("report.json");
    old["sandbox"] = new["sandbox"].clone();
    (old, new)
}

#[test]
fn the_report_of_0_1_resumes() {
    let place = stored_by("0.1");
    let (old, _) = old_and_new_report(&place, "");
    place.write("report.json", old.to_string());
    let ran = place.judge("run class --resume report.json --json -").exits(1).warns("3 of 3 submissions unchanged");
    assert_eq!(each(&ran.json()["submissions"], "cases"), each(&old["submissions"], "cases"));

    place.write("class/a/solution.rs", place.read("class/b/solution.rs"));
    let ran = place.judge("run class --resume report.json --json -").warns("2 of 3 submissions unchanged");
    assert_eq!(ran.submission()["verdict"], "WA");
}

#[test]
fn a_shard_of_0_1_merges_with_a_new_one() {
    let place = stored_by("0.1");
    let (mut old, new) = old_and_new_report(&place, "--shard 2/2");
    old["shard"] = new["shard"].clone();
    old["shard"]["index"] = 1.into();
    old["submissions"].as_array_mut().unwrap().remove(1);
    place.write("old.json", old.to_string()).write("new.json", new.to_string());

    let merged = place.judge("report old.json new.json --json -").exits(1).json();
    assert_eq!(each(&merged["submissions"], "verdict"), "AC WA CE");
}

/// With the default suite as the first releases wrote it, and two submissions in `class`.
fn with_first_default_suite() -> Place {
    let place = Place::new();
    place.write("cases/manifest.json", source_of("tests/fixtures/cards/first-manifest.json"));
    for case in place.json("cases/manifest.json")["cases"].as_array().unwrap() {
        let [name, input, answer] = ["name", "input", "answer"].map(|field| case[field].as_str().unwrap());
        let digits: Vec<String> = input.chars().filter(char::is_ascii_digit).map(String::from).collect();
        let lines: Vec<String> = digits.chunks(4).map(|row| row.join(" ") + "\n").collect();
        place.case(&format!("cases/{name}"), &lines.concat(), &format!("{answer}\n"));
    }
    place.example("accepted/program.c", "class/right.c").script("class/constant", "echo 14");
    place
}

#[test]
fn the_first_default_suite_is_still_sound_and_current() {
    let place = with_first_default_suite();
    // Both the configuration that `init` wrote and one that leaves the groups to the judge.
    for configuration in [source_of("tests/fixtures/cards/first-judge.yaml"), "version: 1\n".to_owned()] {
        let ran = place.write("judge.yaml", configuration).judge("run class/right.c").exits(0).says("100 of 100");
        assert!(!ran.err.contains("judge gen"), "{}", ran.err);
    }
    place.judge("check").exits(0);
}

#[test]
fn reports_on_the_first_default_suite_merge_and_resume() {
    let place = with_first_default_suite();
    place.write("judge.yaml", source_of("tests/fixtures/cards/first-judge.yaml"));
    place.judge("run class --no-diagnosis --shard 1/2 --json 1.json");
    place.judge("run class --no-diagnosis --shard 2/2 --json 2.json");
    let whole = place.judge("report 1.json 2.json --json -").exits(1).json();
    assert_eq!(each(&whole["submissions"], "verdict"), "WA AC");

    place.write("whole.json", whole.to_string());
    place.judge("run class --no-diagnosis --resume whole.json").exits(1).warns("2 of 2 submissions unchanged");

    // The same configuration is still served by the built-in suite, on which the report resumes too.
    std::fs::remove_dir_all(place.path("cases")).unwrap();
    let resumed = place.judge("run class --no-diagnosis --resume whole.json --json -").exits(1).json();
    assert_eq!(each(&resumed["submissions"], "verdict"), "WA AC");
    assert_ne!(resumed["suite"]["digest"], whole["suite"]["digest"]);
}
