//! `--slurm`, on a real cluster of one node.

use crate::course::{file, zipped};
use crate::place::{JUDGE, Place, Ran, each, interrupt, source_of, wait_until, which};
use crate::reports::small_class;
use crate::sandbox::is_running;
use crate::slurm_cluster::Cluster;
use crate::stress::with_slip;
use serde_json::Value;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::Command;

/// 127.0.0.1, as `/proc` writes it.
const LOOPBACK: &str = "0100007F";

/// Gives each function a thread of its name.
macro_rules! side_by_side {
    ($cluster:expr, $($test:ident),+ $(,)?) => {
        std::thread::scope(|scope| {
            $(std::thread::Builder::new().name(stringify!($test).into()).spawn_scoped(scope, || $test($cluster)).unwrap();)+
        })
    };
}

/// One test, so that the cluster is started once and surely stopped. Its parts mostly wait for Slurm.
#[test]
fn shards_run_on_a_cluster() {
    let Some(cluster) = Cluster::start() else { return };
    assert_eq!(cluster.listening_addresses(), [LOOPBACK; 2]);

    side_by_side!(
        &cluster,
        shards_give_the_results_of_a_local_run,
        a_download_with_fresh_cases_gets_the_grades_of_a_local_run,
        a_terminal_shows_why_shards_wait,
        killed_shards_are_submitted_again,
        ctrl_c_cancels_the_job_and_keeps_what_has_finished,
        a_shard_that_keeps_failing_is_given_up,
        a_judge_error_stands_when_it_comes_again,
        results_from_no_sandbox_are_not_resumed,
        bad_input_is_not_tried_again,
        a_shard_on_another_suite_is_refused,
        sbatch_says_what_is_wrong_with_an_option,
        a_clean_search_covers_every_input,
        a_search_ends_at_the_counterexample_of_a_local_one,
        each_accepted_submission_of_a_folder_is_searched,
    );
    assert_eq!(cluster.listening_addresses(), [LOOPBACK; 2]);
}

/// The judge, with the place's `bin` first on its search path.
fn judge_on(cluster: &Cluster, place: &Place, arguments: &str) -> Command {
    let mut command = place.command(arguments);
    cluster.direct(&mut command).env("PATH", search_path(place));
    command
}

fn search_path(place: &Place) -> String {
    format!("{}:{}", place.path("bin").display(), std::env::var("PATH").unwrap())
}

/// Has a shell do something each time that the judge calls one of Slurm's commands.
fn before_each(place: &Place, tool: &str, action: &str) {
    place.script(&format!("bin/{tool}"), &format!("{action}\nexec '{}' \"$@\"", which(tool).unwrap().display()));
}

/// The batch scripts are then in the file `submitted`.
fn record_scripts(place: &Place) {
    before_each(place, "sbatch", "for script; do :; done; cat \"$script\" >> submitted");
}

fn work_folders(place: &Place, folder: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(place.path(folder)).unwrap().flatten();
    entries
        .filter(|entry| entry.file_name().to_string_lossy().starts_with(".judge-slurm"))
        .map(|entry| entry.path())
        .collect()
}

fn without_measurements(mut report: Value) -> Value {
    for submission in report["submissions"].as_array_mut().unwrap() {
        for case in submission["cases"].as_array_mut().unwrap() {
            case.as_object_mut()
                .unwrap()
                .retain(|field, _| !["cpu_ms", "wall_ms", "memory_kib", "warm"].contains(&field.as_str()));
        }
    }
    report
}

/// A submission that sleeps under a name of its own, which is returned.
fn write_sleeper(place: &Place, file: &str, tag: &str) -> String {
    let name = format!("{tag}{}", std::process::id());
    let main = format!("int main() {{ prctl(PR_SET_NAME, \"{name}\"); sleep(60); }}");
    place.write(file, format!("#include <sys/prctl.h>\n#include <unistd.h>\n{main}"));
    name
}

fn shards_give_the_results_of_a_local_run(cluster: &Cluster) {
    let place = small_class();
    // A shell would expand both names, and sbatch the first. The work folder lies among the submissions.
    let (folder, cases) = ("it's %j $(touch x)", "`touch y` $HOME");
    std::fs::rename(place.path("class"), place.path(folder)).unwrap();
    std::fs::rename(place.path("cases"), place.path(cases)).unwrap();
    let run = |flags: &str| {
        let arguments = format!("run . --cases '../{cases}' --no-diagnosis --json - {flags}");
        Ran::of(judge_on(cluster, &place, &arguments).current_dir(place.path(folder))).exits(1)
    };
    let local = run("").json();
    before_each(&place, "squeue", "[ -e ../failed ] || { touch ../failed; echo no answer >&2; exit 1; }");
    // The shards wait, so that there is a need to ask for them.
    let sharded = run("--slurm 3 --sbatch=--begin=now+2 --csv ../grades.csv");

    assert_eq!(each(&local["submissions"], "verdict"), "AC RE WA WA");
    assert_eq!(without_measurements(sharded.json()), without_measurements(local));
    assert!(!sharded.warns("submitted 3 shards").warns("squeue failed: no answer").err.contains("lost"));
    assert_eq!(place.read("grades.csv").lines().count(), 5);
    assert!(work_folders(&place, folder).is_empty());
}

