//! Takes the shortcut that a language has.

use super::kept_compilers::{KeptCompilers, Server};
use super::native_job::NativeJob;
use super::precompiled::{Precompiled, headers_of};
use crate::execute::language::cache::{Cache, Compiled};
use crate::execute::language::commands::Commands;
use crate::execute::language::compile::{Compilation, Outcome};
use crate::execute::language::definition::{KeptCompiler, Shortcut};
use crate::execute::language::layout::Layout;
use crate::execute::language::submission::Submission;
use crate::execute::sandbox::{Program, ProgramFile, Sandbox};
use crate::model::{Blame, Result};

/// What is kept from one build to the next. It belongs with one sandbox.
#[derive(Default)]
pub struct Shortcuts {
    compilers: KeptCompilers,
    precompiled: Precompiled,
}

/// A compilation that the cache does not have.
#[derive(Clone, Copy)]
pub struct Attempt<'a> {
    pub usual: &'a Compilation<'a>,
    pub commands: Commands<'a>,
    pub sandbox: &'a Sandbox,
    pub cache: &'a Cache,
    pub cancelled: &'a dyn Fn() -> bool,
}

impl Shortcuts {
    /// Says which sources are about to be built, so that what several of them share is compiled first.
    pub fn expect<'a>(&self, submissions: impl Iterator<Item = Submission<'a>>) {
        let layouts = submissions.filter_map(|source| Some(Layout::new(&source, source.form.style()?)));
        self.precompiled.plan_for(&layouts.map(|layout| headers_of(&layout)).collect::<Vec<_>>());
    }

    /// The only error is an interruption.
    pub fn take(&self, attempt: Attempt<'_>) -> Result<Option<Compiled>> {
        let Attempt { usual, commands, sandbox, cache, cancelled } = attempt;
        let outcome = match commands.language.shortcut() {
            Shortcut::None => Ok(None),
            Shortcut::Precompiling => {
                let is_planned = commands.language.has_usual_compile();
                self.precompiled.compile(NativeJob {
                    usual,
                    layout: commands.layout,
                    is_planned,
                    sandbox,
                    cache,
                    cancelled,
                })
            }
            Shortcut::Keeping(compiler) => self.with_kept_compiler(&compiler, attempt),
        };
        match outcome {
            Err(error) if error.blame != Blame::Interrupt => {
                tracing::debug!(reason = ?error.message, "a shortcut failed, so the usual command is run");
                Ok(None)
            }
            outcome => outcome,
        }
    }

    /// The harness is no part of the task. It is compiled on its own, or is the server.
    fn with_kept_compiler(&self, compiler: &KeptCompiler, attempt: Attempt<'_>) -> Result<Option<Compiled>> {
        let Attempt { usual, commands, sandbox, cache, cancelled } = attempt;
        let is_harness = |name: &str| Some(name) == commands.layout.harness_name;
        let (harness, sources): (Vec<ProgramFile>, Vec<ProgramFile>) =
            usual.files.iter().cloned().partition(|file| is_harness(&file.name));

        let mut files = vec![compiler.file.to_program_file()];
        if compiler.harness_step.is_none() {
            files.extend(harness.iter().cloned());
        }
        let program = Program { files, readable: usual.readable.clone() };
        let server = Server { command: commands.for_program_folder(compiler.start), program };

        let mut step = usual.steps[0].clone();
        step.retain(|word| !is_harness(word));
        let alone = Compilation { steps: vec![step], files: &sources, readable: usual.readable.clone(), ..*usual };
        let Some(mut compiled) = self.compilers.compile(&server, &alone, sandbox, cancelled)? else { return Ok(None) };
        let Some(harness_step) = compiler.harness_step else { return Ok(Some(compiled)) };

        let of_harness = Compilation { steps: vec![commands.other_step(harness_step)], files: &harness, ..alone };
        let by_server = || self.compilers.compile(&server, &of_harness, sandbox, cancelled);
        let Outcome::Compiled(Compiled { files, .. }) = of_harness.run(sandbox, cache, &by_server, cancelled)? else {
            return Ok(None);
        };
        if files.iter().any(|made| compiled.files.iter().any(|own| own.name == made.name)) {
            return Ok(None);
        }
        compiled.files.extend(files);
        Ok(Some(compiled))
    }
}
