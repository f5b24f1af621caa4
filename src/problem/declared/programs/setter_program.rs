//! Builds one of the setter's programs, and runs it on many jobs: warm where it can, and fresh where in doubt.

use super::costs::Costs;
use super::workshop::Workshop;
use crate::config::Mistake;
use crate::execute::language::{
    Build, Built, Results, Returned, Submission, encode_program_case, read_setters_program,
};
use crate::execute::sandbox::{Breach, Ending, Jail, Output, Run, StandardInput};
use crate::files::path_text;
use crate::model::{Blame, Cancelled, Error, FailedCase, Limits, MIB, Result, Signature, Style, digest_key};
use crate::wording::both_ends;
use parking_lot::Mutex;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

/// One start of a runtime, and one entry of the cache, serves so many jobs.
const JOBS_PER_BATCH: usize = 128;
const BYTES_PER_BATCH: u64 = MIB;
/// A warm job that takes longer is run again in a fresh process, which has the whole time limit.
const LONGEST_WARM_JOB: Duration = Duration::from_secs(2);
/// Warm runs are given up after this many jobs that only a fresh process could do, unless several went well for each.
const WARM_FAILURES_ALLOWED: u64 = 4;
const SUCCESSES_PER_WARM_FAILURE: u64 = 4;
const LONGEST_COMPLAINT: usize = 1500;

pub struct Job<'a> {
    /// A program's standard input, or a function's encoded arguments.
    pub input: &'a [u8],
    pub command_line: &'a [String],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    /// Warm, and a Python function is not forked. Each call gets new globals, but the same libraries.
    Hasty,
    Warm,
    Fresh,
}

/// Whether results are kept for the next command. Those of a search would only fill the cache.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Memory {
    Keep,
    Forget,
}

pub enum Reply {
    /// It ended well. A program's output is `Returned::Printed`.
    Gave(Returned),
    /// With what it said on the way.
    Ended(Ending, String),
}

struct Digests {
    /// Of its files alone.
    source: String,
    /// Also of how it is built and run.
    build: String,
}

pub struct SetterProgram {
    /// Like "the reference".
    role: &'static str,
    pub path: PathBuf,
    /// Where the `problem` section names it, if it does.
    place: Option<Mistake>,
    signature: Option<Signature>,
    pub(super) workshop: Arc<Workshop>,
    pub limits: Limits,
    build: OnceLock<Result<Box<Build>>>,
    digests: OnceLock<Result<Digests>>,
    idle_jails: Mutex<Vec<Jail>>,
    warm_successes: AtomicU64,
    warm_failures: AtomicU64,
}

/// Splits jobs of these sizes in bytes.
pub fn batches(sizes: impl Iterator<Item = u64>) -> Vec<Range<usize>> {
    let mut batches: Vec<Range<usize>> = Vec::new();
    let mut bytes = 0;
    for (job, size) in sizes.enumerate() {
        bytes += size;
        match batches.last_mut() {
            Some(batch) if batch.len() < JOBS_PER_BATCH && bytes <= BYTES_PER_BATCH => batch.end += 1,
            _ => {
                batches.push(job..job + 1);
                bytes = size;
            }
        }
    }
    batches
}

impl SetterProgram {
    /// With a signature, it may be that function.
    pub fn new(
        role: &'static str,
        path: PathBuf,
        place: Option<Mistake>,
        signature: Option<Signature>,
        workshop: &Arc<Workshop>,
    ) -> Self {
        Self {
            role,
            path,
            place,
            signature,
            workshop: Arc::clone(workshop),
            limits: workshop.limits,
            build: OnceLock::new(),
            digests: OnceLock::new(),
            idle_jails: Mutex::default(),
            warm_successes: AtomicU64::new(0),
            warm_failures: AtomicU64::new(0),
        }
    }

    /// Like "the reference solve.py".
    pub fn name(&self) -> String {
        format!("{} {}", self.role, path_text(&self.path))
    }

    /// `cause` follows the program's name.
    pub fn error(&self, cause: &str) -> Error {
        match &self.place {
            Some(place) => self.workshop.error_at(place.with_cause(format_args!("{} {cause}", path_text(&self.path)))),
            None => Error::input(format!("{} {cause}", self.name())),
        }
    }

    /// The same on every machine. `None` if the file cannot be read, which matters only once it has to run.
    pub fn source_digest(&self) -> Option<String> {
        Some(self.digests().ok()?.source.clone())
    }

    /// `None` where `source_digest` is.
    pub fn source_text(&self) -> Option<String> {
        Some(self.read(None).ok()?.text().to_owned())
    }

