use crate::place::{JUDGE, Place, Ran, each, in_project, tree, wait_until};
use std::collections::{BTreeMap, HashSet};

const GROUPS: &str = "groups:
  - { name: sample, source: samples }
  - { name: a, source: random, count: 30, pairs: 2-6 }
  - { name: b, source: random, count: 5, pairs: 1-4, labels: gapped }
  - { name: own, source: listed, boards: ['0004/0004/0000/0000 @2,3', [[[1,1,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0]], 0, 0]] }
";

fn boards(place: &Place) -> Vec<Vec<u8>> {
    let numbers = |text: &str| text.split_whitespace().map(|number| number.parse().unwrap()).collect();
    place.tree("cases").iter().filter(|(name, _)| name.ends_with(".in")).map(|(_, text)| numbers(text)).collect()
}

#[test]
fn the_committed_suite_is_what_the_default_configuration_gives() {
    let place = Place::new();
    place.judge("gen").exits(0).says("Wrote 100 cases");
    assert!(place.tree("cases") == tree(&in_project("cases")), "run `judge gen` and commit cases/");
    let full =
        boards(&place).iter().filter(|board| board[..16].iter().filter(|&&label| label > 0).count() == 12).count();
    assert_eq!(full, 12);
}

#[test]
fn the_built_in_suite_catches_each_fault_twice_unless_one_board_alone_shows_it() {
    let report = Place::new().judge("check --json -").exits(0).json();
    let faults = report["strength"]["faults"].as_array().unwrap();
    let caught_once: Vec<_> = faults.iter().filter(|fault| fault["cases"].as_u64() < Some(2)).collect();

    // The eight inputs that it fails are one board, turned and mirrored.
    assert_eq!(caught_once.iter().map(|fault| &fault["name"]).collect::<Vec<_>>(), ["dear-pairs-dropped/5"]);
}

#[test]
fn a_seed_gives_the_same_bytes_in_every_release() {
    let place = Place::new();
    place.write("judge.yaml", GROUPS).judge("gen --seed 7").exits(0);
    insta::assert_snapshot!(each(&place.json("cases/manifest.json")["cases"], "input"));
    assert_eq!(
        place.read("cases/own/01.in") + &place.read("cases/own/01.out"),
        "0 0 0 4\n0 0 0 4\n0 0 0 0\n0 0 0 0\n2 3\n4\n"
    );
    place.judge("gen --seed 8 --out other").exits(0);
    assert_ne!(place.read("cases/a/01.in"), place.read("other/a/01.in"));
}

#[test]
fn the_number_of_cores_changes_nothing() {
    let place = Place::new();
    place
        .write("judge.yaml", format!("{GROUPS}  - {{ name: m, source: mined, count: 4, pairs: 1-2 }}\n"))
        .judge("gen")
        .exits(0);
    if crate::place::has("taskset") {
        Ran::of(&mut place.tool("taskset", &format!("1 '{JUDGE}' gen --out single"))).exits(0);
        assert_eq!(place.tree("cases"), place.tree("single"));
    }
}

#[test]
fn changing_one_group_leaves_the_others() {
    let place = Place::new();
    let mined = "  - { name: m, source: mined, count: 4, pairs: 1-2 }\n";
    let others = || {
        place
            .tree("cases")
            .into_iter()
            .filter(|(name, _)| !name.starts_with("a/") && name != "manifest.json")
            .collect::<BTreeMap<_, _>>()
    };
    place.write("judge.yaml", format!("{GROUPS}{mined}")).judge("gen").exits(0);
    let before = others();
    place
        .write("judge.yaml", GROUPS.replace("count: 30, pairs: 2-6", "count: 9, pairs: 1") + mined)
        .judge("gen")
        .exits(0);
    assert_eq!(others(), before);
    assert_eq!(place.tree("cases/a").len(), 18);
}

