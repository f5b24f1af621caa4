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
