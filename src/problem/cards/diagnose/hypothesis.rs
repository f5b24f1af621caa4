//! A fault or two as the cause of a submission's answers.

use super::evidence::Evidence;
use crate::problem::cards::faults::{Fault, Trial, WrongSolver};
use std::ops::RangeInclusive;

/// How a hypothesis bears on one case.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Agreement {
    Exact,
    /// It allows the answer given, but others too.
    Vague,
    Disagrees,
}

pub struct Hypothesis {
    pub faults: Vec<&'static Fault>,
    luckiest: WrongSolver,
    /// For faults that leave ties open.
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
    pub fn trying_ties(fault: &'static Fault) -> Option<Self> {
        let alone = Self::alone(fault);
        if alone.unluckiest.is_some() { Some(Self { unluckiest: None, ..alone }) } else { None }
    }

    /// `None` if no solver can have both.
    pub fn together(first: &'static Fault, second: &'static Fault) -> Option<Self> {
        let solver = first.solver.and(&second.solver)?;
        Some(Self::new(vec![first, second], solver))
    }

    pub fn has(&self, fault: &Fault) -> bool {
        self.faults.iter().any(|own| own.name == fault.name)
    }

    pub fn has_family_of(&self, fault: &Fault) -> bool {
        self.faults.iter().any(|own| own.family == fault.family)
    }

    /// From the least to the most that any tie-break gives. `None` if it finds no play.
    pub fn answers(&self, trial: &Trial) -> Option<RangeInclusive<u8>> {
        let least = self.luckiest.answer(trial)?;
        let most = match &self.unluckiest {
            Some(solver) => solver.answer(trial).unwrap_or(u8::MAX),
            None => least,
        };
        Some(least..=most)
    }

    pub fn agreement(&self, case: &Evidence) -> Agreement {
        let Some(answers) = self.answers(&case.trial) else {
            return if case.shows_no_play() { Agreement::Exact } else { Agreement::Disagrees };
        };

        match case.given.map(u8::try_from) {
            Some(Ok(given)) if answers == (given..=given) => Agreement::Exact,
            Some(Ok(given)) if answers.contains(&given) => Agreement::Vague,
            _ => Agreement::Disagrees,
        }
    }

    pub fn allows(&self, case: &Evidence) -> bool {
        self.agreement(case) != Agreement::Disagrees
    }
}
