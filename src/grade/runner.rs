//! Runs one built submission on one case after another, each in a fresh process unless many are asked for at once.

use super::answer::AnswerCheck;
use super::checker::Question;
use super::classify::last_words;
use super::feed::{CaseInput, Feed};
use super::grader::Grader;
use super::interaction::{Interaction, Outcome};
use super::workplace::Workplace;
use crate::execute::language::{Build, Results, Returned};
use crate::execute::sandbox::{Breach, Ending, Jail, Output, Run, StandardInput};
use crate::files;
use crate::model::{Case, Input, Limits, Result, Style};
use std::time::Duration;

/// The most that is taken off a function's time for reading its arguments. The harness says how long that
/// took, but runs in the contestant's process, so its word alone will not do.
const READING_TIME_PER_BYTE: Duration = Duration::from_nanos(200);

pub struct Runner<'a> {
    pub(super) grader: &'a Grader<'a>,
    pub(super) build: &'a Build,
    pub(super) feed: Feed<'a>,
    /// Each jail is opened when it is first needed. A warm worker needs the one that allows processes.
    jail_for_one_process: Option<Jail>,
    jail_for_many_processes: Option<Jail>,
    jail_for_interactor: Option<Jail>,
    pub answers: AnswerCheck<'a>,
}

type Ran = (Output, Option<Interaction>);

/// What came of one run on a case.
pub struct Answered {
    pub output: Output,
    pub given: Returned,
    /// Whether a harness got as far as calling the submission's function.
    pub was_called: bool,
    pub interaction: Option<Interaction>,
}

impl<'a> Runner<'a> {
    pub fn new(grader: &'a Grader<'a>, build: &'a Build) -> Self {
        let answers = AnswerCheck::new(grader.problem, grader.checker, grader.builder.sandbox);
        let feed = Feed { problem: grader.problem, style: build.style, converted: None };
        Self {
            grader,
            build,
            feed,
            jail_for_one_process: None,
            jail_for_many_processes: None,
            jail_for_interactor: None,
            answers,
        }
    }

    /// Its CPU time, if it ends well. Its answer is not checked.
    pub fn time_on(&mut self, input: &Input, cancelled: &dyn Fn() -> bool) -> Result<Option<Duration>> {
        let Answered { output, .. } = self.answer_case(&Case::new("", input, ""), self.build.limits, cancelled)?;
        Ok((output.facts.ending == Ending::Exited(0)).then_some(output.facts.cpu_time))
    }

    /// One run that decides nothing, with a result stream whatever the style.
    pub fn observe(&mut self, case: &Case, limits: Limits, cancelled: &dyn Fn() -> bool) -> Result<Output> {
        let input = self.feed.input_of(case)?;
        let workplace = Workplace::new(self.grader.files, self.build.style, case, &input)?;
        let files = workplace.files();
        let run = workplace.furnish(Run { has_result_stream: true, ..run_of(self.build, &input, limits) }, &files);
        let run = Run { command: &[run.command, &case.setup().arguments].concat(), ..run };
        match self.grader.interactor {
            Some(_) => Ok(self.run_on(case, &run, cancelled)?.0),
            None => self.in_jail(&run, |jail| jail.run(&run, cancelled)),
        }
    }

