//! What the answers show by themselves, where no fault is a clear match.

use super::hypothesis::Evidence;
use crate::model::Diagnosis;
use crate::wording::counted;

pub fn is_constant(cases: &[Evidence]) -> bool {
    cases.iter().all(|case| case.given == cases[0].given)
}

/// There are some `cases`, and each has an answer. `suspects` are the families that fit equally well.
pub fn what_is_certain(cases: &[Evidence], suspects: &[&str]) -> Option<Diagnosis> {
    let error = |case: &Evidence| i128::from(case.given.unwrap_or_default()) - i128::from(case.trial.right);
    let errors: Vec<i128> = cases.iter().map(error).collect();
    let high = errors.iter().filter(|&&error| error > 0).count();
    let low = errors.iter().filter(|&&error| error < 0).count();
    let of_all = format!("of {}", counted(cases.len(), "case"));
    let wrong = || cases.iter().filter(|case| case.is_wrong());
    let per_pair = errors[0] / cases[0].trial.pairs.len() as i128;
    let miscount = |by: i128, scope: &str| {
        let (keys, way) = (counted(by.unsigned_abs() as usize, "key"), if by > 0 { "high" } else { "low" });
        let finding = format!(
            "It finds the best play but miscounts it; every move counts, and one Enter for each card. It is {keys} too {way} {scope}, on each {of_all}."
        );
        ("miscounts-keys", finding)
    };
    let (fault, finding) = match (high, low) {
        (0, 0) => return None,
        _ if is_constant(cases) => {
            ("constant-answer", format!("It gives the same answer on every case. That is {}.", cases[0].given?))
        }
        _ if wrong().all(Evidence::counts_no_play) => (
            "finds-no-play",
            format!(
                "Each wrong answer, such as {}, is no count of keys, so its search ends without clearing the board. That happens on {} {of_all}.",
                wrong().next()?.given?,
                high + low
            ),
        ),
        _ if errors.iter().all(|&other| other == errors[0]) => miscount(errors[0], "in total"),
        _ if cases.iter().all(|case| error(case) == per_pair * case.trial.pairs.len() as i128) => {
            miscount(per_pair, "for each pair")
        }
        (_, 0) => (
            "never-too-low",
            format!(
                "It is never too low, so it misses some routes or orders, or counts keys that are not needed. It is too high on {high} {of_all}."
            ),
        ),
        (0, _) => (
            "never-too-high",
            format!(
                "It is never too high, so it takes a shortcut that the rules forbid, or leaves keys uncounted. It is too low on {low} {of_all}."
            ),
        ),
        _ => (
            "too-high-and-too-low",
            format!(
                "It errs both ways, so it plays by other rules or on another board. It is too high on {high} and too low on {low} {of_all}."
            ),
        ),
    };
    let doubt = match suspects {
        [others @ .., last] if (1..=2).contains(&others.len()) => {
            format!("Its answers fit `{}` and `{last}` equally well.", others.join("`, `"))
        }
        _ => "No known fault is a clear match.".to_owned(),
    };
    Some(Diagnosis { fault: fault.to_owned(), message: format!("{finding} {doubt}") })
}
