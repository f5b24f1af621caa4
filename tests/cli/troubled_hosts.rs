//! Whatever the machine causes is run again or is JE.

use crate::hosts::{Host, confining_levels, without_namespaces};
use crate::place::{JUDGE, Place, Ran, assert_verdict, each, has, has_toolchain_for, skip, wait_until};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;
use std::fs;
use std::time::Duration;

/// Judges in a shell that has run `setup` first.
fn after(setup: &str, host: Host, place: &Place, shell: &str, arguments: &str) -> Ran {
    place.write("start.sh", format!("set -e\n{setup}\nexec '{JUDGE}' run --cases cases {arguments}\n"));
    let (program, options) = shell.split_once(' ').unwrap_or((shell, ""));
    Ran::of(&mut host.held_to_level(place.tool(program, &format!("{options} start.sh"))))
}

fn under_limit(limit: &str, host: Host, place: &Place, file: &str) -> Value {
    after(&format!("ulimit {limit}"), host, place, "bash", &format!("{file} --json - --no-diagnosis")).submission()
}

/// `None` where a test may not mount anything.
fn with_own_disk(options: &str, variable: &str, host: Host, place: &Place, arguments: &str) -> Option<Ran> {
    if !has("unshare") || Ran::of(&mut place.tool("unshare", "-rm true")).code != Some(0) {
        skip("this machine lets no test mount a file system");
        return None;
    }
    let setup = format!(
        "export JUDGE_CACHE_DIR=$PWD/cache\nmkdir -p disk\nmount -t tmpfs -o {options} tmpfs disk\nexport {variable}=$PWD/disk"
    );
    Some(after(&setup, host, place, "unshare -rm bash", arguments))
}

#[test]
fn a_full_temporary_folder_is_the_judge_s_error_and_is_judged_again() {
    for host in without_namespaces() {
        let place = Place::with_input("");
        let file = place.fixture("programs/is_right.c");
        let Some(ran) = with_own_disk("size=200k", "TMPDIR", host, &place, &format!("{file} --json report.json"))
        else {
            return;
        };
        ran.exits(3);
        assert_verdict(&place.json("report.json")["submissions"][0], "JE", "has only");

        host.run(&place, &format!("{file} --resume report.json")).exits(0);
    }
}

#[test]
fn a_program_that_runs_short_of_disk_is_je_and_a_compile_error_is_still_ce() {
    for host in without_namespaces() {
        let place = Place::with_input("");
        let files = [place.fixture("programs/fills_scratch.c"), place.fixture("programs/does_not_compile.c")].join(" ");
        let Some(ran) = with_own_disk("size=20m", "TMPDIR", host, &place, &format!("{files} --json - --jobs 1")) else {
            return;
        };
        assert_eq!(each(&ran.json()["submissions"], "verdict"), "JE CE", "{host:?}");
    }
}

#[test]
fn a_noexec_folder_works_or_is_named() {
    for host in without_namespaces() {
        let place = Place::with_input("");
        let arguments = format!("{} --json -", place.fixture("programs/is_right.c"));
        let Some(ran) = with_own_disk("noexec", "TMPDIR", host, &place, &arguments) else { return };
        assert_verdict(&ran.submission(), "JE", "is mounted `noexec`");

        with_own_disk("noexec", "JUDGE_CACHE_DIR", host, &place, &arguments).unwrap().exits(0);
    }
}

#[test]
fn a_low_soft_limit_is_not_passed_on_and_a_hard_one_is_je() {
    for host in confining_levels() {
        let place = Place::with_input("70");
        place.write(
            "spins.c",
            "#include <stdio.h>\n#include <time.h>\nint main(void) { while (clock() < 1300000) {} puts(\"done\"); }",
        );
        let deep = place.fixture("programs/needs_deep_stack.c");
        let threads = place.fixture("programs/uses_threads.c");
        let writer = place.fixture("guards/keeps_deleted_files.c");

        for (limit, file, input) in
            [("-s 2048", deep, ""), ("-v 4000000", threads, "70"), ("-t 1", "spins.c", ""), ("-f 8192", writer, "1")]
        {
            place.write("cases/1.in", input);
            assert_verdict(&under_limit(&format!("-S {limit}"), host, &place, file), "AC", "");
            assert_verdict(&under_limit(limit, host, &place, file), "JE", &format!("ulimit -H {}", &limit[..2]));
        }
    }
}

#[test]
fn a_low_limit_excuses_only_what_it_can_cause() {
    let host = confining_levels().remove(0);
    let place = Place::with_input("");
    place.write("divides.c", "int main(int count, char** words) { volatile int none = count - 1; return 7 / none; }");
    place.write("mistyped.c", "struct allocator memory;");
    for (file, verdict) in [("divides.c", "RE"), (place.fixture("programs/prints_nul.c"), "WA"), ("mistyped.c", "CE")] {
        assert_verdict(&under_limit("-s 8192 -v 8000000 -n 200", host, &place, file), verdict, "");
    }
}

