//! Init's side of a kept process: starts it, and sees it through each task.
//!
//! A task has two parts, and init starts each with one byte. The first is the work, which is measured and whose
//! output counts. In the second the process tidies up, and says that it is ready only if nothing is left behind.

use super::input::RefilledInput;
use crate::execute::sandbox::caps::MOST_THREADS;
use crate::execute::sandbox::child::{Child, KeptUsage, Reaped, reap_one};
use crate::execute::sandbox::facts::{Breach, Ending, Facts, Readiness};
use crate::execute::sandbox::input::{Control, Streams};
use crate::execute::sandbox::launch::{Launched, launch};
use crate::execute::sandbox::pipes::Pipes;
use crate::execute::sandbox::protocol::{FromJudge, Reply, Request, ToJudge, receive, send};
use crate::execute::sandbox::scratch::Scratch;
use crate::execute::sandbox::system::{self, Confinement};
use crate::execute::sandbox::transfer::{receive_files, send_files};
use crate::execute::sandbox::watch::{PAUSE_BETWEEN_KILLS, SAMPLE_PERIOD, wait_for_any};
use rustix::event::{PollFd, PollFlags};
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::time::{Duration, Instant};

/// A line is written at once, and none is longer.
const LONGEST_LINE: usize = 64;
/// Tidying takes milliseconds, unless a thread of the task's is still at work.
const LEAST_TIME_TO_TIDY: Duration = Duration::from_millis(500);
const IDLE_SAMPLE_PERIOD: Duration = Duration::from_millis(20);
const FAILED: Ending = Ending::Exited(1);

/// Returns when the judge has gone, or the process can take no more tasks.
pub fn keep(
    request: &Request,
    confinement: &mut Confinement,
    scratch: &mut Scratch<'_>,
    from_judge: &mut FromJudge<'_>,
    to_judge: &mut ToJudge<'_>,
) -> io::Result<()> {
    let input = RefilledInput::new(confinement.create_input_file()?)?;
    let pipes = Pipes::new(request.has_result_stream)?;
    let (signals, signal_writer) = io::pipe()?;
    let (line_reader, lines) = io::pipe()?;
    let control = Some(Control { signals, lines });
    let streams = Streams { input: input.for_process()?, output: None, leash: None, control };

    let launched = launch(request, &streams, &pipes, confinement)?;
    // So that the end of the process is the end of its lines.
    drop(streams);
    let child = match launched {
        Launched::Running(child) => child,
        Launched::Unstartable(errno) => {
            return report(Facts::of_unstartable(errno.raw_os_error()), Readiness::Ended, to_judge);
        }
    };
    let idle = KeptUsage::default();
    Keeper { child, input, pipes, signals: signal_writer, lines: line_reader, scratch, idle }
        .serve_all(request, from_judge, to_judge)
}

fn report(facts: Facts, readiness: Readiness, to_judge: &mut ToJudge<'_>) -> io::Result<()> {
    send(to_judge, &Reply::Done(facts))?;
    send(to_judge, &Reply::Then(readiness))?;
    to_judge.flush()
}

struct Keeper<'a, 'b> {
    child: Child,
    input: RefilledInput,
    pipes: Pipes,
    signals: PipeWriter,
    lines: PipeReader,
    scratch: &'a mut Scratch<'b>,
    /// When it last said that it was ready. What it uses from then on is the next task's.
    idle: KeptUsage,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Starting,
    Working,
    Tidying,
}

/// What the process said at the end of a part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Word {
    Ready,
    /// With what a child of its own used, which init cannot learn once that has been reaped.
    Done {
        cpu_time: Duration,
        memory: u64,
    },
    Failed,
}

impl Word {
    fn parse(line: &[u8]) -> Option<Self> {
        let words: Vec<&str> = str::from_utf8(line).ok()?.strip_suffix('\n')?.split(' ').collect();
        match words[..] {
            ["ready"] => Some(Self::Ready),
            ["failed"] => Some(Self::Failed),
            ["done"] => Some(Self::Done { cpu_time: Duration::ZERO, memory: 0 }),
            ["done", microseconds, kibibytes] => Some(Self::Done {
                cpu_time: Duration::from_micros(microseconds.parse::<u32>().ok()?.into()),
                memory: u64::from(kibibytes.parse::<u32>().ok()?) * 1024,
            }),
            _ => None,
        }
    }
}

/// How a part ended.
struct PartEnd {
    facts: Facts,
    /// `None` if the process went over a limit, ended, or said something else.
    word: Option<Word>,
    usage: KeptUsage,
}

