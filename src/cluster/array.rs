//! Follows an array job to its end: submits it, submits lost shards again, and cancels what is left.

use super::folder::WorkFolder;
use super::options::SbatchOptions;
use super::script::{ShardCommand, batch_script};
use super::slurm::{self, Queue, Submission, TaskState};
use crate::model::{Cancelled, Error, Result};
use std::ffi::OsString;
use std::thread::sleep;
use std::time::{Duration, Instant};

const MOST_ATTEMPTS: usize = 3;
/// What `squeue` gives as the reason of a task that the scheduler has not come to yet.
const NO_REASON: &str = "None";
/// For so long Slurm's commands may keep failing, as they do while its controller restarts.
const LONGEST_OUTAGE: Duration = Duration::from_secs(300);
/// For cancelled shards to save their work and leave the queue. Slurm usually kills them after 30 s.
const LONGEST_WAIT_FOR_CANCELLED: Duration = Duration::from_secs(40);
const SHORTEST_PAUSE: Duration = Duration::from_millis(100);
// The longer a job has taken, the less often it is looked at, since the controller and the disks are everyone's.
const LONGEST_PAUSE_BETWEEN_LOOKS: Duration = Duration::from_secs(2);
const SHORTEST_PAUSE_BETWEEN_QUERIES: Duration = Duration::from_millis(500);
const LONGEST_PAUSE_BETWEEN_QUERIES: Duration = Duration::from_secs(30);

pub struct ArrayJob<'a> {
    /// They are numbered from 1.
    pub shards: usize,
    pub command: ShardCommand,
    /// For each shard, unless the options say otherwise.
    pub cores: Option<usize>,
    pub options: &'a SbatchOptions,
    pub on_event: &'a dyn Fn(ArrayEvent),
    pub cancelled: Cancelled<'a>,
}

/// What the shards do, which only the caller knows. An error from any method ends the whole job.
pub trait Work {
    /// The shard's own arguments. They are asked for each time that it is submitted.
    fn arguments(&mut self, shard: usize) -> Result<Vec<OsString>>;

    /// Reads what the shards have written, and returns how many steps they have done in all.
    fn look(&mut self) -> Result<u64>;

    /// What became of a shard whose command has ended.
    fn fate(&mut self, shard: usize, exit: &Exit) -> Result<Fate>;

    /// The job ends once every shard is finished or no longer needed.
    fn is_needed(&self, _shard: usize) -> bool {
        true
    }
}

pub enum Fate {
    Finished,
    /// It is submitted again, a few times at most.
    Lost,
    /// It got to the end, and is worth another try, which does not count among those.
    Repeat,
}

/// How a shard's command ended.
pub struct Exit {
    /// As the shell gives it.
    pub code: u8,
    pub end_of_log: String,
}

pub enum ArrayEvent {
    Submitted {
        job: u64,
        shards: usize,
    },
    Status(ArrayStatus),
    /// It will be submitted again.
    Lost {
        shard: usize,
        cause: String,
    },
    /// One of Slurm's commands failed, and will be tried again.
    Outage(Error),
    /// These may still be in the queue.
    NotCancelled {
        jobs: Vec<u64>,
        cause: Error,
    },
}

#[derive(Clone, Debug, Default)]
pub struct ArrayStatus {
    pub steps: u64,
    pub finished: usize,
    pub running: usize,
    pub waiting: usize,
    /// Slurm's word for why one of them waits.
    pub reason: Option<String>,
}

#[derive(Clone)]
enum Stage {
    ToSubmit,
    /// With the state in which `squeue` last showed it.
    Submitted {
        job: u64,
        state: TaskState,
    },
    Finished,
}

#[derive(Clone)]
struct Shard {
    stage: Stage,
    attempts: usize,
}

struct Supervisor<'a> {
    array: &'a ArrayJob<'a>,
    folder: &'a mut WorkFolder,
    work: &'a mut dyn Work,
    shards: Vec<Shard>,
    jobs: Vec<u64>,
    has_sbatch_failed: bool,
    outage_start: Option<Instant>,
}