    pub(super) fn answer_case(
        &mut self,
        case: &Case,
        limits: Limits,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Answered> {
        let input = self.feed.input_of(case)?;
        let run = run_of(self.build, &input, limits);
        if let (Style::Function, CaseInput::Bytes(arguments)) = (self.build.style, &input) {
            return self.call_function(case, run, arguments.len(), cancelled);
        }

        let workplace = Workplace::new(self.grader.files, Style::Program, case, &input)?;
        let files = workplace.files();
        let (mut output, interaction) = self.run_for_verdict(case, &workplace.furnish(run, &files), cancelled)?;
        if let CaseInput::File(_) = input {
            files::confirm_unchanged(&case.input)?;
        }
        let given = workplace.answer_in(&mut output, &limits);
        Ok(Answered { given, output, was_called: false, interaction })
    }

    /// The facts are those of the function alone, without the reading of its arguments.
    fn call_function(
        &mut self,
        case: &Case,
        run: Run<'_>,
        argument_bytes: usize,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Answered> {
        let limits = run.limits;
        let allowance = reading_allowance(argument_bytes);
        let run = Run { has_result_stream: true, limits: Limits { time: limits.time + allowance, ..limits }, ..run };
        let (mut output, _) = self.run_for_verdict(case, &run, cancelled)?;

        let mut results = Results::decode(&output.result, Style::Function);
        let reading_time = results.reading_time.unwrap_or_default().min(allowance);
        output.facts.cpu_time = output.facts.cpu_time.saturating_sub(reading_time);
        if output.facts.cpu_time > limits.time && output.facts.ending == Ending::Exited(0) {
            output.facts.ending = Ending::Breached(Breach::CpuTime);
        }
        let given = results.cases.pop().unwrap_or(Returned::Failed);
        Ok(Answered { output, given, was_called: results.reading_time.is_some(), interaction: None })
    }

    /// The language's second try counts unless it too runs out of something.
    fn run_for_verdict(&mut self, case: &Case, run: &Run<'_>, cancelled: &dyn Fn() -> bool) -> Result<Ran> {
        let arguments = &case.setup().arguments;
        let first = self.run_on(case, &Run { command: &[run.command, arguments].concat(), ..*run }, cancelled)?;
        let is_decided = matches!(first.1, Some(Interaction { outcome: Outcome::Decided(..), .. }));
        let Some(command) = self.build.second_try_after(&last_words(&first.0)).filter(|_| !is_decided) else {
            return Ok(first);
        };

        let second = self.run_on(case, &Run { command: &[command, arguments].concat(), ..*run }, cancelled)?;
        let is_better = !matches!(second.0.facts.ending, Ending::Breached(_))
            && !self.build.ran_out_of_memory(&last_words(&second.0));
        Ok(if is_better { second } else { first })
    }

    fn run_on(&mut self, case: &Case, run: &Run<'_>, cancelled: &dyn Fn() -> bool) -> Result<Ran> {
        let Some(interactor) = self.grader.interactor else {
            return Ok((self.in_jail(run, |jail| jail.run_fairly(run, cancelled))?, None));
        };
        let mut own_jail = match self.jail_for_interactor.take() {
            Some(jail) => jail,
            None => interactor.program.open_jail(self.grader.builder.sandbox)?,
        };

        let (build, answer) = (self.build, files::content(&case.answer)?);
        let question = Question { input: &case.input, answer: &answer, setup: case.setup() };
        let (output, interaction) =
            self.in_jail(run, |jail| interactor.meet((jail, run, build), &mut own_jail, question, cancelled))?;
        self.jail_for_interactor = Some(own_jail);
        Ok((output, Some(interaction)))
    }

    pub(super) fn jails(&self) -> impl Iterator<Item = &Jail> {
        [&self.jail_for_one_process, &self.jail_for_many_processes].into_iter().flatten()
    }

    /// One start of the runtime for all the inputs. It ends early once `time` is spent, or at one that takes
    /// longer than `time_for_one`. With the results comes whether the time was spent.
    pub fn run_batch<'i>(
        &mut self,
        inputs: impl Iterator<Item = &'i Input>,
        (time, time_for_one): (Duration, Duration),
        cancelled: &dyn Fn() -> bool,
    ) -> Result<(Vec<Returned>, bool)> {
        let build = self.build;
        let cases = inputs.map(|input| self.feed.encode_warm(input)).collect::<Result<Vec<_>>>()?;
        let environment = [&build.environment[..], &[Build::WARM.to_owned()]].concat();

        // The runtime's start is part of the first case here, as it is in a fresh process.
        let limits = Limits { time: time.max(time_for_one), output: u64::MAX, processes: true, ..build.limits };
        let run = Run {
            input: StandardInput::Bytes(&cases.concat()),
            environment: &environment,
            has_result_stream: true,
            result_timeout: Some(time_for_one),
            ..Run::new(&build.command, limits)
        };
        let output = self.in_jail(&run, |jail| jail.run(&run, cancelled))?;

        let mut results = Results::decode(&output.result, build.style).cases;
        results.truncate(cases.len());
        Ok((results, output.facts.cpu_time >= limits.time))
    }

    fn in_jail<T>(&mut self, run: &Run<'_>, start: impl FnOnce(&mut Jail) -> Result<T>) -> Result<T> {
        let slot =
            if run.limits.processes { &mut self.jail_for_many_processes } else { &mut self.jail_for_one_process };
        // Taken, so that a jail whose run went wrong is not used again.
        let mut jail = match slot.take() {
            Some(jail) => jail,
            None => self.grader.builder.sandbox.open(&self.build.program, run.limits.processes)?,
        };
        let output = start(&mut jail)?;
        *slot = Some(jail);
        Ok(output)
    }
}

pub(super) fn reading_allowance(argument_bytes: usize) -> Duration {
    READING_TIME_PER_BYTE * u32::try_from(argument_bytes).unwrap_or(u32::MAX)
}

fn run_of<'r>(build: &'r Build, input: &'r CaseInput<'_>, limits: Limits) -> Run<'r> {
    Run { input: input.as_standard_input(), environment: &build.environment, ..Run::new(&build.command, limits) }
}
