//! Compiles a submission in the sandbox, and works out the command that runs it.

use super::Language;
use super::cache::{Cache, Compiled};
use super::submission::{Layout, Submission};
use super::table::Role;
use super::toolchain::{Tool, Toolchain};
use crate::execute::sandbox::{Ending, PROGRAM_FOLDER, Program, Run, Sandbox};
use crate::model::digest_parts;
use crate::model::{Error, Limits, MIB, Result, Style};
use crate::wording::{beginning, bytes_as_text};
use std::path::Path;

const OUT: &str = "out";
const LONGEST_LOG: usize = 4000;
/// What a managed runtime takes beside its heap.
const RUNTIME_OVERHEAD: u64 = 64 * MIB;

/// A submission that is ready to run.
#[derive(Clone, Debug)]
pub struct Build {
    pub program: Program,
    pub command: Vec<String>,
    pub environment: Vec<String>,
    pub style: Style,
    /// With the language's time factor applied.
    pub limits: Limits,
    /// Whether its harness can take many cases in one start.
    pub can_run_warm: bool,
    pub out_of_memory: &'static [&'static str],
    pub warnings: String,
    /// The name that it was built under, and the contestant's own.
    names: (String, String),
}

impl Build {
    pub const WARM: &str = "JUDGE_WARM=1";

    pub fn with_own_name(&self, text: &str) -> String {
        text.replace(&self.names.0, &self.names.1)
    }
}

pub enum Built {
    Ready(Box<Build>),
    /// What the compiler said.
    CompileError(String),
}

#[derive(Clone, Copy)]
pub struct Builder<'a> {
    pub sandbox: &'a Sandbox,
    pub cache: &'a Cache,
    pub compile_limits: Limits,
    pub run_limits: Limits,
}

