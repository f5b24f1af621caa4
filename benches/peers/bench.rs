//! A scratch folder in which commands are run and measured.

use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Instant, SystemTime};
use tempfile::TempDir;

#[derive(Clone, Copy)]
pub struct Usage {
    pub seconds: f64,
    /// At the peak of its largest process.
    pub mebibytes: f64,
    /// Of all its processes.
    pub cpu_seconds: f64,
}

impl Usage {
    pub fn of_time(seconds: f64) -> Self {
        Self { seconds, mebibytes: 0.0, cpu_seconds: 0.0 }
    }
}

pub struct Bench(TempDir);

impl Bench {
    pub fn new() -> Self {
        let bench = Self(TempDir::new().expect("a scratch folder"));
        // With this fresh, oj does not spend its time asking for updates.
        let known = serde_json::json!({ "time": SystemTime::UNIX_EPOCH.elapsed().expect("a clock").as_secs(), "version": "0.0.0" });
        bench.write(
            "cache/online-judge-tools/pypi.json",
            &serde_json::json!({ "online-judge-tools": known, "online-judge-api-client": known }).to_string(),
        );
        bench
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().expect("a folder"))
            .and_then(|()| std::fs::write(&path, text))
            .expect("the file is written");
    }

    pub fn remove(&self, name: &str) {
        let _ = std::fs::remove_dir_all(self.path(name)).or_else(|_| std::fs::remove_file(self.path(name)));
    }

    pub fn command(&self, line: &str) -> Command {
        let words = shlex::split(line).expect("a well-quoted command");
        // A full path keeps the standard library on `posix_spawn`.
        let program = match &words[0][..] {
            "judge" => env!("CARGO_BIN_EXE_judge").into(),
            name => on_search_path(name).unwrap_or_else(|| self.path(name)),
        };
        let mut command = Command::new(program);
        command
            .args(&words[1..])
            .current_dir(self.0.path())
            .env("XDG_CACHE_HOME", self.path("cache"))
            .env("XDG_CONFIG_HOME", self.path("config"))
            .stdin(Stdio::null());
        command
    }

    pub fn output(&self, line: &str) -> String {
        let output = self.command(line).stderr(Stdio::inherit()).output().expect(line);
        assert!(output.status.success(), "{line}");
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    pub fn run(&self, line: &str) -> Usage {
        self.run_expecting(0, line)
    }

    pub fn run_expecting(&self, exit_code: i32, line: &str) -> Usage {
        let start = Instant::now();
        let pid =
            self.command(line).stdout(Stdio::null()).stderr(Stdio::null()).spawn().map(|child| child.id()).expect(line);
        let mut status = 0;
        // SAFETY: `rusage` is plain numbers, for which zero is valid, and both pointers are to live locals.
        let usage = unsafe {
            let mut usage: libc::rusage = std::mem::zeroed();
            libc::wait4(pid as i32, &mut status, 0, &mut usage);
            usage
        };
        assert_eq!(ExitStatus::from_raw(status).code(), Some(exit_code), "{line}");
        let cpu_seconds = [usage.ru_utime, usage.ru_stime].map(|time| time.tv_sec as f64 + time.tv_usec as f64 / 1e6);
        Usage {
            seconds: start.elapsed().as_secs_f64(),
            mebibytes: usage.ru_maxrss as f64 / 1024.0,
            cpu_seconds: cpu_seconds.iter().sum(),
        }
    }
}

fn on_search_path(name: &str) -> Option<PathBuf> {
    let folders = std::env::var_os("PATH").filter(|_| !name.contains('/'))?;
    std::env::split_paths(&folders).map(|folder| folder.join(name)).find(|path| path.is_file())
}

pub fn is_installed(name: &str) -> bool {
    on_search_path(name).is_some()
}

pub fn example(name: &str) -> String {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/submissions/accepted").join(name).display().to_string()
}

/// Each one's median. They take turns, so that a slow spell of the machine falls on all alike.
pub fn in_turns<const N: usize>(rounds: usize, contenders: [&dyn Fn() -> Usage; N]) -> [Usage; N] {
    let rounds: Vec<[Usage; N]> = (0..rounds).map(|_| contenders.map(|contender| contender())).collect();
    std::array::from_fn(|index| {
        let mut own: Vec<Usage> = rounds.iter().map(|round| round[index]).collect();
        own.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        own[own.len() / 2]
    })
}

pub fn row(name: &str, usage: Usage, remark: &str) {
    let memory = if usage.mebibytes > 0.0 { format!("{:.0} MiB", usage.mebibytes) } else { String::new() };
    println!("  {name:<30} {:>8.3} s {memory:>8}  {remark}", usage.seconds);
}
