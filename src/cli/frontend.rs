//! Shows a job's events on the terminal.

use super::{console, interrupt};
use crate::files::path_text;
use crate::model::{FreshCases, format_time};
use crate::report::terminal;
use crate::session::{Event, Frontend, Notice};
use crate::wording::{beginning, counted, printable_line};

const DOUBTS_SHOWN: usize = 3;
const ANSWER_SHOWN: usize = 60;

pub struct Terminal {
    /// False where standard output is taken by the JSON.
    pub prints_checks: bool,
}

impl Frontend for Terminal {
    fn hear(&self, event: Event<'_>) {
        match event {
            Event::Progress(progress) => console::show_progress(progress),
            Event::Notice(notice) => show(notice),
            Event::Checked(check) if self.prints_checks => {
                // If standard output is broken, the command's last line finds that out too.
                let _ = console::say(terminal::check(check));
            }
            Event::Checked(_) => {}
            Event::WorkToSave => interrupt::defer(),
        }
    }

    fn is_interrupted(&self) -> bool {
        interrupt::has_come()
    }
}

fn show(notice: Notice) {
    match notice {
        Notice::EditedFileKept(copy) => console::warn(format_args!(
            "a file is not as judge last wrote it, and may hold edits; that version is kept as {}",
            path_text(&copy)
        )),
        Notice::StaleSuite(folder) => console::warn(format_args!(
            "{} was not generated from these groups and seed, or the problem has changed; `judge gen` renews it",
            path_text(&folder)
        )),
        Notice::UsingSuite(folder) => console::note(format_args!("using the suite in {}", path_text(&folder))),
        Notice::DoubtfulCases(doubts) => show_doubts(&doubts),
        Notice::NoGroupHasPoints => console::warn("no group has `points`, so every submission will score 0 of 0"),
        Notice::FolderWithoutPoints(folder) => {
            console::warn(format_args!("no group names {}, so its cases earn no points", path_text(&folder)));
        }
        Notice::DeclarationNotAtHand(folder) => console::warn(format_args!(
            "{} is the suite of a declared problem; without its judge.yaml, given by --config, every file is run as a program",
            path_text(&folder)
        )),
        Notice::UnfinishedLines(lines) => {
            let lines: Vec<String> = lines.iter().map(usize::to_string).collect();
            console::warn(format_args!(
                "the configuration has a `# TODO` left to fill in, on line {}",
                lines.join(", ")
            ));
        }
        Notice::WeakCases(doubt) => console::warn(doubt),
        Notice::OtherAnswerStated { stated, answer } => {
            let [stated, answer] = [stated, answer].map(|text| beginning(text.trim_end().as_bytes(), ANSWER_SHOWN));
            console::warn(format_args!("the input gives the answer {stated}, but the reference's, {answer}, is used"));
        }
        Notice::WeakerSandbox(level) => console::warn(format_args!(
            "the sandbox fell back to `{level}`: {}. `judge doctor` says why.",
            level.weakness().unwrap_or_default()
        )),
        Notice::BuildsNotCached(error) => console::warn(format_args!("builds are not cached: {error}")),
        Notice::Unsearchable(error) => console::show_error(&error),
        Notice::ArchivesPassedOver(archives) => console::warn(format_args!(
            "passed over {}, such as {}; `--class` unpacks those that are ZIP archives",
            counted(archives.len(), "archive"),
            archives.first().map_or("", String::as_str)
        )),
        Notice::CannotResume(report) => console::warn(format_args!(
            "{report} was judged with other limits, checker or sandbox, so everything is judged again"
        )),
        Notice::Resumed { unchanged, submissions } => console::note(format_args!(
            "{unchanged} of {} unchanged, and not judged again",
            counted(submissions, "submission")
        )),
        Notice::OnlyOneStudent(folder) => {
            console::warn(format_args!(
                "all of {folder} counts as one student's; if it holds the class, judge that folder"
            ));
        }
        Notice::AboutClass(doubt) => console::warn(printable_line(&doubt)),
        Notice::BuiltInProblemUsed(name) => console::warn(format_args!(
            "there is no judge.yaml here or above, so the class is judged on the built-in problem, {name}"
        )),
        Notice::UploadWritten(summary) => console::note(format_args!("the upload has {}", printable_line(&summary))),
        Notice::NothingHidden => {
            console::warn("no group has `hidden: true`, so the feedback shows inputs and answers from every group")
        }
        Notice::FreshCasesAdded(FreshCases { count, seed }) => {
            console::note(format_args!(
                "added {}; `--fresh-seed {seed}` draws the same again",
                counted(count, "fresh case")
            ));
        }
        Notice::ProgressNotSaved(error) => {
            console::warn(format_args!("{error}; the run goes on, and the report is as it was last written"));
        }
        Notice::BadPackageName(name) => {
            console::warn(format_args!("a package's folder must be named with a-z and 0-9 alone, and `{name}` is not"));
        }
        Notice::NotExported(part) => console::warn(format_args!("{part} is not exported")),
        Notice::AboutPackage(remark) => console::warn(remark),
        Notice::PackageNotUsed(package) => console::warn(format_args!(
            "these cases are part of a package, whose limits, checker and groups are not used; say `--package {}` for those",
            path_text(&package)
        )),
        Notice::TimeLimitChosen(limit, origin) => console::note(format_args!(
            "the package states no time limit, so it is {}: {origin}; --time-limit sets another",
            format_time(limit)
        )),
        Notice::ShardsSubmitted { job, shards } => {
            console::note(format_args!("submitted {} as Slurm job {job}", counted(shards, "shard")));
        }
        Notice::ShardLost(share, cause) => console::warn(format_args!(
            "shard {}/{} was lost, and is submitted again: {cause}",
            share.index, share.count
        )),
        Notice::ShardRepeated(share) => console::warn(format_args!(
            "shard {}/{} could not judge everything, and gets one more try",
            share.index, share.count
        )),
        Notice::SlurmOutage(error) => console::warn(format_args!("{error}; trying again")),
        Notice::JobsNotCancelled(jobs, cause) => {
            let jobs: Vec<String> = jobs.iter().map(u64::to_string).collect();
            console::warn(format_args!(
                "shards may be left in the queue: {cause}; `scancel {}` ends them",
                jobs.join(" ")
            ));
        }
    }
}

fn show_doubts(doubts: &[String]) {
    for doubt in doubts.iter().take(DOUBTS_SHOWN) {
        console::warn(doubt);
    }
    if doubts.len() > DOUBTS_SHOWN {
        console::warn(format_args!("… and {} more; `judge check` lists them", doubts.len() - DOUBTS_SHOWN));
    }
}
