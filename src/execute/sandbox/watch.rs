//! Watches one run: forwards its output, holds it to its limits, and ends all that it started.

use super::caps::MOST_THREADS;
use super::child::{Child, Reaped, reap_one};
use super::facts::{Activity, Breach, Ending, Facts};
use super::pipes::Pipes;
use super::protocol::{Reply, Request, ToJudge, send};
use super::scratch::Scratch;
use super::system;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use std::io::{self, Write};
use std::os::fd::OwnedFd;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

pub const SAMPLE_PERIOD: Duration = Duration::from_millis(5);
/// For a program near a limit, or one whose exit can only be polled for.
const SHORT_SAMPLE_PERIOD: Duration = Duration::from_millis(1);
const ACTIVITY_PERIOD: Duration = Duration::from_millis(15);
pub const PAUSE_BETWEEN_KILLS: Duration = Duration::from_micros(100);
/// If this much passes between two samples, init was stopped, and most likely the run with it.
const SHORTEST_PAUSE: Duration = Duration::from_millis(250);
/// Waiting for a core extends the wall clock limit, but by no more than this factor.
const MOST_WALL_STRETCH: u32 = 50;

pub fn watch(
    child: &Child,
    start: Instant,
    request: &Request,
    (pipes, leash): (&Pipes, Option<&OwnedFd>),
    scratch: &mut Scratch<'_>,
    to_judge: &mut ToJudge<'_>,
) -> io::Result<Facts> {
    let mut watcher = Watcher::new(child, start, request, pipes);

    let stopped_for = watcher.wait_for_exit_or_breach(leash, scratch, to_judge);
    // Even if watching failed, nothing may be left running.
    watcher.kill_and_reap_all();
    let stopped_for = stopped_for?;

    watcher.forward_remaining_output(to_judge)?;
    watcher.final_facts(stopped_for, scratch)
}

struct Watcher<'a> {
    child: &'a Child,
    start: Instant,
    request: &'a Request,
    pipes: &'a Pipes,
    /// Of live and reaped processes together, as far as it has been seen.
    cpu_time: Duration,
    reaped_cpu_time: Duration,
    peak_memory: u64,
    /// At the last sample.
    threads: u64,
    output_bytes: u64,
    last_result_at: Instant,
    /// For how long init has been stopped, as by `kill -STOP` or a scheduler that suspends jobs.
    paused: Duration,
    last_sample_at: Instant,
    last_activity_at: Instant,
    /// That of the main process.
    exit: Option<Exit>,
}

#[derive(Clone, Copy)]
struct Exit {
    status: ExitStatus,
    at: Instant,
}

#[derive(PartialEq, Eq)]
enum Children {
    SomeLeft,
    NoneLeft,
}

impl<'a> Watcher<'a> {
    fn new(child: &'a Child, start: Instant, request: &'a Request, pipes: &'a Pipes) -> Self {
        Self {
            child,
            start,
            request,
            pipes,
            cpu_time: Duration::ZERO,
            reaped_cpu_time: Duration::ZERO,
            peak_memory: 0,
            threads: 0,
            output_bytes: 0,
            last_result_at: start,
            paused: Duration::ZERO,
            last_sample_at: start,
            last_activity_at: start,
            exit: None,
        }
    }

    /// Returns when the main process ends, or with the limit for which it must be stopped.
    fn wait_for_exit_or_breach(
        &mut self,
        leash: Option<&OwnedFd>,
        scratch: &mut Scratch<'_>,
        to_judge: &mut ToJudge<'_>,
    ) -> io::Result<Option<Breach>> {
        const JUDGE: usize = 0;
        let mut sources = vec![PollFd::new(*to_judge.get_ref(), PollFlags::IN)];
        const LEASH: usize = 1;
        sources.extend(leash.map(|leash| PollFd::new(leash, PollFlags::IN)));
        if let Some(exit_notice) = &self.child.exit_notice {
            sources.push(PollFd::new(exit_notice, PollFlags::IN));
        }
        // Most runs are over before a pipe could fill, so the first wait leaves the pipes out.
        let mut sources_in_use = sources.len();
        for pipe in self.pipes.all() {
            sources.push(PollFd::new(&pipe.reader, PollFlags::IN));
        }

        let mut next_sample = self.start + self.usual_sample_period();
        loop {
            wait_for_any(&mut sources[..sources_in_use], next_sample)?;
            sources_in_use = sources.len();

            // The judge sends nothing during a run, so this can only be the socket closing.
            if !sources[JUDGE].revents().is_empty() {
                return Err(io::Error::other("the judge has gone"));
            }

            self.reap();
            if self.exit.is_some() {
                return Ok(None);
            }

            if leash.is_some() && !sources[LEASH].revents().is_empty() {
                return Ok(Some(Breach::WallTime));
            }

            self.forward_output(to_judge)?;
            if self.output_bytes > self.request.output {
                return Ok(Some(Breach::Output));
            }

            if Instant::now() >= next_sample {
                if let Some(breach) = self.sample(scratch)? {
                    return Ok(Some(breach));
                }
                if leash.is_some() {
                    self.report_activity(to_judge)?;
                }
                let period = if self.is_near_limit() { SHORT_SAMPLE_PERIOD } else { self.usual_sample_period() };
                next_sample = Instant::now() + period;
            }
        }
    }

    fn report_activity(&mut self, to_judge: &mut ToJudge<'_>) -> io::Result<()> {
        if self.last_activity_at.elapsed() < ACTIVITY_PERIOD {
            return Ok(());
        }
        self.last_activity_at = Instant::now();
        send(to_judge, &Reply::Activity(Activity { cpu_time: self.cpu_time, state: system::state() }))?;
        to_judge.flush()
    }

