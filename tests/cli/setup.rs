//! `init`, `doctor`, `completions`, and what all commands share.

use crate::place::{Place, Ran, has, in_project, source_of, tree};

#[test]
fn init_writes_a_project_that_passes_its_check_and_never_overwrites() {
    let place = Place::new();
    place.judge("init new").exits(0);
    let editor_comment = "# yaml-language-server: $schema=judge.schema.json\n";
    assert_eq!(place.read("new/judge.yaml"), editor_comment.to_owned() + &source_of("judge.yaml"));
    assert_eq!(place.read("new/judge.schema.json"), place.judge("schema").exits(0).out);
    assert!(place.tree("new/cases") == tree(&in_project("cases")));
    if has("c++") && has("python3") {
        place.judge("check --config new/judge.yaml").exits(0).says("4 submissions");
    }
    place.write("new/judge.yaml", "seed: 1").judge("init new").refuses("exists already");
    assert_eq!(place.read("new/judge.yaml"), "seed: 1");
}

#[test]
fn doctor_lists_each_language_or_what_to_install() {
    let place = Place::new();
    let ran =
        Ran::of(place.command("doctor").env("PATH", "/nonexistent")).exits(0).says("Sandbox: ").says("install a JDK");
    assert_eq!(ran.out.matches("missing").count(), 8);
    let found = place.judge("doctor").exits(0).out;
    assert!(found.lines().any(|line| line.contains("ready") && line.contains("rustc 1.")), "{found}");
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish"] {
        Place::new().judge(&format!("completions {shell}")).exits(0).says("time-limit");
    }
}

#[test]
fn the_manual_names_every_command_and_flag() {
    let (place, manual) = (Place::new(), source_of("docs/commands.md"));
    for command in [
        "run",
        "gen",
        "solve",
        "check",
        "stress",
        "report",
        "export",
        "init",
        "schema",
        "doctor",
        "mine",
        "completions",
    ] {
        assert!(manual.contains(&format!("judge {command}")), "{command}");
        let help = place.judge(&format!("{command} --help")).exits(0).out;
        let flags = help
            .split(|letter: char| !letter.is_alphanumeric() && letter != '-')
            .filter(|word| word.starts_with("--") && *word != "--help");
        flags.for_each(|flag| assert!(manual.contains(flag), "{command} {flag}"));
    }
}

#[test]
fn verbose_logs_the_style_and_each_command_to_standard_error() {
    let place = Place::with_easy_boards();
    place.example("accepted/solution.rs", "mine.rs");
    let ran = place.judge("run mine.rs --cases cases --json - -v").exits(0);
    assert_eq!(ran.submission()["verdict"], "AC");

    let style = ran.err.lines().find(|line| line.contains("chose a style")).unwrap();
    assert!(style.contains("mine.rs") && style.contains("style=function") && style.contains("defines"), "{style}");
    assert!(ran.err.matches("command=").count() >= 3, "{}", ran.err);
    assert!(!place.judge("run mine.rs --cases cases").exits(0).err.contains("chose a style"));
}

#[test]
fn a_log_that_cannot_be_written_does_not_cost_the_report() {
    let place = Place::with_input("");
    place.script("right", "echo done");
    let full_disk = std::fs::File::create("/dev/full").unwrap();
    Ran::of(place.command("run right --cases cases --json r.json -v").stderr(full_disk)).exits(0);
    assert_eq!(place.json("r.json")["submissions"][0]["verdict"], "AC");
}

#[test]
fn a_host_that_refuses_threads_is_a_failure_of_the_judge() {
    let stack_that_cannot_be_had = (1_u64 << 60).to_string();
    let place = Place::new();
    let ran = Ran::of(place.command("gen --count 5").env("RUST_MIN_STACK", stack_that_cannot_be_had));
    assert!(!ran.exits(3).warns("cannot start").err.contains("panicked"));
}

#[test]
fn a_bad_call_exits_2() {
    let place = Place::new();
    let calls = [
        ("run", "<PATH>"),
        ("run x --jobs 0", "--jobs"),
        ("run x --time-limit 5", "with its unit"),
        ("run x --shard 3/2", "K from 1 to N"),
        ("run absent.py", "absent.py: cannot read it"),
        ("run .", "nothing to judge"),
        ("gen --count 0", "--count"),
        ("gen --count 1 --pairs 4-2", "rising range"),
    ];
    for (call, cause) in calls {
        place.judge(call).refuses(cause);
    }
    place.write("notes.txt", "hello").judge("run notes.txt").refuses("its ending is none of .c .cpp");
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let place = Place::with_input("");
    place.script("right", "echo done");
    for call in [
        "completions bash",
        "run right --cases cases",
        "run right --cases cases --json -",
        "run right --cases cases --csv -",
        "run right --cases cases --html -",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert!(!Ran::of(place.command(call).stdout(writer)).exits(0).err.contains("error"));
    }
}

#[test]
fn colour_is_for_terminals_alone_and_no_color_turns_it_off() {
    let place = Place::new();
    let has_colour = |settings: &[(&str, &str)]| {
        Ran::of(
            place
                .command("solve --explain '1100/0000/0000/0000 @0,0'")
                .env_remove("NO_COLOR")
                .envs(settings.iter().copied()),
        )
        .out
        .contains('\x1b')
    };
    assert!(
        !has_colour(&[])
            && has_colour(&[("CLICOLOR_FORCE", "1")])
            && !has_colour(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")])
    );
}
