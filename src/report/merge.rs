//! Joins stored results into one, and refuses those that do not belong together.

use crate::model::natural_order;
use crate::model::{Error, Result, RunReport};
use std::collections::HashMap;

/// Each report comes with its file's name. There is at least one.
pub fn merge(reports: Vec<(String, RunReport)>) -> Result<RunReport> {
    let (first_name, first) = reports.first().ok_or_else(|| Error::input("there is no report to read"))?;
    for (name, report) in &reports {
        let difference = match () {
            () if report.suite.digest != first.suite.digest => "it is from another suite than",
            () if report.settings != first.settings => "it was judged with other limits or options than",
            () => continue,
        };
        return Err(Error::input(format!("{name}: {difference} {first_name}")));
    }
    check_shards(&reports)?;
    let mut source_of = HashMap::new();
    for (name, report) in &reports {
        for path in report.submissions.iter().map(|result| &result.path).chain(&report.unfinished) {
            if let Some(other) = source_of.insert(path, name) {
                return Err(Error::input(format!("{name}: {path} is repeated from {other}")));
            }
        }
    }
    let joined = reports.into_iter().map(|(_, report)| report).reduce(join);
    Ok(RunReport { shard: None, ..joined.expect("there is a first report") })
}

fn check_shards(reports: &[(String, RunReport)]) -> Result<()> {
    let shards: Vec<_> = reports.iter().filter_map(|(name, report)| Some((name, report.shard.as_ref()?))).collect();
    let Some(&(first_name, first)) = shards.first() else { return Ok(()) };
    let mut holder_of = HashMap::new();
    for (name, shard) in shards {
        if (shard.count, &shard.roster) != (first.count, &first.roster) {
            return Err(Error::input(format!(
                "{name}: it is a shard of another run than {first_name}: the number of shards or the submissions differ"
            )));
        }
        if let Some(other) = holder_of.insert(shard.index, name) {
            return Err(Error::input(format!(
                "{name}: shard {}/{} is repeated from {other}",
                shard.index, shard.count
            )));
        }
    }
    let missing: Vec<String> = (1..=first.count)
        .filter(|index| !holder_of.contains_key(index))
        .take(10)
        .map(|index| format!("{index}/{}", first.count))
        .collect();
    match missing.is_empty() {
        true => Ok(()),
        false => {
            Err(Error::input(format!("{first_name} is one of {} shards; missing: {}", first.count, missing.join(", "))))
        }
    }
}

fn join(mut whole: RunReport, part: RunReport) -> RunReport {
    whole.partial |= part.partial;
    if !whole.sandbox.split('+').any(|level| level == part.sandbox) {
        whole.sandbox = format!("{}+{}", whole.sandbox, part.sandbox);
    }
    for (case, other) in whole.suite.cases.iter_mut().zip(part.suite.cases) {
        case.input = case.input.take().or(other.input);
    }
    whole.unfinished_folders.extend(part.unfinished_folders);
    whole.submissions.extend(part.submissions);
    whole.submissions.sort_by(|a, b| natural_order(a.path.as_bytes(), b.path.as_bytes()));
    for (names, more) in [
        (&mut whole.passed_over, part.passed_over),
        (&mut whole.unfinished, part.unfinished),
        (&mut whole.empty_folders, part.empty_folders),
    ] {
        names.extend(more);
        names.sort_by(|a, b| natural_order(a.as_bytes(), b.as_bytes()));
        names.dedup();
    }
    whole
}
