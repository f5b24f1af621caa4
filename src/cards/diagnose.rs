//! Names the fault behind a submission's wrong answers, or says only what is certain.
//!
//! Every fault, and every pair of faults, is a hypothesis. Each is charged for the cases on which it
//! disagrees with the submission and for being vague. A family is named only if all the hypotheses
//! near the cheapest include it.

use super::board::Instance;
use super::faults::{ASSUMES_DENSE_LABELS, Fault, Trial, WrongSolver, library};
use super::parse::parse;
use crate::model::text::counted;
use crate::model::{Diagnosis, Given, Observation};

/// Two wrong answers fit too many faults by chance.
const FEWEST_WRONG_ANSWERS: usize = 3;
/// More cases add time and no certainty.
const MOST_CASES: usize = 400;
const DISAGREEMENT_COST: usize = 8;
/// For a case on which the hypothesis allows more than one answer.
const VAGUENESS_COST: usize = 1;
const SECOND_FAULT_COST: usize = 20;
const NEAR_THE_CHEAPEST: usize = 7;

struct Evidence {
    trial: Trial,
    /// `None` for a crash, or output that is no number.
    given: Option<i64>,
}

impl Evidence {
    fn is_wrong(&self) -> bool {
        self.given != Some(self.trial.right.into())
    }
}

struct Hypothesis {
    faults: Vec<&'static Fault>,
    luckiest: WrongSolver,
    unluckiest: Option<WrongSolver>,
}

struct Fit {
    hypothesis: Hypothesis,
    disagreements: usize,
    cost: usize,
}

impl Hypothesis {
    fn new(faults: Vec<&'static Fault>, solver: WrongSolver) -> Self {
        Self { faults, unluckiest: solver.unluckiest(), luckiest: solver }
    }

    /// Whether it allows the answer given, and whether it allows others too.
    fn agrees(&self, case: &Evidence) -> (bool, bool) {
        let low = self.luckiest.answer(&case.trial);
        let high = self.unluckiest.as_ref().map_or(low, |solver| solver.answer(&case.trial));
        let agrees = match (low, high, case.given) {
            (Some(low), Some(high), Some(given)) => (low.into()..=high.into()).contains(&given),
            // A solver that finds no play returns whatever its best total started from.
            (None, _, given) => given.is_none_or(|given| !(1..100).contains(&given)),
            _ => false,
        };
        (agrees, low != high)
    }

    fn fit(self, cases: &[&Evidence], tolerated: usize) -> Option<Fit> {
        let (mut disagreements, mut cost) = (0, SECOND_FAULT_COST * (self.faults.len() - 1));
        for case in cases {
            let (agrees, is_vague) = self.agrees(case);
            disagreements += usize::from(!agrees);
            cost += if agrees { VAGUENESS_COST * usize::from(is_vague) } else { DISAGREEMENT_COST };
            if disagreements > tolerated {
                return None;
            }
        }
        Some(Fit { hypothesis: self, disagreements, cost })
    }
}

pub fn diagnose(observations: &[Observation<'_>]) -> Vec<Diagnosis> {
    let evidence = |observation: &Observation<'_>| {
        let instance: Instance = parse(observation.input).ok()?;
        let trial = Trial::new(instance);
        let given = match observation.given {
            Given::Right => Some(trial.right.into()),
            Given::Wrong(text) => text.trim().parse().ok().filter(|&given| given != i64::from(trial.right)),
            Given::Nothing => None,
        };
        Some(Evidence { trial, given })
    };
    let stride = observations.len().div_ceil(MOST_CASES).max(1);
    let failures = observations.iter().filter(|observation| observation.given != Given::Right).count();
    // Thinning spares the failures while they are few.
    let is_kept = |(index, observation): &(usize, &Observation<'_>)| {
        index.is_multiple_of(stride) || failures <= MOST_CASES / 4 && observation.given != Given::Right
    };
    let mut cases: Vec<Evidence> =
        observations.iter().enumerate().filter(is_kept).filter_map(|(_, observation)| evidence(observation)).collect();
    // Small wrong cases first: they dismiss most hypotheses soonest.
    cases.sort_by_key(|case| (!case.is_wrong(), case.trial.pairs.len()));
    let (dense, gapped): (Vec<&Evidence>, Vec<&Evidence>) =
        cases.iter().partition(|case| case.trial.instance.board.is_dense());
    let answered: Vec<&Evidence> = dense.iter().copied().filter(|case| case.given.is_some()).collect();
    let (mut findings, best) = name_faults(&answered);
    let about_labels = assumes_dense_labels(&dense, &gapped, best.as_ref());
    if findings.is_empty() {
        let numbers: Vec<&Evidence> = cases.iter().filter(|case| case.given.is_some()).collect();
        findings.extend(what_is_certain(if about_labels.is_some() { &answered } else { &numbers }));
    }
    findings.extend(about_labels);
    findings
}

