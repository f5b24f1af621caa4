//! `judge stress --exhaustive --slurm`: has Slurm's shards search one submission, and joins what they find.

use super::context::Session;
use super::shards::{ClusterRequest, ShardEnd, Sharding, error_of_shard, shard_arguments};
use super::stress_tally::read_tally;
use crate::cluster::{Exit, Fate, Work, WorkFolder};
use crate::files::{self, JsonFormat, path_text};
use crate::model::{Blame, Error, Input, Result, SCHEMA, Share, StressReport};
use crate::problem::SearchSpace;
use crate::stress::{Finding, join_shares, nothing_covered};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Instant;

const STRESS_REPORT: JsonFormat =
    JsonFormat { description: "a `stress` report", version_field: "schema", newest_version: SCHEMA };

/// The shards get the path that the user named, which may be a folder, and `submission` picks one from it. So they
/// find the same helpers for it as the parent did. The caller has sent `Event::WorkToSave`.
pub fn search_in_shards(
    session: &Session<'_>,
    cluster: &ClusterRequest,
    space: &SearchSpace,
    submission: &Path,
) -> Result<Finding> {
    let start = Instant::now();
    let coverage = nothing_covered(space)?;
    let mut folder = WorkFolder::create()?;
    let mut gathering = Gathering {
        shards: (1..=cluster.shards).map(|shard| ShardSearch::new(&folder, shard)).collect(),
        sizes: coverage.len() as u64,
        enough_tried: None,
        late_error: None,
    };

    let mut only = OsString::from("--only=");
    only.push(submission);
    let sharding = Sharding {
        request: cluster,
        shards: cluster.shards,
        extra_arguments: &[only],
        task: &format!("Searching {}", path_text(submission)),
        steps: coverage.iter().map(|size| size.total).sum(),
        unit: "cases",
    };
    let error = sharding.run(session, &mut folder, &mut gathering).err();

    // A shard that was cancelled has reported how far it got.
    let reports = gathering.shards.into_iter().filter_map(|shard| shard.report.or_else(|| read_report(&shard.json)));
    let Some(mut report) = join_shares(reports.collect(), coverage) else {
        return Err(error.unwrap_or_else(|| Error::judge("no shard left a report")));
    };
    report.elapsed_ms = start.elapsed().as_millis() as u64;
    report.partial = error.is_some();

    let smallest = report.counterexample.as_ref().map(|found| Input::new(found.input.as_str(), found.size));
    let failure = error.filter(|error| error.blame != Blame::Interrupt);
    Ok(Finding { report, smallest, late_error: failure.or(gathering.late_error) })
}

fn read_report(path: &Path) -> Option<StressReport> {
    files::parse_json(path, &files::read(path, files::REPORT).ok()?, STRESS_REPORT).ok()
}

struct ShardSearch {
    json: PathBuf,
    tally: PathBuf,
    tried: u64,
    /// Once it has finished.
    report: Option<StressReport>,
}

impl ShardSearch {
    fn new(folder: &WorkFolder, shard: usize) -> Self {
        let [json, tally] = ["json", "tally"].map(|ending| folder.file(&format!("{shard}.{ending}")));
        Self { json, tally, tried: 0, report: None }
    }
}

struct Gathering {
    shards: Vec<ShardSearch>,
    /// How many sizes are searched.
    sizes: u64,
    /// A shard that has tried so many inputs is about past another's counterexample, where one search would have ended.
    enough_tried: Option<u64>,
    late_error: Option<Error>,
}

impl Gathering {
    fn share(&self, shard: usize) -> Share {
        Share { index: shard, count: self.shards.len() }
    }
}

impl Work for Gathering {
    fn arguments(&mut self, shard: usize) -> Result<Vec<OsString>> {
        let search = &self.shards[shard - 1];
        let mut arguments = shard_arguments(self.share(shard), &search.json);
        arguments.extend(["--tally".into(), search.tally.clone().into()]);
        Ok(arguments)
    }

    fn look(&mut self) -> Result<u64> {
        for search in self.shards.iter_mut().filter(|search| search.report.is_none()) {
            search.tried = read_tally(&search.tally).unwrap_or(search.tried);
        }
        Ok(self.shards.iter().map(|search| search.tried).sum())
    }

    fn fate(&mut self, shard: usize, exit: &Exit) -> Result<Fate> {
        let report = read_report(&self.shards[shard - 1].json).filter(|report| !report.partial);
        let report = match (ShardEnd::of(exit), report) {
            (ShardEnd::BadInput, None) => return Err(error_of_shard(self.share(shard), exit)),
            (ShardEnd::Stopped, _) | (_, None) => return Ok(Fate::Lost),
            (ShardEnd::Worked, Some(report)) => report,
            // It failed while shrinking, which does not cost the counterexample.
            (ShardEnd::BadInput | ShardEnd::JudgeFailed, Some(report)) => {
                self.late_error = Some(error_of_shard(self.share(shard), exit));
                report
            }
        };

        if report.counterexample.is_some() {
            // Another shard's share of each size may be larger by one.
            let enough = report.tried + self.sizes;
            self.enough_tried = Some(self.enough_tried.map_or(enough, |known| known.min(enough)));
        }
        let search = &mut self.shards[shard - 1];
        search.tried = report.tried;
        search.report = Some(report);
        Ok(Fate::Finished)
    }

    fn is_needed(&self, shard: usize) -> bool {
        self.enough_tried.is_none_or(|enough| self.shards[shard - 1].tried < enough)
    }
}
