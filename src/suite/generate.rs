//! Turns the configured groups into cases, and stores them.

use super::manifest::{CaseRecord, Manifest};
use crate::files::{NewFile, replace_folder};
use crate::model::digest;
use crate::model::work::map_in_parallel;
use crate::model::{Draft, Error, GroupPlan, Problem, Random, Result, Source};
use rand::SeedableRng;
use sha2::{Digest, Sha256};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

/// `starting` hears of each group as work on it begins.
pub fn generate(
    problem: &dyn Problem,
    plans: &[GroupPlan],
    seed: u64,
    starting: &dyn Fn(&GroupPlan),
) -> Result<Manifest> {
    // Where two groups want one input, the group that can most easily do without it gives way.
    let mut by_priority: Vec<usize> = (0..plans.len()).collect();
    by_priority.sort_by_key(|&index| match plans[index].source {
        Source::Samples => 0,
        Source::Listed(_) => 1,
        Source::Mined { .. } => 2,
        Source::Random { .. } => 3,
    });
    let mut taken = HashSet::new();
    let mut groups = vec![Vec::new(); plans.len()];
    for index in by_priority {
        let GroupPlan { group, source } = &plans[index];
        starting(&plans[index]);
        // Seeded by its name and not its place, so that other groups may come and go.
        let mut random = Random::from_seed(Sha256::digest(format!("{seed} {}", group.name)).into());
        let mut drafts = problem
            .generate(source, &mut random, &taken)
            .map_err(|error| error.within(format_args!("group `{}`", group.name)))?;
        drafts.retain(|draft| taken.insert(draft.input.clone()));
        if !matches!(source, Source::Samples | Source::Listed(_)) {
            drafts.sort_by_key(|draft| draft.input.size);
        }
        groups[index] = records(problem, &plans[index], seed, &drafts);
    }
    if groups.iter().all(Vec::is_empty) {
        return Err(Error::input("the configuration's groups hold no cases"));
    }
    Ok(Manifest::new(problem.name(), seed, plans, groups.into_iter().flatten().collect()))
}

fn records(problem: &dyn Problem, plan: &GroupPlan, seed: u64, drafts: &[Draft]) -> Vec<CaseRecord> {
    let width = drafts.len().to_string().len().max(2);
    let numbered: Vec<(usize, &Draft)> = (1..).zip(drafts).collect();
    map_in_parallel(&numbered, |&(number, Draft { input, why, catches })| {
        let answer = problem.answer(input);
        CaseRecord {
            name: format!("{}/{number:0width$}", plan.group.name),
            input: input.line.clone(),
            why: if matches!(plan.source, Source::Random { .. }) {
                format!("{why}, from seed {seed}")
            } else {
                why.clone()
            },
            input_sha256: digest(input.text.as_bytes()),
            answer_sha256: digest(answer.as_bytes()),
            answer: answer.trim_end_matches('\n').to_owned(),
            catches: catches.clone(),
        }
    })
}

fn paths(record: &CaseRecord) -> [PathBuf; 2] {
    ["in", "out"].map(|ending| format!("{}.{ending}", record.name).into())
}

/// Puts the suite in place of the one in `folder`. Returns where edited files of that one are kept.
pub fn write(
    problem: &dyn Problem,
    manifest: &Manifest,
    folder: &Path,
    progress: &(dyn Fn() -> Result<()> + Sync),
) -> Result<Vec<PathBuf>> {
    let mut files = Vec::with_capacity(2 * manifest.cases.len() + 1);
    for record in &manifest.cases {
        let [input, answer] = paths(record);
        files.push(NewFile::new(input, problem.read(&record.input).map_err(Error::judge)?.text));
        files.push(NewFile::new(answer, format!("{}\n", record.answer)));
    }
    files.push(manifest.file());
    let owned = || {
        let Some(old) = Manifest::read(folder)? else { return Ok(HashMap::new()) };
        let digests = |record: CaseRecord| {
            paths(&record).into_iter().zip([Some(record.input_sha256), Some(record.answer_sha256)])
        };
        Ok(old.cases.into_iter().flat_map(digests).chain([(Manifest::FILE_NAME.into(), None)]).collect())
    };
    replace_folder(folder, &files, owned, progress)
}
