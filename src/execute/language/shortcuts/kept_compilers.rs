//! Compilers that are started once, in a jail of their own, and given one submission's files after another.

use crate::execute::language::cache::Compiled;
use crate::execute::language::compile::{Compilation, log_of};
use crate::execute::language::layout::OUT_FOLDER;
use crate::execute::sandbox::{Ending, Kept, Program, Readiness, Run, Sandbox, Served, StandardInput, machine_memory};
use crate::model::{Limits, Result, digest_key};
use parking_lot::Mutex;
use std::collections::HashSet;

/// Kotlin's holds up to a gigabyte, so those that wait may take one part in so many of the machine's memory.
const IDLE_SHARE: u64 = 8;
/// A warm compiler is several times as fast. With no more than this share of the time, it takes no source that a cold
/// one would be stopped on.
const WARM_SHARE: u32 = 10;

/// What starts one.
pub struct Server {
    pub command: Vec<String>,
    pub program: Program,
}

#[derive(Default)]
pub struct KeptCompilers {
    /// The one that has waited longest comes first.
    idle: Mutex<Vec<(String, Kept)>>,
    /// The keys of those that did not start.
    unavailable: Mutex<HashSet<String>>,
}

impl KeptCompilers {
    /// Does the compilation's first step.
    pub fn compile(
        &self,
        server: &Server,
        compilation: &Compilation<'_>,
        sandbox: &Sandbox,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Option<Compiled>> {
        let Program { files, readable } = &server.program;
        let key = (&server.command, format!("{readable:?}"), compilation.limits);
        let key = digest_key(&key, files.iter().map(|file| &file.bytes[..]));
        if self.unavailable.lock().contains(&key) {
            return Ok(None);
        }

        let limits = compilation.limits;
        let (mut compiler, time) = match self.take_idle(&key) {
            Some(compiler) => (compiler, limits.time / WARM_SHARE),
            None => {
                let environment = compilation.environment();
                let run = Run { environment: &environment, ..Run::new(&server.command, limits) };
                let Some(compiler) = Kept::start(sandbox, &server.program, &run, false, cancelled)? else {
                    self.unavailable.lock().insert(key);
                    return Ok(None);
                };
                let time_left = limits.time.saturating_sub(compiler.start.cpu_time);
                (compiler, time_left)
            }
        };

        let step = &compilation.steps[0];
        let words = step.join("\n");
        let task = Run {
            input: StandardInput::Bytes(words.as_bytes()),
            files: &compilation.files_to_send(),
            to_collect: Some(OUT_FOLDER),
            ..Run::new(step, Limits { time, ..limits })
        };
        let Served { output, readiness } = compiler.serve(&task, cancelled)?;
        if !matches!(readiness, Readiness::Ready { .. }) {
            return Ok(None);
        }

        let warnings = compiler.without_own_paths(&log_of(&output));
        self.put_back(key, compiler);
        Ok((output.facts.ending == Ending::Exited(0)).then_some(Compiled { files: output.files, warnings }))
    }

    /// The one that was used last, whose code is the most optimised.
    fn take_idle(&self, key: &str) -> Option<Kept> {
        let mut idle = self.idle.lock();
        let place = idle.iter().rposition(|(its_key, _)| its_key == key)?;
        Some(idle.remove(place).1)
    }

    fn put_back(&self, key: String, compiler: Kept) {
        let mut idle = self.idle.lock();
        idle.push((key, compiler));
        while idle.iter().map(|(_, kept)| kept.resident_memory).sum::<u64>() > machine_memory() / IDLE_SHARE {
            idle.remove(0);
        }
    }
}
