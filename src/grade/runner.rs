//! Judges one built submission on one case after another, each in a fresh process.

use super::answer::{AnswerCheck, Question, start_of};
use super::checker::Mismatch;
use super::classify::{self, Rejection};
use super::grader::Grader;
use super::remarks::remark;
use crate::execute::language::{Build, Results, Returned, encode_arguments, encode_program_case};
use crate::execute::sandbox::{Breach, Ending, Jail, Output, Run, StandardInput};
use crate::files;
use crate::model::{Case, CaseResult, Error, Input, Limits, Result, Style, Value, Verdict};
use crate::problem::Problem;
use crate::suite::input_of_case;
use crate::wording::both_ends;
use std::borrow::Cow;
use std::fs::File;
use std::time::Duration;

const LONGEST_STDOUT_KEPT: usize = 800;
const LONGEST_STDERR_KEPT: usize = 2400;
/// The most that is taken off a function's time for reading its arguments. The harness says how long that
/// took, but runs in the contestant's process, so its word alone will not do.
const READING_TIME_PER_BYTE: Duration = Duration::from_nanos(200);
const ROUNDED_NUMBERS: &str =
    "; this case has whole numbers past 2^53, and a JavaScript Number is too coarse to hold them exactly";

pub struct Runner<'a> {
    grader: &'a Grader<'a>,
    build: &'a Build,
    /// Each jail is opened when it is first needed. A warm worker needs the one that allows processes.
    jail_for_one_process: Option<Jail>,
    jail_for_many_processes: Option<Jail>,
    pub answers: AnswerCheck<'a>,
}

/// What a run reads.
enum CaseInput<'a> {
    Bytes(Cow<'a, [u8]>),
    File(File),
}

impl CaseInput<'_> {
    fn as_standard_input(&self) -> StandardInput<'_> {
        match self {
            Self::Bytes(bytes) => StandardInput::Bytes(bytes),
            Self::File(file) => StandardInput::File(file),
        }
    }
}

/// Why a case is not accepted.
struct Failure {
    rejection: Rejection,
    /// Where the part of the answer that matters is not its beginning.
    expected: Option<String>,
    actual: Option<String>,
}

impl Failure {
    fn new(verdict: Verdict, message: String) -> Self {
        Self { rejection: Rejection { verdict, message }, expected: None, actual: None }
    }

    fn of_mismatch(Mismatch { message, expected, actual }: Mismatch) -> Self {
        Self { expected: Some(expected), actual: Some(actual), ..Self::new(Verdict::Wa, message) }
    }
}

impl<'a> Runner<'a> {
    pub fn new(grader: &'a Grader<'a>, build: &'a Build) -> Self {
        let answers = AnswerCheck::new(grader.problem, grader.checker, grader.builder.sandbox);
        Self { grader, build, jail_for_one_process: None, jail_for_many_processes: None, answers }
    }

    /// An error is the judge's own, or an interruption.
    pub fn judge(&mut self, case: &Case, cancelled: &dyn Fn() -> bool) -> Result<CaseResult> {
        self.judge_and_show(case, &mut |_| (), cancelled)
    }

    /// `show` sees what the submission printed or returned.
    pub fn judge_and_show(
        &mut self,
        case: &Case,
        show: &mut dyn FnMut(&Returned),
        cancelled: &dyn Fn() -> bool,
    ) -> Result<CaseResult> {
        // A right output must fit, however it is spaced.
        let limits = Limits { output: self.build.limits.output.max(2 * case.answer.length()), ..self.build.limits };
        let (output, given) = self.answer_case(case, limits, cancelled)?;
        show(&given);
        let accepted = CaseResult {
            cpu_ms: output.facts.cpu_time.as_millis() as u64,
            wall_ms: output.facts.wall_time.as_millis() as u64,
            memory_kib: output.facts.memory / 1024,
            ..CaseResult::new(&case.name, Verdict::Ac)
        };

        let answer = files::content(&case.answer)?;
        let has_ended_well = output.facts.ending == Ending::Exited(0);
        if !has_ended_well {
            self.rule_out_host(&output, &limits)?;
        }
        let failure = match classify::by_ending(&output, self.build, &limits)? {
            Some(Rejection { verdict, message }) => Some(Failure::new(verdict, message)),
            None => self.check(Question { input: &case.input, answer: &answer }, given, cancelled)?,
        };
        let Some(Failure { rejection: Rejection { verdict, mut message }, expected, actual }) = failure else {
            return Ok(accepted);
        };
        if has_ended_well {
            self.rule_out_host(&output, &limits)?;
        }

        if let Some(remark) = remark(verdict, &output, &answer, self.build) {
            message += &format!("; {remark}");
        }
        let before_call = verdict == Verdict::Tle
            && self.build.style == Style::Function
            && Results::decode(&output.result, Style::Function).reading_time.is_none();
        if before_call {
            message += "; its function had not been called yet";
        }
        if verdict != Verdict::Ce && self.may_fail_by_rounding(case, &answer)? {
            message += ROUNDED_NUMBERS;
        }
        let expected = expected.unwrap_or_else(|| match self.build.style {
            Style::Function => start_of(&answer),
            Style::Program => self.answers.expected_output(&answer),
        });
        Ok(CaseResult {
            verdict,
            message: Some(message.into()),
            expected: Some(expected.into()),
            actual: actual.map(Into::into),
            output: self.prints(&output, verdict).map(Into::into),
            before_call,
            ..accepted
        })
    }

