//! What every command that runs submissions sets up: limits, the sandbox, languages and the checker.

use super::project::Project;
use super::{console, interrupt};
use crate::execute::language::{Builder, Built, Cache, Languages, Submission};
use crate::execute::sandbox::{File, Level, Mode, Sandbox};
use crate::files::path_text;
use crate::files::{self, file_error};
use crate::grade::Grader;
use crate::grade::checker::{Checker, CheckerProgram};
use crate::model::digest_parts;
use crate::model::work::cores;
use crate::model::{CheckerSpec, Limits, Problem, Result, Style, parse_size, parse_time};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::path::{Path, PathBuf};
use std::time::Duration;

const MOST_JOBS: i64 = 1024;
const HEADER_ENDINGS: [&str; 3] = ["h", "hpp", "hh"];

#[derive(clap::Args, Default)]
#[group(skip)]
#[command(next_help_heading = "Running")]
pub struct Options {
    /// How many cases run at once [default: the number of cores]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MOST_JOBS))]
    jobs: Option<u16>,
    /// CPU time for one case, like 1s or 500ms
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    time_limit: Option<Duration>,
    /// Memory for one case, like 256MiB
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    memory_limit: Option<u64>,
    /// Use the best sandbox there is (auto), insist on the full one (strict), or keep limits alone (off)
    #[arg(long, default_value = "auto", value_parser = PossibleValuesParser::new(["auto", "strict", "off"]).map(mode_named))]
    sandbox: Mode,
    /// Call the submission's function, or run it on standard input [default: auto]
    #[arg(long, value_parser = ["auto", "function", "program"])]
    style: Option<String>,
}

fn mode_named(name: String) -> Mode {
    match &name[..] {
        "strict" => Mode::Strict,
        "off" => Mode::Off,
        _ => Mode::Auto,
    }
}

/// `K/N`, with K from 1.
pub fn parse_shard(text: &str) -> Result<(usize, usize), String> {
    let numbers =
        text.split_once('/').and_then(|(index, count)| Some((index.trim().parse().ok()?, count.trim().parse().ok()?)));
    let is_sane = |&(index, count): &(usize, usize)| (1..=count).contains(&index) && count <= 1_000_000;
    numbers.filter(is_sane).ok_or_else(|| format!("expected K/N with K from 1 to N, like 2/4, found `{text}`"))
}

pub struct Judging {
    pub sandbox: Sandbox,
    pub limits: Limits,
    compile_limits: Limits,
    cache: Cache,
    checker: Checker,
    style: Option<Style>,
    jobs: usize,
}

impl Judging {
    /// `secrets` are the suite and the submissions, which no submission may read.
    pub fn new(options: &Options, project: &Project, secrets: &[PathBuf]) -> Result<Self> {
        let (config, cache) = (&project.config, Cache::from_environment());
        let mut hidden: Vec<PathBuf> =
            [config.path.clone(), cache.folder().map(Path::to_owned)].into_iter().flatten().collect();
        // A system's own program, judged as a trial, is no secret.
        hidden.extend(secrets.iter().filter(|path| path.is_dir() || path.extension().is_some()).cloned());
        let sandbox = Sandbox::new(options.sandbox, &hidden)?;
        if let Some(loss) = sandbox.level.loses().filter(|_| sandbox.level != Level::Off) {
            console::warn(format_args!(
                "the sandbox fell back to `{}`: {loss}. `judge doctor` says why.",
                sandbox.level
            ));
        }
        let limits = Limits {
            time: options.time_limit.unwrap_or(config.limits.time),
            memory: options.memory_limit.unwrap_or(config.limits.memory),
            ..config.limits
        };
        let style =
            [Style::Function, Style::Program].into_iter().find(|style| options.style == Some(style.to_string()));
        let jobs = options.jobs.map_or_else(cores, usize::from);
        Ok(Self {
            sandbox,
            limits,
            compile_limits: config.compile_limits,
            cache,
            checker: Checker::Tokens(None),
            style,
            jobs,
        })
    }

    pub fn builder(&self) -> Builder<'_> {
        Builder {
            sandbox: &self.sandbox,
            cache: &self.cache,
            compile_limits: self.compile_limits,
            run_limits: self.limits,
        }
    }

    pub fn grader<'a>(&'a self, problem: Option<&'a dyn Problem>) -> Grader<'a> {
        Grader {
            problem,
            builder: self.builder(),
            checker: &self.checker,
            style: self.style,
            jobs: self.jobs,
            cancelled: &interrupt::has_come,
        }
    }

    /// Builds the checker, and returns a digest of all that decides a case's verdict.
    pub fn use_checker(&mut self, spec: &CheckerSpec, languages: &Languages) -> Result<String> {
        let mut parts = vec![format!("{} {} {spec}", self.limits, self.compile_limits).into_bytes()];
        self.checker = match spec {
            CheckerSpec::Tokens => Checker::Tokens(None),
            CheckerSpec::Exact => Checker::Exact,
            CheckerSpec::Float(tolerance) => Checker::Tokens(Some(*tolerance)),
            CheckerSpec::Program(protocol, path) => {
                let source = read_checker(path, languages)?;
                parts.extend(
                    [source.digest.clone().into_bytes()]
                        .into_iter()
                        .chain(source.companions.iter().map(|file| file.bytes.clone())),
                );
                match (Builder { run_limits: Limits::COMPILE, ..self.builder() })
                    .build(&source, &interrupt::has_come)?
                {
                    Built::Ready(build) => Checker::Program(CheckerProgram {
                        protocol: *protocol,
                        program: build.program,
                        command: build.command,
                        environment: build.environment,
                    }),
                    Built::CompileError(log) => {
                        return Err(file_error(path, format_args!("the checker does not compile:\n{log}")));
                    }
                }
            }
        };
        Ok(digest_parts(parts))
    }
}

impl Drop for Judging {
    fn drop(&mut self) {
        if let Some(error) = self.cache.close() {
            console::warn(format_args!("builds are not cached: {error}"));
        }
    }
}

/// With the headers beside it, such as `testlib.h`. A Kattis validator is a folder with one source.
fn read_checker<'a>(path: &Path, languages: &'a Languages) -> Result<Submission<'a>> {
    let folder = if path.is_dir() { path.to_owned() } else { Path::new(".").join(path.parent().unwrap_or(path)) };
    let mut neighbours: Vec<PathBuf> =
        std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    neighbours.sort();
    let sources: Vec<&PathBuf> = neighbours.iter().filter(|file| languages.by_ending(file).is_some()).collect();
    let path = match sources[..] {
        _ if !path.is_dir() => path,
        [only] => only,
        _ => return Err(file_error(path, "expected a checker's source file, or a folder with exactly one")),
    };
    let mut source = Submission::read(path, languages.of_file(path)?, None, None)?;
    for header in neighbours
        .iter()
        .filter(|file| file.extension().is_some_and(|ending| HEADER_ENDINGS.iter().any(|known| ending == *known)))
    {
        let name = path_text(Path::new(header.file_name().unwrap_or_default()));
        source.companions.push(File { name, bytes: files::read(header, files::SOURCE)? });
    }
    Ok(source)
}