#[test]
fn random_cases_cover_every_size_and_cursor_with_the_labels_asked_for() {
    let place = Place::new();
    let pairs = |board: &Vec<u8>| board[..16].iter().filter(|&&label| label > 0).count() as u8 / 2;
    let is_dense = |board: &Vec<u8>| *board[..16].iter().max().unwrap() == pairs(board);
    for (labels, sizes, kinds) in
        [("dense", 6, vec![true]), ("gapped", 5, vec![false]), ("sparse", 6, vec![false, true])]
    {
        place.judge(&format!("gen --count 32 --labels {labels}")).exits(0);
        let boards = boards(&place);
        assert_eq!(boards.iter().map(pairs).collect::<HashSet<_>>().len(), sizes);
        assert_eq!(boards.iter().map(|board| &board[16..]).collect::<HashSet<_>>().len(), 16);
        assert_eq!(boards.iter().map(is_dense).collect::<HashSet<_>>(), kinds.into_iter().collect());
    }
}

#[test]
fn every_distinct_case_can_be_asked_for_and_no_more() {
    let place = Place::new();
    place.judge("gen --count 1920 --pairs 1").exits(0);
    assert_eq!(boards(&place).into_iter().collect::<HashSet<_>>().len(), 1920);
    place.judge("gen --count 1921 --pairs 1").refuses("only 1,920 exist");
    place.judge("gen --count 1 --pairs 6 --labels gapped").refuses("no such board");
    place.judge("gen --pairs 2").refuses("go with --count");
    assert_eq!(boards(&place).len(), 1920);
}

#[test]
fn a_board_in_two_groups_is_written_once() {
    let place = Place::new();
    let groups = "groups: [{name: all, source: random, count: 1919, pairs: 1}, {name: own, boards: ['1100/0000/0000/0000 @0,0', '1100/0000/0000/0000 @0,0']}]";
    place.write("judge.yaml", groups).judge("gen").exits(0).says("less those");
    assert_eq!((boards(&place).len(), boards(&place).into_iter().collect::<HashSet<_>>().len()), (1920, 1920));
}

#[test]
fn files_that_it_did_not_write_are_kept() {
    for (out, below) in [("cases", "cases/"), (".", "")] {
        let place = Place::new();
        let at = |name: &str| format!("{below}{name}");
        place.judge(&format!("gen --count 5 --out {out}")).exits(0);
        place.write(&at("notes.txt"), "mine").write(&at("random/own.in"), "mine").write(&at("random/05.out"), "mine");
        place.judge(&format!("gen --count 2 --out {out}")).exits(0).warns("random/05.out.edited-1");
        let names: Vec<String> =
            place.tree(out).into_iter().filter(|(_, text)| text == "mine").map(|(name, _)| name).collect();
        assert_eq!(names, ["notes.txt", "random/05.out.edited-1", "random/own.in"]);
        assert_eq!(place.tree(out).len(), 3 + 5);
        place
            .write(&at("random/03.in"), "mine")
            .judge(&format!("gen --count 3 --out {out}"))
            .refuses("random/03.in: it is in the way");
        assert_eq!(place.read(&at("random/03.in")), "mine");
    }
}

#[test]
fn killed_half_way_it_leaves_a_whole_suite() {
    let place = Place::new();
    place.judge("gen --count 5").exits(0);
    let before = place.tree("cases");
    let mut child = place.command("gen --count 100000").spawn().unwrap();
    wait_until("it writes", || place.path(".cases.judge-staging/random/000100.in").exists());
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(place.tree("cases"), before);
    place.judge("gen --count 3").exits(0);
    assert_eq!(place.tree(".").len(), 7);
}

#[test]
fn a_failing_disk_is_named_and_leaves_the_old_suite() {
    let place = Place::new();
    place.judge("gen --count 5").exits(0);
    let before = place.tree(".");
    Ran::of(&mut place.tool("sh", &format!("-c 'ulimit -f 4; exec \"{JUDGE}\" gen --count 100'")))
        .exits(3)
        .warns("cases/manifest.json: cannot write it");
    assert_eq!(place.tree("."), before);
}
