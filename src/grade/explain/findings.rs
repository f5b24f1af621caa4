//! Decides what to look for, and reports it.

use super::experiment::Experiment;
use super::growth::growth;
use crate::execute::language::Build;
use crate::grade::grader::Grader;
use crate::model::{Case, CaseResult, Diagnosis, FAILS_WHEN, Verdict};
use crate::problem::Study;

/// Nothing here changes a verdict, so a step that fails finds nothing.
pub fn explain(
    grader: &Grader<'_>,
    study: &dyn Study,
    build: &Build,
    judged: &[(&Case, &CaseResult)],
) -> Vec<Diagnosis> {
    let has = |verdicts: &[Verdict]| judged.iter().any(|(_, result)| verdicts.contains(&result.verdict));
    let mut messages = Vec::new();
    if has(&[Verdict::Wa, Verdict::Re]) {
        let has_passed_a_limit = has(&[Verdict::Tle, Verdict::Mle, Verdict::Ole]);
        messages.push(Experiment::new(grader, study, has_passed_a_limit).run(build, judged));
    }
    let time_outs = judged.iter().filter(|(_, result)| result.verdict == Verdict::Tle);
    if let Some((case, _)) = time_outs.min_by_key(|(case, _)| case.size) {
        messages.push(growth(grader, study, build, case));
    }

    let found = messages
        .into_iter()
        .filter_map(|message| message.inspect_err(|error| tracing::debug!(%error, "no diagnosis")).ok().flatten());
    found.map(|message| Diagnosis::new(FAILS_WHEN, message)).collect()
}