    /// Its CPU time, if it ends well. Its answer is not checked.
    pub fn time_on(&mut self, input: &Input, cancelled: &dyn Fn() -> bool) -> Result<Option<Duration>> {
        let (output, _) = self.answer_case(&Case::new("", input, ""), self.build.limits, cancelled)?;
        Ok((output.facts.ending == Ending::Exited(0)).then_some(output.facts.cpu_time))
    }

    /// One run that decides nothing, with a result stream whatever the style.
    pub fn observe(&mut self, case: &Case, limits: Limits, cancelled: &dyn Fn() -> bool) -> Result<Output> {
        let (build, input) = (self.build, self.input_of(case)?);
        let run = Run {
            input: input.as_standard_input(),
            environment: &build.environment,
            has_result_stream: true,
            ..Run::new(&build.command, limits)
        };
        self.in_jail(&run, |jail| jail.run(&run, cancelled))
    }

    fn answer_case(&mut self, case: &Case, limits: Limits, cancelled: &dyn Fn() -> bool) -> Result<(Output, Returned)> {
        let (build, input) = (self.build, self.input_of(case)?);
        let run = Run {
            input: input.as_standard_input(),
            environment: &build.environment,
            ..Run::new(&build.command, limits)
        };
        match (build.style, &input) {
            (Style::Function, CaseInput::Bytes(arguments)) => self.call_function(run, arguments.len(), cancelled),
            _ => {
                let output = self.run_for_verdict(&run, cancelled)?;
                if let CaseInput::File(_) = input {
                    files::confirm_unchanged(&case.input)?;
                }
                let printed = Returned::Printed(output.stdout.clone());
                Ok((output, printed))
            }
        }
    }