impl Builder<'_> {
    /// An error is the judge's: a toolchain that is missing or does not work.
    pub fn build(&self, submission: &Submission<'_>, cancelled: &dyn Fn() -> bool) -> Result<Built> {
        let built = self.build_unverified(submission, cancelled)?;
        if matches!(built, Built::CompileError(_)) && submission.style.is_ok() {
            self.verify(submission.language, cancelled)?;
            if let Some(alone) = submission.alone_if_unbalanced()
                && let rejected @ Built::CompileError(_) = self.build_unverified(&alone, cancelled)?
            {
                return Ok(rejected);
            }
        }
        Ok(built)
    }

    /// Whether the language can build and run anything at all here. Tried once.
    pub fn verify(&self, language: &Language, cancelled: &dyn Fn() -> bool) -> Result<()> {
        let Some(source) = language.definition.empty_program else { return Ok(()) };
        let attempt = || {
            let broken = |cause: &str| {
                Error::judge(format!("the {} toolchain fails even on an empty program: {cause}", language.id))
            };
            let builder = Self {
                compile_limits: Limits::COMPILE,
                run_limits: Limits { processes: self.run_limits.processes, ..Limits::RUN },
                ..*self
            };
            let empty =
                Submission::new(Path::new(language.definition.source_name), language, source.into(), None, None);
            let build = match builder.build_unverified(&empty, cancelled)? {
                Built::Ready(build) => build,
                Built::CompileError(log) => return Err(broken(&log)),
            };
            let run = Run { environment: &build.environment, ..Run::new(&build.command, build.limits) };
            let output = self.sandbox.open(&build.program, build.limits.processes)?.run(&run, cancelled)?;
            match output.facts.ending {
                Ending::Exited(0) => Ok(()),
                ending => Err(broken(&format!(
                    "it {ending}\n{}",
                    beginning(&[output.stdout, output.stderr].concat(), LONGEST_LOG)
                ))),
            }
        };
        language.health.get_or_init(attempt).clone()
    }

    fn build_unverified(&self, submission: &Submission<'_>, cancelled: &dyn Fn() -> bool) -> Result<Built> {
        let language = submission.language;
        let style = match &submission.style {
            Ok(style) => *style,
            Err(cause) => return Ok(Built::CompileError(format!("{}: {cause}", submission.file_name()))),
        };
        let (toolchain, layout) = (language.toolchain()?, submission.layout());
        let role = language.definition.functions.as_ref().map(|functions| functions.harness.role);
        let words = Words { toolchain, layout: &layout, role, memory: self.run_limits.memory };
        let mut readable = language.readable.clone();
        readable.extend(toolchain.tools.values().flat_map(|tool| tool.readable.iter().cloned()));
        let steps: Vec<Vec<String>> = language.compile.iter().map(|command| words.expand(command, true)).collect();
        let mut command = words.expand(&language.run, false);
        let names = (layout.source_name.clone(), submission.file_name());
        let compiled = match self.compile(
            &steps,
            &layout,
            toolchain,
            &Program { files: Vec::new(), readable: readable.clone() },
            cancelled,
        )? {
            Ok(compiled) => compiled,
            Err(log) => return Ok(Built::CompileError(log.replace(&names.0, &names.1))),
        };
        if let Some((interpreter, options)) = interpreter(submission)? {
            command.splice(..0, [interpreter.path.to_string_lossy().into_owned()].into_iter().chain(options));
            readable.extend(interpreter.readable);
        }
        let mut files = compiled.files;
        let sources: Vec<_> =
            layout.files.into_iter().filter(|source| files.iter().all(|made| made.name != source.name)).collect();
        files.extend(sources);
        Ok(Built::Ready(Box::new(Build {
            program: Program { files, readable },
            command,
            environment: role.iter().map(|_| format!("JUDGE_STYLE={style}")).collect(),
            style,
            limits: Limits { time: self.run_limits.time.mul_f64(language.time_factor), ..self.run_limits },
            can_run_warm: style == Style::Function || matches!(role, Some(Role::Loader { warms_programs: true, .. })),
            out_of_memory: language.definition.out_of_memory,
            warnings: compiled.warnings.replace(&names.0, &names.1),
            names,
        })))
    }

    /// The inner error is the compiler's log.
    fn compile(
        &self,
        steps: &[Vec<String>],
        layout: &Layout,
        toolchain: &Toolchain,
        tools: &Program,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Result<Compiled, String>> {
        if steps.is_empty() {
            return Ok(Ok(Compiled::default()));
        }
        // The level counts: an unconfined build may have read what a confined one cannot.
        let how = format!(
            "{steps:?} {} {} {:?} {:?}",
            toolchain.identity(),
            self.sandbox.level,
            tools.readable,
            self.compile_limits
        );
        let sources = layout.files.iter().flat_map(|file| [file.name.as_bytes(), &file.bytes]);
        let key = digest_parts(sources.chain([how.as_bytes()]));
        if let Some(compiled) = self.cache.load(&key) {
            return Ok(Ok(compiled));
        }
        let out_folder = format!("{OUT}/");
        let files: Vec<(&str, &[u8])> = layout
            .files
            .iter()
            .map(|file| (&file.name[..], &file.bytes[..]))
            .chain([(&out_folder[..], &[][..])])
            .collect();
        let folders = toolchain.tools.values().filter_map(|tool| tool.path.parent()?.to_str());
        let environment =
            [format!("PATH={}", folders.chain(["/usr/local/bin:/usr/bin:/bin"]).collect::<Vec<_>>().join(":"))];
        let mut jail = self.sandbox.open(tools, self.compile_limits.processes)?;
        let mut compiled = Compiled::default();
        for (index, step) in steps.iter().enumerate() {
            let run = Run {
                environment: &environment,
                files: if index == 0 { &files } else { &[] },
                keeps_scratch: index > 0,
                collect: (index + 1 == steps.len()).then_some(OUT),
                ..Run::new(step, self.compile_limits)
            };
            let output = jail.run(&run, cancelled)?;
            let log = jail
                .without_own_paths(&beginning([output.stderr, output.stdout].concat().trim_ascii_end(), LONGEST_LOG));
            match output.facts.ending {
                Ending::Exited(0) => {
                    compiled.files = output.files;
                    compiled.warnings += &log;
                }
                Ending::Exited(_) if !log.is_empty() => return Ok(Err(log)),
                ending @ Ending::Unstartable(_) => return Err(Error::judge(format!("`{}` {ending}", step[0]))),
                ending => {
                    return Ok(Err(format!("the compiler {}\n{log}", ending.against(&self.compile_limits))
                        .trim_end()
                        .to_owned()));
                }
            }
        }
        self.cache.store(&key, &compiled);
        Ok(Ok(compiled))
    }
}

