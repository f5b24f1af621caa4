//! A scratch folder to run `judge` in, and what it did there.

use serde_json::Value;
use std::collections::BTreeMap;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};
use tempfile::TempDir;

pub const JUDGE: &str = env!("CARGO_BIN_EXE_judge");

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn source_of(path: &str) -> String {
    std::fs::read_to_string(in_project(path)).expect(path)
}

pub fn which(tool: &str) -> Option<PathBuf> {
    std::env::split_paths(&std::env::var_os("PATH")?).map(|folder| folder.join(tool)).find(|path| path.is_file())
}

/// Says that a test is skipped, past the harness's capture. CI demands that none is, but for Swift.
pub fn skip(reason: &str) {
    assert!(std::env::var_os("JUDGE_TESTS_SKIP_NOTHING").is_none() || reason.contains("swiftc"), "{reason}");
    let line = format!("skipped {}: {reason}\n", std::thread::current().name().unwrap_or_default());
    std::io::stderr().write_all(line.as_bytes()).unwrap();
}

pub fn has(tool: &str) -> bool {
    which(tool).is_some() || {
        skip(&format!("{tool} is not installed"));
        false
    }
}

pub fn has_toolchain_for(file: &str) -> bool {
    has(match file.rsplit('.').next().unwrap().to_lowercase().as_str() {
        "c" => "cc",
        "cpp" => "c++",
        "py" => "python3",
        "js" | "mjs" => "node",
        "java" => "javac",
        "kt" => "kotlinc",
        "rs" => "rustc",
        "swift" => "swiftc",
        other => panic!("no toolchain is known for .{other}"),
    })
}

pub fn wait_until(what: &str, is_so: impl Fn() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < Duration::from_secs(40), "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

pub fn interrupt(child: &Child) {
    rustix::process::kill_process(rustix::process::Pid::from_child(child), rustix::process::Signal::INT).unwrap();
}

pub struct Place(TempDir);

impl Place {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// With one case in `cases`, whose answer is `done`.
    pub fn with_input(input: &str) -> Self {
        let place = Self::new();
        place.case("cases/1", input, "done\n");
        place
    }

    /// With three boards in `cases`, for which the fixtures in `shapes` are right.
    pub fn with_easy_boards() -> Self {
        let place = Self::new();
        for (name, board, answer) in [
            ("1", "1100/0000/0000/0000 @0,0", "3"),
            ("2", "1100/0000/0000/0000 @1,0", "4"),
            ("3", "2200/0000/0000/0000 @1,1", "4"),
        ] {
            place.case(&format!("cases/{name}"), board, answer);
        }
        place
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn script(&self, name: &str, body: &str) -> &Self {
        // Written by another process, or a test that forks meanwhile would hold it open and busy.
        self.write("script.txt", format!("#!/bin/sh\n{body}\n")).write(name, "");
        std::fs::remove_file(self.path(name)).unwrap();
        assert!(self.tool("cp", &format!("script.txt '{name}'")).status().unwrap().success());
        std::fs::set_permissions(self.path(name), std::fs::Permissions::from_mode(0o755)).unwrap();
        self
    }

    pub fn case(&self, name: &str, input: &str, answer: &str) -> &Self {
        self.write(&format!("{name}.in"), input).write(&format!("{name}.out"), answer)
    }

    /// Copies a fixture here, and returns its name.
    pub fn fixture<'a>(&self, path: &'a str) -> &'a str {
        let name = path.rsplit('/').next().unwrap();
        self.write(name, source_of(&format!("tests/fixtures/{path}")));
        name
    }

    pub fn example(&self, path: &str, name: &str) -> &Self {
        self.write(name, source_of(&format!("examples/submissions/{path}")))
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).expect(name)
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    pub fn tree(&self, folder: &str) -> BTreeMap<String, String> {
        tree(&self.path(folder))
    }

    pub fn tool(&self, program: impl AsRef<std::ffi::OsStr>, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path());
        command
            .env("JUDGE_CACHE_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("builds"))
            // Other judges' tools read and keep state there: `bt` fails on a package whose UUID it has seen elsewhere.
            .env("XDG_CONFIG_HOME", self.path(".config"))
            .env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn command(&self, arguments: &str) -> Command {
        self.tool(JUDGE, arguments)
    }

    pub fn judge(&self, arguments: &str) -> Ran {
        Ran::of(&mut self.command(arguments))
    }

    /// The first submission's result on the suite in `cases`.
    pub fn result(&self, arguments: &str) -> Value {
        self.judge(&format!("run --cases cases --json - {arguments}")).submission()
    }
}

/// Every file below a folder, with its text.
pub fn tree(folder: &Path) -> BTreeMap<String, String> {
    let files =
        walkdir::WalkDir::new(folder).into_iter().map(Result::unwrap).filter(|entry| entry.file_type().is_file());
    files
        .map(|file| {
            (
                file.path().strip_prefix(folder).unwrap().display().to_string(),
                std::fs::read_to_string(file.path()).unwrap(),
            )
        })
        .collect()
}

pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        Self {
            code: output.status.code(),
            out: String::from_utf8(output.stdout).unwrap(),
            // Whether there are any depends on the machine's speed.
            err: String::from_utf8(output.stderr)
                .unwrap()
                .split_inclusive('\n')
                .filter(|line| !line.starts_with("progress: "))
                .collect(),
        }
    }
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "\n{:.3000}\n{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.out.contains(text), "no `{text}` in:\n{}\n{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn warns(self, text: &str) -> Self {
        assert!(self.err.contains(text), "no `{text}` in:\n{}", self.err);
        self
    }

    /// As an error of the caller's.
    #[track_caller]
    pub fn refuses(self, text: &str) -> Self {
        self.exits(2).warns(text)
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}:\n{}\n{}", self.out, self.err))
    }

    #[track_caller]
    pub fn submission(&self) -> Value {
        self.json()["submissions"][0].take()
    }
}

/// One field of each item in a list, with spaces between.
pub fn each(list: &Value, field: &str) -> String {
    let text = |item: &Value| item[field].as_str().map_or(item[field].to_string(), str::to_owned);
    list.as_array().unwrap().iter().map(text).collect::<Vec<_>>().join(" ")
}

/// That the result has this verdict, and says this somewhere.
#[track_caller]
pub fn assert_verdict(result: &Value, verdict: &str, text: &str) {
    assert!(
        result["verdict"] == verdict && result.to_string().contains(text),
        "expected {verdict} with `{text}`: {:.3000}",
        result.to_string()
    );
}
