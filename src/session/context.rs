//! What every job is given, and what it tells the frontend while it works.

use crate::execute::sandbox::Level;
use crate::model::{Check, Error, FreshCases, Progress, Share};
use crate::problem::BuiltIn;
use std::path::PathBuf;
use std::time::Duration;

pub struct Session<'a> {
    /// In place of the nearest `judge.yaml`.
    pub config_path: Option<PathBuf>,
    /// What `problem:` chooses from. The first is the default.
    pub problems: &'a [BuiltIn],
    /// Where builds are kept, in place of the usual folder.
    pub cache_folder: Option<PathBuf>,
    pub frontend: &'a dyn Frontend,
}

/// The command line, or a test.
pub trait Frontend: Sync {
    fn hear(&self, event: Event<'_>);

    /// Whether the user has asked the job to stop.
    fn is_interrupted(&self) -> bool;
}

pub enum Event<'a> {
    Progress(Progress),
    Notice(Notice),
    /// One part of `check` is done.
    Checked(&'a Check),
    /// From here on the job has work to save, so it must be asked to stop and not be killed.
    WorkToSave,
}

/// Something that the user should know, and that does not stop the job.
#[derive(Clone, Debug)]
pub enum Notice {
    /// A file that someone had edited was about to be replaced, and is kept here.
    EditedFileKept(PathBuf),
    /// The stored suite is not what the configuration now gives.
    StaleSuite(PathBuf),
    /// With no configuration, this folder is used in place of the built-in suite.
    UsingSuite(PathBuf),
    /// Cases that differ from the manifest, or whose answers the reference disputes.
    DoubtfulCases(Vec<String>),
    NoGroupHasPoints,
    /// No configured group gives points to the cases in this folder.
    FolderWithoutPoints(PathBuf),
    /// This suite was generated for a declared problem whose `judge.yaml` is not the one in use.
    DeclarationNotAtHand(PathBuf),
    /// These lines of the configuration are still marked to be filled in.
    UnfinishedLines(Vec<usize>),
    /// A sentence about something that weakens the cases.
    WeakCases(String),
    /// An input came with an answer that is not the reference's.
    OtherAnswerStated {
        stated: String,
        answer: String,
    },
    WeakerSandbox(Level),
    BuildsNotCached(Error),
    /// A place among the submissions that could not be searched.
    Unsearchable(Error),
    ArchivesPassedOver(Vec<String>),
    /// The report of this name was made with other settings.
    CannotResume(String),
    Resumed {
        unchanged: usize,
        submissions: usize,
    },
    /// Every file is in this folder, which is probably a class and not one student.
    OnlyOneStudent(String),
    /// A sentence about a student who is not matched, or a rule that could not be applied.
    AboutClass(String),
    /// A class is judged on the built-in problem of this name, since there is no configuration.
    BuiltInProblemUsed(String),
    /// What the upload holds.
    UploadWritten(String),
    /// Feedback was written for a suite with no hidden group.
    NothingHidden,
    /// So many were drawn.
    FreshCasesAdded(FreshCases),
    /// The report that is kept during a run could not be written.
    ProgressNotSaved(Error),
    /// Package formats allow only a-z and 0-9 in a folder's name.
    BadPackageName(String),
    /// What an export leaves out, like "the checker `exact`".
    NotExported(String),
    /// A sentence about a package's settings.
    AboutPackage(String),
    /// A folder of cases lies in this package, whose settings do not apply.
    PackageNotUsed(PathBuf),
    /// A package states no time limit. With the one that is used, and where it comes from.
    TimeLimitChosen(Duration, String),
    ShardsSubmitted {
        job: u64,
        shards: usize,
    },
    /// With the cause. It will be submitted again.
    ShardLost(Share, String),
    /// It ended with a failure of the judge's, and gets a second try.
    ShardRepeated(Share),
    /// One of Slurm's commands failed, and will be tried again.
    SlurmOutage(Error),
    /// The Slurm jobs with these ids may still be in the queue.
    JobsNotCancelled(Vec<u64>, Error),
}

impl Session<'_> {
    pub(super) fn default_problem(&self) -> &BuiltIn {
        &self.problems[0]
    }

    pub(super) fn problem_named(&self, name: &str) -> Option<&BuiltIn> {
        self.problems.iter().find(|built_in| built_in.problem.name() == name)
    }

    pub(super) fn notify(&self, notice: Notice) {
        self.frontend.hear(Event::Notice(notice));
    }

    pub(super) fn notify_of_kept(&self, edited_files: impl IntoIterator<Item = PathBuf>) {
        for path in edited_files {
            self.notify(Notice::EditedFileKept(path));
        }
    }

    pub(super) fn on_progress(&self) -> impl Fn(Progress) + Sync {
        |progress| self.frontend.hear(Event::Progress(progress))
    }

    pub(super) fn cancelled(&self) -> impl Fn() -> bool + Sync {
        || self.frontend.is_interrupted()
    }
}
