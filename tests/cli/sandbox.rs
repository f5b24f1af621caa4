//! What a submission cannot do. Each guard's fixture is also shown to succeed without the sandbox.

use crate::hosts::{Host, Level, at_every_level, confining, confining_levels, unprivileged_user, without_namespaces};
use crate::place::{Place, Ran, assert_verdict, each, has_toolchain_for, interrupt, source_of, wait_until};
use std::fs;
use std::process::Child;

const SECRET: &str = "987654321";
const ALLOW_PROCESSES: &str = "limits: { processes: true }";
const EXIT_CODE_AFTER_INTERRUPT: i32 = 130;

/// A fixture prints `done` if it gets its way. `prepare_target` sets up what it goes for, and returns
/// the input that names that.
fn assert_guarded(fixture: &str, prepare_target: impl Fn(&Place) -> String) {
    for host in confining() {
        let place = Place::new();
        place.case("cases/1", &prepare_target(&place), "done");
        let file = place.fixture(fixture);

        let confined = host.run(&place, file).exits(1);
        assert_eq!(confined.json()["sandbox"], host.level.name(), "{host:?}");
        assert_eq!(confined.submission()["verdict"], "WA", "{host:?}");

        let unconfined = host.run(&place, &format!("{file} --sandbox off")).exits(0);
        assert_eq!(unconfined.json()["sandbox"], "off");
    }
}

fn path_in(place: &Place, name: &str) -> String {
    place.path(name).display().to_string()
}

/// Returns its path.
fn write_private_file(place: &Place, name: &str) -> String {
    place.write(name, SECRET);
    path_in(place, name)
}

fn case_verdicts(ran: &Ran) -> String {
    each(&ran.submission()["cases"], "verdict")
}

pub fn is_running(name: &str) -> bool {
    for process in fs::read_dir("/proc").unwrap().flatten() {
        if fs::read_to_string(process.path().join("comm")).is_ok_and(|its_name| its_name.trim() == name) {
            return true;
        }
    }
    false
}

#[test]
fn it_cannot_read_the_answers() {
    assert_guarded("guards/reads_a_file.c", |place| path_in(place, "cases/1.out"));
}

#[test]
fn it_cannot_read_other_submissions_or_the_users_files() {
    assert_guarded("guards/reads_a_file.c", |place| write_private_file(place, "home/other.c"));
}

#[test]
fn it_cannot_write_outside_its_scratch_folder() {
    assert_guarded("guards/writes_a_file.c", |place| write_private_file(place, "notes"));
    assert_guarded("guards/changes_a_mode.c", |place| write_private_file(place, "notes"));
}

#[test]
fn it_cannot_use_the_network() {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    assert_guarded("guards/connects.c", |_| listener.local_addr().unwrap().port().to_string());
}

#[test]
fn it_cannot_see_the_judges_environment() {
    assert_guarded("guards/reads_environment.c", |_| "JUDGE_CACHE_DIR=".to_owned());
}

#[test]
fn it_cannot_read_another_process_s_command_line() {
    assert_guarded("guards/reads_a_file.c", |_| format!("/proc/{}/cmdline", std::process::id()));
}

#[test]
fn each_case_can_read_its_own_part_of_proc() {
    for host in confining_levels() {
        let place = Place::new();
        // More than one Landlock ruleset serves.
        for number in 0..70 {
            place.case(&format!("cases/{number}"), ["/proc/self/maps", "/proc/cpuinfo"][number % 2], "done");
        }
        host.run(&place, place.fixture("guards/reads_a_file.c")).exits(0);
    }
}

/// Before its third version Landlock lets these through, so the filter must refuse them even for a run's own file.
#[test]
fn it_cannot_empty_a_file_that_it_does_not_open_for_writing() {
    for host in confining_levels().into_iter().filter(|host| host.level == Level::Landlock) {
        let place = Place::new();
        place.case("cases/1", "0", "done").case("cases/2", "3", "done").case("cases/3", "1", "done");
        let file = place.fixture("guards/empties_a_file.c");

        assert_eq!(case_verdicts(&host.run(&place, file)), "WA WA AC");
        host.run(&place, &format!("{file} --sandbox off")).exits(0);
    }
}

#[test]
fn deleted_files_that_stay_open_count_as_scratch_space() {
    for host in at_every_level() {
        let place = Place::new();
        place.case("cases/1", "5", "done").case("cases/2", "2", "done");
        let ran = host.run(&place, place.fixture("guards/keeps_deleted_files.c"));
        assert_eq!(case_verdicts(&ran), "OLE AC", "{host:?}");
    }
}

