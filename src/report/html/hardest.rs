//! The cases that most students failed.

use crate::model::{CaseResult, Group, SuiteSummary, Verdict};
use crate::report::standing::Row;
use crate::wording::{beginning, printable_line};
use std::cmp::Reverse;
use std::collections::BTreeMap;

const LONGEST_ANSWER: usize = 40;

pub struct HardCase {
    /// In the suite.
    pub place: usize,
    pub name: String,
    pub is_hidden: bool,
    pub ran: usize,
    pub failed: usize,
    /// How many failed in each way, the commonest first.
    pub verdicts: Vec<(Verdict, usize)>,
    pub shared_answer: Option<SharedAnswer>,
}

/// The commonest wrong answer. Where most give it, the statement or the case may be at fault.
pub struct SharedAnswer {
    pub text: String,
    pub count: usize,
}

/// Those that anyone failed, with the most failures first.
pub fn hardest_cases(suite: &SuiteSummary, rows: &[Row<'_>]) -> Vec<HardCase> {
    let mut cases = Vec::new();
    for (place, case) in suite.cases.iter().enumerate() {
        let mut results: Vec<&CaseResult> = rows.iter().filter_map(|row| row.result?.cases.get(place)).collect();
        // The judge's own failure says nothing about the case.
        results.retain(|result| !matches!(result.verdict, Verdict::Skip | Verdict::Je));
        let ran = results.len();
        results.retain(|result| result.verdict.is_failure());
        if results.is_empty() {
            continue;
        }

        cases.push(HardCase {
            place,
            name: printable_line(&case.name),
            is_hidden: is_hidden(suite, &case.name),
            ran,
            failed: results.len(),
            verdicts: commonest_first(results.iter().map(|result| result.verdict)),
            shared_answer: shared_answer(&results),
        });
    }
    cases.sort_by_key(|case| Reverse(case.failed));
    cases
}

pub fn is_hidden(suite: &SuiteSummary, case_name: &str) -> bool {
    suite.groups.iter().any(|group| group.hidden && group.name == Group::of_case(case_name))
}

fn shared_answer(failures: &[&CaseResult]) -> Option<SharedAnswer> {
    let wrong = failures.iter().filter(|result| result.verdict == Verdict::Wa);
    let answers = wrong.filter_map(|result| result.actual.as_deref()).map(str::trim).filter(|text| !text.is_empty());
    let &(text, count) = commonest_first(answers).first()?;
    (count > 1).then(|| SharedAnswer { text: printable_line(&beginning(text.as_bytes(), LONGEST_ANSWER)), count })
}

fn commonest_first<T: Ord>(items: impl Iterator<Item = T>) -> Vec<(T, usize)> {
    let mut counts = BTreeMap::new();
    for item in items {
        *counts.entry(item).or_default() += 1;
    }
    let mut counts: Vec<(T, usize)> = counts.into_iter().collect();
    counts.sort_by_key(|(_, count)| Reverse(*count));
    counts
}
