//! Names the fault behind a submission's wrong answers, or says only what is certain.
//!
//! Every fault, and every pair of faults, is a hypothesis. Each is charged for the cases on which it
//! disagrees with the submission and for being vague. A family is named only if all the hypotheses
//! near the cheapest include it.

mod certain;
mod hypothesis;
mod interview;

use super::board::Instance;
use super::faults::{ASSUMES_DENSE_LABELS, Fault, Trial, library};
use super::parse::parse;
use crate::model::{Diagnosis, Given, Observation};
use crate::wording::counted;
use certain::{is_constant, what_is_certain};
use hypothesis::{Evidence, Fit, Hypothesis, close_fits};

/// Two wrong answers fit too many faults by chance.
const FEWEST_WRONG_ANSWERS: usize = 3;
/// Fewer rule too little out.
const FEWEST_CASES: usize = 10;
/// More add time and no certainty.
const MOST_CASES: usize = 400;
const NEAR_THE_CHEAPEST: usize = 7;

/// `ask` runs the submission on one more board, and returns its answer if it gives one.
pub fn diagnose(observations: &[Observation<'_>], ask: &mut dyn FnMut(Instance) -> Option<i64>) -> Vec<Diagnosis> {
    let (mut dense, gapped): (Vec<Evidence>, Vec<Evidence>) =
        evidence(observations).into_iter().partition(|case| case.trial.instance.board.is_dense());
    let answered =
        |cases: &[Evidence]| -> Vec<Evidence> { cases.iter().filter(|case| case.given.is_some()).cloned().collect() };
    let wrong_answers =
        |cases: &[Evidence]| cases.iter().filter(|case| case.given.is_some() && case.is_wrong()).count();
    if wrong_answers(&dense) > 0 || gapped.iter().filter(|case| case.is_wrong()).count() >= FEWEST_WRONG_ANSWERS {
        interview::top_up(&mut dense, ask);
    }
    let mut cases = answered(&dense);
    // A blank template "agrees" with any fault that finds no play.
    let is_telling =
        !is_constant(&cases) && cases.iter().filter(|case| case.counts_no_play()).count() * 2 < cases.len();
    let is_worth_fitting = wrong_answers(&cases) > 0 && cases.len() >= FEWEST_CASES && is_telling;
    let mut fits = if is_worth_fitting { close_fits(&cases) } else { Vec::new() };
    interview::interview(&mut fits, &mut cases, ask);
    let cheapest = fits.first().map_or(0, |fit| fit.cost);
    fits.retain(|fit| fit.cost <= cheapest + NEAR_THE_CHEAPEST);
    let leader = fits.first().map(|fit| &fit.hypothesis);
    let mut findings: Vec<Diagnosis> =
        leader.iter().flat_map(|leader| &leader.faults).filter_map(|fault| finding(fault, &fits, &cases)).collect();
    let about_labels = assumes_dense_labels(&dense, &gapped, leader);
    if findings.is_empty() && cases.len() >= FEWEST_CASES {
        cases.extend(if about_labels.is_none() { answered(&gapped) } else { Vec::new() });
        let mut suspects: Vec<&str> =
            fits.iter().flat_map(|fit| &fit.hypothesis.faults).map(|fault| fault.family).collect();
        suspects.sort_unstable();
        suspects.dedup();
        findings.extend(what_is_certain(&cases, &suspects));
    }
    findings.extend(about_labels);
    findings
}

fn evidence(observations: &[Observation<'_>]) -> Vec<Evidence> {
    let read = |observation: &Observation<'_>| {
        let trial = Trial::new(parse(observation.input).ok()?);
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
        observations.iter().enumerate().filter(is_kept).filter_map(|(_, observation)| read(observation)).collect();
    // Small wrong cases first: they dismiss most hypotheses soonest.
    cases.sort_by_key(|case| (!case.is_wrong(), case.trial.pairs.len()));
    cases
}

/// `fault` is one of the first fit's. It is named if the others agree, and the evidence is enough.
fn finding(fault: &Fault, fits: &[Fit], cases: &[Evidence]) -> Option<Diagnosis> {
    let leader = fits.first()?;
    // Of two faults, each must account for wrong answers that the other alone does not.
    let partner =
        leader.hypothesis.faults.iter().find(|other| other.name != fault.name).map(|&other| Hypothesis::alone(other));
    let is_its_own = |case: &&Evidence| {
        case.is_wrong()
            && leader.hypothesis.allows(case)
            && partner.as_ref().is_none_or(|partner| !partner.allows(case))
    };
    if !fits.iter().all(|fit| fit.hypothesis.has_family_of(fault))
        || cases.iter().filter(is_its_own).count() < FEWEST_WRONG_ANSWERS
    {
        return None;
    }
    let subject = if partner.is_some() { "this fault and a second one together" } else { "this fault" };
    let is_only_form = fits.iter().all(|fit| fit.hypothesis.faults.iter().any(|other| other.name == fault.name));
    let form = fault.name.split_once('/').map(|(_, form)| form).filter(|form| is_only_form && !form.contains("ties"));
    let form = form.map(|form| format!(" (closest form: {form})")).unwrap_or_default();
    let (agreed, all) = (cases.len() - leader.disagreements, counted(cases.len(), "case"));
    Some(Diagnosis {
        fault: fault.family.to_owned(),
        message: format!("{} It agrees with {subject} on {agreed} of {all}{form}.", fault.sentence),
    })
}

fn assumes_dense_labels(dense: &[Evidence], gapped: &[Evidence], best: Option<&Hypothesis>) -> Option<Diagnosis> {
    let unexplained = |cases: &[Evidence]| {
        cases.iter().filter(|case| case.is_wrong() && best.is_none_or(|best| !best.allows(case))).count()
    };
    let (on_dense, on_gapped) = (unexplained(dense), unexplained(gapped));
    let is_clear = match on_dense {
        0 => on_gapped > 0 && on_gapped * 2 >= gapped.len(),
        _ => on_dense * 5 <= dense.len() && on_gapped >= 4 && on_gapped * 4 >= gapped.len() * 3,
    };
    let fault = library().iter().find(|fault| fault.family == ASSUMES_DENSE_LABELS)?;
    (is_clear && dense.len() >= FEWEST_CASES).then(|| {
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