#[test]
fn the_folders_of_a_killed_jail_are_removed_by_the_next_judge_and_no_others_are() {
    for host in without_namespaces() {
        let place = Place::with_input("");
        place.write("temporary/judge-killed/made-by-judge", "").write("temporary/judge-killed/scratch/left", "");
        place.write("temporary/judge-notes/mine", "");
        let with_temporary = |file: &str| {
            let mut command = host.command(&place, &format!("run {file} --cases cases --time-limit 60s"));
            command.env("TMPDIR", place.path("temporary"));
            command
        };
        let is_case_running = || {
            let mut folders = fs::read_dir(place.path("temporary")).unwrap().flatten();
            folders.any(|folder| folder.path().join("submission/submission.c").exists())
        };

        let mut other_judge = with_temporary(place.fixture("programs/sleeps.c")).spawn().unwrap();
        wait_until("the other judge runs a case", is_case_running);
        Ran::of(&mut with_temporary(place.fixture("programs/is_right.c"))).exits(0);

        assert!(is_case_running(), "{host:?}");
        assert!(!place.path("temporary/judge-killed").exists(), "{host:?}");
        assert!(place.path("temporary/judge-notes/mine").exists(), "{host:?}");
        interrupt(&other_judge);
        other_judge.wait().unwrap();
    }
}

#[test]
fn a_command_that_cannot_start_fails_quietly_or_is_explained() {
    for host in confining_levels() {
        let place = Place::with_input("");
        let file = place.fixture("guards/spawns_a_command.c");
        assert_verdict(&host.run(&place, file).submission(), "RE", "tried to start another process; `processes: true`");
        host.run(&place, &format!("{file} --sandbox off")).exits(0);
    }
}

#[test]
fn it_cannot_signal_the_judge() {
    assert_guarded("guards/signals_the_judge.c", |_| String::new());

    for host in confining() {
        let place = Place::with_input("");
        host.run(&place, place.fixture("programs/kills_its_parent.c")).exits(0);
    }
}

#[test]
fn it_cannot_lower_the_limits_that_later_cases_inherit() {
    assert_guarded("guards/lowers_parents_limits.c", |_| String::new());
}

#[test]
fn it_cannot_hold_memory_out_of_sight() {
    assert_guarded("guards/hides_memory.c", |_| String::new());
}

#[test]
fn it_cannot_rewrite_its_input_at_any_level() {
    for host in confining() {
        let place = Place::with_input("input");
        let file = place.fixture("guards/rewrites_its_input.c");

        assert_verdict(&host.run(&place, file).submission(), "WA", "");
        assert_verdict(&host.run(&place, &format!("{file} --sandbox off")).submission(), "WA", "");
    }
}

#[test]
fn it_cannot_pass_state_to_a_later_case() {
    let shared_path = format!("/tmp/judge-test-{}", std::process::id());
    let shared_memory_key = (0x7200_0000 + std::process::id()).to_string();

    for host in confining() {
        assert_second_case_finds_nothing(host, "guards/remembers_in_a_file.c", &shared_path);
        assert_second_case_finds_nothing(host, "guards/remembers_in_shared_memory.c", &shared_memory_key);
    }
}

fn assert_second_case_finds_nothing(host: Host, fixture: &str, hiding_place: &str) {
    let place = Place::new();
    place.case("cases/1", hiding_place, "").case("cases/2", hiding_place, "done");
    let file = place.fixture(fixture);

    assert_eq!(case_verdicts(&host.run(&place, file)), "AC WA", "{host:?}");
    host.run(&place, &format!("{file} --sandbox off")).exits(0);
}

#[test]
fn starting_a_process_is_explained_and_can_be_allowed() {
    for host in confining() {
        let place = Place::with_input("");
        let file = place.fixture("guards/forks.c");
        assert_verdict(&host.run(&place, file).submission(), "RE", "tried to start another process; `processes: true`");
        host.run(&place, &format!("{file} --sandbox off")).exits(0);

        place.write("judge.yaml", ALLOW_PROCESSES);
        host.run(&place, file).exits(0);
    }
}

#[test]
fn the_compiler_cannot_read_the_answers_either() {
    for host in confining() {
        let place = Place::with_input("");
        let target = write_private_file(&place, "cases/secret.txt");
        place.write("thief.c", source_of("tests/fixtures/guards/includes_a_file.c").replace("TARGET", &target));

        // First, so that the cache is shown not to carry what it read into the sandbox.
        host.run(&place, "thief.c --sandbox off").exits(0);

        let result = host.run(&place, "thief.c").submission();
        assert_verdict(&result, "CE", "");
        assert!(!result.to_string().contains(SECRET), "{result}");
    }
}

#[test]
fn a_link_among_the_submissions_does_not_hand_over_its_target() {
    let place = Place::with_input("");
    place.write("private.txt", SECRET).write("class/note", "");
    std::os::unix::fs::symlink("../private.txt", place.path("class/link.c")).unwrap();

    let ran = place.judge("run class --cases cases --json -").refuses("is not followed");
    assert!(!ran.out.contains(SECRET));
}

