//! That the solver's own checks can fail is shown beside them, with solvers that are wrong.

use crate::place::{Place, Ran, each, in_project, source_of};

fn project(groups: &str) -> Place {
    let place = Place::new();
    place.write("judge.yaml", format!("groups: [{groups}]\nsubmissions: examples\n")).judge("gen").exits(0);
    place
}

#[test]
fn the_default_suite_catches_every_fault() {
    let report = Place::new().judge("check --json -").exits(0).json();
    assert_eq!(
        (&report["schema"], &report["passed"], &report["strength"]["survivors"]),
        (&1.into(), &true.into(), &serde_json::json!([]))
    );
    assert!(report["strength"]["caught"].as_u64() > Some(300));
    assert_eq!(each(&report["checks"], "name"), "cases samples second solver symmetry witnesses strength");
}

#[test]
fn each_kind_of_damage_to_a_stored_case_is_named() {
    let place = project("{name: s, source: samples}, {name: r, source: random, count: 3}");
    place.write("cases/s/01.out", "15\n").write("cases/s/02.in", "1 2 3").case(
        "cases/r/extra",
        "1100/0000/0000/0000 @0,0",
        "3",
    );
    place.case("cases/r/01", "1100/0000/0000/0000 @1,0", "4");
    std::fs::remove_file(place.path("cases/r/02.in")).unwrap();
    std::fs::remove_file(place.path("cases/r/03.out")).unwrap();
    let ran = place.judge("check").exits(1).says("s/01: the stored answer is `15`, but the reference gives 14");
    let ran = ran
        .says("cases/s/02.in, line 1")
        .says("r/extra: it is not in the manifest")
        .says("r/01: it differs from the manifest");
    ran.says("r/02.in: it is in the manifest, but missing").says("r/03.in: it has no answer").says("The check failed.");
}

#[test]
fn survivors_are_listed_and_fail_only_a_mined_suite() {
    let place = project("{name: m, source: mined, count: 2, pairs: 1}");
    place.judge("check").exits(1).says("FAILED strength").says("survives: ");
    place.judge("gen --count 20 --out random").exits(0);
    place.judge("check --cases random").exits(0).says("survives: ctrl-only-toward-target");
}

#[test]
fn an_example_must_get_its_folders_verdict_unless_its_toolchain_is_missing() {
    let place = project("{name: s, source: samples}");
    place.script("examples/wrong_answer/fourteen", "echo 14").script("examples/run_time_error/fails", "exit 1");
    place.write("examples/accepted/solution.py", source_of("examples/submissions/accepted/solution.py"));
    let check = || Ran::of(place.command("check").env("PATH", ""));
    check().exits(0).says("skipped examples/accepted/solution.py: python needs `python3`");
    place.script("examples/accepted/fourteen", "echo 14");
    check().exits(1).says("examples/accepted/fourteen: expected AC, got WA on s/02");
    place.script("examples/acepted/fourteen", "echo 14");
    check().refuses("its folder names no verdict");
}

#[test]
fn the_exhaustive_check_reproduces_the_known_figures() {
    let report = Place::new()
        .judge(&format!("check --exhaustive --json - --cases '{}'", in_project("cases").display()))
        .exits(0)
        .json();
    let tallies: Vec<[u64; 3]> = report["census"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| ["pairs", "keys", "instances"].map(|name| row[name].as_u64().unwrap()))
        .collect();
    let of_size = |pairs: u64| tallies.iter().filter(move |row| row[0] == pairs);
    assert_eq!(
        [1, 2, 3, 4, 5, 6].map(|pairs| of_size(pairs).map(|row| row[2]).sum::<u64>() / 16),
        [120, 5460, 120_120, 1_351_350, 7_567_560, 18_918_900]
    );
    assert_eq!(
        [1, 2, 3, 4, 5, 6].map(|pairs| of_size(pairs).map(|row| row[1]).max().unwrap()),
        [6, 12, 17, 23, 28, 33]
    );
    assert_eq!(tallies.iter().map(|row| row[1] * row[2]).sum::<u64>(), 11_523_981_976);
    assert_eq!(tallies.last(), Some(&[6, 33, 1016]));
}

