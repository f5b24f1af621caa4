//! Calls `sbatch`, `squeue` and `scancel`. `sacct` is left alone, since a cluster may keep no accounts.

use super::folder::WorkFolder;
use super::options::SbatchOptions;
use crate::files::{self, cause_of};
use crate::model::{Error, Result};
use crate::wording::both_ends;
use rustix::process::{Pid, Signal, kill_process_group};
use std::collections::HashMap;
use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Command, Output, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

const COMMANDS: [&str; 3] = ["sbatch", "squeue", "scancel"];
/// Slurm's own time-outs are shorter, so a command that takes so long hangs.
const LONGEST_COMMAND: Duration = Duration::from_secs(120);
const LONGEST_COMPLAINT: usize = 1000;
/// With these, the user's shell would narrow what `squeue` lists and `scancel` cancels, or make `sbatch` block.
const IGNORED_VARIABLES: [&str; 3] = ["SQUEUE_", "SCANCEL_", "SBATCH_WAIT="];
/// How sbatch says that the fault is the cluster's, and not the job's.
const CLUSTER_TROUBLE: [&str; 3] = ["Unable to contact", "timed out", "temporarily"];
const ENDED_STATES: [&str; 9] =
    ["BOOT_FAIL", "CANCELLED", "COMPLETED", "DEADLINE", "FAILED", "NODE_FAIL", "OUT_OF_MEMORY", "PREEMPTED", "TIMEOUT"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TaskState {
    /// With Slurm's reason.
    Pending(String),
    /// Any state in which it may still have processes.
    Running,
    /// With Slurm's name for how.
    Ended(String),
}

/// The user's array tasks, by their job's id and their index. One that ended some minutes ago is not among them.
pub type Queue = HashMap<(u64, usize), TaskState>;

pub fn require_slurm() -> Result<()> {
    let search_path = std::env::var_os("PATH").unwrap_or_default();
    for command in COMMANDS {
        if !std::env::split_paths(&search_path).any(|folder| folder.join(command).is_file()) {
            return Err(Error::input(format!(
                "--slurm needs Slurm's sbatch, squeue and scancel, and `{command}` is not on the PATH. Run the judge \
                 on a cluster's login node, in a folder that the nodes share. Without Slurm, give each machine its \
                 --shard K/N"
            )));
        }
    }
    Ok(())
}

pub struct Submission<'a> {
    pub script: &'a [u8],
    pub shards: &'a [usize],
    pub cores: Option<usize>,
    pub options: &'a SbatchOptions,
}

/// Returns the id of the array job.
pub fn submit(submission: &Submission<'_>, folder: &WorkFolder) -> Result<u64> {
    let script = folder.file("script");
    files::replace(&script, |out| out.write_all(submission.script))?;

    let mut sbatch = slurm_command("sbatch");
    sbatch.arg(format!("--job-name={}", job_name(folder)));
    sbatch.args(submission.cores.map(|cores| format!("--cpus-per-task={cores}")));
    // The later of two options wins, so the user's replace those above.
    sbatch.args(submission.options.words());
    // An option of theirs that lacks its value takes the next word, so that is one which does not matter.
    sbatch.args(["--no-requeue", "--no-requeue", "--parsable"]);
    sbatch.arg(format!("--array={}", index_list(submission.shards)));
    sbatch.arg("--output").arg(folder.log_pattern()).arg("--error").arg(folder.log_pattern());
    sbatch.arg(script);

    let printed = output_of(&mut sbatch).map_err(|complaint| {
        let message = format!("sbatch did not take the job: {complaint}");
        let is_clusters_fault = CLUSTER_TROUBLE.iter().any(|words| complaint.contains(words));
        if is_clusters_fault {
            Error::judge(message).followed_by("Slurm may have queued it all the same; `squeue --me` shows that.")
        } else {
            Error::input(message)
        }
    })?;
    job_id_in(&printed).ok_or_else(|| Error::judge(format!("sbatch printed no job id: {}", printed.trim())))
}

/// It is as unique as the folder's.
fn job_name(folder: &WorkFolder) -> &str {
    folder.name().trim_start_matches('.')
}

/// Like `1-3,7`, from numbers that rise.
fn index_list(shards: &[usize]) -> String {
    let ranges = shards.chunk_by(|one, next| one + 1 == *next).map(|range| match range {
        [first, .., last] => format!("{first}-{last}"),
        _ => range[0].to_string(),
    });
    ranges.collect::<Vec<_>>().join(",")
}