    fn usual_sample_period(&self) -> Duration {
        if self.child.exit_notice.is_some() { SAMPLE_PERIOD } else { SHORT_SAMPLE_PERIOD }
    }

    fn is_near_limit(&self) -> bool {
        self.peak_memory > self.request.memory / 2 || self.cpu_time + 2 * SAMPLE_PERIOD > self.request.cpu_time
    }

    fn sample(&mut self, scratch: &mut Scratch<'_>) -> io::Result<Option<Breach>> {
        let live = system::usage();
        let used_scratch = scratch.current_use()?;
        self.cpu_time = self.cpu_time.max(self.reaped_cpu_time + live.cpu_time);
        self.peak_memory = self.peak_memory.max(live.memory + scratch.memory_for(used_scratch));
        self.threads = live.threads;

        if let Some(breach) = self.find_breach(used_scratch) {
            return Ok(Some(breach));
        }
        self.note_any_pause();
        if self.is_past_wall_time() || self.is_result_overdue() {
            return Ok(Some(Breach::WallTime));
        }
        Ok(None)
    }

    fn note_any_pause(&mut self) {
        let now = Instant::now();
        if now - self.last_sample_at > SHORTEST_PAUSE {
            self.paused += now - self.last_sample_at;
            self.last_result_at = now;
        }
        self.last_sample_at = now;
    }

    fn is_past_wall_time(&self) -> bool {
        let elapsed = (self.last_sample_at - self.start).saturating_sub(self.paused);
        let limit = self.request.wall_time;
        if elapsed <= limit {
            return false;
        }

        // Time spent waiting for a core is the machine's doing, not the program's.
        elapsed > limit + system::time_queued() || elapsed > limit * MOST_WALL_STRETCH
    }

    fn is_result_overdue(&self) -> bool {
        self.request.result_timeout.is_some_and(|timeout| self.last_result_at.elapsed() > timeout)
    }

    fn find_breach(&self, used_scratch: u64) -> Option<Breach> {
        if self.peak_memory > self.request.memory {
            Some(Breach::Memory)
        } else if self.output_bytes > self.request.output {
            Some(Breach::Output)
        } else if self.cpu_time > self.request.cpu_time {
            Some(Breach::CpuTime)
        } else if used_scratch >= self.request.scratch {
            Some(Breach::Scratch)
        } else if self.threads > MOST_THREADS {
            Some(Breach::Threads)
        } else {
            None
        }
    }

    /// Returns whether a pipe may hold more.
    fn forward_output(&mut self, to_judge: &mut ToJudge<'_>) -> io::Result<bool> {
        let forwarded = self.pipes.forward(to_judge)?;
        self.output_bytes += forwarded.output_bytes;
        if forwarded.has_result {
            self.last_result_at = Instant::now();
        }
        Ok(forwarded.may_be_more)
    }

    fn forward_remaining_output(&mut self, to_judge: &mut ToJudge<'_>) -> io::Result<()> {
        let mut may_be_more = true;
        while may_be_more && self.output_bytes <= self.request.output {
            may_be_more = self.forward_output(to_judge)?;
        }
        Ok(())
    }

    /// Collects the processes that have ended.
    fn reap(&mut self) -> Children {
        loop {
            match reap_one() {
                Reaped::Process { pid, status, cpu_time, peak_memory } => {
                    self.reaped_cpu_time += cpu_time;
                    self.peak_memory = self.peak_memory.max(peak_memory);
                    if pid == self.child.pid {
                        self.exit = Some(Exit { status, at: Instant::now() });
                    }
                }
                Reaped::AllStillRunning => return Children::SomeLeft,
                Reaped::NoneLeft => return Children::NoneLeft,
            }
        }
    }

    fn kill_and_reap_all(&mut self) {
        loop {
            system::kill_descendants(self.child.pid);
            if self.reap() == Children::NoneLeft {
                return;
            }
            std::thread::sleep(PAUSE_BETWEEN_KILLS);
        }
    }

    /// Checks the limits once more, as a run may have passed one since the last sample.
    fn final_facts(mut self, stopped_for: Option<Breach>, scratch: &Scratch<'_>) -> io::Result<Facts> {
        let exit = self.exit.ok_or_else(|| io::Error::other("a run's exit status was lost"))?;
        let used_scratch = scratch.final_use()?;
        self.cpu_time = self.cpu_time.max(self.reaped_cpu_time);
        self.peak_memory = self.peak_memory.max(scratch.memory_for(used_scratch));

        let ending = match stopped_for.or(self.find_breach(used_scratch)) {
            Some(breach) => Ending::Breached(breach),
            None => ending_of(exit.status),
        };
        Ok(Facts { ending, cpu_time: self.cpu_time, wall_time: exit.at - self.start, memory: self.peak_memory })
    }
}

pub fn wait_for_any(sources: &mut [PollFd<'_>], deadline: Instant) -> io::Result<()> {
    let timeout = Timespec::try_from(deadline.saturating_duration_since(Instant::now())).map_err(io::Error::other)?;
    match poll(sources, Some(&timeout)) {
        Ok(_) | Err(Errno::INTR) => Ok(()),
        Err(errno) => Err(errno.into()),
    }
}

/// The system enforces some limits itself, each with a signal of its own.
fn ending_of(status: ExitStatus) -> Ending {
    match status.signal() {
        None => Ending::Exited(libc::WEXITSTATUS(status.into_raw())),
        Some(libc::SIGSYS) => Ending::Breached(Breach::Process),
        Some(libc::SIGXFSZ) => Ending::Breached(Breach::Scratch),
        Some(signal) => Ending::Signalled(signal),
    }
}