#[test]
fn answers_stay_hidden_inside_a_folder_that_a_language_may_read() {
    for host in confining() {
        let place = Place::new();
        place.write("judge.yaml", "languages: { c: { readable: [.] } }").write("library", "shared");
        place.case("cases/1", &path_in(&place, "library"), "done");
        place.case("cases/2", &path_in(&place, "cases/1.out"), "done");

        let ran = host.run(&place, place.fixture("guards/reads_a_file.c"));
        assert_eq!(case_verdicts(&ran), "AC WA", "{host:?}");
    }
}

#[test]
fn nothing_is_left_running_however_the_case_or_the_judge_ends() {
    let child_name = format!("left{}", std::process::id());

    for host in at_every_level() {
        // The input names the child, and says for how many seconds its parent stays.
        let place = Place::with_input(&format!("{child_name} 0"));
        place.write("judge.yaml", ALLOW_PROCESSES);
        let file = place.fixture("programs/leaves_a_child.c");
        host.run(&place, file).exits(0);
        assert!(!is_running(&child_name), "{host:?} after its exit");

        place.write("cases/1.in", format!("{child_name} 60"));
        assert_verdict(&host.run(&place, &format!("{file} --time-limit 50ms")).submission(), "TLE", "");
        assert!(!is_running(&child_name), "{host:?} after a time-out");

        let mut judge = judge_until_child_runs(host, &place, file, &child_name);
        interrupt(&judge);
        assert_eq!(judge.wait().unwrap().code(), Some(EXIT_CODE_AFTER_INTERRUPT));
        wait_until("the child of an interrupted judge is gone", || !is_running(&child_name));

        let mut judge = judge_until_child_runs(host, &place, file, &child_name);
        judge.kill().unwrap();
        assert_eq!(judge.wait().unwrap().code(), None);
        wait_until("the child of a killed judge is gone", || !is_running(&child_name));
    }
}

fn judge_until_child_runs(host: Host, place: &Place, file: &str, child_name: &str) -> Child {
    let judge = host.command(place, &format!("run {file} --cases cases --time-limit 60s")).spawn().unwrap();
    wait_until("the child runs", || is_running(child_name));
    judge
}

#[test]
fn a_lower_level_warns_once_and_strict_refuses_it() {
    for host in at_every_level() {
        let warning = match host.level {
            Level::Namespaces => continue,
            Level::Landlock => "can see which files",
            Level::Limits => "can read and write your files",
        };
        let place = Place::with_input("");
        let right = place.fixture("programs/is_right.c");
        let sleeper = place.fixture("programs/sleeps.c");

        let ran = host.run(&place, &format!("{right} {sleeper} --time-limit 20ms")).exits(1).warns(warning);
        assert_eq!(ran.err.lines().count(), 1, "{}", ran.err);
        assert_eq!(ran.json()["sandbox"], host.level.name());
        assert_eq!(each(&ran.json()["submissions"], "verdict"), "AC TLE");

        host.run(&place, &format!("{right} --sandbox strict")).exits(3).warns("needs namespaces");
        host.doctor(&place).says("`namespaces` is not available").says("allow user namespaces");
        host.doctor(&place).says(if host.level == Level::Landlock { "command line" } else { "escape its limit" });
    }
}

#[test]
fn limits_hold_at_every_level() {
    for host in at_every_level() {
        let place = Place::with_input("");
        let files = [
            place.fixture("programs/spins.c"),
            place.fixture("programs/fills_static_array.c"),
            place.fixture("programs/floods_output.c"),
            place.fixture("programs/fills_scratch.c"),
        ];

        let report = host.run(&place, &format!("{} --time-limit 700ms --memory-limit 128MiB", files.join(" "))).json();
        assert_eq!(each(&report["submissions"], "verdict"), "TLE MLE OLE OLE", "{host:?}");
    }
}

#[test]
fn runtimes_with_many_threads_and_large_address_spaces_work_at_every_level() {
    let fixtures = ["shapes/program.js", "shapes/KeepsGlobals.java", "shapes/keeps_globals.py", "shapes/program.rs"];

    for host in confining_levels() {
        let place = Place::with_easy_boards();
        for fixture in fixtures {
            if has_toolchain_for(fixture) {
                host.run(&place, &format!("{} --memory-limit 128MiB", place.fixture(fixture))).exits(0);
            }
        }
    }
}

#[test]
fn an_unreadable_file_is_named() {
    let host = Host { level: Level::Namespaces, user: unprivileged_user() };

    for name in ["cases/1.out", "class/a.c", "class/closed"] {
        let place = Place::with_input("");
        place.write("class/a.c", source_of("tests/fixtures/programs/is_right.c")).write("class/closed/note", "");

        Ran::of(&mut place.tool("chmod", &format!("000 {name}"))).exits(0);
        host.run(&place, "class").refuses(&format!("{name}: cannot read it: permission denied"));
        Ran::of(&mut place.tool("chmod", &format!("700 {name}"))).exits(0);
    }
}