fn a_download_with_fresh_cases_gets_the_grades_of_a_local_run(cluster: &Cluster) {
    let place = Place::new();
    place
        .write("judge.yaml", "groups: [{name: a, source: random, count: 1, pairs: 1, points: 100}]")
        .judge("gen")
        .exits(0);
    let right = source_of("examples/submissions/accepted/solution.py");
    place
        .write("week/7.zip", zipped(&[file("a.py", &right)]))
        .write("week/8.py.txt", "print(0)")
        .write("week/9.py", right);
    place.write("roster.csv", "ID,W\n9,\n8,\n7,\n");
    let run = "run week --roster roster.csv --column W --fresh-cases 2 --no-diagnosis --json -";
    let sharded = Ran::of(&mut judge_on(cluster, &place, &format!("{run} --slurm 3 --upload up.csv"))).exits(1).json();

    let local = place.judge(&format!("{run} --fresh-seed {}", sharded["settings"]["fresh_cases"]["seed"])).json();
    assert_eq!(without_measurements(sharded), without_measurements(local));
    assert_eq!(place.read("up.csv"), "ID,W\n9,100\n8,0\n7,100\n");
}

fn a_terminal_shows_why_shards_wait(cluster: &Cluster) {
    let place = Place::with_input("");
    place.script("right", "echo done").write("screen", "");
    let judge = format!("'{JUDGE}' run right --cases cases --slurm 1 --sbatch=--hold --sbatch=-Jheld");
    let mut terminal = place.tool("script", "--quiet --flush --return screen --command");
    let terminal = cluster.direct(terminal.arg(judge).env("TERM", "xterm")).spawn().unwrap();

    let screen = || String::from_utf8_lossy(&std::fs::read(place.path("screen")).unwrap()).into_owned();
    wait_until("the bar gives the reason", || screen().contains("0 done, 0 running, 1 waiting: JobHeld"));
    let job = cluster.ask("squeue", "--name=held --noheader --format=%F");
    cluster.ask("scontrol", &format!("release {job}"));
    Ran::from(terminal.wait_with_output().unwrap()).exits(0).says("0/1 submissions");
}

fn killed_shards_are_submitted_again(cluster: &Cluster) {
    let place = Place::with_input("");
    place.script("class/1", "echo done").script("class/2", "echo no").script("class/3", "exit 1");
    let sleepers = [write_sleeper(&place, "class/4.c", "term"), write_sleeper(&place, "class/5.c", "kill")];
    record_scripts(&place);
    let run = "run class --cases cases --time-limit 60s --no-diagnosis --json -";
    let judge = judge_on(cluster, &place, &format!("{run} --slurm 3 --sbatch=-Jkilled")).spawn().unwrap();

    wait_until("two shards sleep", || sleepers.iter().all(|name| is_running(name)));
    for file in ["class/4.c", "class/5.c"] {
        place.write(file, "#include <stdio.h>\nint main() { puts(\"done\"); }");
    }
    let jobs = cluster.ask("squeue", "--name=killed --noheader --format=%F");
    let job = jobs.lines().next().unwrap();
    // The first has time to write its report, and the second has none.
    cluster.ask("scancel", &format!("{job}_1"));
    cluster.ask("scancel", &format!("--full --signal=KILL {job}_2"));

    let ran = Ran::from(judge.wait_with_output().unwrap());
    let sharded = ran.exits(1).warns("shard 1/3 was lost").warns("shard 2/3 was lost").json();
    assert_eq!(each(&sharded["submissions"], "verdict"), "AC WA RE AC AC");
    assert_eq!(without_measurements(sharded), without_measurements(place.judge(run).json()));
    let scripts = place.read("submitted");
    assert!(scripts.lines().any(|line| line.contains("--shard=1/3") && line.contains("--resume")), "{scripts}");
    assert_eq!(scripts.matches("--shard=3/3").count(), 1);
}

