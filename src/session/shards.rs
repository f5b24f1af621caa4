//! What `run` and `stress` share when Slurm runs their shards: the command line, and the telling of progress.

use super::context::{Notice, Session};
use crate::cluster::{
    ArrayEvent, ArrayJob, ArrayStatus, Exit, SbatchOptions, ShardCommand, Work, WorkFolder, run_array,
};
use crate::model::{Error, Progress, Result, Share};
use std::cell::Cell;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

const JOBS_FLAG: &str = "--jobs";

#[derive(Clone, Debug)]
pub struct ClusterRequest {
    pub shards: usize,
    pub sbatch_options: SbatchOptions,
    /// The judge's own file.
    pub program: PathBuf,
    pub subcommand: String,
    /// The flags that every shard gets, each as its words. One value is joined to its flag, as in `--jobs=2`.
    pub options: Vec<Vec<OsString>>,
    pub operands: Vec<OsString>,
}

/// One array job.
pub struct Sharding<'a> {
    pub request: &'a ClusterRequest,
    pub shards: usize,
    /// For every shard. A flag among them replaces the user's of the same name.
    pub extra_arguments: &'a [OsString],
    /// For the progress bar: what is done, and how many steps of which unit that takes.
    pub task: &'a str,
    pub steps: u64,
    pub unit: &'static str,
}

/// What a shard's exit code says. `cli/status.rs` gives them out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ShardEnd {
    /// Whether or not a submission failed.
    Worked,
    BadInput,
    JudgeFailed,
    Stopped,
}

impl ShardEnd {
    pub fn of(exit: &Exit) -> Self {
        match exit.code {
            0 | 1 => Self::Worked,
            2 => Self::BadInput,
            3 => Self::JudgeFailed,
            _ => Self::Stopped,
        }
    }
}

/// What a shard said as it failed, with the blame that its exit code gives.
pub fn error_of_shard(Share { index, count }: Share, exit: &Exit) -> Error {
    let message = format!("shard {index}/{count} failed:\n{}", exit.end_of_log);
    if ShardEnd::of(exit) == ShardEnd::BadInput { Error::input(message) } else { Error::judge(message) }
}

/// The arguments that make a command one shard.
pub fn shard_arguments(Share { index, count }: Share, report: &Path) -> Vec<OsString> {
    vec![format!("--shard={index}/{count}").into(), "--json".into(), report.into()]
}

impl Sharding<'_> {
    /// The caller has sent `Event::WorkToSave`, or Ctrl-C would leave the job in the queue.
    pub fn run(&self, session: &Session<'_>, folder: &mut WorkFolder, work: &mut dyn Work) -> Result<()> {
        let steps_shown = Cell::new(None);
        let cores = self.jobs();
        let array = ArrayJob {
            shards: self.shards,
            command: self.command(cores),
            cores,
            options: &self.request.sbatch_options,
            on_event: &|event| self.tell(session, event, &steps_shown),
            cancelled: &session.cancelled(),
        };
        let outcome = run_array(&array, folder, work);
        session.on_progress()(Progress::Ended);
        outcome
    }

    /// With `--jobs`, each shard asks for that many cores. Without, it uses as many as it is given.
    fn jobs(&self) -> Option<usize> {
        let mut words = self.request.options.iter().filter_map(|option| option.first()?.to_str());
        words.find_map(|word| word.strip_prefix(JOBS_FLAG)?.strip_prefix('=')?.parse().ok())
    }

    fn command(&self, jobs: Option<usize>) -> ShardCommand {
        let ClusterRequest { program, subcommand, options, operands, .. } = self.request;
        let mut end = self.extra_arguments.to_vec();
        end.extend(options.iter().filter(|option| !self.replaces(option)).flatten().cloned());
        end.push("--".into());
        end.extend_from_slice(operands);

        let cores_flag = if jobs.is_none() { Some(JOBS_FLAG) } else { None };
        ShardCommand { start: vec![program.into(), subcommand.into()], end, cores_flag }
    }

    fn replaces(&self, option: &[OsString]) -> bool {
        let Some(flag) = option.first() else { return false };
        self.extra_arguments.iter().any(|extra| name_of_flag(extra) == name_of_flag(flag))
    }

    /// `steps_shown` is `None` while there is no bar, as after a notice.
    fn tell(&self, session: &Session<'_>, event: ArrayEvent, steps_shown: &Cell<Option<u64>>) {
        let notice = match event {
            ArrayEvent::Status(status) => return self.show_status(session, &status, steps_shown),
            ArrayEvent::Submitted { job, shards } => Notice::ShardsSubmitted { job, shards },
            ArrayEvent::Lost { shard, cause } => Notice::ShardLost(Share { index: shard, count: self.shards }, cause),
            ArrayEvent::Outage(error) => Notice::SlurmOutage(error),
            ArrayEvent::NotCancelled { jobs, cause } => Notice::JobsNotCancelled(jobs, cause),
        };
        session.notify(notice);
        steps_shown.set(None);
    }

    fn show_status(&self, session: &Session<'_>, status: &ArrayStatus, steps_shown: &Cell<Option<u64>>) {
        let progress = session.on_progress();
        let ArrayStatus { steps, finished, running, waiting, reason } = status;
        let reason = reason.as_ref().map(|reason| format!(": {reason}")).unwrap_or_default();
        let task = format!("{} (shards: {finished} done, {running} running, {waiting} waiting{reason})", self.task);
        match steps_shown.get() {
            Some(_) => progress(Progress::Renamed { task }),
            None => progress(Progress::began_counting(task, self.steps, self.unit)),
        }

        let shown = steps_shown.get().unwrap_or(0);
        progress(Progress::advanced(steps.saturating_sub(shown)));
        steps_shown.set(Some(shown.max(*steps)));
    }
}

fn name_of_flag(word: &OsStr) -> &[u8] {
    word.as_encoded_bytes().split(|&byte| byte == b'=').next().unwrap_or_default()
}
