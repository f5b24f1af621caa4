//! A build that is made to tell where it fails, and the reading of what it tells.

use super::native::{DEBUG_INFORMATION, NativeBuild, SANITIZERS, WHOLE_FUNCTIONS};
use super::runtimes::Runtime;
use super::sanitizers::reports;
use super::trace::{Fault, OwnFile, Stack, split_samples};
use crate::execute::language::build::Build;
use crate::execute::language::builder::Builder;
use crate::execute::language::definition::Debugging;
use crate::execute::language::submission::Submission;
use crate::execute::sandbox::{Output, ProgramFile};
use crate::model::Result;

/// The judge names the lines itself. A program's own sanitizer build must also run with the watcher ahead of it.
const SANITIZER_ENVIRONMENT: [&str; 3] = [
    "ASAN_OPTIONS=detect_leaks=0:symbolize=0:quarantine_size_mb=16:handle_abort=1:handle_sigill=1:\
     verify_asan_link_order=0:print_summary=0",
    "UBSAN_OPTIONS=symbolize=0:print_stacktrace=1",
    // Its messages are then not wrapped.
    "GLIBCXX_DEBUG_MESSAGE_LENGTH=0",
];

/// What a second run is to find out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// Where it crashes.
    Crash,
    /// Where it does what C or C++ leaves undefined.
    Sanitized,
    /// Where it is, every few milliseconds of CPU time.
    Working,
    /// Where it is while it uses none.
    Waiting,
}

impl Look {
    /// As a harness or the watcher finds it in `JUDGE_LOOK`.
    fn word(self) -> &'static str {
        match self {
            Self::Crash | Self::Sanitized => "crash",
            Self::Working => "working",
            Self::Waiting => "waiting",
        }
    }
}

pub struct Inspector<'a> {
    builder: &'a Builder<'a>,
    own: OwnFile,
    subject: Subject,
}

enum Subject {
    OnRuntime(Runtime, Build),
    /// A Rust program also has the runtime that reports its panics.
    Native(Option<Runtime>, NativeBuild),
}

impl<'a> Inspector<'a> {
    /// `None` if the language offers no such look. `build` is the one that was judged.
    pub fn new(
        builder: &'a Builder<'a>,
        submission: &Submission<'_>,
        build: &Build,
        look: Look,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Option<Self>> {
        let native = |options| NativeBuild::new(builder, submission, options, cancelled);
        let subject = match (submission.language.definition.debugging, look) {
            (Debugging::CFamily, Look::Sanitized) => Subject::Native(None, native(SANITIZERS)?),
            (Debugging::None, _) | (_, Look::Sanitized) => return Ok(None),
            (Debugging::CFamily, Look::Crash) => Subject::Native(None, native(WHOLE_FUNCTIONS)?),
            (Debugging::CFamily | Debugging::Native, _) => Subject::Native(None, native(DEBUG_INFORMATION)?),
            (Debugging::Rust, _) => Subject::Native(Some(Runtime::Rust), native(DEBUG_INFORMATION)?),
            (Debugging::Python, _) => Subject::OnRuntime(Runtime::Python, build.clone()),
            (Debugging::Jvm, _) => Subject::OnRuntime(Runtime::Jvm, build.clone()),
            (Debugging::Node, _) => Subject::OnRuntime(Runtime::Node, with_node_sampler(build)),
        };

        let own = OwnFile {
            name: build.names.built_as.clone(),
            lines: submission.text().lines().count(),
            is_extended: matches!(subject, Subject::Native(..)),
        };
        Ok(Some(Self { builder, own, subject: switched_on(subject, look) }))
    }

    /// Its runs need a result stream, which the samples go to.
    pub fn build(&self) -> &Build {
        match &self.subject {
            Subject::OnRuntime(_, build) => build,
            Subject::Native(_, native) => &native.build,
        }
    }

    /// Those that went through the submission's code, earliest first.
    pub fn faults(&self, output: &Output, cancelled: &dyn Fn() -> bool) -> Result<Vec<Fault>> {
        let stderr = String::from_utf8_lossy(&output.stderr);
        let native = match &self.subject {
            Subject::OnRuntime(runtime, _) => return Ok(Vec::from_iter(runtime.crash(&stderr, &self.own))),
            Subject::Native(runtime, native) => match runtime.and_then(|runtime| runtime.crash(&stderr, &self.own)) {
                Some(panic) => return Ok(vec![panic]),
                None => native,
            },
        };

        let reports = reports(&stderr);
        let traces: Vec<&str> = reports.iter().map(|report| report.trace).collect();
        let stacks = native.stacks(self.builder, &traces, &self.own, cancelled)?;
        let faults = reports.into_iter().zip(stacks).filter(|(_, stack)| !stack.is_empty());
        Ok(faults.map(|(report, stack)| Fault { cause: report.cause, kind: report.kind, stack }).collect())
    }

    /// Those that were in the submission's code, earliest first.
    pub fn samples(&self, output: &Output, cancelled: &dyn Fn() -> bool) -> Result<Vec<Stack>> {
        let samples = split_samples(&String::from_utf8_lossy(&output.result));
        let traces: Vec<&str> = samples.iter().map(String::as_str).collect();
        let mut stacks = match &self.subject {
            Subject::OnRuntime(runtime, _) => traces.iter().map(|trace| runtime.frames(trace, &self.own)).collect(),
            Subject::Native(_, native) => native.stacks(self.builder, &traces, &self.own, cancelled)?,
        };
        stacks.retain(|stack| !stack.is_empty());
        Ok(stacks)
    }
}

fn with_node_sampler(build: &Build) -> Build {
    let mut build = build.clone();
    let bytes = include_bytes!("../harness/sampler.js").to_vec();
    build.program.files.push(ProgramFile { name: "judge_sampler.cjs".to_owned(), bytes });
    build
}

fn switched_on(mut subject: Subject, look: Look) -> Subject {
    let build = match &mut subject {
        Subject::OnRuntime(_, build) => build,
        Subject::Native(_, native) => {
            if look != Look::Sanitized {
                native.load_watcher();
            }
            native.build.environment.extend(SANITIZER_ENVIRONMENT.map(str::to_owned));
            native.build.environment.push("RUST_BACKTRACE=1".to_owned());
            &mut native.build
        }
    };
    build.environment.push(format!("JUDGE_LOOK={}", look.word()));
    subject
}
