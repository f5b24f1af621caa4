//! Gives one case its verdict, and the words that go with it.

use super::answer::{Question, start_of};
use super::checker::Mismatch;
use super::classify::{self, Rejection};
use super::remarks::remark;
use super::runner::{Answered, Runner};
use crate::execute::language::Returned;
use crate::execute::sandbox::Output;
use crate::files;
use crate::model::{Case, CaseResult, Limits, Result, Style, Value, Verdict};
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
        let Answered { output, given, was_called } = self.answer_case(case, limits, cancelled)?;
        show(&given);
        let accepted = CaseResult {
            cpu_ms: output.facts.cpu_time.as_millis() as u64,
            wall_ms: output.facts.wall_time.as_millis() as u64,
            memory_kib: output.facts.memory / 1024,
            ..CaseResult::new(&case.name, Verdict::Ac)
        };

        let answer = files::content(&case.answer)?;
        let question = Question { input: &case.input, answer: &answer };
        let Some(failure) = self.failure_of(&output, &limits, question, given, cancelled)? else {
            return Ok(accepted);
        };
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
            expected: Some(expected.into()),
            actual: actual.map(Into::into),
            output: self.prints(&output, verdict).map(Into::into),
            before_call,
            ..accepted
        })
    }

    /// An error if the host may be to blame.
    fn failure_of(
        &mut self,
        output: &Output,
        limits: &Limits,
        question: Question<'_>,
        given: Returned,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Option<Failure>> {
        let failure = match classify::by_ending(output, self.build, limits).transpose() {
            Some(rejection) => rejection.map(|Rejection { verdict, message }| Failure::new(verdict, message)),
            None => match self.check(question, given, cancelled)? {
                Some(failure) => Ok(failure),
                None => return Ok(None),
            },
        };
        // First, since a shortage says more than the error that came of it.
        self.jails().try_for_each(|jail| jail.rule_out_host(output, limits))?;
        failure.map(Some)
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

    fn may_fail_by_rounding(&self, case: &Case, answer: &[u8]) -> Result<bool> {
        if !self.build.rounds_large_numbers {
            return Ok(false);
        }
        let mut values = self.feed.arguments(case)?;
        values.extend(Value::from_json(answer));
        Ok(values.iter().any(Value::has_number_beyond_doubles))
    }
}
