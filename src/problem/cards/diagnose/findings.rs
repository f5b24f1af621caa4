//! The steps of a diagnosis, from the observations to the faults that are named.

use super::breakdown::breakdowns;
use super::certain::what_is_certain;
use super::dense_labels::assumes_dense_labels;
use super::evidence::{
    Ask, Ending, Evidence, FEWEST_CASES, FEWEST_WRONG_ANSWERS, answered, count_wrong, gather, is_constant,
};
use super::fit::{Fit, close_fits};
use super::hypothesis::Hypothesis;
use super::interview::{interview, top_up};
use super::roundabout::roundabout_routes;
use crate::model::{Diagnosis, Observation};
use crate::problem::cards::faults::Fault;
use crate::problem::cards::inputs::input_of;
use crate::problem::traits::AskSubmission;
use crate::wording::counted;

/// A fit that is no more than this dearer than the cheapest is as good.
const NEAR_THE_CHEAPEST: usize = 7;

pub fn diagnose(observations: &[Observation<'_>], ask: AskSubmission<'_>) -> Vec<Diagnosis> {
    find_faults(gather(observations), &mut |instance| Evidence::read(&ask(&input_of(instance))?))
}

fn find_faults(evidence: Vec<Evidence>, ask: &mut Ask<'_>) -> Vec<Diagnosis> {
    // Boards with other labels than 1..k are kept apart, so that a slip about labels hides no other.
    let (mut dense, mut gapped): (Vec<Evidence>, Vec<Evidence>) =
        evidence.into_iter().partition(|case| case.trial.instance.board.is_dense());
    let has_wrong_number = dense.iter().any(|case| case.given.is_some() && case.is_wrong());
    let never_finishes = !dense.is_empty() && dense.iter().all(|case| case.ending != Ending::Finished);
    if has_wrong_number || (count_wrong(&gapped) > 0 && !never_finishes) {
        top_up(&mut dense, ask);
    }

    let mut cases = answered(&dense);
    let fits = best_fits(&mut cases, ask);
    let mut findings = named_faults(&fits, &cases);
    let about_labels = assumes_dense_labels(&dense, &mut gapped, fits.first().map(|fit| &fit.hypothesis), ask);

    let is_enough_to_describe = findings.is_empty() && cases.len() >= FEWEST_CASES;
    if about_labels.is_none() {
        cases.extend(answered(&gapped));
        dense.extend(gapped);
    }
    if is_enough_to_describe {
        findings.extend(roundabout_routes(&cases, ask).or_else(|| what_is_certain(&cases, &families_of(&fits))));
    }

    findings.extend(about_labels);
    findings.extend(breakdowns(&dense));
    findings
}

/// The fits near the cheapest, which comes first. The answers that it asks for are added to `cases`.
fn best_fits(cases: &mut Vec<Evidence>, ask: &mut Ask<'_>) -> Vec<Fit> {
    if !is_worth_fitting(cases) {
        return Vec::new();
    }

    let mut fits = close_fits(cases);
    interview(&mut fits, cases, ask);

    let cheapest = fits.first().map_or(0, |fit| fit.cost);
    fits.retain(|fit| fit.cost <= cheapest + NEAR_THE_CHEAPEST);
    fits
}

fn is_worth_fitting(cases: &[Evidence]) -> bool {
    // A blank template "agrees" with any fault that finds no play.
    let without_play = cases.iter().filter(|case| case.shows_no_play()).count();
    let looks_blank = is_constant(cases) || without_play * 2 >= cases.len();

    cases.len() >= FEWEST_CASES && count_wrong(cases) > 0 && !looks_blank
}

/// The faults of the cheapest fit on which the others agree, and for which the evidence is enough.
fn named_faults(fits: &[Fit], cases: &[Evidence]) -> Vec<Diagnosis> {
    let Some(leader) = fits.first() else { return Vec::new() };

    let mut findings = Vec::new();
    for fault in &leader.hypothesis.faults {
        let is_agreed = fits.iter().all(|fit| fit.hypothesis.has_family_of(fault));
        if is_agreed && wrong_answers_due_to(fault, &leader.hypothesis, cases) >= FEWEST_WRONG_ANSWERS {
            findings.push(finding(fault, leader, fits, cases.len()));
        }
    }
    findings
}

/// Of two faults, each must account for wrong answers that the other alone does not.
fn wrong_answers_due_to(fault: &Fault, hypothesis: &Hypothesis, cases: &[Evidence]) -> usize {
    let other_fault = hypothesis.faults.iter().copied().find(|other| other.name != fault.name);
    let other_alone = other_fault.map(Hypothesis::alone);

    let explained = cases.iter().filter(|case| case.is_wrong() && hypothesis.allows(case));
    explained.filter(|case| other_alone.as_ref().is_none_or(|other| !other.allows(case))).count()
}

fn finding(fault: &Fault, leader: &Fit, fits: &[Fit], cases: usize) -> Diagnosis {
    let is_alone = leader.hypothesis.faults.len() == 1;
    let subject = if is_alone { "this fault" } else { "this fault and a second one together" };
    let agreed = cases - leader.disagreements;

    // How the library breaks ties means nothing to a learner.
    let is_only_form = fits.iter().all(|fit| fit.hypothesis.has(fault));
    let form = match fault.variant() {
        Some(variant) if is_only_form && !variant.contains("ties") => format!(" (closest form: {variant})"),
        _ => String::new(),
    };

    let message =
        format!("{} It agrees with {subject} on {agreed} of {}{form}.", fault.sentence, counted(cases, "case"));
    Diagnosis::new(fault.family, message)
}

/// In alphabetical order, each once.
fn families_of(fits: &[Fit]) -> Vec<&'static str> {
    let mut families: Vec<&str> =
        fits.iter().flat_map(|fit| &fit.hypothesis.faults).map(|fault| fault.family).collect();
    families.sort_unstable();
    families.dedup();
    families
}
