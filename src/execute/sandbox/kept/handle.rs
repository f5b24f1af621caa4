//! The judge's handle on a kept process.

use crate::execute::sandbox::facts::{Facts, Readiness};
use crate::execute::sandbox::jail::Jail;
use crate::execute::sandbox::level::Level;
use crate::execute::sandbox::program::Program;
use crate::execute::sandbox::protocol::Processes;
use crate::execute::sandbox::run::{Output, Run};
use crate::execute::sandbox::selection::Sandbox;
use crate::execute::sandbox::system;
use crate::model::Result;

/// Dropping it ends the process.
pub struct Kept {
    jail: Jail,
    /// What it took to get ready for its first task.
    pub start: Facts,
    /// Between two tasks.
    pub resident_memory: u64,
}

/// What came of a task. Its ending is `Exited(0)` only if the process said that the task ended well.
pub struct Served {
    pub output: Output,
    pub readiness: Readiness,
}

impl Kept {
    /// `None` if it did not get ready within the run's limits.
    ///
    /// One that `forks` for each task finds in `JUDGE_FILTER` a seccomp filter, in hexadecimal, which its child must
    /// install before it runs a stranger's code. That closes what had to be opened for the fork.
    pub fn start(
        sandbox: &Sandbox,
        program: &Program,
        run: &Run<'_>,
        forks: bool,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Option<Self>> {
        // Elsewhere a process can be measured only once it has ended.
        if !cfg!(target_os = "linux") {
            return Ok(None);
        }

        let mut environment = [run.environment, &["JUDGE_KEPT=1".to_owned()]].concat();
        let mut processes = Processes::allowed_if(run.limits.processes);
        if forks && processes == Processes::One && matches!(sandbox.level, Level::Namespaces | Level::Landlock) {
            processes = Processes::OwnForks;
            let filter: String = system::filter_for_forks()?.iter().map(|byte| format!("{byte:02x}")).collect();
            environment.push(format!("JUDGE_FILTER={filter}"));
        }

        let mut jail = sandbox.open_for(program, processes)?;
        let (output, readiness) =
            jail.run_kept(&Run { environment: &environment, is_kept: true, ..*run }, cancelled)?;
        Ok(match readiness {
            Readiness::Ready { resident_memory } => Some(Self { jail, start: output.facts, resident_memory }),
            Readiness::Ended | Readiness::LeftSomething => None,
        })
    }

    /// Of the run, the input, the files, the limits and what to collect apply, and `result_timeout` is its wall clock.
    /// Unless the process is then ready, it is of no further use.
    pub fn serve(&mut self, task: &Run<'_>, cancelled: &dyn Fn() -> bool) -> Result<Served> {
        let (output, readiness) = self.jail.run_kept(task, cancelled)?;
        if let Readiness::Ready { resident_memory } = readiness {
            self.resident_memory = resident_memory;
        }
        Ok(Served { output, readiness })
    }

    pub fn without_own_paths(&self, text: &str) -> String {
        self.jail.without_own_paths(text)
    }
}