impl Keeper<'_, '_> {
    fn serve_all(
        &mut self,
        start: &Request,
        from_judge: &mut FromJudge<'_>,
        to_judge: &mut ToJudge<'_>,
    ) -> io::Result<()> {
        let started = self.watch(Part::Starting, start, to_judge)?;
        let mut readiness = self.readiness_after(&started).unwrap_or(Readiness::Ended);
        report(started.facts, readiness, to_judge)?;

        while let Readiness::Ready { .. } = readiness {
            self.watch_while_idle(start, from_judge, to_judge)?;
            let Some(task) = receive::<Request>(from_judge)? else { break };
            let facts;
            (facts, readiness) = self.serve(&task, from_judge, to_judge)?;
            report(facts, readiness, to_judge)?;
        }
        Ok(())
    }

    /// Returns when the judge speaks. A process that goes over a limit meanwhile is ended, and its next task fails.
    fn watch_while_idle(
        &mut self,
        start: &Request,
        from_judge: &FromJudge<'_>,
        to_judge: &ToJudge<'_>,
    ) -> io::Result<()> {
        while from_judge.buffer().is_empty() {
            let mut judge = [PollFd::new(*to_judge.get_ref(), PollFlags::IN)];
            wait_for_any(&mut judge, Instant::now() + IDLE_SAMPLE_PERIOD)?;
            if !judge[0].revents().is_empty() {
                break;
            }

            let usage = system::usage_of_kept();
            if usage.memory > start.memory
                || usage.cpu_time > self.idle.cpu_time + start.cpu_time
                || usage.threads > MOST_THREADS
                || self.scratch.current_use()? >= start.scratch
            {
                self.end_process();
                break;
            }
        }
        Ok(())
    }

    fn serve(
        &mut self,
        task: &Request,
        from_judge: &mut FromJudge<'_>,
        to_judge: &mut ToJudge<'_>,
    ) -> io::Result<(Facts, Readiness)> {
        receive_files(self.scratch.folder(), &task.files, from_judge)?;
        self.input.refill(task.input, from_judge)?;

        let worked = self.watch(Part::Working, task, to_judge)?;
        if !matches!(worked.word, Some(Word::Done { .. } | Word::Failed)) {
            return Ok((worked.facts, Readiness::Ended));
        }
        self.idle = worked.usage;
        let tidied = self.watch(Part::Tidying, task, to_judge)?;
        let Some(readiness) = self.readiness_after(&tidied) else {
            return Ok((worked.facts, Readiness::LeftSomething));
        };

        if let Some(name) = &task.collect {
            send_files(&self.scratch.folder().join(name), task.scratch, to_judge)?;
            self.scratch.empty()?;
        }
        let is_clean = self.scratch.is_untouched() && self.input.is_untouched()?;
        Ok((worked.facts, if is_clean { readiness } else { Readiness::LeftSomething }))
    }

    /// `None` unless it is ready, and alone.
    fn readiness_after(&mut self, end: &PartEnd) -> Option<Readiness> {
        self.idle = end.usage;
        let is_ready = end.word == Some(Word::Ready) && end.usage.processes == 1;
        is_ready.then_some(Readiness::Ready { resident_memory: end.usage.memory })
    }

    /// Starts the part, and passes on its output until the process speaks, ends or goes over a limit.
    fn watch(&mut self, part: Part, request: &Request, to_judge: &mut ToJudge<'_>) -> io::Result<PartEnd> {
        let start = Instant::now();
        self.scratch.begin_run();
        if part != Part::Starting {
            // If the process has ended, so have its lines.
            let _ = self.signals.write_all(b"\n");
        }

        let mut facts = Facts { ending: FAILED, cpu_time: Duration::ZERO, wall_time: Duration::ZERO, memory: 0 };
        let mut output_bytes = 0;
        let mut next_sample = start + SAMPLE_PERIOD;
        loop {
            let has_spoken = self.wait(next_sample, to_judge)?;
            output_bytes += self.take_output(part, request.output.saturating_sub(output_bytes), to_judge)?;
            if !has_spoken && Instant::now() < next_sample && output_bytes <= request.output {
                continue;
            }
            next_sample = Instant::now() + SAMPLE_PERIOD;

            let word = if has_spoken { self.read_word()? } else { None };
            let usage = system::usage_of_kept();
            facts.wall_time = start.elapsed();
            self.add_up(&mut facts, usage, word);

            let is_scratch_full = self.scratch.current_use()? >= request.scratch;
            let breach = find_breach(part, request, &facts, output_bytes)
                .or(is_scratch_full.then_some(Breach::Scratch))
                .or((usage.threads > MOST_THREADS).then_some(Breach::Threads));
            if let Some(breach) = breach {
                return Ok(PartEnd { facts: Facts { ending: Ending::Breached(breach), ..facts }, word: None, usage });
            }
            if has_spoken {
                if matches!(word, Some(Word::Ready | Word::Done { .. })) {
                    facts.ending = Ending::Exited(0);
                }
                return Ok(PartEnd { facts, word, usage });
            }
        }
    }

