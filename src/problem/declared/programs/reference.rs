//! The right solution, whose answers everything is judged by.

use super::setter_program::{Job, Memory, Reply, SetterProgram, Start, at_position, batches};
use super::workshop::Workshop;
use crate::config::Mistake;
use crate::execute::language::{Build, Returned, encode_arguments};
use crate::model::{
    Cancelled, Error, FailedCase, Input, OnProgress, Progress, Result, Signature, Style, Value, WrongType,
};
use crate::problem::declared::in_order::map_in_parallel;
use crate::problem::declared::text::CaseFormat;
use crate::problem::translation::Translation;
use crate::wording::beginning;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

/// A search asks twice only until so many answers have come back the same.
const ANSWERS_TO_EARN_TRUST: usize = 48;
const LONGEST_ANSWER_SHOWN: usize = 60;

pub struct Reference {
    pub program: SetterProgram,
    format: Arc<CaseFormat>,
    /// All that decides an answer beside the program and the input.
    pub(super) format_digest: String,
    /// It then runs only as a submission does, and has no answers of its own.
    pub is_interactive: bool,
    /// Whether its answers depend on the cases before, so that each needs a fresh process.
    keeps_state: AtomicBool,
    confirmed: AtomicUsize,
}

impl Reference {
    pub fn new(
        path: PathBuf,
        place: Option<Mistake>,
        format: &Arc<CaseFormat>,
        format_digest: String,
        workshop: &Arc<Workshop>,
    ) -> Self {
        let mut program = SetterProgram::new("the reference", path, place, format.signature.clone(), workshop);
        program.limits.time = workshop.reference_time;
        Self {
            program,
            format: Arc::clone(format),
            format_digest,
            is_interactive: workshop.config.interactor().is_some(),
            keeps_state: AtomicBool::new(false),
            confirmed: AtomicUsize::new(0),
        }
    }

    /// From a process of its own.
    pub fn fresh_answer(&self, input: &Input, cancelled: Cancelled<'_>) -> Result<String> {
        if self.is_interactive {
            return Ok(String::new());
        }
        let inputs = std::slice::from_ref(input);
        Ok(self.once(inputs, Start::Fresh, cancelled).map_err(|error| with_input(error, inputs, 0))?.concat())
    }

    pub fn quick_answers(&self, inputs: &[Input], cancelled: Cancelled<'_>) -> Result<Vec<String>> {
        self.in_batches(inputs, |batch| match self.confirmed.load(Ordering::Relaxed) {
            ..ANSWERS_TO_EARN_TRUST => self.twice(batch, Start::Hasty, cancelled),
            _ => self.once(batch, self.allowed(Start::Hasty), cancelled),
        })
    }

    pub fn settled_answers(
        &self,
        inputs: &[Input],
        progress: OnProgress<'_>,
        cancelled: Cancelled<'_>,
    ) -> Result<Vec<String>> {
        self.in_batches(inputs, |batch| {
            let texts = batch.iter().map(|input| input.text.as_bytes());
            let answers = self
                .program
                .remembered(Memory::Keep, &self.format_digest, texts, || self.twice(batch, Start::Warm, cancelled))?;
            progress(Progress::advanced(batch.len()));
            Ok(answers)
        })
    }

    fn in_batches(
        &self,
        inputs: &[Input],
        answer: impl Fn(&[Input]) -> Result<Vec<String>> + Sync,
    ) -> Result<Vec<String>> {
        if self.is_interactive {
            return Ok(vec![String::new(); inputs.len()]);
        }
        let batches = batches(inputs.iter().map(|input| input.text.len() as u64));
        let answers = map_in_parallel(batches, |batch| {
            answer(&inputs[batch.clone()]).map_err(|error| with_input(error, inputs, batch.start))
        });
        Ok(answers?.concat())
    }

    fn allowed(&self, wanted: Start) -> Start {
        if self.keeps_state.load(Ordering::Relaxed) { Start::Fresh } else { wanted }
    }

    /// The second time in reverse, which shows whether one case leaves something behind for the next.
    fn twice(&self, inputs: &[Input], start: Start, cancelled: Cancelled<'_>) -> Result<Vec<String>> {
        let start = self.allowed(start);
        let first = self.once(inputs, start, cancelled)?;
        let reversed: Vec<Input> = inputs.iter().rev().cloned().collect();
        let second = self
            .once(&reversed, start, cancelled)
            .map_err(|error| at_position(error, |position| inputs.len() - 1 - position))?;

        let difference = first.iter().zip(second.iter().rev()).enumerate().find(|(_, (first, second))| first != second);
        match difference {
            None => {
                self.confirmed.fetch_add(inputs.len(), Ordering::Relaxed);
                Ok(first)
            }
            Some(_) if start != Start::Fresh => {
                self.keeps_state.store(true, Ordering::Relaxed);
                self.twice(inputs, Start::Fresh, cancelled)
            }
            Some((position, (first, second))) => {
                let shared = first.bytes().zip(second.bytes()).take_while(|(a, b)| a == b).count();
                let from = first.floor_char_boundary(shared.saturating_sub(LONGEST_ANSWER_SHOWN / 2));
                let [first, second] =
                    [first, second].map(|text| beginning(text[from..].trim_end().as_bytes(), LONGEST_ANSWER_SHOWN));
                let error =
                    self.program.error(&format!("answers differently twice on one input: `{first}`, then `{second}`"));
                Err(Error { failed_case: Some(FailedCase { position, is_out_of_time: false }), ..error })
            }
        }
    }

