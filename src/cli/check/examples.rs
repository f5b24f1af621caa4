//! Checks that each example submission gets the verdict that its folder names.

use super::Check;
use crate::cli::console;
use crate::cli::judging::{Judging, Options};
use crate::cli::project::Project;
use crate::execute::language::{Entry, Languages, discover};
use crate::files::file_error;
use crate::files::path_text;
use crate::grade::{Event, Policy};
use crate::model::{Error, Result, Verdict};
use crate::suite::Stored;
use crate::wording::counted;
use std::path::{Path, PathBuf};

const FOLDERS: [(&str, Verdict); 8] = [
    ("accepted", Verdict::Ac),
    ("wrong_answer", Verdict::Wa),
    ("time_limit_exceeded", Verdict::Tle),
    ("memory_limit_exceeded", Verdict::Mle),
    ("output_limit_exceeded", Verdict::Ole),
    ("run_time_error", Verdict::Re),
    ("runtime_error", Verdict::Re),
    ("compile_error", Verdict::Ce),
];

fn expected(entry: &Entry<'_>) -> Result<Verdict> {
    let named = FOLDERS.iter().find(|(name, _)| Path::new(&entry.folder).ends_with(name));
    let names = || FOLDERS.map(|(name, _)| name).join(", ");
    named.map(|&(_, verdict)| verdict).ok_or_else(|| {
        file_error(&entry.path, format_args!("its folder names no verdict: expected one of {}", names()))
    })
}

pub fn check(folder: &Path, stored: &Stored, project: &Project, options: &Options) -> Result<Check> {
    let summary = |count: usize| {
        format!(
            "{} in {}, against the verdicts that their folders name",
            counted(count, "submission"),
            path_text(folder)
        )
    };
    if folder.symlink_metadata().is_err() {
        return Ok(Check {
            skipped: vec![format!("{}: there is no such folder", path_text(folder))],
            ..Check::new("examples", summary(0), Vec::new())
        });
    }
    let languages = Languages::new(&project.config.languages);
    let found = discover(&[folder.to_owned()], &languages)?;
    if let Some(error) = found.errors.into_iter().next() {
        return Err(error);
    }
    let (mut entries, mut skipped) = (Vec::new(), Vec::new());
    for entry in found.entries {
        expected(&entry)?;
        match entry.language.toolchain() {
            Ok(_) => entries.push(entry),
            Err(missing) => skipped.push(format!("{}: {missing}", path_text(&entry.path))),
        }
    }
    let secrets: Vec<PathBuf> = stored.folder.iter().cloned().chain([folder.to_owned()]).collect();
    let mut judging = Judging::new(options, project, &secrets)?;
    judging.use_checker(&project.config.checker, &languages)?;
    let bar = console::progress(Some((entries.len() * stored.suite.cases.len()) as u64), "cases")
        .with_message("Judging the examples");
    let listener = |event: Event| {
        if let Event::Cases(count) = event {
            bar.inc(count as u64);
        }
    };
    let results = judging.grader(stored.problem).grade(&entries, &stored.suite, Policy::default(), None, &listener);
    let mut failures = Vec::new();
    for (entry, result) in entries.iter().zip(results.into_iter().flatten()) {
        if result.has_judge_error() {
            return Err(Error::judge(result.message.unwrap_or_default()).within(result.path));
        }
        let (expected, place) =
            (expected(entry)?, result.first_failure().map(|(_, case)| format!(" on {}", case.name)));
        if result.verdict != expected {
            failures.push(format!(
                "{}: expected {expected}, got {}{}",
                result.path,
                result.verdict,
                place.unwrap_or_default()
            ));
        }
    }
    Ok(Check { skipped, ..Check::new("examples", summary(entries.len()), failures) })
}