    /// Returns whether there is a line to read, or the end of them.
    fn wait(&self, deadline: Instant, to_judge: &ToJudge<'_>) -> io::Result<bool> {
        const JUDGE: usize = 0;
        const LINES: usize = 1;
        let mut sources =
            vec![PollFd::new(*to_judge.get_ref(), PollFlags::IN), PollFd::new(&self.lines, PollFlags::IN)];
        sources.extend(self.pipes.all().iter().map(|pipe| PollFd::new(&pipe.reader, PollFlags::IN)));
        wait_for_any(&mut sources, deadline)?;

        // The judge sends nothing during a task, so this can only be the socket closing.
        if !sources[JUDGE].revents().is_empty() {
            return Err(io::Error::other("the judge has gone"));
        }
        Ok(!sources[LINES].revents().is_empty())
    }

    /// Empties the pipes, unless more than `room` comes of them. Returns the bytes that count against that.
    fn take_output(&self, part: Part, room: u64, to_judge: &mut ToJudge<'_>) -> io::Result<u64> {
        let mut output_bytes = 0;
        loop {
            // A task that calls `exit` is unwound as the process tidies, and a fresh process would not have got there.
            let forwarded = if part == Part::Tidying {
                self.pipes.forward(&mut io::sink())?
            } else {
                self.pipes.forward(to_judge)?
            };
            output_bytes += forwarded.output_bytes;
            // Standard error has no limit, so a flood of it must not keep init here.
            if !forwarded.may_be_more || forwarded.output_bytes == 0 || output_bytes > room {
                return Ok(output_bytes);
            }
        }
    }

    fn read_word(&mut self) -> io::Result<Option<Word>> {
        let mut line = [0; LONGEST_LINE];
        let length = self.lines.read(&mut line)?;
        Ok(Word::parse(&line[..length]))
    }

    fn end_process(&self) {
        loop {
            system::kill_descendants(self.child.pid);
            match reap_one() {
                Reaped::Process { .. } => {}
                Reaped::AllStillRunning => std::thread::sleep(PAUSE_BETWEEN_KILLS),
                Reaped::NoneLeft => return,
            }
        }
    }

    fn add_up(&self, facts: &mut Facts, usage: KeptUsage, word: Option<Word>) {
        let mut cpu_time = usage.cpu_time.saturating_sub(self.idle.cpu_time);
        // A peak that has not risen may be an earlier task's.
        let mut memory = if usage.peak_memory > self.idle.peak_memory { usage.peak_memory } else { usage.memory };
        if let Some(Word::Done { cpu_time: of_child, memory: peak_of_child }) = word {
            cpu_time += of_child;
            memory = memory.max(peak_of_child);
        }
        facts.cpu_time = facts.cpu_time.max(cpu_time);
        facts.memory = facts.memory.max(memory);
    }
}

fn find_breach(part: Part, request: &Request, facts: &Facts, output_bytes: u64) -> Option<Breach> {
    let mut wall_time = request.result_timeout.unwrap_or(request.wall_time);
    let mut cpu_time = request.cpu_time;
    if part == Part::Tidying {
        wall_time = wall_time.max(LEAST_TIME_TO_TIDY);
        cpu_time = LEAST_TIME_TO_TIDY;
    }

    if facts.memory > request.memory {
        Some(Breach::Memory)
    } else if output_bytes > request.output {
        Some(Breach::Output)
    } else if facts.cpu_time > cpu_time {
        Some(Breach::CpuTime)
    } else if facts.wall_time > wall_time {
        Some(Breach::WallTime)
    } else {
        None
    }
}

/// Even if watching failed, nothing may be left running.
impl Drop for Keeper<'_, '_> {
    fn drop(&mut self) {
        self.end_process();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_one_whole_line_of_the_protocol_is_a_word() {
        let done = Word::Done { cpu_time: Duration::from_micros(1500), memory: 2048 };
        assert_eq!(Word::parse(b"done 1500 2\n"), Some(done));
        for line in ["", "ready", "done\nready\n", "done -1 2\n", "done 99999999999999999999 2\n", "done 1\n"] {
            assert_eq!(Word::parse(line.as_bytes()), None, "{line}");
        }
    }
}
