//! Finds what an earlier report already knows, for `--resume`.

use super::grader::Grader;
use super::ledger::{Ledger, StopPolicy, running_order};
use super::score::{never_ran, scored};
use crate::execute::language::{Entry, Submission, stands_from_release_0_1};
use crate::model::{CaseResult, Group, RunReport, SubmissionResult, Suite, Verdict};
use rayon::prelude::*;
use std::collections::HashMap;

/// For each entry, its result if `earlier` settles all of it, so that nothing need be run.
pub fn recall(
    grader: &Grader<'_>,
    entries: &[Entry<'_>],
    suite: &Suite,
    policy: StopPolicy,
    earlier: &RunReport,
) -> Vec<Option<SubmissionResult>> {
    let known = EarlierResults::new(earlier, grader);
    let order = running_order(suite);
    let recall_one = |entry: &Entry<'_>| {
        if entry.refusal.is_some() || !known.has_path(entry) {
            return None;
        }
        let submission = grader.read_submission(entry).ok()?;
        let earlier = known.of_submission(entry, &submission)?;
        if earlier.verdict == Verdict::Ce {
            // Its cause may have come from a case that is now hidden.
            if known.groups != suite.groups && suite.has_hidden_groups() {
                return None;
            }
            return Some(never_ran(entry, Some(&submission), suite, Verdict::Ce, earlier.message.clone()?));
        }

        // With other cases than before, the diagnosis must be made again.
        let ledger = Ledger::new(suite, &order, policy, known.of_cases(Some(earlier), suite));
        let cases = ledger.close(suite).filter(|cases| *cases == earlier.cases)?;
        let result = scored(entry, Some(&submission), suite, cases);
        Some(SubmissionResult { warnings: earlier.warnings.clone(), diagnosis: earlier.diagnosis.clone(), ..result })
    };
    entries.par_iter().map(recall_one).collect()
}

#[derive(Default)]
pub struct EarlierResults<'a> {
    /// Whether a case that ran warm then need not run again.
    takes_warm_cases: bool,
    by_path: HashMap<&'a str, &'a SubmissionResult>,
    /// Where the report has the case with each digest. A case may have been renamed or moved since.
    places: HashMap<&'a str, usize>,
    groups: &'a [Group],
    group_sizes: Vec<usize>,
}

impl<'a> EarlierResults<'a> {
    pub fn new(report: &'a RunReport, grader: &Grader<'_>) -> Self {
        Self {
            takes_warm_cases: grader.runs_warm,
            by_path: report.submissions.iter().map(|result| (result.path.as_str(), result)).collect(),
            places: report.suite.cases.iter().enumerate().map(|(place, case)| (case.digest.as_str(), place)).collect(),
            groups: &report.suite.groups,
            group_sizes: report.suite.group_sizes().collect(),
        }
    }

    pub fn has_path(&self, entry: &Entry<'_>) -> bool {
        self.by_path.contains_key(entry.shown_path.as_str())
    }

    /// Its result, unless the file or the way that it is built has changed.
    pub fn of_submission(&self, entry: &Entry<'_>, submission: &Submission<'_>) -> Option<&'a SubmissionResult> {
        let earlier = self.by_path.get(entry.shown_path.as_str())?;
        let stands = earlier.digest == submission.digest || stands_from_release_0_1(earlier, submission);
        if stands { Some(earlier) } else { None }
    }

    /// For each case of the suite, its earlier result if that says anything about the submission.
    pub fn of_cases(&self, earlier: Option<&SubmissionResult>, suite: &Suite) -> Vec<Option<CaseResult>> {
        let mut known = vec![None; suite.cases.len()];
        let Some(earlier) = earlier else { return known };

        let sizes = suite.by_group().map(|(_, cases)| cases.len());
        let has_same_worths = self.groups == suite.groups && sizes.eq(self.group_sizes.iter().copied());
        for (slot, case) in known.iter_mut().zip(&suite.cases) {
            if let Some(&place) = self.places.get(case.digest.as_str())
                && let Some(result) = earlier.cases.get(place)
                && !matches!(result.verdict, Verdict::Skip | Verdict::Je)
                && (self.takes_warm_cases || !result.warm)
                // A checker's points are a share of what the case was worth then.
                && (result.credit.is_none() || has_same_worths)
            {
                *slot = Some(CaseResult { name: case.name.clone(), ..result.clone() });
            }
        }
        known
    }
}
