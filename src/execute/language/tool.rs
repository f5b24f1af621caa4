//! Finds one real program, and the folders that it needs to see in the sandbox.
//!
//! What is on the search path is often a version manager's shim, which is slow and reads the home
//! folder. Such tools are asked where they really are.

use std::fs;
use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

const EXECUTE_BITS: u32 = 0o111;
const MOST_LINKS: usize = 40;

#[derive(Clone, Debug)]
pub struct Tool {
    pub path: PathBuf,
    /// The folder that it is installed in.
    pub home: PathBuf,
    pub readable: Vec<PathBuf>,
    /// `NAME=value`, for whatever runs it.
    pub environment: Vec<String>,
}

impl Tool {
    pub fn locate(name: &str) -> Option<Self> {
        if name == "java"
            && let Some(java) = Self::java_beside_javac()
        {
            return Some(java);
        }

        let found =
            on_search_path(name).or_else(|| other_names(name).iter().find_map(|other| on_search_path(other)))?;
        match name.rsplit('/').next()? {
            short if short.starts_with("python") || short.starts_with("pypy") => Self::python(&found),
            "rustc" => Some(Self::installed(Path::new(&ask(&found, &["--print", "sysroot"])?).join("bin/rustc"))),
            "node" if is_shim(&found) => Some(Self::installed(ask(&found, &["-p", "process.execPath"])?.into())),
            "javac" if is_shim(&found) => Self::javac_behind_shim(&found),
            "kotlinc" => Self::kotlinc(found),
            _ => Some(Self::installed(found)),
        }
    }

    /// The compiler's own runtime, which can certainly load what it wrote.
    fn java_beside_javac() -> Option<Self> {
        let java = Self::locate("javac")?.home.join("bin/java");
        if is_executable(&java) { Some(Self::installed(java)) } else { None }
    }

    fn javac_behind_shim(shim: &Path) -> Option<Self> {
        let settings = text_of(&run_unconfined(shim, &["-J-XshowSettings:properties", "-version"])?.stderr);
        let home = settings.lines().find_map(|line| line.trim().strip_prefix("java.home = "))?;
        Some(Self::installed(Path::new(home).join("bin/javac")))
    }

    fn python(found: &Path) -> Option<Self> {
        let script = "import site, sys; own = site.ENABLE_USER_SITE and site.getusersitepackages() or ''; \
                      print(sys.executable, own, sys.prefix, sys.base_prefix, sep='\\n')";
        let answer = ask(found, &["-E", "-c", script])?;
        let mut lines = answer.lines().map(Path::new);

        let mut tool = Self::installed(lines.next()?.to_owned());
        // What `pip install --user` installs. A run has another home, so the harness is told.
        if let Some(packages) = lines.next().filter(|folder| folder.is_dir()) {
            tool.readable.push(packages.to_owned());
            tool.environment.push(format!("JUDGE_PACKAGES={}", packages.display()));
        }
        for prefix in lines {
            tool.readable.extend(parts_of(prefix));
        }
        Some(tool)
    }

    fn kotlinc(found: PathBuf) -> Option<Self> {
        let prefix = Self::installed(found).home;
        for below in ["", "libexec", "libexec/kotlin", "share/kotlin"] {
            let home = prefix.join(below);
            if home.join("lib/kotlin-compiler.jar").is_file() {
                return Some(Self::installed(home.join("bin/kotlinc")));
            }
        }
        None
    }

    /// The path stays as it was found, since some tools act on the name that they are called by.
    fn installed(path: PathBuf) -> Self {
        let real = path.canonicalize().unwrap_or_else(|_| path.clone());
        let mut home = real.parent().unwrap_or(&real);
        let mut readable = Vec::new();

        if home.ends_with("bin")
            && let Some(prefix) = home.parent()
        {
            home = prefix;
            readable = parts_of(prefix);
        }
        // conda keeps a JDK in `lib/jvm`, and the libraries that it loads in `lib`. Its node stops if it finds
        // OpenSSL's settings and may not read them.
        if let Some(conda) = real.ancestors().find(|prefix| prefix.join("conda-meta").is_dir()) {
            readable.extend([conda.join("lib"), conda.join("ssl/openssl.cnf")]);
        }
        readable.extend(links_from(&path));

        Self { path, home: home.to_owned(), readable, environment: Vec::new() }
    }
}

/// The path, and each that a link leads on to. A venv's Python may take several steps to the real one.
fn links_from(path: &Path) -> Vec<PathBuf> {
    let next = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MOST_LINKS).collect()
}

fn other_names(name: &str) -> &'static [&'static str] {
    match name {
        "cc" => &["gcc", "clang"],
        "c++" => &["g++", "clang++"],
        "node" => &["nodejs"],
        _ => &[],
    }
}

/// The parts of an installation that hold programs and libraries. Never all of it: the prefix may be
/// `~/.local` or the home folder itself.
fn parts_of(prefix: &Path) -> Vec<PathBuf> {
    let Ok(children) = fs::read_dir(prefix) else { return Vec::new() };
    let is_personal =
        std::env::home_dir().is_some_and(|home| home.starts_with(prefix) || prefix == home.join(".local"));

    let mut parts = Vec::new();
    for child in children.flatten() {
        let is_part = match child.file_name().to_str().unwrap_or_default() {
            "lib" | "lib64" | "libexec" | "include" => true,
            "bin" | "share" | "conf" | "release" | "pyvenv.cfg" | "build.txt" => {
                !is_personal && prefix != Path::new("/")
            }
            name => name.contains("-linux-"),
        };
        if is_part {
            parts.push(child.path());
        }
    }
    parts
}

fn is_executable(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.permissions().mode() & EXECUTE_BITS != 0)
}

fn is_shim(path: &Path) -> bool {
    let mut start = [0; 2];
    let is_read = fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok();
    let is_script = is_read && start == *b"#!";
    is_script || path.canonicalize().is_ok_and(|real| real.ends_with("mise") || real.ends_with("volta-shim"))
}

/// Relative entries are left out: the working folder may be full of submissions.
pub fn on_search_path(name: &str) -> Option<PathBuf> {
    if name.contains('/') {
        return std::path::absolute(name).ok().filter(|path| is_executable(path));
    }
    let folders = std::env::var_os("PATH")?;
    std::env::split_paths(&folders)
        .filter(|folder| folder.is_absolute())
        .map(|folder| folder.join(name))
        .find(|path| is_executable(path))
}

/// What the tool prints, on either stream, if it succeeds.
pub fn ask(tool: &Path, arguments: &[&str]) -> Option<String> {
    let output = run_unconfined(tool, arguments)?;
    Some(text_of(if output.stdout.is_empty() { &output.stderr } else { &output.stdout }))
}

/// It runs away from the working folder, where a student's `rust-toolchain.toml` or `.python-version`
/// could choose what is run.
fn run_unconfined(tool: &Path, arguments: &[&str]) -> Option<Output> {
    tracing::debug!(?tool, ?arguments, "asking a tool about itself, unconfined");
    let output = Command::new(tool).args(arguments).current_dir("/").stdin(Stdio::null()).output().ok()?;
    if output.status.success() { Some(output) } else { None }
}

fn text_of(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).trim().to_owned()
}
