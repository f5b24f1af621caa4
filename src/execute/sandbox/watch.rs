//! Watches one run: forwards its output, holds it to its limits, and ends all that it started.

use super::init::Replies;
use super::launch::Child;
use super::protocol::{Reply, Request, Stream, send};
use super::scratch::Scratch;
use super::{Breach, Ending, Facts, system};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{OFlags, fcntl_setfl};
use rustix::io::Errno;
use rustix::process::Pid;
use std::io::{self, PipeReader, PipeWriter, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, AsRawFd, RawFd};
use std::time::{Duration, Instant};

/// Threads and processes together. A JVM needs about 15.
pub const MOST_THREADS: u64 = 128;
const PERIOD: Duration = Duration::from_millis(5);
/// For a program near a limit, or one whose exit can only be polled for.
const SHORT_PERIOD: Duration = Duration::from_millis(1);
/// Waiting for a core extends the wall clock limit, but by no more than this factor.
const MOST_WALL_STRETCH: u32 = 50;

/// What a run's live processes use.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub cpu_time: Duration,
    pub memory: u64,
    pub threads: u64,
}

/// Init keeps the writing ends open too, so that it is not woken as each one closes.
pub struct Pipes(Vec<(Stream, PipeReader, PipeWriter)>);

impl Pipes {
    pub fn new(has_result_stream: bool) -> io::Result<Self> {
        let open = |&stream: &Stream| {
            let (reader, writer) = io::pipe()?;
            fcntl_setfl(&reader, OFlags::NONBLOCK)?;
            Ok((stream, reader, writer))
        };
        let streams = &[Stream::Stdout, Stream::Stderr, Stream::Result][..2 + usize::from(has_result_stream)];
        streams.iter().map(open).collect::<io::Result<_>>().map(Self)
    }

    pub fn writers(&self) -> impl Iterator<Item = RawFd> {
        self.0.iter().map(|(_, _, writer)| writer.as_raw_fd())
    }
}

struct Watch<'a> {
    child: &'a Child,
    start: Instant,
    request: &'a Request,
    /// The largest seen of each figure.
    peak: Usage,
    reaped_cpu_time: Duration,
    /// The main process's wait status, and when it ended.
    end: Option<(i32, Instant)>,
    written: u64,
    last_result: Instant,
}

pub fn watch(
    child: &Child,
    start: Instant,
    request: &Request,
    pipes: &Pipes,
    scratch: &mut Scratch,
    replies: &mut Replies<'_>,
) -> io::Result<Facts> {
    let mut watch = Watch {
        child,
        start,
        request,
        peak: Usage::default(),
        reaped_cpu_time: Duration::ZERO,
        end: None,
        written: 0,
        last_result: start,
    };
    let stopped_for = watch.until_end(pipes, scratch, replies);
    loop {
        system::kill_descendants(child.pid);
        if !watch.reap() {
            break;
        }
        std::thread::sleep(Duration::from_micros(100));
    }
    let stopped_for = stopped_for?;
    while watch.written <= request.output && watch.forward(pipes, replies)? {}
    let (status, end) = watch.end.ok_or_else(|| io::Error::other("a run's exit status was lost"))?;
    let used_scratch = scratch.final_use()?;
    watch.peak.cpu_time = watch.peak.cpu_time.max(watch.reaped_cpu_time);
    watch.peak.memory = watch.peak.memory.max(scratch.memory_for(used_scratch));
    let ending = match stopped_for.or(watch.breach(used_scratch)) {
        Some(breach) => Ending::Breached(breach),
        None if libc::WIFEXITED(status) => Ending::Exited(libc::WEXITSTATUS(status)),
        None => match libc::WTERMSIG(status) {
            libc::SIGSYS => Ending::Breached(Breach::Process),
            libc::SIGXFSZ => Ending::Breached(Breach::Scratch),
            libc::SIGXCPU => Ending::Breached(Breach::CpuTime),
            signal => Ending::Signalled(signal),
        },
    };
    Ok(Facts { ending, cpu_time: watch.peak.cpu_time, wall_time: end - start, memory: watch.peak.memory })
}

