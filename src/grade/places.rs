//! Puts what a second look found into a diagnosis that names the contestant's file and line.

use crate::execute::language::{Fault, FaultKind, Frame, Stack, Submission};
use crate::model::{Case, Diagnosis, format_time};
use crate::wording::beginning;
use indexmap::IndexMap;
use std::hash::Hash;
use std::time::Duration;

const CRASH: &str = "crashes-at";
const RECURSION: &str = "recursion-too-deep";
const LONGEST_CAUSE: usize = 240;
const LONGEST_CODE: usize = 100;
/// A sampler keeps 100 calls. With most of them in the file, the recursion is deeper than it can see.
const DEEP: usize = 60;

pub struct Places<'a> {
    submission: &'a Submission<'a>,
    case: &'a Case,
}

impl<'a> Places<'a> {
    pub fn new(submission: &'a Submission<'a>, case: &'a Case) -> Self {
        Self { submission, case }
    }

    pub fn is_about_crash(diagnosis: &Diagnosis) -> bool {
        [CRASH, RECURSION].contains(&diagnosis.fault.as_str())
    }

    pub fn crash(&self, fault: &Fault) -> Diagnosis {
        let (id, meaning) = match fault.kind {
            FaultKind::StackOverflow if is_recursive(&fault.stack) => {
                (RECURSION, "the recursion has no end, or goes deeper than the stack allows")
            }
            FaultKind::StackOverflow => (CRASH, "a local array, or a call's arguments, are too large for the stack"),
            FaultKind::Arithmetic | FaultKind::Other => return self.finding(CRASH, &fault.stack, &cause_of(fault)),
        };
        self.finding(id, &fault.stack, &format!("{meaning} ({})", cause_of(fault)))
    }

    pub fn crash_of_thread(&self, fault: &Fault) -> Diagnosis {
        let finding = format!("{}. That ended a thread, and not the program", cause_of(fault));
        self.finding(CRASH, &fault.stack, &finding)
    }

    pub fn undefined_behaviour(&self, fault: &Fault) -> Diagnosis {
        let finding = format!("{}. That is undefined behaviour, and may be why it fails", cause_of(fault));
        self.finding("undefined-behaviour", &fault.stack, &finding)
    }

    pub fn memory(&self, last_seen: &Stack) -> Diagnosis {
        if last_seen.len() < DEEP {
            return self.finding(
                "memory-runs-out-at",
                last_seen,
                "it was last seen here before it passed the memory limit",
            );
        }
        let finding = "it was deep in a recursion when it passed the memory limit, so that may have no end";
        self.finding(RECURSION, last_seen, finding)
    }

    pub fn waiting(&self, last_seen: &Stack) -> Diagnosis {
        self.finding("waits-at", last_seen, "it sleeps here, or waits for something")
    }

    /// `time` is how long the samples cover.
    pub fn time(&self, samples: &[Stack], time: Duration) -> Option<Diagnosis> {
        let all: Vec<&Stack> = samples.iter().collect();
        let in_function = most_common(&all, |stack| &stack[0].function)?;
        let on_line = most_common(&in_function, |stack| stack[0].line)?;
        let share = |part: &[&Stack]| format!("{}%", part.len() * 100 / all.len());

        let mut finding = format!("{} of the first {} went to this line", share(&on_line), format_time(time));
        if let Some(function) = &on_line[0][0].function
            && on_line.len() * 10 < in_function.len() * 9
        {
            finding += &format!(", and {} to `{}`", share(&in_function), beginning(function.as_bytes(), LONGEST_CODE));
        }
        if all.iter().filter(|stack| stack.len() >= DEEP).count() * 2 > all.len() {
            finding += &format!(", mostly in a recursion over {DEEP} calls deep");
        }
        Some(self.finding("time-goes-to", on_line[0], &finding))
    }

    /// For a file that ran out of time before its function was called.
    pub fn top_level(&self, samples: &[Stack]) -> Option<Diagnosis> {
        let stack = samples.last()?;
        let call = stack.last().filter(|outermost| outermost.function.is_none());
        let call_line = call.and_then(|call| call.line).or_else(|| self.submission.first_test_call());

        let message = format!(
            "{}: the top level of the file runs before the function is called, as on the official judge, and never \
             gets past this line.{} Remove it if it is a test. It is stuck at {}.",
            self.place(&Frame { line: call_line, function: None }),
            self.code_at(call_line),
            self.place(&stack[0]),
        );
        Some(self.at_line(call_line, Diagnosis::new("top-level-code-hangs", message)))
    }

    fn finding(&self, id: &str, stack: &Stack, what: &str) -> Diagnosis {
        let mut message =
            format!("{}, on {}: {what}.{}", self.place(&stack[0]), self.case_in_words(), self.code_at(stack[0].line));
        if let Some(line) = stack
            .iter()
            .find(|frame| frame.function != stack[0].function && frame.line != stack[0].line)
            .and_then(|caller| caller.line)
        {
            message += &format!(" It was reached from line {line}.");
        }
        self.at_line(stack.iter().find_map(|frame| frame.line), Diagnosis::new(id, message))
    }

    fn at_line(&self, line: Option<usize>, diagnosis: Diagnosis) -> Diagnosis {
        Diagnosis { line, case: Some(self.case.name.clone()), ..diagnosis }
    }

    /// A bare number would read as a line's.
    fn case_in_words(&self) -> String {
        let name = &self.case.name;
        if name.starts_with(|first: char| first.is_ascii_digit()) { format!("case {name}") } else { name.to_string() }
    }

    fn place(&self, frame: &Frame) -> String {
        let line = frame.line.map(|line| format!(":{line}")).unwrap_or_default();
        let function =
            frame.function.as_ref().map(|name| format!(", in `{}`", beginning(name.as_bytes(), LONGEST_CODE)));
        format!("{}{line}{}", self.submission.file_name(), function.unwrap_or_default())
    }

    fn code_at(&self, line: Option<usize>) -> String {
        let code = line.and_then(|line| self.submission.text().lines().nth(line - 1));
        code.map(|code| format!(" The line is `{}`.", beginning(code.trim().as_bytes(), LONGEST_CODE)))
            .unwrap_or_default()
    }
}

fn is_recursive(stack: &Stack) -> bool {
    stack.iter().enumerate().any(|(depth, frame)| stack[..depth].contains(frame))
}

fn cause_of(fault: &Fault) -> String {
    beginning(fault.cause.trim().trim_end_matches('.').as_bytes(), LONGEST_CAUSE)
}

/// The largest set of stacks that share a key.
fn most_common<'s, K: Eq + Hash>(stacks: &[&'s Stack], key: impl Fn(&'s Stack) -> K) -> Option<Vec<&'s Stack>> {
    let mut sets: IndexMap<K, Vec<&Stack>> = IndexMap::new();
    for &stack in stacks {
        sets.entry(key(stack)).or_default().push(stack);
    }
    sets.into_values().max_by_key(Vec::len)
}
