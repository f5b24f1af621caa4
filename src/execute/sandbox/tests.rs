//! Inputs that are passed by descriptor, at each level that this machine offers.

use super::facts::Ending;
use super::jail::Jail;
use super::level::{Level, Mode};
use super::program::Program;
use super::run::{Output, Run, StandardInput};
use super::selection::Sandbox;
use crate::model::{Blame, Limits, MIB, Result};
use std::fs::{self, File, OpenOptions};
use std::io::{Seek, SeekFrom, Write};
use std::sync::LazyLock;
use tempfile::NamedTempFile;

/// 20 MiB in which a piece that is lost, repeated or out of place shows.
static LARGE_INPUT: LazyLock<Vec<u8>> = LazyLock::new(|| (0..5 * MIB as u32).flat_map(u32::to_le_bytes).collect());

const LIMITS: Limits = Limits { output: 32 * MIB, ..Limits::RUN };

fn offered_sandboxes() -> Vec<Sandbox> {
    let mut offered = Vec::new();
    for level in [Level::Namespaces, Level::Landlock, Level::Limits, Level::Off] {
        let mut sandbox = Sandbox::new(Mode::Off, &[]).unwrap();
        sandbox.level = level;
        match sandbox.try_level(level) {
            Ok(()) => offered.push(sandbox),
            Err(error) => {
                let is_optional = matches!(level, Level::Namespaces | Level::Landlock);
                assert!(is_optional && std::env::var_os("JUDGE_TESTS_SKIP_NOTHING").is_none(), "{level}: {error}");
                // Written past the harness's capture.
                std::io::stderr().write_all(format!("skipped the {level} level: {error}\n").as_bytes()).unwrap();
            }
        }
    }
    offered
}

fn open_jail(sandbox: &Sandbox) -> Jail {
    sandbox.open(&Program::default(), true).unwrap()
}

fn large_file() -> NamedTempFile {
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(&LARGE_INPUT).unwrap();
    file
}

fn shell_command(script: &str) -> [String; 3] {
    ["/bin/sh", "-c", script].map(str::to_owned)
}

fn run_script(jail: &mut Jail, script: &str, input: StandardInput<'_>) -> Result<Output> {
    jail.run(&Run { input, ..Run::new(&shell_command(script), LIMITS) }, &|| false)
}

#[test]
fn a_file_arrives_whole_and_its_offset_is_neither_used_nor_moved() {
    let mut file = large_file();
    file.seek(SeekFrom::Start(7)).unwrap();

    for sandbox in offered_sandboxes() {
        let mut jail = open_jail(&sandbox);
        for script in ["cat", "cat /dev/stdin"] {
            let output = run_script(&mut jail, script, StandardInput::File(file.as_file())).unwrap();
            assert!(output.stdout == *LARGE_INPUT, "{}: `{script}` gave {} bytes", sandbox.level, output.stdout.len());
        }
    }
    assert_eq!(file.stream_position().unwrap(), 7);
}

#[test]
fn several_jails_can_read_one_file_at_once() {
    let file = large_file();
    let sandboxes = offered_sandboxes();

    std::thread::scope(|scope| {
        for sandbox in &sandboxes {
            scope.spawn(|| {
                let output = run_script(&mut open_jail(sandbox), "cat", StandardInput::File(file.as_file())).unwrap();
                assert!(output.stdout == *LARGE_INPUT, "{}", sandbox.level);
            });
        }
    });
}

#[test]
fn files_and_bytes_can_take_turns_in_one_jail() {
    let empty = tempfile::tempfile().unwrap();
    let mut small = tempfile::tempfile().unwrap();
    small.write_all(b"file").unwrap();
    let command = shell_command("cat note -");
    let turns = [
        (StandardInput::File(&small), "note, file"),
        (StandardInput::Bytes(b"bytes"), "note, bytes"),
        (StandardInput::File(&empty), "note, "),
        (StandardInput::File(&small), "note, file"),
    ];

    for sandbox in offered_sandboxes() {
        let mut jail = open_jail(&sandbox);
        for (input, expected) in turns {
            let run = Run { input, files: &[("note", b"note, ")], ..Run::new(&command, LIMITS) };
            assert_eq!(jail.run(&run, &|| false).unwrap().stdout, expected.as_bytes(), "{}", sandbox.level);
        }
    }
}