    fn once(&self, inputs: &[Input], start: Start, cancelled: Cancelled<'_>) -> Result<Vec<String>> {
        let build = self.program.build(cancelled)?;
        let mut encoded = Vec::with_capacity(inputs.len());
        for (position, input) in inputs.iter().enumerate() {
            let failed_case = Some(FailedCase { position, is_out_of_time: false });
            encoded.push(self.encode(input, build).map_err(|error| Error { failed_case, ..error })?);
        }
        let jobs: Vec<Job<'_>> = encoded.iter().map(|input| Job { input, command_line: &[] }).collect();
        self.program.run_all(&jobs, start, cancelled, |reply| self.answer_in(reply))
    }

    /// A program's standard input, or a function's arguments.
    pub(super) fn encode(&self, input: &Input, build: &Build) -> Result<Vec<u8>> {
        Ok(match &self.format.signature {
            Some(signature) if build.style == Style::Function => {
                let arguments = self.format.arguments(input)?;
                if build.rounds_large_numbers && arguments.iter().any(Value::has_number_beyond_doubles) {
                    let cause = "is JavaScript, which rounds this input's numbers past 2^53; use another language";
                    return Err(self.program.error(cause));
                }
                encode_arguments(signature, &arguments)
            }
            Some(_) => self.format.program_input(input)?.text.as_bytes().to_vec(),
            None => input.text.as_bytes().to_vec(),
        })
    }

    /// The CPU time of a process of its own.
    pub fn time_on(&self, input: &Input, cancelled: Cancelled<'_>) -> Result<Duration> {
        let encoded = self.encode(input, self.program.build(cancelled)?)?;
        self.program.time_of(&Job { input: &encoded, command_line: &[] }, cancelled)
    }

    pub(super) fn answer_in(&self, reply: Reply) -> Result<String, String> {
        match (reply, &self.format.signature) {
            (Reply::Ended(ending, said), _) => Err(self.program.describe_ending(ending, &said)),
            (Reply::Gave(Returned::Printed(output)), None) => {
                let text =
                    String::from_utf8(output).map_err(|_| "printed bytes that are not UTF-8")?.replace("\r\n", "\n");
                Ok(if text.ends_with('\n') { text } else { text + "\n" })
            }
            (Reply::Gave(Returned::Printed(output)), Some(signature)) => match self.format.value_printed(&output) {
                Some(value) => typed_answer(value, signature),
                None => Err(format!(
                    "is a program, and printed `{}`, which is not {}",
                    beginning(output.trim_ascii(), LONGEST_ANSWER_SHOWN),
                    signature.result.in_words()
                )),
            },
            (Reply::Gave(Returned::Value { value, .. }), Some(signature)) => typed_answer(value, signature),
            (Reply::Gave(Returned::Other { kind, .. }), Some(signature)) => Err(format!(
                "returned a value of type {kind}, and the function is declared to return `{}`",
                signature.result
            )),
            (Reply::Gave(Returned::Missing(cause)), _) => Err(format!("has nothing to call: {cause}")),
            (Reply::Gave(_), _) => Err("exited before the function returned".to_owned()),
        }
    }
}

fn typed_answer(mut value: Value, signature: &Signature) -> Result<String, String> {
    if let Err(WrongType { place, found, .. }) = value.conform(&signature.result) {
        let place = if place.is_empty() { place } else { format!(" at {place}") };
        return Err(format!("returned {found}{place}, and the function is declared to return `{}`", signature.result));
    }
    match value.first_beyond_int(&signature.result) {
        Some(number) => Err(format!(
            "returned {number}, which does not fit an `int`; declare the result as `long`, or lower a bound"
        )),
        None => Ok(value.json() + "\n"),
    }
}

/// For the error of a batch that starts at `first`.
fn with_input(error: Error, inputs: &[Input], first: usize) -> Error {
    let mut error = at_position(error, |position| first + position);
    if let Some(case) = error.failed_case {
        error.message += &format!("\n{}", inputs[case.position].quoted());
    }
    error
}