/// However it ends, the job is cancelled if any of it is left, and `work` has looked at all that the shards wrote.
pub fn run_array(array: &ArrayJob<'_>, folder: &mut WorkFolder, work: &mut dyn Work) -> Result<()> {
    let mut supervisor = Supervisor {
        array,
        folder,
        work,
        shards: vec![Shard { stage: Stage::ToSubmit, attempts: 0 }; array.shards],
        jobs: Vec::new(),
        has_sbatch_failed: false,
        outage_start: None,
    };
    let followed = supervisor.follow();
    supervisor.cancel_what_is_left();

    supervisor.folder.refresh();
    let looked = supervisor.work.look();
    followed.and(looked.map(drop))
}

impl Supervisor<'_> {
    fn follow(&mut self) -> Result<()> {
        self.stop_if_interrupted()?;
        self.submit()?;

        let start = Instant::now();
        let mut next_query = start + SHORTEST_PAUSE_BETWEEN_QUERIES;
        loop {
            self.stop_if_interrupted()?;
            self.folder.refresh();
            self.collect_exits()?;
            let steps = self.work.look()?;
            (self.array.on_event)(ArrayEvent::Status(self.status(steps)));
            if self.open_shards().is_empty() {
                return Ok(());
            }

            if Instant::now() >= next_query {
                self.consult_slurm()?;
                let pause = (start.elapsed() / 5).clamp(SHORTEST_PAUSE_BETWEEN_QUERIES, LONGEST_PAUSE_BETWEEN_QUERIES);
                next_query = Instant::now() + pause;
            }
            sleep((start.elapsed() / 50).clamp(SHORTEST_PAUSE, LONGEST_PAUSE_BETWEEN_LOOKS));
        }
    }

    fn stop_if_interrupted(&self) -> Result<()> {
        if (self.array.cancelled)() { Err(Error::interrupted()) } else { Ok(()) }
    }

    /// Those that are needed and not finished, with their stages.
    fn open_shards(&self) -> Vec<(usize, Stage)> {
        let mut open = Vec::new();
        for (number, shard) in (1..).zip(&self.shards) {
            if !matches!(shard.stage, Stage::Finished) && self.work.is_needed(number) {
                open.push((number, shard.stage.clone()));
            }
        }
        open
    }

    fn status(&self, steps: u64) -> ArrayStatus {
        let mut status = ArrayStatus { steps, ..ArrayStatus::default() };
        for shard in &self.shards {
            match &shard.stage {
                Stage::Finished => status.finished += 1,
                Stage::Submitted { state: TaskState::Running, .. } => status.running += 1,
                Stage::Submitted { state: TaskState::Pending(reason), .. } if reason != NO_REASON => {
                    status.waiting += 1;
                    status.reason = Some(reason.clone());
                }
                Stage::Submitted { .. } | Stage::ToSubmit => status.waiting += 1,
            }
        }
        status
    }

    /// Submits every shard that awaits it, as one array.
    fn submit(&mut self) -> Result<()> {
        let mut numbers = Vec::new();
        let mut arguments = Vec::new();
        for (number, stage) in self.open_shards() {
            if matches!(stage, Stage::ToSubmit) {
                numbers.push(number);
                arguments.push((number, self.work.arguments(number)?));
            }
        }
        if numbers.is_empty() {
            return Ok(());
        }

        let script = batch_script(&self.array.command, &arguments, self.folder);
        let submission =
            Submission { script: &script, shards: &numbers, cores: self.array.cores, options: self.array.options };
        let job = slurm::submit(&submission, self.folder).inspect_err(|_| self.has_sbatch_failed = true)?;

        self.jobs.push(job);
        for &number in &numbers {
            let shard = &mut self.shards[number - 1];
            shard.stage = Stage::Submitted { job, state: TaskState::Pending(NO_REASON.to_owned()) };
            shard.attempts += 1;
        }
        (self.array.on_event)(ArrayEvent::Submitted { job, shards: numbers.len() });
        Ok(())
    }

    fn collect_exits(&mut self) -> Result<()> {
        for (number, stage) in self.open_shards() {
            if let Stage::Submitted { job, .. } = stage
                && let Some(code) = self.folder.exit_code(job, number)
            {
                let exit = Exit { code, end_of_log: self.folder.end_of_log(job, number).unwrap_or_default() };
                let shard = &mut self.shards[number - 1];
                match self.work.fate(number, &exit)? {
                    Fate::Finished => shard.stage = Stage::Finished,
                    Fate::Lost => self.lose(number, job, cause_of_exit(code))?,
                    Fate::Repeat => *shard = Shard { stage: Stage::ToSubmit, attempts: shard.attempts - 1 },
                }
            }
        }
        Ok(())
    }

    /// Finds the shards that ended without a word, and submits all the lost ones again.
    fn consult_slurm(&mut self) -> Result<()> {
        let queue = match slurm::read_queue() {
            Ok(queue) => queue,
            Err(error) => return self.bear_outage(error),
        };
        self.compare_with(&queue)?;
        if let Err(error) = self.submit() {
            return self.bear_outage(error);
        }
        self.outage_start = None;
        Ok(())
    }

    fn compare_with(&mut self, queue: &Queue) -> Result<()> {
        for (number, stage) in self.open_shards() {
            let Stage::Submitted { job, state: earlier } = stage else { continue };
            let state = queue.get(&(job, number)).cloned().unwrap_or_else(|| TaskState::Ended("gone".to_owned()));
            // Only the second time, so that an exit code which is on its way has had time to arrive.
            if let (TaskState::Ended(how), TaskState::Ended(_)) = (earlier, &state) {
                self.lose(number, job, format!("Slurm says that it is {how}"))?;
            } else {
                self.shards[number - 1].stage = Stage::Submitted { job, state };
            }
        }
        Ok(())
    }

    fn bear_outage(&mut self, error: Error) -> Result<()> {
        match self.outage_start {
            Some(start) if start.elapsed() > LONGEST_OUTAGE => return Err(Error::judge(error)),
            Some(_) => {}
            None => {
                self.outage_start = Some(Instant::now());
                (self.array.on_event)(ArrayEvent::Outage(error));
            }
        }
        Ok(())
    }

    fn lose(&mut self, number: usize, job: u64, cause: String) -> Result<()> {
        let shard = &mut self.shards[number - 1];
        shard.stage = Stage::ToSubmit;
        if shard.attempts < MOST_ATTEMPTS {
            (self.array.on_event)(ArrayEvent::Lost { shard: number, cause });
            return Ok(());
        }

        let error = Error::judge(format!(
            "shard {number}/{} was lost {MOST_ATTEMPTS} times, and is given up: {cause}",
            self.array.shards
        ));
        let Some(log) = self.folder.end_of_log(job, number) else {
            return Err(error.followed_by("It left no log. Do the nodes share the current folder?"));
        };
        self.folder.keep();
        let ending = if log.is_empty() { "Its last is empty.".to_owned() } else { format!("Its last ends:\n{log}") };
        Err(error.followed_by(&format!("The logs are kept in {}. {ending}", self.folder.name())))
    }

    fn cancel_what_is_left(&mut self) {
        if self.has_sbatch_failed {
            // Most likely there is no such job, and the user has heard of sbatch's failure already.
            let _ = slurm::cancel_by_name(self.folder);
        }
        if self.jobs.is_empty() || self.shards.iter().all(|shard| matches!(shard.stage, Stage::Finished)) {
            return;
        }
        if let Err(cause) = self.cancel_and_wait() {
            // Shards may yet write there.
            self.folder.keep();
            (self.array.on_event)(ArrayEvent::NotCancelled { jobs: self.jobs.clone(), cause });
        }
    }

    fn cancel_and_wait(&self) -> Result<()> {
        let start = Instant::now();
        loop {
            // Both are repeated, since either may fail in passing.
            let cancelled = slurm::cancel(&self.jobs);
            sleep((start.elapsed() / 2).max(SHORTEST_PAUSE));
            let trouble = match slurm::read_queue() {
                Ok(queue) if !self.has_tasks_in(&queue) => return Ok(()),
                Ok(_) => Error::judge("they were cancelled, and have not ended yet"),
                Err(error) => error,
            };
            if start.elapsed() > LONGEST_WAIT_FOR_CANCELLED {
                return cancelled.and(Err(trouble));
            }
        }
    }

    fn has_tasks_in(&self, queue: &Queue) -> bool {
        queue.iter().any(|((job, _), state)| self.jobs.contains(job) && !matches!(state, TaskState::Ended(_)))
    }
}

fn cause_of_exit(code: u8) -> String {
    match code {
        126 | 127 => "its node could not start the program, which must lie on the shared file system".to_owned(),
        129.. => "it was stopped by a signal".to_owned(),
        _ => format!("it failed with exit code {code}"),
    }
}
