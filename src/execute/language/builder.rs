//! Builds a submission, and works out whose fault it is when that fails.

use super::build::{Build, Built, SecondTry};
use super::cache::{Cache, Compiled};
use super::commands::Commands;
use super::compile::{Compilation, LONGEST_LOG, Outcome};
use super::configured::Language;
use super::definition::{Fitness, Hint, Linking, Role, Variation, Worker};
use super::interpreter::Interpreter;
use super::layout::{Layout, Names};
use super::shortcuts::{Attempt, Shortcuts};
use super::style::Form;
use super::submission::Submission;
use crate::execute::sandbox::{Ending, Program, Run, Sandbox, shortages};
use crate::model::{Error, Limits, Result, Style};
use crate::wording::beginning;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy)]
pub struct Builder<'a> {
    pub sandbox: &'a Sandbox,
    pub cache: &'a Cache,
    /// With none, every build runs the language's own commands.
    pub shortcuts: Option<&'a Shortcuts>,
    pub compile_limits: Limits,
    pub run_limits: Limits,
}

#[derive(Clone, Copy)]
enum Purpose {
    Run,
    RunVaried(Variation),
    /// Only to learn what errors the source has.
    Check,
}

impl Builder<'_> {
    /// An error is the judge's: a toolchain that is missing or does not work.
    pub fn build(&self, submission: &Submission<'_>, cancelled: &dyn Fn() -> bool) -> Result<Built> {
        let style = match &submission.form {
            Form::Answer(style) => *style,
            Form::ProgramWithoutInput(cause) | Form::Neither(cause) => {
                return self.refuse(submission, cause, cancelled);
            }
        };

        let layout = Layout::new(submission, style);
        if let Some(name) = layout.name_used_twice() {
            return Ok(Built::CompileError(format!("{name}: the judge needs this name, so give the helper another")));
        }
        let mut outcome = self.compile(submission, &layout, Purpose::Run, cancelled)?;
        if let Outcome::Rejected(log) = &outcome
            && let Some(compiled) = self.compile_another_way(submission, &layout, log, cancelled)?
        {
            outcome = Outcome::Compiled(compiled);
        }

        // A file may have been taken for a helper only because it shares a name with one of the library's.
        if let (Outcome::Rejected(_), Some(alone)) = (&outcome, submission.without_listed_sources())
            && let built @ Built::Ready(_) = self.build(&alone, cancelled)?
        {
            return Ok(built);
        }

        let log = match outcome {
            Outcome::Compiled(compiled) => {
                return Ok(Built::Ready(Box::new(self.assemble(submission, style, layout, compiled)?)));
            }
            // An error in the contestant's lines, such as a bracket left open, spills into what follows them.
            Outcome::Rejected(log) if layout.is_extended => self.own_errors(submission, cancelled)?.unwrap_or(log),
            Outcome::Rejected(log) | Outcome::Stopped(log) => log,
        };
        self.blame_source(submission, &log, cancelled)
    }

    /// The compiler speaks first: a function that seems to be missing may only be mistyped.
    fn refuse(&self, submission: &Submission<'_>, cause: &str, cancelled: &dyn Fn() -> bool) -> Result<Built> {
        // A file that the grammar accepts is refused even where there is no compiler to ask.
        if let Some(outline) = &submission.outline
            && (!outline.is_complete || submission.language.toolchain().is_ok())
            && let Some(log) = self.own_errors(submission, cancelled)?
        {
            return self.blame_source(submission, &log, cancelled);
        }
        Ok(Built::CompileError(format!("{}: {cause}", submission.file_name())))
    }

    /// What the compiler says against the source alone, with nothing appended.
    fn own_errors(&self, submission: &Submission<'_>, cancelled: &dyn Fn() -> bool) -> Result<Option<String>> {
        let layout = Layout::new(submission, Style::Program);
        Ok(match self.compile(submission, &layout, Purpose::Check, cancelled)? {
            Outcome::Compiled(_) => None,
            Outcome::Rejected(log) | Outcome::Stopped(log) => Some(log),
        })
    }

    /// A compile error, once the toolchain is known to work.
    fn blame_source(&self, submission: &Submission<'_>, log: &str, cancelled: &dyn Fn() -> bool) -> Result<Built> {
        self.verify_compiler(submission.language, cancelled)?;
        let mut log = Names::of(submission).restore(log);
        if let Some(hint) = Hint::first_for(&(submission.language.definition.hints)(submission.text()), &log) {
            log += &format!("\n{}: {hint}", submission.file_name());
        }
        Ok(Built::CompileError(log))
    }

    /// The first of the other versions of the language that takes the source.
    fn compile_another_way(
        &self,
        submission: &Submission<'_>,
        layout: &Layout,
        log: &str,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Option<Compiled>> {
        let language = submission.language;
        let variations = if language.has_own_compile { &[] } else { language.definition.other_builds };
        for &variation in variations.iter().filter(|variation| variation.is_called_for(log)) {
            if let Outcome::Compiled(mut compiled) =
                self.compile(submission, layout, Purpose::RunVaried(variation), cancelled)?
            {
                let Variation { word, becomes, .. } = variation;
                let change = if becomes.is_empty() { "without it".to_owned() } else { format!("with {becomes}") };
                compiled.warnings.insert_str(0, &format!("It does not compile with {word}, and was built {change}.\n"));
                return Ok(Some(compiled));
            }
        }
        Ok(None)
    }

    /// Whether the language can run anything at all here. Tried once.
    pub fn verify(&self, language: &Language, cancelled: &dyn Fn() -> bool) -> Result<()> {
        language.health.runs.once(|| self.try_language(language, cancelled))
    }

    /// The same without the cache, which may hold what the compiler made before it broke.
    pub fn verify_compiler(&self, language: &Language, cancelled: &dyn Fn() -> bool) -> Result<()> {
        let uncached = Builder { cache: &Cache::at(None), shortcuts: None, ..*self };
        language.health.builds_and_runs.once(|| uncached.try_language(language, cancelled))
    }

    fn try_language(&self, language: &Language, cancelled: &dyn Fn() -> bool) -> Result<()> {
        // It may have waited for another worker's trial, which was interrupted.
        if cancelled() {
            return Err(Error::interrupted());
        }
        let Some(source) = language.definition.trial_program else { return Ok(()) };
        let with_usual_limits = Self {
            compile_limits: Limits::COMPILE,
            run_limits: Limits { processes: self.run_limits.processes, ..Limits::RUN },
            ..*self
        };
        with_usual_limits.try_program(language, source, cancelled)
    }

    fn try_program(&self, language: &Language, source: &str, cancelled: &dyn Fn() -> bool) -> Result<()> {
        let path = Path::new("a trivial program, to test the toolchain");
        let trial = Submission::new(path, language, source.into(), None, None)?;
        let layout = Layout::new(&trial, Style::Program);
        let build = match self.compile(&trial, &layout, Purpose::Run, cancelled)? {
            Outcome::Compiled(compiled) => self.assemble(&trial, Style::Program, layout, compiled)?,
            Outcome::Rejected(log) | Outcome::Stopped(log) => return Err(broken_toolchain(language, &log)),
        };

        let run = Run { environment: &build.environment, ..Run::new(&build.command, build.limits) };
        let mut jail = self.sandbox.open(&build.program, build.limits.processes)?;
        let output = jail.run_fairly(&run, cancelled)?;
        if output.facts.ending == Ending::Exited(0) && output.stdout.trim_ascii() == b"ready" {
            return Ok(());
        }
        jail.rule_out_host(&output, &build.limits)?;
        let printed = beginning(&[output.stdout, output.stderr].concat(), LONGEST_LOG);
        Err(broken_toolchain(language, &format!("it should print `ready`, and {}\n{printed}", output.facts.ending)))
    }

    fn commands<'a>(&self, language: &'a Language, layout: &'a Layout) -> Result<Commands<'a>> {
        Ok(Commands {
            language,
            toolchain: language.toolchain()?,
            layout,
            memory: self.run_limits.memory,
            variation: None,
        })
    }

    fn compile(
        &self,
        submission: &Submission<'_>,
        layout: &Layout,
        purpose: Purpose,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Outcome> {
        let commands = self.commands(submission.language, layout)?;
        let compilation = Compilation {
            path: &submission.path,
            steps: match purpose {
                Purpose::Run => commands.compile(),
                Purpose::RunVaried(variation) => Commands { variation: Some(variation), ..commands }.compile(),
                Purpose::Check => commands.check(),
            },
            files: &layout.files,
            toolchain: commands.toolchain,
            readable: readable_paths(submission.language)?,
            // A table with initial values is written out whole, in the object file and again in the program.
            limits: Limits {
                scratch: self.compile_limits.scratch.max(self.compile_limits.memory),
                ..self.compile_limits
            },
        };
        let Self { sandbox, cache, .. } = *self;
        let shortcut = || match (self.shortcuts, purpose) {
            (Some(shortcuts), Purpose::Run) => {
                shortcuts.take(Attempt { usual: &compilation, commands, sandbox, cache, cancelled })
            }
            _ => Ok(None),
        };
        compilation.run(sandbox, cache, &shortcut, cancelled)
    }

    fn assemble(&self, submission: &Submission<'_>, style: Style, layout: Layout, compiled: Compiled) -> Result<Build> {
        let language = submission.language;
        let commands = self.commands(language, &layout)?;
        let mut command = commands.run();
        let other_run = language.definition.other_run.filter(|_| !language.has_own_run);
        let second_try = other_run.map(|variation| SecondTry {
            variation,
            command: Commands { variation: Some(variation), ..commands }.run(),
        });
        let mut readable = readable_paths(language)?;
        if let Some(Interpreter { tool, options }) = Interpreter::of(submission)? {
            command = [vec![tool.path.to_string_lossy().into_owned()], options, command].concat();
            readable.extend(tool.readable);
        }

        let mut files = compiled.files;
        for source in layout.files {
            if files.iter().all(|made| made.name != source.name) {
                files.push(source);
            }
        }

        let role = submission.functions().map(|functions| functions.harness.role);
        let mut environment: Vec<String> = language.toolchain()?.environment().collect();
        if role.is_some() {
            environment.push(format!("JUDGE_STYLE={style}"));
        }
        let names = Names::of(submission);
        if !submission.listed_sources.is_empty() && language.definition.linking != Linking::C {
            // A helper may have a `main` of its own.
            environment.push(format!("JUDGE_FILE={}", names.built_as.split('.').next().unwrap_or_default()));
        }
        let worker = match role {
            Some(Role::Loader { worker, .. }) if !language.has_own_run => Some(worker),
            _ => None,
        };
        Ok(Build {
            program: Program { files, readable },
            command,
            second_try,
            environment,
            style,
            limits: Limits { time: self.run_limits.time.mul_f64(language.time_factor), ..self.run_limits },
            takes_batches: style == Style::Function || matches!(role, Some(Role::Loader { warms_programs: true, .. })),
            worker,
            fitness: worker.map_or(Fitness::Unfit, |worker| fitness_for(worker, submission)),
            rounds_large_numbers: style == Style::Function
                && submission.functions().is_some_and(|functions| functions.rounds_large_numbers),
            out_of_memory: language.definition.out_of_memory,
            hints: (language.definition.hints)(submission.text()),
            how_to_flush: language.definition.how_to_flush,
            warnings: names.restore(&compiled.warnings),
            names,
        })
    }
}

fn fitness_for(worker: Worker, submission: &Submission<'_>) -> Fitness {
    let of_file = |bytes: &[u8]| (worker.fitness)(&String::from_utf8_lossy(bytes));
    let fitness =
        submission.companions.iter().map(|file| of_file(&file.bytes)).fold(of_file(&submission.bytes), Ord::min);
    if fitness == Fitness::Unfit {
        tracing::debug!(path = ?submission.path, "no case of it runs warm, since that could change the order of a set or map");
    }
    fitness
}

fn readable_paths(language: &Language) -> Result<Vec<PathBuf>> {
    Ok(language.readable.iter().chain(language.toolchain()?.readable()).cloned().collect())
}

fn broken_toolchain(language: &Language, cause: &str) -> Error {
    let lacks: String = shortages(&Limits::RUN).iter().map(|lack| format!("; {lack}")).collect();
    Error::judge(format!("the {} toolchain fails even on a trivial program{lacks}: {cause}", language.id))
}
