//! How well each hypothesis fits a submission's answers.

use super::evidence::{Evidence, FEWEST_WRONG_ANSWERS, count_wrong};
use super::hypothesis::{Agreement, Hypothesis};
use crate::problem::cards::faults::library;

const DISAGREEMENT_COST: usize = 14;
/// For a case on which the hypothesis allows more than one answer.
const VAGUENESS_COST: usize = 1;
const SECOND_FAULT_COST: usize = 30;

/// A real program differs from its model in small ways, so a few disagreements are borne: one for so
/// many wrong answers, and no more than one for so many cases.
const WRONG_ANSWERS_PER_DISAGREEMENT: usize = 6;
const CASES_PER_DISAGREEMENT: usize = 20;
/// With so many pairs of faults to try, some would fit loosely by chance.
const MOST_DISAGREEMENTS_OF_TWO_FAULTS: usize = 1;

pub struct Fit {
    pub hypothesis: Hypothesis,
    pub disagreements: usize,
    pub cost: usize,
}

impl Fit {
    /// `None` as soon as the hypothesis disagrees with more cases than are `tolerated`.
    fn within(tolerated: usize, hypothesis: Hypothesis, cases: &[Evidence]) -> Option<Self> {
        let cost = SECOND_FAULT_COST * (hypothesis.faults.len() - 1);
        let mut fit = Self { hypothesis, disagreements: 0, cost };
        for case in cases {
            fit.weigh(case);
            if fit.disagreements > tolerated {
                return None;
            }
        }
        Some(fit)
    }

    /// Takes one more case into account.
    pub fn weigh(&mut self, case: &Evidence) {
        match self.hypothesis.agreement(case) {
            Agreement::Exact => {}
            Agreement::Vague => self.cost += VAGUENESS_COST,
            Agreement::Disagrees => {
                self.cost += DISAGREEMENT_COST;
                self.disagreements += 1;
            }
        }
    }

    pub fn is_close(&self, cases: &[Evidence]) -> bool {
        self.disagreements <= tolerance(cases, self.hypothesis.faults.len())
    }
}

/// The disagreements that are borne from a hypothesis of that many faults.
fn tolerance(cases: &[Evidence], faults: usize) -> usize {
    let tolerated = (count_wrong(cases) / WRONG_ANSWERS_PER_DISAGREEMENT).min(cases.len() / CASES_PER_DISAGREEMENT);
    if faults == 1 { tolerated } else { tolerated.min(MOST_DISAGREEMENTS_OF_TWO_FAULTS) }
}

/// Every close fit, cheapest first. Pairs of faults are tried only if no single one does well.
pub fn close_fits(cases: &[Evidence]) -> Vec<Fit> {
    let mut fits = fits_of_one_fault(cases);

    let one_does_well = fits.iter().any(|fit| fit.disagreements * DISAGREEMENT_COST < SECOND_FAULT_COST);
    if !one_does_well && count_wrong(cases) >= 2 * FEWEST_WRONG_ANSWERS {
        fits.extend(fits_of_two_faults(cases));
    }

    fits.sort_by_key(|fit| fit.cost);
    fits
}

fn fits_of_one_fault(cases: &[Evidence]) -> Vec<Fit> {
    let tolerated = tolerance(cases, 1);
    let alone = library().iter().map(Hypothesis::alone);
    let trying_ties = library().iter().filter_map(Hypothesis::trying_ties);
    alone.chain(trying_ties).filter_map(|hypothesis| Fit::within(tolerated, hypothesis, cases)).collect()
}

fn fits_of_two_faults(cases: &[Evidence]) -> Vec<Fit> {
    let tolerated = tolerance(cases, 2);
    let mut fits = Vec::new();
    for (index, first) in library().iter().enumerate() {
        for second in &library()[..index] {
            if let Some(hypothesis) = Hypothesis::together(first, second)
                && let Some(fit) = Fit::within(tolerated, hypothesis, cases)
            {
                fits.push(fit);
            }
        }
    }
    fits
}