fn name_faults(cases: &[&Evidence]) -> (Vec<Diagnosis>, Option<Hypothesis>) {
    let wrong = cases.iter().filter(|case| case.is_wrong()).count();
    if wrong < FEWEST_WRONG_ANSWERS {
        return (Vec::new(), None);
    }
    let tolerated = (wrong / 6).min(cases.len() / 20);
    let alone = |fault: &'static Fault| Hypothesis::new(vec![fault], fault.solver.clone());
    let mut fits: Vec<Fit> = library().iter().filter_map(|fault| alone(fault).fit(cases, tolerated)).collect();
    if fits.iter().all(|fit| fit.disagreements * DISAGREEMENT_COST >= SECOND_FAULT_COST) {
        for (index, first) in library().iter().enumerate() {
            let together =
                |second: &'static Fault| Some(Hypothesis::new(vec![first, second], first.solver.and(&second.solver)?));
            // With so many pairs to try, some would fit loosely by chance.
            fits.extend(library()[..index].iter().filter_map(|second| together(second)?.fit(cases, tolerated.min(1))));
        }
    }
    fits.sort_by_key(|fit| fit.cost);
    let Some(best) = fits.first() else { return (Vec::new(), None) };
    let rivals = || fits.iter().take_while(|fit| fit.cost <= best.cost + NEAR_THE_CHEAPEST);
    let mut findings = Vec::new();
    for fault in &best.hypothesis.faults {
        let includes_family = |fit: &Fit| fit.hypothesis.faults.iter().any(|other| other.family == fault.family);
        // Of two faults, each must account for wrong answers that the other alone does not.
        let partner = best.hypothesis.faults.iter().find(|other| other.name != fault.name).map(|&other| alone(other));
        let is_own = |case: &&&Evidence| partner.as_ref().is_none_or(|partner| !partner.agrees(case).0);
        if rivals().all(includes_family) && cases.iter().filter(is_own).count() >= FEWEST_WRONG_ANSWERS {
            let subject = if partner.is_some() { "this fault and a second one together" } else { "this fault" };
            let form = fault.name.split_once('/').map(|(_, variant)| variant);
            let is_only_form = rivals().all(|fit| fit.hypothesis.faults.iter().any(|other| other.name == fault.name));
            let form = form
                .filter(|form| is_only_form && !form.contains("ties"))
                .map(|form| format!(" (closest form: {form})"));
            let message = format!(
                "{} It agrees with {subject} on {} of {}{}.",
                fault.sentence,
                cases.len() - best.disagreements,
                counted(cases.len(), "case"),
                form.unwrap_or_default(),
            );
            findings.push(Diagnosis { fault: fault.family.to_owned(), message });
        }
    }
    (findings, fits.into_iter().next().map(|fit| fit.hypothesis))
}

fn assumes_dense_labels(dense: &[&Evidence], gapped: &[&Evidence], best: Option<&Hypothesis>) -> Option<Diagnosis> {
    const FEWEST_DENSE_CASES: usize = 10;
    let unexplained = |cases: &[&Evidence]| {
        cases.iter().filter(|case| case.is_wrong() && best.is_none_or(|best| !best.agrees(case).0)).count()
    };
    let (on_dense, on_gapped) = (unexplained(dense), unexplained(gapped));
    let is_clear = match on_dense {
        0 => on_gapped > 0 && on_gapped * 2 >= gapped.len(),
        _ => on_dense * 5 <= dense.len() && on_gapped >= 4 && on_gapped * 4 >= gapped.len() * 3,
    };
    let fault = library().iter().find(|fault| fault.family == ASSUMES_DENSE_LABELS)?;
    (is_clear && dense.len() >= FEWEST_DENSE_CASES).then(|| {
        let failed = gapped.iter().filter(|case| case.is_wrong()).count();
        let on_others = format!("fails {failed} of {} with other labels", counted(gapped.len(), "case"));
        let message = match dense.iter().any(|case| case.is_wrong()) {
            true => format!("{} It {on_others}.", fault.sentence),
            false => format!(
                "{} It is right on all {} cases with labels 1..k, and {on_others}.",
                fault.sentence,
                dense.len()
            ),
        };
        Diagnosis { fault: fault.family.to_owned(), message }
    })
}

fn what_is_certain(cases: &[&Evidence]) -> Option<Diagnosis> {
    let errors: Vec<i128> =
        cases.iter().filter_map(|case| Some(i128::from(case.given?) - i128::from(case.trial.right))).collect();
    let high = errors.iter().filter(|&&error| error > 0).count();
    let low = errors.iter().filter(|&&error| error < 0).count();
    let of_all = format!("of {}", counted(cases.len(), "case"));
    let is_constant = cases.len() > FEWEST_WRONG_ANSWERS && cases.iter().all(|case| case.given == cases[0].given);
    let (fault, finding) = match (high, low) {
        (0, 0) => return None,
        _ if is_constant => ("constant-answer", format!("It gives {} on every case.", cases[0].given?)),
        (_, 0) => (
            "never-too-low",
            format!(
                "It is too high on {high} {of_all} and never too low, so it misses some routes or orders, or counts keys that are not needed."
            ),
        ),
        (0, _) => (
            "never-too-high",
            format!(
                "It is too low on {low} {of_all} and never too high, so it takes a shortcut that the rules forbid, or leaves keys uncounted."
            ),
        ),
        _ => (
            "too-high-and-too-low",
            format!(
                "It is too high on {high} and too low on {low} {of_all}, so it plays by other rules or on another board."
            ),
        ),
    };
    Some(Diagnosis { fault: fault.to_owned(), message: format!("No known fault is a clear match. {finding}") })
}
