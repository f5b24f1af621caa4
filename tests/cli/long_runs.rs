//! Interrupting, resuming, sharding and merging.

use crate::place::{Place, Ran, each, source_of};
use crate::reports::{EVERY_REPORT, small_class};
use serde_json::Value;

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_writes_what_has_finished_and_resume_does_the_rest() {
    let name = format!("slow{}", std::process::id());
    let place = Place::with_input("");
    place.script("class/1", "echo done").script("class/3", "echo no");
    place.write(
        "class/2.c",
        format!(
            "#include <sys/prctl.h>\n#include <unistd.h>\nint main() {{ prctl(PR_SET_NAME, \"{name}\"); sleep(60); }}"
        ),
    );
    let judge = place.command(&format!("run class --cases cases --jobs 1 {EVERY_REPORT}")).spawn().unwrap();
    crate::place::wait_until("the second runs", || crate::sandbox::is_running(&name));
    crate::place::interrupt(&judge);
    Ran::from(judge.wait_with_output().unwrap()).exits(130).says("Partial: interrupted with 2 submissions unfinished");
    let report = place.json("r.json");
    assert_eq!((&report["partial"], each(&report["submissions"], "path")), (&true.into(), "class/1".to_owned()));
    assert!(
        place.read("r.csv").contains("UNFINISHED")
            && place.read("r.html").contains("Partial report")
            && place.read("r.xml").contains("partial report")
    );
    assert_eq!(report["unfinished_folders"]["class/3"], "class/3");
    place.write("class/2.c", source_of("tests/fixtures/programs/is_right.c"));
    place.judge("run class --cases cases --resume r.json --json r.json").exits(1).warns("1 of 3 submissions unchanged");
    assert_eq!(
        (&place.json("r.json")["partial"], each(&place.json("r.json")["submissions"], "verdict")),
        (&false.into(), "AC AC WA".to_owned())
    );
}

#[test]
fn a_student_with_a_file_unfinished_has_one_row_and_no_score_unless_accepted() {
    let place = small_class();
    let mut report = place.judge("run class --cases cases --json -").json();
    let left = [
        ("class/김철수/third", "class/김철수"),
        ("class/best/more", "class/best"),
        ("class/z/a", "class/z"),
        ("class/z/b", "class/z"),
    ];
    report["unfinished"] = left.iter().map(|(path, _)| *path).collect();
    report["unfinished_folders"] = left.into_iter().collect();
    let sheet = place.write("r.json", report.to_string()).judge("report r.json --by-folder --csv -").out;
    let cells = |line: &str| [0, 3, 4].map(|column| line.split(',').nth(column).unwrap().to_owned()).join(" ");
    let rows: Vec<String> = sheet.lines().skip(1).map(cells).collect();
    assert_eq!(rows, ["best AC 100", "lee RE 0", "none MISSING ", "z UNFINISHED ", "김철수 UNFINISHED "]);
}

#[test]
fn resume_judges_only_new_or_changed_submissions_and_cases() {
    let place = small_class();
    let mut report = place.judge("run class --cases cases --json -").json();
    // No real run has this figure, so it shows which results were taken over.
    for result in report["submissions"].as_array_mut().unwrap() {
        result["cases"].as_array_mut().unwrap().iter_mut().for_each(|case| case["memory_kib"] = 7.into());
    }
    place.write("old.json", report.to_string());
    let recalled = |options: &str| {
        let report = place.judge(&format!("run class --cases cases --resume old.json --json - {options}")).json();
        let count =
            |result: &Value| result["cases"].as_array().unwrap().iter().filter(|case| case["memory_kib"] == 7).count();
        report["submissions"].as_array().unwrap().iter().map(count).collect::<Vec<_>>()
    };
    assert_eq!(recalled(""), [3, 3, 3, 3]);
    place.script("class/lee/only", "echo 4").script("class/new/only", "echo 4");
    assert_eq!(recalled(""), [3, 0, 0, 3, 3]);
    place.case("cases/2", "1100/0000/0000/0000 @0,1", "3");
    assert_eq!(recalled(""), [2, 0, 0, 2, 2]);
    assert_eq!(recalled("--time-limit 3s"), [0; 5]);
}

#[test]
fn shards_that_are_missing_repeated_or_of_another_run_are_refused() {
    let place = small_class();
    let run = |options: &str, name: &str| place.judge(&format!("run class --cases cases {options} --json {name}.json"));
    (1..=5).for_each(|shard| _ = run(&format!("--shard {shard}/5"), &shard.to_string()));
    place.judge("report 1.json 2.json 3.json 4.json 5.json").exits(1).says("4 submissions");
    place.judge("report 1.json 2.json 5.json").refuses("missing: 3/5, 4/5");
    place.judge("report 1.json 2.json 2.json").refuses("shard 2/5 is repeated");
    for (options, cause) in [
        ("--shard 2/2", "another run"),
        ("--shard 2/5 --case 1", "another suite"),
        ("--shard 2/5 --time-limit 1s", "other limits"),
    ] {
        run(options, "other");
        place.judge("report 1.json other.json").refuses(cause);
    }
    run("", "whole");
    place.judge("report whole.json whole.json").refuses("is repeated");
}

#[test]
fn a_file_that_is_no_report_is_refused() {
    let place = small_class();
    let mut report = place.judge("run class --cases cases --json -").json();
    report["submissions"][0]["cases"].as_array_mut().unwrap().pop();
    for (text, cause) in [
        ("{", "not a `run` report"),
        ("{\"schema\": 1}", "missing field"),
        ("{\"schema\": 2}", "its schema is 2"),
        (&report.to_string(), "do not match"),
    ] {
        place.write("bad.json", text).judge("report bad.json").refuses(cause).warns("bad.json");
        place.judge("run class --cases cases --resume bad.json").refuses(cause);
    }
}

