//! What a submission cannot do. Each guard's fixture is also shown to succeed without the sandbox.

use crate::hosts::{Host, confining};
use crate::place::{Place, Ran, assert_verdict, each, has_toolchain_for, interrupt, source_of, wait_until};

/// `input` sets up the fixture's target in the place, and names it.
fn assert_guarded(fixture: &str, input: impl Fn(&Place) -> String) {
    for host in confining() {
        let place = Place::new();
        place.case("cases/1", &input(&place), "done");
        let file = place.fixture(fixture);
        let confined = host.run(&place, file).exits(1);
        assert_eq!(
            (&confined.json()["sandbox"], &confined.submission()["verdict"]),
            (&host.level.into(), &"WA".into()),
            "{host:?}"
        );
        assert_eq!(host.run(&place, &format!("{file} --sandbox off")).exits(0).json()["sandbox"], "off");
    }
}

fn path_in(place: &Place, name: &str) -> String {
    place.path(name).display().to_string()
}

#[test]
fn it_cannot_read_the_answers() {
    assert_guarded("guards/reads_a_file.c", |place| path_in(place, "cases/1.out"));
}

#[test]
fn it_cannot_read_other_submissions_or_the_users_files() {
    assert_guarded("guards/reads_a_file.c", |place| path_in(place.write("home/other.c", "secret"), "home/other.c"));
}

#[test]
fn it_cannot_write_outside_its_scratch_folder() {
    assert_guarded("guards/writes_a_file.c", |place| path_in(place.write("notes", "mine"), "notes"));
    assert_guarded("guards/changes_a_mode.c", |place| path_in(place.write("notes", "mine"), "notes"));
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
    for (host, option) in confining().into_iter().flat_map(|host| [(host, ""), (host, "--sandbox off")]) {
        let place = Place::with_input("input");
        assert_verdict(
            &host.run(&place, &format!("{} {option}", place.fixture("guards/rewrites_its_input.c"))).submission(),
            "WA",
            "",
        );
    }
}

#[test]
fn it_cannot_pass_state_to_a_later_case() {
    for host in confining() {
        let place = Place::new();
        let in_shared_folder = format!("/tmp/judge-test-{}", std::process::id());
        let key = (0x7200_0000 + std::process::id()).to_string();
        for (fixture, target) in
            [("guards/remembers_in_a_file.c", in_shared_folder), ("guards/remembers_in_shared_memory.c", key)]
        {
            let file = place.case("cases/1", &target, "").case("cases/2", &target, "done").fixture(fixture);
            assert_eq!(each(&host.run(&place, file).submission()["cases"], "verdict"), "AC WA", "{host:?}");
            host.run(&place, &format!("{file} --sandbox off")).exits(0);
        }
    }
}

#[test]
fn starting_a_process_is_explained_and_can_be_allowed() {
    for host in confining() {
        let place = Place::with_input("");
        let file = place.fixture("guards/forks.c");
        assert_verdict(&host.run(&place, file).submission(), "RE", "tried to start another process; `processes: true`");
        host.run(&place, &format!("{file} --sandbox off")).exits(0);
        host.run(place.write("judge.yaml", "limits: { processes: true }"), file).exits(0);
    }
}

#[test]
fn the_compiler_cannot_read_the_answers_either() {
    for host in confining() {
        let place = Place::with_input("");
        place.write("cases/secret.txt", "987654321");
        place.write(
            "thief.c",
            source_of("tests/fixtures/guards/includes_a_file.c")
                .replace("TARGET", &path_in(&place, "cases/secret.txt")),
        );
        // First, so that the cache is shown not to carry what it read into the sandbox.
        host.run(&place, "thief.c --sandbox off").exits(0);
        let result = host.run(&place, "thief.c").submission();
        assert!(result["verdict"] == "CE" && !result.to_string().contains("987654321"), "{result}");
    }
}

#[test]
fn a_link_among_the_submissions_does_not_hand_over_its_target() {
    let place = Place::with_input("");
    place.write("private.txt", "987654321").write("class/note", "");
    std::os::unix::fs::symlink("../private.txt", place.path("class/link.c")).unwrap();
    assert!(!place.judge("run class --cases cases --json -").refuses("is not followed").out.contains("987654321"));
}

#[test]
fn answers_stay_hidden_inside_a_folder_that_a_language_may_read() {
    for host in confining() {
        let place = Place::new();
        place.write("judge.yaml", "languages: { c: { readable: [.] } }").write("library", "shared");
        place.case("cases/1", &path_in(&place, "library"), "done").case(
            "cases/2",
            &path_in(&place, "cases/1.out"),
            "done",
        );
        assert_eq!(
            each(&host.run(&place, place.fixture("guards/reads_a_file.c")).submission()["cases"], "verdict"),
            "AC WA",
            "{host:?}"
        );
    }
}