fn ctrl_c_cancels_the_job_and_keeps_what_has_finished(cluster: &Cluster) {
    let place = Place::with_input("");
    place.script("class/1", "echo done");
    let sleeper = write_sleeper(&place, "class/2.c", "stop");
    let run = "run class --cases cases --time-limit 60s --json r.json";
    let flags = "--slurm 1 --sbatch=--job-name=stopped --sbatch --time=3";
    // A variable like this one would keep `scancel` from the job.
    let judge = judge_on(cluster, &place, &format!("{run} {flags}")).env("SCANCEL_STATE", "PENDING").spawn().unwrap();

    wait_until("the shard sleeps", || is_running(&sleeper));
    let queued = || cluster.ask("squeue", "--name=stopped --noheader --format=%l");
    assert_eq!(queued(), "3:00\n");
    assert_eq!(work_folders(&place, "")[0].metadata().unwrap().permissions().mode() & 0o777, 0o700);
    interrupt(&judge);

    Ran::from(judge.wait_with_output().unwrap()).exits(130).says("1 submission unfinished");
    assert_eq!(queued(), "");
    assert!(!is_running(&sleeper) && work_folders(&place, "").is_empty());
    let mut report = place.json("r.json");
    assert_eq!((&report["partial"], each(&report["submissions"], "path")), (&true.into(), "class/1".to_owned()));

    // The mark shows that the result was taken over, and not judged again.
    report["submissions"][0]["cases"][0]["cpu_ms"] = 777.into();
    place.write("earlier.json", report.to_string()).write("class/2.c", "int main() {}");
    let resume = format!("{run} --resume earlier.json --slurm 5 --jobs 2 --sbatch=-Jresumed");
    Ran::of(&mut judge_on(cluster, &place, &resume)).exits(1).warns("submitted 2 shards");
    let resumed = place.json("r.json")["submissions"].take();
    assert_eq!((each(&resumed, "verdict"), &resumed[0]["cases"][0]["cpu_ms"]), ("AC WA".to_owned(), &777.into()));
    assert_eq!(cluster.ask("squeue", "--name=resumed --states=all --noheader --format=%C"), "2\n2\n");
}

fn a_shard_that_keeps_failing_is_given_up(cluster: &Cluster) {
    let place = Place::with_input("");
    place.script("right", "echo done");
    Ran::of(&mut place.tool("cp", &format!("'{JUDGE}' own-judge"))).exits(0);
    before_each(&place, "sbatch", "rm -f own-judge");

    let mut judge = place.tool(place.path("own-judge"), "run right --cases cases --slurm 1 --json -");
    let ran = Ran::of(cluster.direct(&mut judge).env("PATH", search_path(&place)));
    let ran = ran.exits(3).warns("shard 1/1 was lost 3 times").warns("own-judge: not found");
    assert_eq!(
        (&ran.json()["unfinished"][0], each(&ran.json()["submissions"], "path")),
        (&"right".into(), String::new())
    );
    assert_eq!(work_folders(&place, "").len(), 1);
}

fn a_judge_error_stands_when_it_comes_again(cluster: &Cluster) {
    let place = Place::with_input("");
    place.script("right", "echo done").script("gives-up", "exit 3");
    let run = "run right --cases cases --checker testlib:gives-up --slurm 1 --json -";
    let ran = Ran::of(&mut judge_on(cluster, &place, run)).exits(3).warns("gets one more try");
    assert_eq!((&ran.submission()["verdict"], &ran.json()["partial"]), (&"JE".into(), &false.into()));
    assert_eq!(ran.err.matches("submitted 1 shard").count(), 2);
}

fn results_from_no_sandbox_are_not_resumed(cluster: &Cluster) {
    let place = Place::with_input("");
    let run = "run right --cases cases --json r.json";
    place.script("right", "echo done").judge(&format!("{run} --sandbox off")).exits(0);
    Ran::of(&mut judge_on(cluster, &place, &format!("{run} --resume r.json --slurm 1"))).exits(0).warns("submitted 1");
    assert_ne!(place.json("r.json")["sandbox"], "off");
}

fn bad_input_is_not_tried_again(cluster: &Cluster) {
    let place = Place::with_input("");
    before_each(place.script("right", "echo done"), "sbatch", "rm right");
    let ran = Ran::of(&mut judge_on(cluster, &place, "run right --cases cases --slurm 1"));
    assert!(!ran.refuses("shard 1/1 failed").warns("right: cannot read it").err.contains("lost"));
}