    fn digests(&self) -> Result<&Digests> {
        let digests = self.digests.get_or_init(|| {
            let program = self.read(None)?;
            let source = program.content_digest();
            Ok(Digests { build: digest_key(&(&program.digest, &source), []), source })
        });
        digests.as_ref().map_err(Error::clone)
    }

    fn read<'a>(&'a self, signature: Option<&'a Signature>) -> Result<Submission<'a>> {
        read_setters_program(&self.path, &self.workshop.languages, signature).map_err(|error| match &self.place {
            Some(place) if error.blame == Blame::Input => self.workshop.error_at(place.with_cause(error)),
            _ => error.within(self.role),
        })
    }

    pub(super) fn source(&self) -> Result<Submission<'_>> {
        self.read(self.signature.as_ref())
    }

    pub fn cost_of_a_run(&self, cancelled: Cancelled<'_>) -> Result<u64> {
        Ok(Costs::of_helper(self.source()?.language, self.build(cancelled)?.takes_batches))
    }

    pub fn build(&self, cancelled: Cancelled<'_>) -> Result<&Build> {
        // Whoever asks first builds for all, so its own reasons to stop must not count.
        let built = self.build.get_or_init(|| match self.workshop.builder()?.build(&self.source()?, &|| false) {
            Ok(Built::Ready(build)) => Ok(build),
            Ok(Built::CompileError(log)) => Err(self.error(&format!("does not compile:\n{}", log.trim_end()))),
            Err(error) => Err(error.within(self.name())),
        });
        if cancelled() { Err(Error::interrupted()) } else { built.as_deref().map_err(Error::clone) }
    }

    /// The texts that `work` gave when the program, the `purpose` and the `parts` were last the same.
    pub fn remembered<'a>(
        &self,
        memory: Memory,
        purpose: &str,
        parts: impl IntoIterator<Item = &'a [u8]>,
        work: impl FnOnce() -> Result<Vec<String>>,
    ) -> Result<Vec<String>> {
        if memory == Memory::Forget {
            return work();
        }
        let key = digest_key(&(env!("CARGO_PKG_VERSION"), &self.digests()?.build, purpose), parts);

        if let Some(texts) = self.workshop.cache.load_texts(&key) {
            return Ok(texts);
        }
        let texts = work()?;
        self.workshop.cache.store_texts(&key, &texts);
        Ok(texts)
    }

    /// `interpret` gives a job's result, or why there is none, in words that follow the program's name.
    /// The first job that has no result in a fresh process is the error.
    pub fn run_all<T>(
        &self,
        jobs: &[Job<'_>],
        start: Start,
        cancelled: Cancelled<'_>,
        interpret: impl Fn(Reply) -> Result<T, String>,
    ) -> Result<Vec<T>> {
        let build = self.build(cancelled)?;
        let is_trusted = start == Start::Hasty && build.forks_for_each_case();
        let variables = Vec::from_iter(is_trusted.then(|| Build::TRUSTED.to_owned()));
        let mut results = Vec::with_capacity(jobs.len());
        while results.len() < jobs.len() {
            let rest = &jobs[results.len()..];
            let is_warm = start != Start::Fresh && rest.len() > 1 && self.is_worth_warming(build);
            let mut replies = if is_warm { self.run_batch(build, rest, &variables, cancelled)? } else { Vec::new() };
            replies.truncate(rest.len());
            if replies.len() < rest.len() {
                replies.push(Returned::Failed);
            }

            for (job, reply) in rest.iter().zip(replies) {
                if reply != Returned::Failed
                    && let Ok(result) = interpret(Reply::Gave(reply))
                {
                    self.warm_successes.fetch_add(1, Ordering::Relaxed);
                    results.push(result);
                    continue;
                }
                self.warm_failures.fetch_add(is_warm.into(), Ordering::Relaxed);
                let reply = self.run_fresh(build, job, cancelled)?;
                let is_out_of_time =
                    matches!(reply, Reply::Ended(Ending::Breached(Breach::CpuTime | Breach::WallTime), _));
                let failed_case = Some(FailedCase { position: results.len(), is_out_of_time });
                results.push(interpret(reply).map_err(|cause| Error { failed_case, ..self.error(&cause) })?);
            }
        }
        Ok(results)
    }

    /// How it ended, in words that follow its name.
    pub fn describe_ending(&self, ending: Ending, said: &str) -> String {
        let mut text = ending.describe_with_limit(&self.limits);
        if matches!(ending, Ending::Breached(Breach::CpuTime | Breach::WallTime)) {
            text += "; if it is only slow, raise `setter_time` under `limits`";
        }
        if said.is_empty() { text } else { format!("{text}:\n{}", textwrap::indent(said, "  ")) }
    }

    fn is_worth_warming(&self, build: &Build) -> bool {
        let failures = self.warm_failures.load(Ordering::Relaxed);
        let successes = self.warm_successes.load(Ordering::Relaxed);
        build.takes_batches && (failures < WARM_FAILURES_ALLOWED || failures * SUCCESSES_PER_WARM_FAILURE < successes)
    }

    /// For as many jobs as one warm start of a validator gets through, whether it accepts each.
    pub fn warm_acceptances(&self, jobs: &[Job<'_>], cancelled: Cancelled<'_>) -> Result<Vec<bool>> {
        let build = self.build(cancelled)?;
        if !build.takes_batches || jobs.len() == 1 {
            return Ok(Vec::new());
        }
        let replies = self.run_batch(build, jobs, &[Build::VALIDATOR.to_owned()], cancelled)?;
        Ok(replies.iter().take(jobs.len()).map(|reply| *reply != Returned::Failed).collect())
    }

    fn run_batch(
        &self,
        build: &Build,
        jobs: &[Job<'_>],
        variables: &[String],
        cancelled: Cancelled<'_>,
    ) -> Result<Vec<Returned>> {
        let mut input = Vec::new();
        for job in jobs {
            match build.style {
                Style::Function => input.extend(job.input),
                Style::Program => {
                    input.extend(encode_program_case(&String::from_utf8_lossy(job.input), job.command_line))
                }
            }
        }
        let environment = [&build.environment[..], &[Build::WARM.to_owned()], variables].concat();
        let limits = self.limits;
        let run = Run {
            input: StandardInput::Bytes(&input),
            environment: &environment,
            has_result_stream: true,
            result_timeout: Some(LONGEST_WARM_JOB.min(limits.time)),
            ..Run::new(&build.command, Limits { time: limits.time.max(LONGEST_WARM_JOB) * jobs.len() as u32, ..limits })
        };
        Ok(Results::decode(&self.run(build, &run, cancelled)?.0.result, build.style).cases)
    }

    /// Without the time that a function's arguments take to read.
    pub fn time_of(&self, job: &Job<'_>, cancelled: Cancelled<'_>) -> Result<Duration> {
        let (output, said) = self.run_alone(self.build(cancelled)?, job, cancelled)?;
        if output.facts.ending != Ending::Exited(0) {
            return Err(self.error(&self.describe_ending(output.facts.ending, &said)));
        }
        Ok(output
            .facts
            .cpu_time
            .saturating_sub(Results::decode(&output.result, Style::Function).reading_time.unwrap_or_default()))
    }

    fn run_alone(&self, build: &Build, job: &Job<'_>, cancelled: Cancelled<'_>) -> Result<(Output, String)> {
        let command = [&build.command[..], job.command_line].concat();
        let run = Run {
            input: StandardInput::Bytes(job.input),
            environment: &build.environment,
            has_result_stream: build.style == Style::Function,
            ..Run::new(&command, self.limits)
        };
        self.run(build, &run, cancelled)
    }

    fn run_fresh(&self, build: &Build, job: &Job<'_>, cancelled: Cancelled<'_>) -> Result<Reply> {
        let (output, said) = self.run_alone(build, job, cancelled)?;
        Ok(match (output.facts.ending, build.style) {
            (Ending::Exited(0), Style::Program) => Reply::Gave(Returned::Printed(output.stdout)),
            (Ending::Exited(0), Style::Function) => {
                Reply::Gave(Results::decode(&output.result, Style::Function).cases.pop().unwrap_or(Returned::Failed))
            }
            (ending, _) => Reply::Ended(ending, said),
        })
    }

    /// With what it said on standard error, or else on standard output.
    fn run(&self, build: &Build, run: &Run<'_>, cancelled: Cancelled<'_>) -> Result<(Output, String)> {
        let idle = self.idle_jails.lock().pop();
        let mut jail = match idle {
            Some(jail) => jail,
            None => self.workshop.sandbox()?.open(&build.program, run.limits.processes)?,
        };
        let output = jail.run(run, cancelled)?;

        let said = if output.stderr.trim_ascii().is_empty() { &output.stdout } else { &output.stderr };
        let said = build.with_own_name(&jail.without_own_paths(&both_ends(said.trim_ascii(), LONGEST_COMPLAINT)));
        self.idle_jails.lock().push(jail);
        Ok((output, said))
    }
}

pub fn at_position(mut error: Error, moved: impl Fn(usize) -> usize) -> Error {
    if let Some(case) = &mut error.failed_case {
        case.position = moved(case.position);
    }
    error
}
