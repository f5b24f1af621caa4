//! How well each hypothesis fits a submission's answers.

use super::evidence::{Evidence, FEWEST_WRONG_ANSWERS, count_wrong};
use super::hypothesis::{Agreement, Hypothesis};
use crate::problem::cards::faults::{further_forms, library};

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

/// Most wrong solutions have one of these, so a further form is tried with them and with no other.
const COMMONEST_FAMILIES: [&str; 2] = ["nearer-card-first", "cheaper-way-round"];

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
    let forms = further_forms().iter().map(Hypothesis::alone).filter(|form| is_promising(form, cases, tolerated));
    let trying_ties = library().iter().filter_map(Hypothesis::trying_ties);
    alone.chain(trying_ties).chain(forms).filter_map(|hypothesis| Fit::within(tolerated, hypothesis, cases)).collect()
}

/// The further forms are many, and dear to play out on large boards. So each must first fit the small boards, and
/// explain one of the smallest failures, which come first.
fn is_promising(form: &Hypothesis, cases: &[Evidence], tolerated: usize) -> bool {
    const SMALL_PAIRS: usize = 2;
    const FAILURES_TRIED: usize = 2;

    let mut disagreements = cases.iter().filter(|case| case.pair_count() <= SMALL_PAIRS && !form.allows(case));
    disagreements.nth(tolerated).is_none() && cases.iter().take(FAILURES_TRIED).any(|case| form.allows(case))
}

fn fits_of_two_faults(cases: &[Evidence]) -> Vec<Fit> {
    let tolerated = tolerance(cases, 2);
    let mut fits = Vec::new();
    for (index, first) in library().iter().enumerate() {
        let forms = if COMMONEST_FAMILIES.contains(&first.family) { further_forms() } else { &[] };
        let together = library()[..index].iter().chain(forms).filter_map(|second| Hypothesis::together(first, second));
        fits.extend(together.filter_map(|hypothesis| Fit::within(tolerated, hypothesis, cases)));
    }
    fits
}
