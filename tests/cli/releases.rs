//! What users stored with an earlier release must still open whole.

use crate::place::{Place, each, in_project, tree};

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