fn a_shard_on_another_suite_is_refused(cluster: &Cluster) {
    let place = Place::with_input("");
    before_each(place.script("right", "echo done"), "sbatch", "echo other > cases/1.out");
    let ran = Ran::of(&mut judge_on(cluster, &place, "run right --cases cases --slurm 1 --json -"));
    assert_eq!(each(&ran.refuses("shard 1/1 judged on another suite").json()["submissions"], "verdict"), "");

    before_each(place.script("class/a", "echo done"), "sbatch", "mv class/a class/b");
    Ran::of(&mut judge_on(cluster, &place, "run class --cases cases --slurm 1")).refuses("judged other submissions");
}

fn sbatch_says_what_is_wrong_with_an_option(cluster: &Cluster) {
    let place = Place::with_input("");
    place.script("right", "echo done");
    let run = "run right --cases cases --slurm 1 --sbatch=--partition=nowhere";
    Ran::of(&mut judge_on(cluster, &place, run)).refuses("invalid partition specified: nowhere");
    assert!(work_folders(&place, "").is_empty());
}

fn a_clean_search_covers_every_input(cluster: &Cluster) {
    let place = Place::new();
    place.example("accepted/solution.cpp", "right.cpp");
    let search = "stress right.cpp --exhaustive --pairs 1 --slurm 3 --json r.json";
    Ran::of(&mut judge_on(cluster, &place, search))
        .exits(0)
        .says("No counterexample among 1,920 cases")
        .says("Complete");
    let report = place.json("r.json");
    assert_eq!((&report["shard"], &report["partial"]), (&Value::Null, &false.into()));
    assert_eq!([each(&report["coverage"], "tried"), each(&report["coverage"], "total")], ["1920", "1920"]);
}

/// One input fails, so the other shards would search through billions.
fn a_search_ends_at_the_counterexample_of_a_local_one(cluster: &Cluster) {
    let place = with_slip("keys += cards == 2 && cells[0] && cells[1] && cells[16] == 1 && cells[17] == 0");
    let search = "stress slip.c --exhaustive --json -";
    let local = place.judge(search).exits(1).json();
    let ran = Ran::of(&mut judge_on(cluster, &place, &format!("{search} --slurm 3 --save --sbatch=-Jsearch")));
    let sharded = ran.exits(1).warns("saved in the group").json();

    for field in ["counterexample", "diagnosis", "partial", "shard", "sandbox"] {
        assert_eq!(sharded[field], local[field], "{field}");
    }
    assert_eq!(each(&sharded["coverage"], "total"), each(&local["coverage"], "total"));
    assert_eq!(place.read("judge.yaml").matches("1100/0000/0000/0000 @1,0").count(), 1);
    assert_eq!(cluster.ask("squeue", "--name=search --noheader"), "");
}

fn each_accepted_submission_of_a_folder_is_searched(cluster: &Cluster) {
    let place = Place::new();
    place.write("judge.yaml", "groups: [{name: a, boards: ['1100/0000/0000/0000 @0,0'], points: 100}]");
    place.script("class/rejected", "echo 0").script("class/three", "echo 3").judge("gen").exits(0);
    let search = "stress class --exhaustive --pairs 1 --json -";
    let local = place.judge(search).exits(1).json();
    let sharded =
        Ran::of(&mut judge_on(cluster, &place, &format!("{search} --slurm 2"))).exits(1).warns("2 shards").json();
    assert_eq!(each(&sharded["hunts"], "path"), "class/three");
    assert_eq!(sharded["cases"], local["cases"]);
}

#[test]
fn without_slurm_the_error_says_what_is_needed() {
    let place = Place::new();
    for command in ["run a.c", "stress a.c --exhaustive"] {
        let ran = Ran::of(place.command(&format!("{command} --slurm 3")).env("PATH", place.path("")));
        ran.refuses("--slurm needs Slurm's sbatch, squeue and scancel").warns("--shard K/N");
    }
}

#[test]
fn what_shards_cannot_do_is_refused() {
    let place = Place::new();
    for (arguments, cause) in [
        ("run a.c --slurm 2 --sbatch=--array=1-9", "--slurm N sets the size"),
        ("run a.c --slurm 2 --sbatch=-olog", "keeps each shard's log"),
        ("run a.c --slurm 2 --sbatch=short", "like --sbatch=--partition=short"),
        ("run a.c --slurm 2 --input -", "put it in a file"),
        ("run a.c --slurm 2 --shard 1/2", "cannot be used with"),
        ("run a.c --slurm 0", "0 is not in 1.."),
        ("run a.c --sbatch=-v", "--slurm <N>"),
        ("stress a.c --slurm 2", "--exhaustive"),
    ] {
        Ran::of(place.command(arguments).env("PATH", place.path(""))).refuses(cause);
    }
}
