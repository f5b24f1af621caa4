//! Gathers a submission's answers on more inputs, since one counterexample fits many faults.

use super::probe::Failure;
use super::{Event, Hunt};
use crate::grade::Runner;
use crate::model::work::on_threads;
use crate::model::{Case, CaseResult, Diagnosis, Verdict};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

const MOST_TIME: Duration = Duration::from_secs(6);

pub fn diagnose(hunt: &Hunt<'_>, failure: &Failure) -> Vec<Diagnosis> {
    if failure.result.verdict == Verdict::Tle {
        return Vec::new();
    }
    (hunt.listener)(Event::Diagnosing);
    let known = Case::solved("the counterexample".to_owned(), &failure.input, hunt.problem);
    // The default variety is the ground against which a fault of another variety shows.
    let is_relevant = |case: &&Case| {
        let input = case.input.text().and_then(|text| hunt.problem.read(text).ok());
        let varieties = [hunt.problem.varieties()[0], &hunt.plan.shape.variety];
        case.digest != known.digest
            && input.is_some_and(|input| varieties.iter().any(|variety| hunt.problem.is_of_variety(&input, variety)))
    };
    let mut cases: Vec<&Case> = hunt.telling_cases.iter().filter(is_relevant).collect();
    cases.sort_by_key(|case| case.size);
    let (next, start) = (AtomicUsize::new(0), Instant::now());
    let cancelled = || start.elapsed() > MOST_TIME || (hunt.grader.cancelled)();
    let by_worker = on_threads(hunt.grader.jobs, || {
        let mut runner = Runner::new(hunt.grader, hunt.build);
        let mut judge_next = || {
            let index = next.fetch_add(1, Ordering::Relaxed);
            Some((index, runner.judge(cases.get(index).filter(|_| !cancelled())?, &cancelled).ok()?))
        };
        std::iter::from_fn(&mut judge_next).collect::<Vec<_>>()
    });
    let mut judged: Vec<(usize, CaseResult)> = by_worker.into_iter().flatten().collect();
    judged.sort_by_key(|&(index, _)| index);
    let judged = judged.into_iter().map(|(index, result)| (cases[index].clone(), result));
    let (cases, results): (Vec<Case>, Vec<CaseResult>) =
        [(known.clone(), failure.result.clone())].into_iter().chain(judged).unzip();
    hunt.grader.diagnose(hunt.submission, hunt.build, &cases, &results)
}
