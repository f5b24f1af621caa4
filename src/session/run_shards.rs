//! `judge run --slurm`: has Slurm's shards judge the submissions, and gathers their results.

use super::context::{Notice, Session};
use super::record::Record;
use super::report_files::read_run_report;
use super::shards::{ClusterRequest, ShardEnd, Sharding, error_of_shard, shard_arguments};
use crate::cluster::{Exit, Fate, Work, WorkFolder};
use crate::execute::sandbox::Level;
use crate::files;
use crate::model::{Error, Result, RunReport, Share, SubmissionResult};
use crate::report::json;
use std::collections::{BTreeSet, HashSet};
use std::ffi::OsString;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

pub struct ShardedRun<'a> {
    pub cluster: &'a ClusterRequest,
    /// For every shard. A flag among them replaces the user's of the same name.
    pub extra_arguments: &'a [OsString],
    /// The parent's report, whose `problem`, `settings` and `suite.digest` each shard's must have too.
    pub expected: &'a RunReport,
    /// For the shards to resume from.
    pub earlier: Option<&'a RunReport>,
    /// How many the parent found.
    pub submissions: usize,
    /// Their digest, as a shard records it.
    pub roster: String,
}

/// The results go into the `record` as they come. The caller has sent `Event::WorkToSave`.
pub fn judge_in_shards(session: &Session<'_>, run: &ShardedRun<'_>, record: &Record<'_>) -> Result<()> {
    let mut folder = WorkFolder::create()?;
    let mut earlier = None;
    if let Some(report) = run.earlier {
        // A copy, since the parent may be writing over the original, or have read it from standard input.
        let path = earlier.insert(folder.file("earlier.json"));
        files::replace(path, |out| json::write(report, out))?;
    }

    let shards = run.cluster.shards.min(run.submissions);
    let mut gathering = Gathering {
        run,
        earlier,
        reports: (1..=shards).map(|shard| ShardReport::at(folder.file(&format!("{shard}.json")))).collect(),
        judged: HashSet::new(),
        sandboxes: BTreeSet::new(),
        session,
        record,
    };
    let sharding = Sharding {
        request: run.cluster,
        shards,
        extra_arguments: run.extra_arguments,
        task: "Judging",
        steps: run.submissions as u64,
        unit: "submissions",
    };
    sharding.run(session, &mut folder, &mut gathering)
}

struct ShardReport {
    path: PathBuf,
    /// Of the file that was last read.
    version: Option<FileVersion>,
    is_complete: bool,
    /// Its results with a judge error. They count only once the shard has finished, since Slurm causes such errors
    /// when it ends a shard: it may kill the sandbox a moment before the judge.
    doubtful: Vec<SubmissionResult>,
    /// Whether an earlier attempt got to the end with a failure of the judge's.
    has_judge_failed: bool,
}

impl ShardReport {
    fn at(path: PathBuf) -> Self {
        Self { path, version: None, is_complete: false, doubtful: Vec::new(), has_judge_failed: false }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct FileVersion {
    inode: u64,
    length: u64,
    modified: (i64, i64),
}

impl FileVersion {
    fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        Some(Self {
            inode: metadata.ino(),
            length: metadata.len(),
            modified: (metadata.mtime(), metadata.mtime_nsec()),
        })
    }
}

struct Gathering<'a> {
    run: &'a ShardedRun<'a>,
    earlier: Option<PathBuf>,
    reports: Vec<ShardReport>,
    /// The paths that have a result.
    judged: HashSet<String>,
    sandboxes: BTreeSet<String>,
    session: &'a Session<'a>,
    record: &'a Record<'a>,
}

impl Gathering<'_> {
    fn share(&self, shard: usize) -> Share {
        Share { index: shard, count: self.reports.len() }
    }

    /// Takes in the shard's report, if it has changed.
    fn read_report(&mut self, shard: usize) -> Result<()> {
        let known = &self.reports[shard - 1];
        let version = FileVersion::of(&known.path);
        if version == known.version {
            return Ok(());
        }
        // Over NFS, a read fails if the file is replaced meanwhile. The next look finds the new one.
        let Ok(report) = read_run_report(&known.path) else { return Ok(()) };
        self.reports[shard - 1].version = version;
        if let Some(difference) = self.difference_from_parent(&report) {
            return Err(Error::input(format!(
                "shard {shard}/{} judged {difference}. Did a file change meanwhile, or does its node see other files?",
                self.reports.len()
            )));
        }

        self.reports[shard - 1].is_complete = !report.partial;
        let weaker = [Level::Landlock, Level::Limits].into_iter().find(|level| level.to_string() == report.sandbox);
        if self.sandboxes.insert(report.sandbox)
            && let Some(level) = weaker
        {
            self.session.notify(Notice::WeakerSandbox(level));
        }
        self.record.change().sandbox = Vec::from_iter(self.sandboxes.iter().cloned()).join("+");
        let (doubtful, sound) = report.submissions.into_iter().partition(SubmissionResult::has_judge_error);
        self.reports[shard - 1].doubtful = doubtful;
        self.add(sound);
        Ok(())
    }

    fn difference_from_parent(&self, report: &RunReport) -> Option<&'static str> {
        let expected = self.run.expected;
        let roster = report.shard.as_ref().map(|shard| shard.roster.clone()).unwrap_or_default();
        if report.problem != expected.problem || report.suite.digest != expected.suite.digest {
            Some("on another suite")
        } else if report.settings != expected.settings {
            Some("with other limits or another checker")
        } else if roster != self.run.roster {
            Some("other submissions")
        } else {
            None
        }
    }

    /// A shard that is resumed may judge a submission again, and then the later result stands.
    fn add(&mut self, results: Vec<SubmissionResult>) {
        for result in results {
            self.judged.insert(result.path.clone());
            self.record.add(result);
        }
    }
}

impl Work for Gathering<'_> {
    fn arguments(&mut self, shard: usize) -> Result<Vec<OsString>> {
        let report = &self.reports[shard - 1];
        let mut arguments = shard_arguments(self.share(shard), &report.path);
        let resumed = if report.version.is_some() { Some(&report.path) } else { self.earlier.as_ref() };
        if let Some(path) = resumed {
            arguments.extend(["--resume".into(), path.into()]);
        }
        Ok(arguments)
    }

    fn look(&mut self) -> Result<u64> {
        // One shard's mistake does not cost the others' results.
        let mut outcome = Ok(());
        for shard in 1..=self.reports.len() {
            outcome = outcome.and(self.read_report(shard));
        }
        outcome.map(|()| self.judged.len() as u64)
    }

    fn fate(&mut self, shard: usize, exit: &Exit) -> Result<Fate> {
        self.read_report(shard)?;
        let report = &mut self.reports[shard - 1];
        match (ShardEnd::of(exit), report.is_complete) {
            (ShardEnd::BadInput, false) => Err(error_of_shard(self.share(shard), exit)),
            (ShardEnd::Stopped, _) | (_, false) => Ok(Fate::Lost),
            // The fault may be the node's, so what it could not judge gets a second try.
            (ShardEnd::JudgeFailed, true) if !report.has_judge_failed => {
                report.has_judge_failed = true;
                self.session.notify(Notice::ShardRepeated(Share { index: shard, count: self.reports.len() }));
                Ok(Fate::Repeat)
            }
            // A failing exit code is then about a submission, and the parent will come to the same one.
            (_, true) => {
                let doubtful = std::mem::take(&mut report.doubtful);
                self.add(doubtful);
                Ok(Fate::Finished)
            }
        }
    }
}
