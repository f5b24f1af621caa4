//! Joins stored results into one, and refuses those that do not belong together.

use crate::model::{Class, Error, Result, RunReport, Student, natural_order};
use std::collections::{HashMap, HashSet};

const MISSING_SHARDS_LISTED: usize = 10;

pub struct NamedReport {
    /// Of its file, for errors.
    pub name: String,
    pub report: RunReport,
}

pub fn merge(parts: Vec<NamedReport>) -> Result<RunReport> {
    check_judged_alike(&parts)?;
    check_shards(&parts)?;
    check_no_path_repeats(&parts)?;

    let whole = parts.into_iter().map(|part| part.report).reduce(join);
    let whole = whole.ok_or_else(|| Error::input("there is no report to read"))?;
    Ok(RunReport { shard: None, ..whole })
}

fn check_judged_alike(parts: &[NamedReport]) -> Result<()> {
    let [first, others @ ..] = parts else { return Ok(()) };
    for NamedReport { name, report } in others {
        if report.suite.digest != first.report.suite.digest {
            return Err(Error::input(format!("{name}: it is from another suite than {}", first.name)));
        }
        if report.suite.groups != first.report.suite.groups {
            return Err(Error::input(format!("{name}: it hides other groups than {}", first.name)));
        }
        if report.class.as_ref().map(|class| &class.rules) != first.report.class.as_ref().map(|class| &class.rules) {
            return Err(Error::input(format!(
                "{name}: it has another --pick, --due or --late-penalty than {}; report each alone, or give one for both",
                first.name
            )));
        }
        if report.settings != first.report.settings {
            return Err(Error::input(format!(
                "{name}: it was judged with other limits or options than {}",
                first.name
            )));
        }
    }
    Ok(())
}

fn check_shards(parts: &[NamedReport]) -> Result<()> {
    let shards: Vec<_> = parts.iter().filter_map(|part| Some((&part.name, part.report.shard.as_ref()?))).collect();
    let Some(&(first_name, first)) = shards.first() else { return Ok(()) };

    let mut name_by_index = HashMap::new();
    for (name, shard) in shards {
        if shard.count != first.count || shard.roster != first.roster {
            return Err(Error::input(format!(
                "{name}: it is a shard of another run than {first_name}: the number of shards or the submissions differ"
            )));
        }
        if let Some(other) = name_by_index.insert(shard.index, name) {
            return Err(Error::input(format!(
                "{name}: shard {}/{} is repeated from {other}",
                shard.index, shard.count
            )));
        }
    }

    let missing = (1..=first.count).filter(|index| !name_by_index.contains_key(index));
    let missing: Vec<String> =
        missing.take(MISSING_SHARDS_LISTED).map(|index| format!("{index}/{}", first.count)).collect();
    if !missing.is_empty() {
        return Err(Error::input(format!(
            "{first_name} is one of {} shards; missing: {}",
            first.count,
            missing.join(", ")
        )));
    }
    Ok(())
}

fn check_no_path_repeats(parts: &[NamedReport]) -> Result<()> {
    let mut name_by_path = HashMap::new();
    for NamedReport { name, report } in parts {
        for path in report.submissions.iter().map(|result| &result.path).chain(&report.unfinished) {
            if let Some(other) = name_by_path.insert(path, name) {
                return Err(Error::input(format!("{name}: {path} is repeated from {other}")));
            }
        }
    }
    Ok(())
}

fn join(mut whole: RunReport, part: RunReport) -> RunReport {
    whole.partial |= part.partial;
    if !whole.sandbox.split('+').any(|level| level == part.sandbox) {
        whole.sandbox = format!("{}+{}", whole.sandbox, part.sandbox);
    }
    for (case, other) in whole.suite.cases.iter_mut().zip(part.suite.cases) {
        case.input = case.input.take().or(other.input);
    }

    if let Some((class, more)) = whole.class.as_mut().zip(part.class) {
        add_students(class, more);
    }
    whole.submissions.extend(part.submissions);
    whole.submissions.sort_by(|a, b| natural_order(a.path.as_bytes(), b.path.as_bytes()));
    whole.unfinished_folders.extend(part.unfinished_folders);
    add_paths(&mut whole.passed_over, part.passed_over);
    add_paths(&mut whole.unfinished, part.unfinished);
    add_paths(&mut whole.empty_folders, part.empty_folders);
    whole
}

/// Each shard has the whole class, and each section's report its own.
fn add_students(class: &mut Class, mut more: Class) {
    let key =
        |student: &Student| (student.folder.clone(), student.in_roster.clone().filter(|_| student.folder.is_empty()));
    let known: HashSet<_> = class.students.iter().map(key).collect();
    class.students.extend(more.students.into_iter().filter(|student| !known.contains(&key(student))));

    // One who sent nothing in one report may have sent something in another.
    let senders = class.students.iter().filter(|student| !student.folder.is_empty());
    let senders: HashSet<_> = senders.map(|student| student.in_roster.clone()).collect();
    class.students.retain(|student| !student.folder.is_empty() || !senders.contains(&student.in_roster));

    more.not_judged.retain(|file| !class.not_judged.contains(file));
    class.not_judged.extend(more.not_judged);
    if class.site != more.site {
        class.site = None;
    }
}

fn add_paths(paths: &mut Vec<String>, more: Vec<String>) {
    paths.extend(more);
    paths.sort_by(|a, b| natural_order(a.as_bytes(), b.as_bytes()));
    paths.dedup();
}