#[test]
fn a_checker_that_the_host_starves_rejects_nobody() {
    let place = Place::with_input("");
    let checker = "#include <stdio.h>\n#include <stdlib.h>\nint main(void) { void* volatile block = malloc(3UL << 30); \
                   if (!block) perror(\"table\"); return !block; }";
    place.write("checker.c", checker).write("judge.yaml", "checker: testlib:checker.c");
    let result = under_limit("-v 3000000", confining_levels().remove(0), &place, place.fixture("programs/is_right.c"));
    assert_verdict(&result, "JE", "the checker failed");
}

#[test]
fn a_memory_limit_above_the_machine_s_memory_works() {
    let place = Place::with_input("20");
    place.write("judge.yaml", "limits: { memory: 1000GiB, compile_memory: 1000GiB }");
    place.write("Done.java", "class Done { public static void main(String[] a) { System.out.println(\"done\"); } }");
    place.write("done.js", "console.log('done')").write("done.rs", "fn main() { println!(\"done\") }");

    for file in [place.fixture("programs/uses_threads.c"), "Done.java", "done.js", "done.rs"] {
        if has_toolchain_for(file) {
            assert_verdict(&place.result(file), "AC", "");
        }
    }
}

#[test]
fn a_wall_clock_time_out_is_confirmed_alone() {
    let place = Place::with_input("");
    let file = place.fixture("programs/sleeps.c");
    let ran = place.judge(&format!("run {file} --cases cases --time-limit 20ms --no-diagnosis -v")).exits(1);
    assert_eq!(ran.warns("run again, alone").err.matches("a command was stopped by the wall clock").count(), 2);
}

#[test]
fn threads_that_hand_work_on_pass_with_many_jobs() {
    let place = Place::new();
    for number in 0..32 {
        place.case(&format!("cases/{number}"), "", "done");
    }
    let file = place.fixture("programs/hands_work_on.c");
    assert_verdict(&place.result(&format!("{file} --time-limit 300ms --jobs 32")), "AC", "");
}

/// The process and all below it, parents first.
fn tree_of(top: Pid) -> Vec<Pid> {
    let mut tree = vec![top];
    for thread in fs::read_dir(format!("/proc/{}/task", top.as_raw_pid())).into_iter().flatten().flatten() {
        let children = fs::read_to_string(thread.path().join("children")).unwrap_or_default();
        tree.extend(
            children.split_whitespace().flat_map(|child| tree_of(Pid::from_raw(child.parse().unwrap()).unwrap())),
        );
    }
    tree
}

/// `disturb` gets the judge's processes and the case's, while that runs. Returns the judge's log.
fn assert_accepted_despite(host: Host, disturb: impl Fn(&[Pid], Pid)) -> String {
    let place = Place::with_input("napping");
    let arguments =
        format!("run {} --cases cases --time-limit 400ms -v", place.fixture("programs/naps_under_a_name.c"));
    let judge = host.command(&place, &arguments).spawn().unwrap();

    let is_case = |pid: &Pid| {
        fs::read_to_string(format!("/proc/{}/comm", pid.as_raw_pid())).is_ok_and(|name| name == "napping\n")
    };
    wait_until("the case runs", || tree_of(Pid::from_child(&judge)).iter().any(is_case));
    let tree = tree_of(Pid::from_child(&judge));
    disturb(&tree, tree.iter().copied().find(is_case).unwrap());

    Ran::from(judge.wait_with_output().unwrap()).exits(0).err
}

#[test]
fn a_case_that_is_killed_or_stopped_from_outside_runs_again() {
    for (host, signals) in
        confining_levels().into_iter().zip([[Signal::KILL, Signal::STOP], [Signal::KILL, Signal::TERM]])
    {
        for signal in signals {
            let log = assert_accepted_despite(host, |_, case| kill_process(case, signal).unwrap());
            assert!(log.contains("run again, alone"), "{log}");
        }
    }
}

#[test]
fn a_program_that_kills_itself_is_still_re() {
    let place = Place::with_input("");
    place.write("a.c", "#include <signal.h>\nint main(void) { raise(SIGTERM); }");
    assert_verdict(&place.result("a.c --no-diagnosis"), "RE", "SIGTERM");
}

#[test]
fn the_time_for_which_the_whole_judge_is_stopped_does_not_count() {
    for host in confining_levels() {
        let log = assert_accepted_despite(host, |tree, _| {
            tree.iter().for_each(|&process| kill_process(process, Signal::STOP).unwrap());
            std::thread::sleep(Duration::from_secs(2));
            tree.iter().rev().for_each(|&process| kill_process(process, Signal::CONT).unwrap());
        });
        assert!(!log.contains("run again, alone"), "{log}");
    }
}
