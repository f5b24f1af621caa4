//! Reading a folder of cases.

use crate::place::{Place, assert_verdict, each};

const BOARD: &str = "1100/0000/0000/0000 @0,0";

#[test]
fn any_folder_of_inputs_and_answers_is_a_suite() {
    let place = Place::new();
    place
        .case("cases/10", "a", "a")
        .case("cases/9", "b", "b")
        .write("cases/secret/g/1.in", "c")
        .write("cases/secret/g/1.ans", "c");
    place
        .write("cases/secret/g/1.out", "shown in the statement")
        .write("cases/invalid_input/bad.in", "")
        .write("cases/._9.in", "");
    assert_eq!(each(&place.result(place.fixture("programs/echoes.c"))["cases"], "name"), "9 10 secret/g/1");
    let out = place
        .case("cases/9", "b", "z")
        .judge("run echoes.c --cases cases --html page.html")
        .exits(1)
        .says("score 66.66/100")
        .says("│ b")
        .out;
    for word in ["board", "card", "pair", "stress"] {
        assert!(
            !out.contains(word)
                && !place
                    .read("page.html")
                    .replace("card-judge", "")
                    .replace("keyboard", "")
                    .replace("clipboard", "")
                    .contains(word),
            "{word}"
        );
    }
}

#[test]
fn an_empty_suite_or_an_input_without_an_answer_is_an_error() {
    let place = Place::new();
    place.script("any", "").judge("run any --cases cases").refuses("cases: cannot read it");
    place.write("cases/notes.txt", "").judge("run any --cases cases").refuses("holds no cases");
    place
        .case("cases/1", "", "")
        .write("cases/2.in", "")
        .judge("run any --cases cases")
        .refuses("cases/2.in: it has no answer");
    place.case("boards/1", BOARD, "\n").judge("run any --cases boards").refuses("boards/1.out: it is empty");
}

#[test]
fn a_mix_of_problems_names_the_odd_file_unless_the_problem_is_given() {
    let place = Place::new();
    place.case("cases/1", BOARD, "3").case("cases/2", BOARD, "3").case("cases/3", "1 2", "3").script("three", "echo 3");
    place.judge("run three --cases cases").refuses("cases/3.in");
    place.judge("run three --cases cases --problem card-pairs").refuses("cases/3.in, line 1");
    place.judge("run three --cases cases --problem any").exits(0);
    place
        .case("cases/1", "2 1", "3")
        .judge("run three --cases cases")
        .refuses("cases/2.in: it reads as a case of card-pairs");
}

#[test]
fn a_file_saved_on_windows_gives_the_same_verdict() {
    let place = Place::new();
    let utf16: Vec<u8> = "\u{feff}가 1\r\n2\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [&utf16[..], "\u{feff}가 1\n2\n".as_bytes(), "가 1\r\n2\r\n".as_bytes()] {
        place
            .case("cases/1", "가 1\n2\n", "")
            .write("cases/1.out", saved)
            .case("cases/2", "", "가 1\n2\n")
            .write("cases/2.in", saved);
        assert_verdict(&place.result(&format!("{} --checker exact", place.fixture("programs/echoes.c"))), "AC", "");
    }
}

#[test]
fn an_answer_in_utf16_needs_no_byte_order_mark() {
    let place = Place::with_input("");
    place.write("cases/1.out", b"d\0o\0n\0e\0\n\0").script("right", "echo done");
    assert_verdict(&place.result("right"), "AC", "");
}

#[test]
fn a_stored_answer_that_the_reference_disputes_draws_a_warning() {
    let place = Place::new();
    place.case("cases/1", BOARD, "4").script("three", "echo 3");
    place.judge("run three --cases cases").exits(1).warns("1: the stored answer is `4`, but the reference gives 3");
}