impl Watch<'_> {
    /// Returns when the main process ends, or with the limit for which it must be stopped.
    fn until_end(
        &mut self,
        pipes: &Pipes,
        scratch: &mut Scratch,
        replies: &mut Replies<'_>,
    ) -> io::Result<Option<Breach>> {
        let socket = *replies.get_ref();
        let exit_notice = self.child.exit_notice.as_ref().map(AsFd::as_fd);
        let readers = pipes.0.iter().map(|(_, reader, _)| reader.as_fd());
        let sources = [socket.as_fd()].into_iter().chain(exit_notice).chain(readers);
        let mut sources: Vec<PollFd<'_>> =
            sources.map(|source| PollFd::from_borrowed_fd(source, PollFlags::IN)).collect();
        let usual_period = if exit_notice.is_some() { PERIOD } else { SHORT_PERIOD };
        let mut next_sample = self.start + usual_period;
        // Most runs are over before a pipe could fill, so at first only the exit wakes init.
        let mut watched = sources.len() - pipes.0.len();
        loop {
            let timeout =
                Timespec::try_from(next_sample.saturating_duration_since(Instant::now())).map_err(io::Error::other)?;
            match poll(&mut sources[..watched], Some(&timeout)) {
                Ok(_) | Err(Errno::INTR) => watched = sources.len(),
                Err(errno) => return Err(errno.into()),
            }
            if !sources[0].revents().is_empty() {
                return Err(io::Error::other("the judge has gone"));
            }
            self.reap();
            if self.end.is_some() {
                return Ok(None);
            }
            self.forward(pipes, replies)?;
            if self.written > self.request.output {
                return Ok(Some(Breach::Output));
            }
            if Instant::now() >= next_sample {
                if let Some(breach) = self.sample(scratch)? {
                    return Ok(Some(breach));
                }
                let is_near_limit = self.peak.memory > self.request.memory / 2
                    || self.peak.cpu_time + 2 * PERIOD > self.request.cpu_time;
                next_sample = Instant::now() + if is_near_limit { SHORT_PERIOD } else { usual_period };
            }
        }
    }

    fn sample(&mut self, scratch: &mut Scratch) -> io::Result<Option<Breach>> {
        let (now, used_scratch) = (system::usage(), scratch.current_use()?);
        self.peak.cpu_time = self.peak.cpu_time.max(self.reaped_cpu_time + now.cpu_time);
        self.peak.memory = self.peak.memory.max(now.memory + scratch.memory_for(used_scratch));
        self.peak.threads = now.threads;
        let (elapsed, limit) = (self.start.elapsed(), self.request.wall_time);
        // Time spent waiting for a core is the machine's doing, not the program's.
        let is_late =
            elapsed > limit && (elapsed > limit + system::time_queued() || elapsed > limit * MOST_WALL_STRETCH);
        let is_stalled = self.request.result_timeout.is_some_and(|patience| self.last_result.elapsed() > patience);
        Ok(self.breach(used_scratch).or((is_late || is_stalled).then_some(Breach::WallTime)))
    }

    fn breach(&self, used_scratch: u64) -> Option<Breach> {
        let limits = [
            (self.peak.memory > self.request.memory, Breach::Memory),
            (self.written > self.request.output, Breach::Output),
            (self.peak.cpu_time > self.request.cpu_time, Breach::CpuTime),
            (used_scratch >= self.request.scratch, Breach::Scratch),
            (self.peak.threads > MOST_THREADS, Breach::Threads),
        ];
        limits.into_iter().find(|&(is_passed, _)| is_passed).map(|(_, breach)| breach)
    }

    /// Passes on one read from each pipe. Returns whether any may hold more.
    fn forward(&mut self, pipes: &Pipes, replies: &mut Replies<'_>) -> io::Result<bool> {
        let mut buffer = [MaybeUninit::uninit(); 1 << 16];
        let mut may_hold_more = false;
        for (stream, reader, _) in &pipes.0 {
            let (bytes, room) = match rustix::io::read(reader, &mut buffer) {
                Err(Errno::AGAIN) => continue,
                read => read?,
            };
            may_hold_more |= room.is_empty();
            self.written += if *stream == Stream::Stderr { 0 } else { bytes.len() as u64 };
            if *stream == Stream::Result {
                self.last_result = Instant::now();
            }
            send(replies, &Reply::Bytes(*stream, bytes.len() as u64))?;
            replies.write_all(bytes)?;
        }
        Ok(may_hold_more)
    }

    /// Collects the processes that have ended. Returns whether any are left.
    fn reap(&mut self) -> bool {
        const MAXRSS_UNIT: u64 = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
        loop {
            let mut status = 0;
            // SAFETY: `rusage` is plain numbers, for which zero is valid.
            let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
            // SAFETY: both pointers are to live locals of the right types.
            let pid = unsafe { libc::wait4(-1, &mut status, libc::WNOHANG, &mut usage) };
            if pid <= 0 {
                return pid == 0;
            }
            for time in [usage.ru_utime, usage.ru_stime] {
                self.reaped_cpu_time += Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
            }
            self.peak.memory = self.peak.memory.max(usage.ru_maxrss as u64 * MAXRSS_UNIT);
            if Pid::from_raw(pid) == Some(self.child.pid) {
                self.end = Some((status, Instant::now()));
            }
        }
    }
}