#[test]
fn what_a_killed_judge_left_half_written_is_removed_once_it_is_old() {
    let place = Place::with_input("");
    place.write(".judge-old.unfinished", "").write(".judge-new.unfinished", "").write(".judge-notes", "");
    for name in [".judge-old.unfinished", ".judge-notes"] {
        std::fs::File::open(place.path(name)).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    }

    place.judge(&format!("run {} --cases cases --json report.json", place.fixture("programs/is_right.c"))).exits(0);
    let left = [".judge-old.unfinished", ".judge-new.unfinished", ".judge-notes"].map(|name| place.path(name).exists());
    assert_eq!(left, [false, true, true]);
}

/// A class of three, whose second runs until it is stopped. Returns once the first is in the report.
#[cfg(target_os = "linux")]
fn start_stuck_run(place: &Place) -> std::process::Child {
    place.script("class/1", "echo done").script("class/2", "exec sleep 50").script("class/3", "echo no");
    let mut command = place.command("run class --cases cases --jobs 1 --time-limit 30s --json r.json");
    let judge = command.stderr(std::fs::File::create(place.path("log")).unwrap()).spawn().unwrap();
    // Whenever the file is there, it is whole.
    crate::place::wait_until("the first is saved", || {
        place.path("r.json").exists() && each(&place.json("r.json")["submissions"], "path") == "class/1"
    });
    judge
}

#[cfg(target_os = "linux")]
#[test]
fn a_run_that_is_killed_has_told_its_progress_and_leaves_a_report_to_resume() {
    let place = Place::with_input("");
    let mut judge = start_stuck_run(&place);
    crate::place::wait_until("it tells", || place.read("log").contains("progress: Judged 1 of 3, 1 of 3 cases, after"));
    judge.kill().and_then(|()| judge.wait()).unwrap();

    place.judge("report r.json").exits(1).says("2 submissions unfinished");
    place.script("class/2", "echo done");
    place
        .judge("run class --cases cases --time-limit 30s --resume r.json --json r.json")
        .warns("1 of 3 submissions unchanged");
    assert_eq!(each(&place.json("r.json")["submissions"], "verdict"), "AC AC WA");
}

#[cfg(target_os = "linux")]
#[test]
fn a_resumed_run_whose_terminal_is_closed_keeps_the_results_that_it_had_not_reached() {
    let place = Place::with_input("");
    place.script("class/3", "echo no").judge("run class --cases cases --time-limit 30s --json r.json").exits(1);
    place.script("class/2", "exec sleep 50");
    let mut command =
        place.command("run class --cases cases --jobs 1 --time-limit 30s --resume r.json --json r.json --csv r.csv");
    let judge = command.spawn().unwrap();
    crate::place::wait_until("it is under way", || place.json("r.json")["partial"] == true);
    rustix::process::kill_process(rustix::process::Pid::from_child(&judge), rustix::process::Signal::HUP).unwrap();

    Ran::from(judge.wait_with_output().unwrap()).exits(130);
    assert_eq!(each(&place.json("r.json")["submissions"], "path"), "class/3");
    assert!(place.read("r.csv").contains("UNFINISHED"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_report_that_can_no_longer_grow_stays_valid_and_resumes() {
    let place = Place::with_input("");
    let mut judge = start_stuck_run(&place);
    judge.kill().and_then(|()| judge.wait()).unwrap();
    place.script("class/2", "echo done");
    let before = place.read("r.json");

    // A limit on the size of files stands in for a full disk.
    let resume = "run class --cases cases --time-limit 30s --resume r.json --json r.json";
    let mut limited =
        place.tool("prlimit", &format!("--fsize={}:unlimited {} {resume}", before.len() / 2, crate::place::JUDGE));
    Ran::of(&mut limited).warns("the run goes on, and the report is as it was last written");
    assert_eq!(place.read("r.json"), before);
    place.judge(resume).exits(1).warns("1 of 3 submissions unchanged");
}

#[cfg(target_os = "linux")]
#[test]
fn a_run_with_no_result_yet_leaves_the_last_report_alone() {
    let place = Place::with_input("");
    let name = format!("idle{}", std::process::id());
    place.script("right", "echo done").judge("run right --cases cases --json r.json").exits(0);
    let before = place.read("r.json");
    let main = format!("int main() {{ prctl(PR_SET_NAME, \"{name}\"); sleep(50); }}");
    place.write("a.c", format!("#include <sys/prctl.h>\n#include <unistd.h>\n{main}"));

    let mut judge = place.command("run a.c --cases cases --time-limit 30s --json r.json").spawn().unwrap();
    crate::place::wait_until("it runs", || crate::sandbox::is_running(&name));
    judge.kill().and_then(|()| judge.wait()).unwrap();
    assert_eq!(place.read("r.json"), before);
}

#[cfg(target_os = "linux")]
#[test]
fn one_name_in_two_encodings_keeps_both_results() {
    use std::os::unix::ffi::OsStrExt;
    let place = Place::with_input("");
    place.script("class/김철수", "echo done").script("other", "echo no");
    let legacy = encoding_rs::EUC_KR.encode("김철수").0;
    std::fs::rename(place.path("other"), place.path("class").join(std::ffi::OsStr::from_bytes(&legacy))).unwrap();

    let results = place.judge("run class --cases cases --json -").json()["submissions"].take();
    assert_eq!(
        (each(&results, "path"), each(&results, "verdict")),
        ("class/김철수 class/김철수 (2)".into(), "WA AC".into())
    );
}