#[test]
fn a_missing_case_or_a_damaged_manifest_stops_the_run() {
    let place = Place::new();
    place.script("any", "").judge("gen --count 3").exits(0);
    let manifest = place.read("cases/manifest.json");
    place.write("cases/manifest.json", manifest.replacen("\"random\"", "\"renamed\"", 1));
    place.judge("run any --cases cases").refuses("is in none of its groups");
    place.write("cases/manifest.json", manifest);
    std::fs::remove_file(place.path("cases/random/02.in")).unwrap();
    place.judge("run any --cases cases").refuses("random/02.in: it is in the manifest, but missing");
    place.write("cases/manifest.json", "{\"version\": 9}").judge("run any --cases cases").refuses("its version is 9");
    place.write("cases/manifest.json", "{").judge("gen --count 1").refuses("manifest.json: it is not a manifest");
}

#[test]
fn a_case_of_50_mb_works_and_its_mismatch_is_brief() {
    let place = Place::new();
    let text = "123456789\n".repeat(5_000_000);
    let result = place.case("cases/1", &text, &text).result(place.fixture("programs/echoes.c"));
    assert_verdict(&result, "AC", "");
    assert!(result["cases"][0]["memory_kib"].as_u64() < Some(20_000), "the judge's 150 MB are charged to it: {result}");
    let ran = place
        .write("cases/1.out", [&text[..40_000_000], "7", &text[40_000_001..]].concat())
        .judge("run echoes.c --cases cases")
        .exits(1);
    assert!(ran.says("line 4000001, column 1: expected 723456789, got 123456789").out.len() < 1500);
}

#[test]
fn a_loop_a_fifo_or_an_oversized_file_is_named_and_never_hangs() {
    let place = Place::with_input("");
    place.script("class/right", "echo done");
    let spoil = |command: &str| assert!(place.tool("sh", &format!("-c '{command}'")).status().unwrap().success());
    let spoilers = [
        ("ln -s . NAME", "a loop of symbolic links"),
        ("ln -s $(basename NAME) NAME", "a loop of symbolic links"),
        ("ln -s absent NAME", "cannot read it"),
        ("mkfifo NAME", "it is a FIFO"),
        ("truncate -s 300M NAME", "it is too large"),
    ];
    for (command, cause) in spoilers {
        place.write("cases/2.out", "");
        spoil(&command.replace("NAME", "cases/2.in"));
        place.judge("run class --cases cases").refuses(cause).warns("cases/2.in");
        spoil(&format!("rm cases/2.in; {}", command.replace("NAME", "class/odd.c")));
        let ran = place.judge("run class --cases cases --json -").refuses(cause).warns("class/odd.c");
        assert!(each(&ran.json()["submissions"], "verdict").ends_with("AC"));
        spoil("rm class/odd.c");
    }
}

#[test]
fn a_case_that_is_edited_during_a_run_is_judged_as_loaded_or_not_at_all() {
    let (short, long) = ("1\n".to_owned(), "1\n".repeat(5000));
    let edits = [
        (&short, "echo 2 > 1.out; echo 2 > 2.in", "AC AC"),
        (&long, "printf 2 1<> 1.out", "JE AC"),
        (&long, "printf 2 1<> 2.in", "AC JE"),
        (&long, "printf 2 1<> 1.in", "JE AC"),
        (&long, "echo 2 >> 2.out", "AC JE"),
        (&long, "rm 2.in", "AC JE"),
        // As `judge gen` does when nothing has changed.
        (&long, "for file in *; do cp $file new; mv new $file; done", "AC AC"),
    ];
    for (text, edit, verdicts) in edits {
        let place = Place::new();
        place.case("cases/1", text, text).case("cases/2", text, text).write("judge.yaml", "limits: {processes: true}");
        // With no sandbox the submission makes the edit itself, which puts it inside the first case.
        let folder = place.path("cases").display().to_string();
        place.script("edits", &format!("cat; cd '{folder}'; [ -e ../edited ] || {{ : > ../edited; {edit}; }}"));

        let ran = place.judge("run edits --cases cases --sandbox off --jobs 1 --json -");
        assert_eq!(each(&ran.submission()["cases"], "verdict"), verdicts, "{edit}: {}", ran.out);
        if verdicts.contains("JE") {
            ran.exits(3).says(if edit.starts_with("rm") { "cannot read it" } else { "has changed since the suite" });
        }
    }
}