const LISTED: &str = "{name: s, cases: ['7']}";
const RANDOM: &str = "{name: r, source: random, count: 2}";

fn configuration(groups: &[&str]) -> String {
    format!("problem: {{reference: echoes, inputs: {{n: 1..50}}, stdin: n}}\ngroups: [{}]\n", groups.join(", "))
}

fn generated(groups: &[&str], flags: &str) -> Place {
    let place = Place::new();
    place.script("echoes", "read n; echo $n").write("judge.yaml", configuration(groups));
    place.judge(&format!("gen {flags}")).exits(0);
    place
}

#[test]
fn a_suite_is_stale_once_the_configuration_asks_for_other_cases() {
    let place = generated(&[LISTED, RANDOM], "");
    place.write("judge.yaml", configuration(&[&RANDOM.replace('2', "3"), "{name: t, cases: ['8']}"]) + "seed: 3");
    let ran =
        place.judge("check").exits(1).says("the suite is stale: the group `r` has changed; `judge gen` renews it");
    ran.says("`t` is new").says("`s` is no longer configured").says("the seed was 72415, and is now 3");

    place.write("judge.yaml", configuration(&[RANDOM, LISTED]));
    place.judge("check --cases cases").exits(1).says("the groups are in another order");
    let with_points = LISTED.replace('}', ", points: 5, scoring: all}");
    place.write("judge.yaml", configuration(&[&with_points, RANDOM]) + "limits: {time: 1s}").judge("check").exits(0);
    place
        .script("echoes", "read m; echo $m")
        .judge("check")
        .exits(1)
        .says("the reference or the validator has changed");
    place.write("judge.yaml", "problem: card-pairs").judge("run echoes").warns("`judge gen` renews it");
}

#[test]
fn flags_of_gen_make_no_suite_stale_and_hide_no_other_change() {
    for (flags, is_stale_with_other_groups) in [("--count 1", false), ("--seed 5", true)] {
        let place = generated(&[RANDOM], flags);
        assert!(!place.judge("check").exits(0).err.contains("renews"));
        place.write("judge.yaml", configuration(&[LISTED])).judge("check").exits(is_stale_with_other_groups.into());
        // Every stored case is still valid, and rightly answered.
        place.write("judge.yaml", configuration(&[RANDOM]).replace("1..50", "1..60"));
        place.judge("check").exits(1).says("the suite is stale: the declaration");
    }
}

#[test]
fn a_counted_suite_is_stale_once_its_generator_changes() {
    let place = Place::new();
    place.script("echoes", "read n; echo $n");
    place.script("other", "echo 2$1").script("draws", "echo $(($1 % 1000))");
    let declare = |generator: &str| {
        place.write("judge.yaml", format!("problem: {{reference: echoes, inputs: {{n: 0..999}}, stdin: n{generator}}}"))
    };
    let assert_stale = || place.judge("check").exits(1).says("the suite is stale: its generator has been edited");

    declare(", generator: draws").judge("gen --count 2 --size small").exits(0);
    place.judge("check").exits(0);
    for generator in ["", ", generator: other"] {
        declare(generator);
        assert_stale();
    }
    declare(", generator: draws").script("draws", "echo $(($1 % 100))");
    assert_stale();
}

#[test]
fn a_suite_that_records_no_flags_is_stale_only_where_none_would_explain_it() {
    for (flags, is_stale_with_other_groups) in [("--count 1", false), ("--seed 5", true)] {
        let place = generated(&[RANDOM], flags);
        let manifest = place.read("cases/manifest.json");
        let as_in_release_0_1: String = manifest.lines().filter(|line| !line.contains("\"flags\"")).collect();
        place.write("cases/manifest.json", as_in_release_0_1).judge("check").exits(0);
        place.write("judge.yaml", configuration(&[LISTED])).judge("check").exits(is_stale_with_other_groups.into());
    }
}
