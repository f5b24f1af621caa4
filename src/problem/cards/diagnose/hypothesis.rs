//! A fault or two as the cause of a submission's answers, and how well that fits them.

use crate::problem::cards::faults::{Fault, Trial, WrongSolver, library};

const DISAGREEMENT_COST: usize = 14;
/// For a case on which the hypothesis allows more than one answer.
const VAGUENESS_COST: usize = 1;
const SECOND_FAULT_COST: usize = 30;

#[derive(Clone)]
pub struct Evidence {
    pub trial: Trial,
    /// `None` for a crash, or output that is no number.
    pub given: Option<i64>,
}

impl Evidence {
    pub fn is_wrong(&self) -> bool {
        self.given != Some(self.trial.right.into())
    }

    /// A solver that finds no play returns whatever its best total started from.
    pub fn counts_no_play(&self) -> bool {
        self.given.is_none_or(|given| !(1..99).contains(&given))
    }
}

pub struct Hypothesis {
    pub faults: Vec<&'static Fault>,
    luckiest: WrongSolver,
    unluckiest: Option<WrongSolver>,
}

impl Hypothesis {
    fn new(faults: Vec<&'static Fault>, solver: WrongSolver) -> Self {
        Self { faults, unluckiest: solver.unluckiest(), luckiest: solver }
    }

    pub fn alone(fault: &'static Fault) -> Self {
        Self::new(vec![fault], fault.solver.clone())
    }

    /// For a fault that leaves ties open, the same with both sides of every tie tried.
    fn trying_ties(fault: &'static Fault) -> Option<Self> {
        fault.solver.unluckiest().map(|_| Self { unluckiest: None, ..Self::alone(fault) })
    }

    pub fn has_family_of(&self, fault: &Fault) -> bool {
        self.faults.iter().any(|own| own.family == fault.family)
    }

    /// The least and the most that any tie-break gives. `None` if it finds no play.
    pub fn answers(&self, trial: &Trial) -> Option<(u8, u8)> {
        let low = self.luckiest.answer(trial)?;
        Some((low, self.unluckiest.as_ref().map_or(low, |solver| solver.answer(trial).unwrap_or(u8::MAX))))
    }

    /// `None` if it does not allow the answer given.
    fn cost_of(&self, case: &Evidence) -> Option<usize> {
        match self.answers(&case.trial) {
            Some((low, high)) => {
                (low.into()..=high.into()).contains(&case.given?).then_some(VAGUENESS_COST * usize::from(low != high))
            }
            None => case.counts_no_play().then_some(0),
        }
    }

    pub fn allows(&self, case: &Evidence) -> bool {
        self.cost_of(case).is_some()
    }

    fn fit(self, cases: &[Evidence], tolerated: usize) -> Option<Fit> {
        let mut fit = Fit { disagreements: 0, cost: SECOND_FAULT_COST * (self.faults.len() - 1), hypothesis: self };
        cases.iter().all(|case| fit.weigh(case) <= tolerated).then_some(fit)
    }
}

pub struct Fit {
    pub hypothesis: Hypothesis,
    pub disagreements: usize,
    pub cost: usize,
}

impl Fit {
    /// Takes one more case into account, and returns the disagreements so far.
    pub fn weigh(&mut self, case: &Evidence) -> usize {
        let cost = self.hypothesis.cost_of(case);
        self.cost += cost.unwrap_or(DISAGREEMENT_COST);
        self.disagreements += usize::from(cost.is_none());
        self.disagreements
    }

    pub fn is_close(&self, cases: &[Evidence]) -> bool {
        self.disagreements <= tolerance(cases, self.hypothesis.faults.len())
    }
}

/// A real program differs from its model in small ways, so a few disagreements are borne.
fn tolerance(cases: &[Evidence], faults: usize) -> usize {
    let tolerated = (cases.iter().filter(|case| case.is_wrong()).count() / 6).min(cases.len() / 20);
    // With so many pairs of faults to try, some would fit loosely by chance.
    if faults == 1 { tolerated } else { tolerated.min(1) }
}

/// Every close fit, cheapest first. Pairs of faults are tried only if no single one does well.
pub fn close_fits(cases: &[Evidence]) -> Vec<Fit> {
    let (for_one, for_two) = (tolerance(cases, 1), tolerance(cases, 2));
    let singles = library().iter().map(Hypothesis::alone).chain(library().iter().filter_map(Hypothesis::trying_ties));
    let mut fits: Vec<Fit> = singles.filter_map(|single| single.fit(cases, for_one)).collect();
    let is_worth_pairing = cases.iter().filter(|case| case.is_wrong()).count() >= 2 * super::FEWEST_WRONG_ANSWERS;
    if is_worth_pairing && fits.iter().all(|fit| fit.disagreements * DISAGREEMENT_COST >= SECOND_FAULT_COST) {
        for (index, first) in library().iter().enumerate() {
            let together =
                |second: &'static Fault| Some(Hypothesis::new(vec![first, second], first.solver.and(&second.solver)?));
            fits.extend(library()[..index].iter().filter_map(|second| together(second)?.fit(cases, for_two)));
        }
    }
    fits.sort_by_key(|fit| fit.cost);
    fits
}