pub fn is_running(name: &str) -> bool {
    std::fs::read_dir("/proc")
        .unwrap()
        .flatten()
        .any(|process| std::fs::read_to_string(process.path().join("comm")).is_ok_and(|own| own.trim() == name))
}

#[test]
fn nothing_is_left_running_however_the_case_or_the_judge_ends() {
    let name = format!("left{}", std::process::id());
    for host in confining().into_iter().chain([Host { level: "limits", drops_root: false }]) {
        let place = Place::with_input(&format!("{name} 0"));
        let file = place.write("judge.yaml", "limits: { processes: true }").fixture("programs/leaves_a_child.c");
        host.run(&place, file).exits(0);
        assert!(!is_running(&name), "{host:?} after its exit");
        place.write("cases/1.in", format!("{name} 60"));
        assert_verdict(&host.run(&place, &format!("{file} --time-limit 50ms")).submission(), "TLE", "");
        assert!(!is_running(&name), "{host:?} after a time-out");
        for is_killed in [false, true] {
            let mut judge =
                host.command(&place, &format!("run {file} --cases cases --time-limit 60s")).spawn().unwrap();
            wait_until("the child runs", || is_running(&name));
            if is_killed {
                judge.kill().unwrap()
            } else {
                interrupt(&judge)
            }
            assert_eq!(judge.wait().unwrap().code(), (!is_killed).then_some(130));
            wait_until("the child is gone", || !is_running(&name));
        }
    }
}

#[test]
fn a_lower_level_warns_once_and_strict_refuses_it() {
    let landlock =
        confining().into_iter().filter(|host| host.level == "landlock").map(|host| (host, "can see which files"));
    for (host, loss) in landlock.chain([(Host { level: "limits", drops_root: false }, "can read and write your files")])
    {
        let place = Place::with_input("");
        let file = place.fixture("programs/is_right.c");
        let ran = host
            .run(&place, &format!("{file} {}", place.fixture("programs/sleeps.c").to_owned() + " --time-limit 20ms"))
            .exits(1)
            .warns(loss);
        assert_eq!(
            (ran.err.lines().count(), &ran.json()["sandbox"], each(&ran.json()["submissions"], "verdict")),
            (1, &host.level.into(), "AC TLE".to_owned())
        );
        host.run(&place, &format!("{file} --sandbox strict")).exits(3).warns("needs namespaces");
        Ran::of(host.command(&place, "doctor").env("PATH", ""))
            .says("`namespaces` is not available")
            .says("allow user namespaces");
    }
}

#[test]
fn limits_hold_at_every_level() {
    for host in confining().into_iter().chain([Host { level: "limits", drops_root: false }]) {
        let place = Place::with_input("");
        let files = ["spins.c", "fills_static_array.c", "floods_output.c", "fills_scratch.c"]
            .map(|name| place.fixture(&format!("programs/{name}")).to_owned());
        let report = host.run(&place, &format!("{} --time-limit 700ms --memory-limit 128MiB", files.join(" "))).json();
        assert_eq!(each(&report["submissions"], "verdict"), "TLE MLE OLE OLE", "{host:?}");
    }
}

#[test]
fn runtimes_with_many_threads_and_large_address_spaces_work_at_every_level() {
    for host in confining().into_iter().filter(|host| !host.drops_root) {
        let place = Place::with_easy_boards();
        for fixture in ["shapes/program.js", "shapes/KeepsGlobals.java", "shapes/keeps_globals.py", "shapes/program.rs"]
        {
            if has_toolchain_for(fixture) {
                host.run(&place, &format!("{} --memory-limit 128MiB", place.fixture(fixture))).exits(0);
            }
        }
    }
}

#[test]
fn an_unreadable_file_is_named() {
    let host = Host { level: "namespaces", drops_root: rustix::process::geteuid().is_root() };
    for name in ["cases/1.out", "class/a.c", "class/closed"] {
        let place = Place::with_input("");
        place.write("class/a.c", source_of("tests/fixtures/programs/is_right.c")).write("class/closed/note", "");
        Ran::of(&mut place.tool("chmod", &format!("000 {name}"))).exits(0);
        host.run(&place, "class").refuses(&format!("{name}: cannot read it: permission denied"));
        Ran::of(&mut place.tool("chmod", &format!("700 {name}"))).exits(0);
    }
}
