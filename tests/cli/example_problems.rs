//! Each folder of `examples/problems` generates, and its submissions get the verdicts that their folders name.

use crate::place::{Place, has_toolchain_for, in_project, source_of};

/// The benchmark mines them with the full effort.
const USUAL_GROUPS_IN_BRIEF: &str = "groups:
  - { name: sample, source: samples }
  - { name: correctness, size: small, effort: 0.2, points: 70 }
  - { name: large, size: large, effort: 0.2, points: 30 }
";

#[test]
fn every_example_problem_passes_its_check() {
    let index = source_of("examples/problems/README.md");
    let folders = std::fs::read_dir(in_project("examples/problems")).unwrap().map(|entry| entry.unwrap().path());
    let mut checked = 0;
    for folder in folders.filter(|path| path.is_dir()) {
        let name = folder.file_name().unwrap().to_str().unwrap();
        assert!(index.contains(&format!("[{name}]({name}/judge.yaml)")), "the index lacks {name}");

        let place = Place::copy_of(&format!("examples/problems/{name}"));
        let files = place.tree("");
        let mut programs =
            files.keys().filter(|file| file.starts_with("submissions/") || file.starts_with("reference."));
        for verdict in ["accepted", "wrong_answer"] {
            assert!(!place.tree(&format!("submissions/{verdict}")).is_empty(), "{name} lacks {verdict}");
        }
        if programs.all(|file| has_toolchain_for(file)) {
            let config = place.read("judge.yaml");
            if !config.contains("\ngroups:") {
                place.write("judge.yaml", config + USUAL_GROUPS_IN_BRIEF);
            }
            place.judge("gen").exits(0);
            place.judge("check").exits(0).says("against the verdicts that their folders name");
        }
        checked += 1;
    }
    assert!(checked >= 8);
}
