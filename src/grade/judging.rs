//! Gives one case its verdict, and the words that go with it.

use super::answer::start_of;
use super::checker::{Decision, Finding, Mismatch, Question, Ruling};
use super::classify::{self, Rejection};
use super::interaction::Outcome;
use super::remarks::remark;
use super::runner::{Answered, Runner};
use crate::execute::language::Returned;
use crate::execute::sandbox::{Facts, Output};
use crate::files;
use crate::model::{Case, CaseResult, Error, Limits, Result, Style, Value, Verdict};
use crate::wording::both_ends;

const LONGEST_STDOUT_KEPT: usize = 800;
const LONGEST_STDERR_KEPT: usize = 2400;
const ROUNDED_NUMBERS: &str =
    "; this case has whole numbers past 2^53, and a JavaScript Number is too coarse to hold them exactly";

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

struct Assessment {
    failure: Option<Failure>,
    credit: Option<f64>,
}

impl From<Failure> for Assessment {
    fn from(failure: Failure) -> Self {
        Self { failure: Some(failure), credit: None }
    }
}

impl From<Ruling> for Assessment {
    fn from(Ruling { mismatch, credit }: Ruling) -> Self {
        Self { failure: mismatch.map(Failure::of_mismatch), credit }
    }
}

pub(super) fn accepted(case: &Case, facts: &Facts) -> CaseResult {
    CaseResult {
        cpu_ms: facts.cpu_time.as_millis() as u64,
        wall_ms: facts.wall_time.as_millis() as u64,
        memory_kib: facts.memory / 1024,
        ..CaseResult::new(&case.name, Verdict::Ac)
    }
}

impl Runner<'_> {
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
        let Answered { output, given, was_called, interaction } = self.answer_case(case, limits, cancelled)?;
        show(&given);
        let mut accepted = accepted(case, &output.facts);

        let answer = files::content(&case.answer)?;
        let question = Question { input: &case.input, answer: &answer, setup: case.setup() };
        let (dialogue, outcome) = interaction.map(|interaction| (interaction.dialogue, interaction.outcome)).unzip();
        let Assessment { failure, credit } = self.assess((&output, &limits), question, (given, outcome), cancelled)?;
        accepted.credit = credit;
        let Some(failure) = failure else { return Ok(accepted) };
        let Failure { rejection: Rejection { verdict, mut message }, expected, actual } = failure;

        if let Some(remark) = remark(verdict, &output, &answer, self.build) {
            message += &format!("; {remark}");
        }
        let before_call = verdict == Verdict::Tle && self.build.style == Style::Function && !was_called;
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
            // An interactive problem's answer file is only the interactor's.
            expected: dialogue.is_none().then(|| expected.into()),
            actual: actual.filter(|_| dialogue.is_none()).map(Into::into),
            dialogue: dialogue.map(Into::into),
            output: self.prints(&output, verdict).map(Into::into),
            before_call,
            ..accepted
        })
    }

    /// An error if the host may be to blame.
    fn assess(
        &mut self,
        (output, limits): (&Output, &Limits),
        question: Question<'_>,
        (given, outcome): (Returned, Option<Outcome>),
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Assessment> {
        let assessment = match (outcome, classify::by_ending(output, self.build, limits).transpose()) {
            (Some(Outcome::Deadlock(message)), _) => Ok(Failure::new(Verdict::Tle, message).into()),
            (Some(Outcome::Decided(finding, for_checker)), _) => {
                Ok(self.after_interactor(question, (&finding, for_checker), cancelled)?.into())
            }
            (_, Some(rejection)) => {
                rejection.map(|Rejection { verdict, message }| Failure::new(verdict, message).into())
            }
            (_, None) => Ok(self.check(question, given, cancelled)?),
        };
        if !matches!(assessment, Ok(Assessment { failure: None, .. })) {
            // First, since a shortage says more than the error that came of it.
            self.jails().try_for_each(|jail| jail.rule_out_host(output, limits))?;
        }
        assessment
    }

    /// Of a run that ended well.
    fn check(&mut self, question: Question<'_>, given: Returned, cancelled: &dyn Fn() -> bool) -> Result<Assessment> {
        Ok(match (given, &self.grader.files.output) {
            (Returned::Missing(cause), _) => Failure::new(Verdict::Ce, cause).into(),
            (Returned::Failed, Some(name)) if self.build.style == Style::Program => {
                Failure::new(Verdict::Wa, format!("it wrote no file {name}, in which the answer belongs")).into()
            }
            (Returned::Failed, _) => {
                Failure::new(Verdict::Re, "it exited before the function returned".to_owned()).into()
            }
            (answer, _) => self.answers.ruling(question, answer, cancelled)?.into(),
        })
    }

    fn after_interactor(
        &mut self,
        question: Question<'_>,
        (finding, for_checker): (&Finding, Vec<u8>),
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Ruling> {
        let interactor = self.grader.interactor.ok_or_else(|| Error::judge("there is no interactor"))?;
        if interactor.is_followed_by_checker && finding.decision == Decision::Accepts {
            return self.answers.ruling(question, Returned::Printed(for_checker), cancelled);
        }
        let describe = |message| Mismatch { message, expected: String::new(), actual: String::new() };
        interactor.program.ruling(finding, question.setup.worth, describe)
    }

    /// Each stream is cut on its own, so that a flood of prints cannot push a traceback out.
    fn prints(&self, output: &Output, verdict: Verdict) -> Option<String> {
        let is_shown_as_answer =
            self.build.style == Style::Program && verdict == Verdict::Wa && self.grader.files.output.is_none();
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

    fn may_fail_by_rounding(&self, case: &Case, answer: &[u8]) -> Result<bool> {
        if !self.build.rounds_large_numbers {
            return Ok(false);
        }
        let mut values = self.feed.arguments(case)?;
        values.extend(Value::from_json(answer));
        Ok(values.iter().any(Value::has_number_beyond_doubles))
    }
}