/// A site's wrapper may print lines of its own, and a cluster's name may follow the id.
fn job_id_in(printed: &str) -> Option<u64> {
    printed.lines().rev().find_map(|line| line.split(';').next()?.trim().parse().ok())
}

/// It asks by user, since asking for a job that Slurm has forgotten is an error like any other.
pub fn read_queue() -> Result<Queue> {
    let mut squeue = slurm_command("squeue");
    squeue.args([&own_user(), "--all", "--array", "--states=all", "--noheader", "--format=%F|%K|%T|%r"]);
    let printed = output_of(&mut squeue).map_err(|complaint| Error::judge(format!("squeue failed: {complaint}")))?;
    Ok(printed.lines().filter_map(parse_task).collect())
}

fn parse_task(line: &str) -> Option<((u64, usize), TaskState)> {
    let mut fields = line.trim().splitn(4, '|');
    let task = (fields.next()?.parse().ok()?, fields.next()?.parse().ok()?);
    let state = match fields.next()? {
        "PENDING" => TaskState::Pending(fields.next()?.to_owned()),
        state if ENDED_STATES.contains(&state) => TaskState::Ended(state.to_owned()),
        _ => TaskState::Running,
    };
    Some((task, state))
}

pub fn cancel(jobs: &[u64]) -> Result<()> {
    run_scancel(jobs.iter().map(u64::to_string))
}

/// For a job whose id is unknown: sbatch may fail after the controller has taken the job.
pub fn cancel_by_name(folder: &WorkFolder) -> Result<()> {
    run_scancel([own_user(), format!("--name={}", job_name(folder))])
}

fn run_scancel(arguments: impl IntoIterator<Item = String>) -> Result<()> {
    match output_of(slurm_command("scancel").arg("--quiet").args(arguments)) {
        Ok(_) => Ok(()),
        Err(complaint) => Err(Error::judge(format!("scancel failed: {complaint}"))),
    }
}

fn own_user() -> String {
    format!("--user={}", rustix::process::getuid().as_raw())
}

fn slurm_command(program: &str) -> Command {
    let mut command = Command::new(program);
    // In a group of its own, Ctrl-C cannot end sbatch between submitting a job and printing its id.
    command.stdin(Stdio::null()).process_group(0);
    for (name, _) in std::env::vars_os() {
        let assignment = format!("{}=", name.to_string_lossy());
        if IGNORED_VARIABLES.iter().any(|start| assignment.starts_with(start)) {
            command.env_remove(name);
        }
    }
    command
}

/// What it printed, or else its complaint.
fn output_of(command: &mut Command) -> Result<String, String> {
    tracing::debug!("running {command:?}");
    let output = output_in_time(command).map_err(|error| cause_of(&error))?;
    if output.status.success() {
        return Ok(String::from_utf8_lossy(&output.stdout).into_owned());
    }
    let complaint = both_ends(output.stderr.trim_ascii(), LONGEST_COMPLAINT);
    Err(if complaint.is_empty() { output.status.to_string() } else { complaint })
}

fn output_in_time(command: &mut Command) -> io::Result<Output> {
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let group = Pid::from_child(&child);
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || sender.send(child.wait_with_output()))?;
    receiver.recv_timeout(LONGEST_COMMAND).unwrap_or_else(|_| {
        let _ = kill_process_group(group, Signal::KILL);
        Err(io::Error::other("it timed out"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbouring_shards_make_a_range() {
        assert_eq!(index_list(&[1, 2, 3, 7, 9, 10]), "1-3,7,9-10");
    }

    #[test]
    fn the_id_is_found_among_a_wrappers_lines() {
        assert_eq!(job_id_in("Your quota is low\n812;north\n"), Some(812));
        assert_eq!(job_id_in("Your quota is low\n"), None);
    }

    #[test]
    fn a_task_in_an_unknown_state_counts_as_running() {
        assert_eq!(parse_task("8|2|STAGE_OUT|None"), Some(((8, 2), TaskState::Running)));
        assert_eq!(parse_task("8|2|TIMEOUT|TimeLimit"), Some(((8, 2), TaskState::Ended("TIMEOUT".into()))));
        assert_eq!(parse_task("9|N/A|RUNNING|None"), None);
    }
}