/// For an executable that is a script, its real interpreter and that one's options.
fn interpreter(submission: &Submission<'_>) -> Result<Option<(Tool, Vec<String>)>> {
    let Some(rest) = submission.bytes.strip_prefix(b"#!").filter(|_| submission.language.is_executable()) else {
        return Ok(None);
    };
    let line = bytes_as_text(rest.split(|&byte| byte == b'\n').next().unwrap_or_default());
    let mut words = line.split_whitespace().skip_while(|word| word.ends_with("/env") || *word == "-S");
    let name = words.next().unwrap_or_default();
    // The line is the contestant's, so a path in it is never run outside the sandbox, nor let in.
    if name.contains('/') {
        return Ok(None);
    }
    let missing =
        || Error::judge(format!("{} needs `{name}`, which was not found: install it", submission.file_name()));
    let is_known = ["python3", "python", "pypy3", "node"].contains(&name);
    is_known.then(|| Ok((Tool::locate(name).ok_or_else(missing)?, words.map(str::to_owned).collect()))).transpose()
}

/// Fills in a command's placeholders.
struct Words<'a> {
    toolchain: &'a Toolchain,
    layout: &'a Layout,
    role: Option<Role>,
    memory: u64,
}

impl Words<'_> {
    fn expand(&self, command: &[String], is_compiling: bool) -> Vec<String> {
        let Layout { source_name, harness_name, .. } = self.layout;
        let harness = harness_name.unwrap_or_default();
        let starts_harness = matches!(self.role, Some(Role::Loader { is_compiled: false, .. }));
        let (folder, source) = match is_compiling {
            true => (OUT, source_name.clone()),
            false => {
                (PROGRAM_FOLDER, format!("{PROGRAM_FOLDER}/{}", if starts_harness { harness } else { source_name }))
            }
        };
        let mut values = vec![
            ("{source}".to_owned(), source),
            ("{harness}".to_owned(), harness.to_owned()),
            ("{exe}".to_owned(), format!("{folder}/program")),
            ("{out}".to_owned(), folder.to_owned()),
            (PROGRAM_FOLDER.to_owned(), folder.to_owned()),
            (
                "{heap_mib}".to_owned(),
                (self.memory.saturating_sub(RUNTIME_OVERHEAD).max(self.memory / 2) / MIB).max(8).to_string(),
            ),
            ("{stack_kib}".to_owned(), ((self.memory / 2).clamp(MIB, 1024 * MIB) >> 10).to_string()),
        ];
        for (name, tool) in &self.toolchain.tools {
            values.push((format!("{{tool:{name}}}"), tool.path.to_string_lossy().into_owned()));
            values.push((format!("{{home:{name}}}"), tool.home.to_string_lossy().into_owned()));
        }
        let mut words = Vec::new();
        for (index, word) in
            command.iter().enumerate().filter(|(_, word)| !(self.toolchain.lacks_static_archive && *word == "-static"))
        {
            let template = if index == 0 && self.toolchain.tools.contains_key(word) {
                format!("{{tool:{word}}}")
            } else {
                word.clone()
            };
            words.push(values.iter().fold(template, |word, (placeholder, value)| word.replace(placeholder, value)));
            if is_compiling && word == "{source}" && !starts_harness {
                words.extend(harness_name.map(str::to_owned));
            }
        }
        words
    }
}