    fn input_of<'c>(&self, case: &'c Case) -> Result<CaseInput<'c>> {
        let problem = self.grader.problem;
        if self.build.style == Style::Function {
            let signature = problem.and_then(Problem::signature).ok_or_else(|| no_arguments(case))?;
            Ok(CaseInput::Bytes(encode_arguments(signature, &self.arguments(case)?).into()))
        } else if let Some(translation) = problem.and_then(Problem::translation) {
            Ok(CaseInput::Bytes(translation.program_input(&input_of_case(case)?)?.text.as_bytes().to_vec().into()))
        } else if let Some(file) = files::open_if_clean(&case.input)? {
            Ok(CaseInput::File(file))
        } else {
            Ok(CaseInput::Bytes(files::content(&case.input)?))
        }
    }

    /// The facts are those of the function alone, without the reading of its arguments.
    fn call_function(
        &mut self,
        run: Run<'_>,
        argument_bytes: usize,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<(Output, Returned)> {
        let limits = run.limits;
        let allowance = READING_TIME_PER_BYTE * u32::try_from(argument_bytes).unwrap_or(u32::MAX);
        let run = Run { has_result_stream: true, limits: Limits { time: limits.time + allowance, ..limits }, ..run };
        let mut output = self.run_for_verdict(&run, cancelled)?;

        let mut results = Results::decode(&output.result, Style::Function);
        let reading_time = results.reading_time.unwrap_or_default().min(allowance);
        output.facts.cpu_time = output.facts.cpu_time.saturating_sub(reading_time);
        if output.facts.cpu_time > limits.time && output.facts.ending == Ending::Exited(0) {
            output.facts.ending = Ending::Breached(Breach::CpuTime);
        }
        Ok((output, results.cases.pop().unwrap_or(Returned::Failed)))
    }

    /// The language's second try counts unless it too runs out of something.
    fn run_for_verdict(&mut self, run: &Run<'_>, cancelled: &dyn Fn() -> bool) -> Result<Output> {
        let first = self.in_jail(run, |jail| jail.run_fairly(run, cancelled))?;
        let Some(command) = self.build.second_try_after(&classify::last_words(&first)) else { return Ok(first) };

        let run = Run { command, ..*run };
        let second = self.in_jail(&run, |jail| jail.run_fairly(&run, cancelled))?;
        let is_better =
            !matches!(second.facts.ending, Ending::Breached(_)) && !classify::ran_out_of_memory(&second, self.build);
        Ok(if is_better { second } else { first })
    }

    fn jails(&self) -> impl Iterator<Item = &Jail> {
        [&self.jail_for_one_process, &self.jail_for_many_processes].into_iter().flatten()
    }

    fn rule_out_host(&self, output: &Output, limits: &Limits) -> Result<()> {
        self.jails().try_for_each(|jail| jail.rule_out_host(output, limits))
    }

    fn arguments(&self, case: &Case) -> Result<Vec<Value>> {
        self.grader.problem.ok_or_else(|| no_arguments(case))?.arguments(&input_of_case(case)?)
    }

    fn may_fail_by_rounding(&self, case: &Case, answer: &[u8]) -> Result<bool> {
        if !self.build.rounds_large_numbers {
            return Ok(false);
        }
        let mut values = self.arguments(case)?;
        values.extend(Value::from_json(answer));
        Ok(values.iter().any(Value::has_number_beyond_doubles))
    }

    /// One start of the runtime for all the inputs. It ends early once `time` is spent, or at one that takes
    /// longer than `time_for_one`. With the results comes whether the time was spent.
    pub fn run_warm<'i>(
        &mut self,
        inputs: impl Iterator<Item = &'i Input>,
        (time, time_for_one): (Duration, Duration),
        cancelled: &dyn Fn() -> bool,
    ) -> Result<(Vec<Returned>, bool)> {
        let build = self.build;
        let cases = inputs.map(|input| self.encode_warm(input)).collect::<Result<Vec<_>>>()?;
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

    fn encode_warm(&self, input: &Input) -> Result<Vec<u8>> {
        let problem = self.grader.problem.ok_or_else(|| Error::judge("only a known problem is run warm"))?;
        Ok(match (self.build.style, problem.signature(), problem.translation()) {
            (Style::Function, Some(signature), _) => encode_arguments(signature, &problem.arguments(input)?),
            (_, _, Some(translation)) => encode_program_case(&translation.program_input(input)?.text, &[]),
            _ => encode_program_case(&input.text, &[]),
        })
    }

    fn in_jail(&mut self, run: &Run<'_>, start: impl FnOnce(&mut Jail) -> Result<Output>) -> Result<Output> {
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

    /// Of a run that ended well.
    fn check(
        &mut self,
        question: Question<'_>,
        given: Returned,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Option<Failure>> {
        Ok(match given {
            Returned::Missing(cause) => Some(Failure::new(Verdict::Ce, cause)),
            Returned::Failed => Some(Failure::new(Verdict::Re, "it exited before the function returned".to_owned())),
            answer => self.answers.mismatch(question, answer, cancelled)?.map(Failure::of_mismatch),
        })
    }

    /// Each stream is cut on its own, so that a flood of prints cannot push a traceback out.
    fn prints(&self, output: &Output, verdict: Verdict) -> Option<String> {
        let is_shown_as_answer = self.build.style == Style::Program && verdict == Verdict::Wa;
        let stdout = if is_shown_as_answer { &[] } else { output.stdout.trim_ascii_end() };
        let mut parts = vec![
            both_ends(stdout, LONGEST_STDOUT_KEPT),
            both_ends(output.stderr.trim_ascii_end(), LONGEST_STDERR_KEPT),
        ];
        parts.retain(|part| !part.is_empty());
        if parts.is_empty() {
            return None;
        }

        let mut text = parts.join("\n");
        for jail in self.jails() {
            text = jail.without_own_paths(&text);
        }
        Some(self.build.with_own_name(&text))
    }
}

fn no_arguments(case: &Case) -> Error {
    Error::judge(format!("{} cannot be turned into arguments", case.name))
}