#[test]
fn a_run_can_change_neither_the_file_nor_its_copy() {
    let file = large_file();
    let permissions = file.as_file().metadata().unwrap().permissions();
    let script = "chmod 666 /dev/stdin; echo x >&0; echo x >> /dev/stdin; echo x > /dev/stdin; cat /dev/stdin";

    for sandbox in offered_sandboxes() {
        let output = run_script(&mut open_jail(&sandbox), script, StandardInput::File(file.as_file())).unwrap();
        assert!(output.stdout == *LARGE_INPUT, "{}", sandbox.level);
        assert!(fs::read(file.path()).unwrap() == *LARGE_INPUT, "{}", sandbox.level);
        assert_eq!(file.as_file().metadata().unwrap().permissions(), permissions, "{}", sandbox.level);
    }
}

#[test]
fn a_file_shows_a_run_no_more_than_bytes_do() {
    let file = large_file();
    let script = "readlink /proc/self/fd/0 && stat -L -c '%d %u %g %a %h %s' /dev/stdin && ls /proc/self/fd";

    for sandbox in offered_sandboxes() {
        let mut jail = open_jail(&sandbox);
        let with_bytes = run_script(&mut jail, script, StandardInput::Bytes(&LARGE_INPUT)).unwrap();
        let with_file = run_script(&mut jail, script, StandardInput::File(file.as_file())).unwrap();

        assert_eq!(with_file.facts.ending, Ending::Exited(0), "{}", sandbox.level);
        assert_eq!(str::from_utf8(&with_file.stdout), str::from_utf8(&with_bytes.stdout), "{}", sandbox.level);
    }
}

#[test]
fn the_copy_counts_against_none_of_the_runs_limits() {
    let file = large_file();
    let command = shell_command("exec wc -c");
    let limits = Limits { memory: 16 * MIB, scratch: MIB, ..LIMITS };

    for sandbox in offered_sandboxes() {
        let run = Run { input: StandardInput::File(file.as_file()), ..Run::new(&command, limits) };
        let output = open_jail(&sandbox).run(&run, &|| false).unwrap();

        assert_eq!(output.facts.ending, Ending::Exited(0), "{}", sandbox.level);
        assert_eq!(output.stdout, format!("{}\n", 20 * MIB).as_bytes(), "{}", sandbox.level);
    }
}

/// Under a loose memory limit a run's peak is never less than init's, so it shows if init grows.
#[test]
fn the_copy_does_not_grow_init() {
    let file = large_file();

    for sandbox in offered_sandboxes() {
        let mut jail = open_jail(&sandbox);
        let before = run_script(&mut jail, "exit", StandardInput::Bytes(&[])).unwrap().facts.memory;
        let after = run_script(&mut jail, "exit", StandardInput::File(file.as_file())).unwrap().facts.memory;
        assert!(after < before + 2 * MIB, "{}: from {before} to {after}", sandbox.level);
    }
}

#[test]
fn a_file_that_cannot_be_read_is_the_judges_error() {
    let file = large_file();
    let write_only = OpenOptions::new().write(true).open(file.path()).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let not_plain = File::open(folder.path()).unwrap();

    for sandbox in offered_sandboxes() {
        for (input, cause) in [(&write_only, "storing the input"), (&not_plain, "not a plain file")] {
            let error = run_script(&mut open_jail(&sandbox), "cat", StandardInput::File(input)).unwrap_err();
            assert_eq!(error.blame, Blame::Judge, "{}", sandbox.level);
            assert!(error.message.contains(cause), "{}: {error}", sandbox.level);
        }
    }
}
