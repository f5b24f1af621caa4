use crate::place::{Place, Ran, each, has, has_toolchain_for, source_of};
use unicode_width::UnicodeWidthStr;

/// The flag of each format, with a file.
pub const EVERY_REPORT: &str = "--json r.json --csv r.csv --junit r.xml --html r.html";

fn every_report_file() -> impl Iterator<Item = &'static str> {
    EVERY_REPORT.split(' ').filter(|word| !word.starts_with("--"))
}

/// Three students, one of whom handed in two files and one nothing.
pub fn small_class() -> Place {
    let place = Place::with_easy_boards();
    place
        .script("class/김철수/first", "echo 3")
        .script("class/김철수/second", "echo 4")
        .script("class/lee/only", "exit 1")
        .write("class/none/notes.txt", "");
    place.script("class/best/only", "read a b rest; read x; read x; read x; read r c; echo $((b + 2 + r - c))");
    place
}

#[test]
fn a_class_is_ranked_in_columns_that_hangul_does_not_shift() {
    let out = small_class()
        .judge("run class --cases cases")
        .exits(1)
        .says("4 submissions, 1 AC, 2 WA, 1 RE")
        .says("class/none/notes.txt")
        .out;
    let rows: Vec<(&str, &str)> = out.lines().filter_map(|line| line.split_once("executable")).collect();
    assert_eq!(
        rows.iter().map(|(start, _)| start.trim()).collect::<Vec<_>>(),
        ["1  best/only", "2  김철수/second", "3  김철수/first", "4  lee/only"]
    );
    assert!(rows.iter().all(|(start, _)| start.width() == rows[0].0.width()));
}

#[test]
fn the_gradebook_has_a_row_for_each_student() {
    let out = small_class().judge("run class --cases cases --by-folder --csv -").exits(1).out;
    assert!(out.starts_with('\u{feff}') && out.ends_with("\r\n"));
    insta::assert_snapshot!(out.trim_start_matches('\u{feff}').replace('\r', ""));
}

#[test]
fn a_gradebook_that_was_edited_is_kept_beside_the_new_one() {
    let place = small_class();
    let grade = || place.judge("run class --cases cases --csv grades.csv");
    grade();
    assert!(!grade().err.contains("edited"));
    let written = place.read("grades.csv");
    let edited = written.replace("66.66", "70");
    place.write("grades.csv", &edited);
    grade().warns("grades.edited-1.csv");
    // As a spreadsheet saves: a new file in the old one's place.
    std::fs::remove_file(place.path("grades.csv")).unwrap();
    place.write("grades.csv", &edited);
    grade().warns("grades.edited-2.csv");
    assert_eq!((place.read("grades.edited-1.csv"), place.read("grades.csv")), (edited, written));
}

#[test]
fn a_gradebook_is_known_by_its_contents_and_kept_if_nothing_vouches_for_it() {
    let place = small_class();
    let grade = || place.judge("run class --cases cases --csv grades.csv");
    grade();
    // As a backup or a synchronised folder restores it: the same bytes in a new file.
    let written = place.read("grades.csv");
    std::fs::remove_file(place.path("grades.csv")).unwrap();
    place.write("grades.csv", &written).script("class/late", "");
    assert!(!grade().err.contains("edited"));

    let written = place.read("grades.csv");
    std::fs::remove_file(place.path(".grades.csv.judge-sha256")).unwrap();
    place.script("class/later", "");
    grade().warns("grades.edited-1.csv");
    assert_eq!(place.read("grades.edited-1.csv"), written);
}

#[test]
fn archives_and_a_class_one_folder_too_deep_are_pointed_out() {
    let place = small_class();
    place.write("class/park/work.ZIP", "").write("class/choi.zip", "");
    place
        .judge("run class --cases cases --by-folder --csv -")
        .says("choi.zip,class/choi.zip,,MISSING")
        .says("passed over work.ZIP")
        .warns("passed over 2 archives");
    place.script("download/class/a/file", "").script("download/class/b/file", "");
    place.judge("run download --cases cases --by-folder").warns("all of download/class counts as one student's");
}

#[test]
fn a_crash_is_noted_by_its_exception() {
    if has("python3") {
        let place = small_class();
        place.write("class/crash.py", "def solution(board, r, c):\n    return board[4]\n");
        place.judge("run class --cases cases").says("1: IndexError: list index out of range");
    }
}

#[test]
fn junit_has_a_test_for_each_case_and_one_for_a_failed_build() {
    let place = small_class();
    let xml = place.write("class/lee/broken.c", "int main( {").judge("run class --cases cases --junit -").out;
    assert!(
        xml.contains("tests=\"16\"")
            && xml.contains("failures=\"7\"")
            && xml.contains("<testcase name=\"build\"")
            && xml.contains("type=\"RE\""),
        "{xml}"
    );
}

#[test]
fn names_and_output_stay_text_in_every_report() {
    let place = Place::with_input("");
    let source = source_of("tests/fixtures/programs/prints_markup.c");
    for name in ["=SUM(1)", "a;@cmd", "<img src=x onerror=alert(1)>", "\x1b[2J\"\n\u{202e}", "]]>&"] {
        place.write(&format!("class/{name}/-{name}.c"), &source);
    }
    let table = place.judge(&format!("run class --cases cases {EVERY_REPORT}")).exits(1).out;
    let single = place.judge("run 'class/=SUM(1)' --cases cases").says("\\x1b[2J").out;
    for text in [table, single].into_iter().chain(every_report_file().map(|name| place.read(name))) {
        assert!(!text.contains(|character: char| character.is_control() && !"\r\n".contains(character)), "{text}");
    }
    let page = place.read("r.html");
    // One for each row, one for the data, and the script itself.
    assert!(!page.contains("<img") && page.matches("</script>").count() == 5 + 2);
    let sheet = place.read("r.csv");
    for row in csv::Reader::from_reader(sheet.as_bytes()).records() {
        assert!(
            row.unwrap().iter().flat_map(|cell| cell.split(';')).all(|cell| !cell.starts_with(['=', '+', '-', '@'])),
            "{sheet}"
        );
    }
    if has("python3") {
        Ran::of(&mut place.tool("python3", "-c 'import xml.dom.minidom as xml; xml.parse(\"r.xml\")'")).exits(0);
    }
}

#[test]
fn an_unwritable_path_or_someone_elses_file_is_refused_before_judging() {
    let place = Place::with_input("");
    place.script("slow", "exec sleep 60").write("grades.csv", "name,grade\n");
    for (option, cause) in [
        ("--json absent/r.json", "cannot write it"),
        ("--html cases", "it is a folder"),
        ("--csv grades.csv", "judge did not write it"),
        ("--csv - --json -", "same place"),
    ] {
        place.judge(&format!("run slow --cases cases --time-limit 60s {option}")).refuses(cause);
    }
    assert_eq!(place.read("grades.csv"), "name,grade\n");
}

#[test]
fn its_own_reports_are_replaced_and_a_full_disk_costs_no_other() {
    let place = small_class();
    for _ in 0..2 {
        place.judge(&format!("run class --cases cases {EVERY_REPORT}")).exits(1);
    }
    if cfg!(target_os = "linux") {
        place
            .judge("run class --cases cases --json /dev/full --csv kept.csv")
            .exits(3)
            .warns("/dev/full: cannot write it: no space left");
        assert_eq!(place.read("kept.csv"), place.read("r.csv"));
    }
}

#[test]
fn thirty_mixed_submissions_are_graded_whole_or_in_shards_alike() {
    let place = Place::with_easy_boards();
    let shapes = "keeps_globals.py keeps_globals.js keeps_globals.cpp KeepsGlobals.java program.rs throws.py returns_nothing.js Throws.java unclosed.cpp lacks_solution.py";
    let shapes: Vec<&str> = shapes.split(' ').filter(|file| has_toolchain_for(file)).collect();
    for (student, file) in shapes.iter().cycle().take(30).enumerate() {
        place.write(&format!("class/학생{student}/{file}"), source_of(&format!("tests/fixtures/shapes/{file}")));
    }
    place.judge(&format!("run class --cases cases {EVERY_REPORT}")).says("30 submissions");
    for shard in [1, 2] {
        place.judge(&format!("run class --cases cases --shard {shard}/2 --json {shard}.json")).says("15 submissions");
    }
    place
        .judge("report 2.json 1.json --json merged.json --csv merged.csv --html merged.html --junit merged.xml")
        .says("30 submissions");
    assert_eq!(place.read("merged.csv"), place.read("r.csv"));
    for field in ["path", "verdict", "score", "diagnosis"] {
        assert_eq!(
            each(&place.json("merged.json")["submissions"], field),
            each(&place.json("r.json")["submissions"], field)
        );
    }
}
