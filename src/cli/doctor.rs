//! `judge doctor`.

use super::console;
use super::status::Status;
use crate::execute::sandbox::{Level, Sandbox, UnavailableLevel};
use crate::files::path_text;
use crate::model::{Align, Result, Table, Verdict};
use crate::report::terminal::{bold, dim, laid_out, verdict_colour};
use crate::session::{self, LanguageHealth, LanguageState, Session};
use crate::wording::printable_line;
use std::path::Path;

pub fn doctor(session: &Session<'_>) -> Result<Status> {
    let health = session::doctor(session)?;

    let mut languages = Table::new([Align::Left; 4]);
    for language in &health.languages {
        languages.add(language_row(language));
    }

    let mut text = describe_sandbox(&health.sandbox);
    for shortage in &health.shortages {
        text += &format!("  A failure is JE if this may be its cause: {shortage}.\n");
    }
    text += &format!("{} {}\n", bold("Configuration:"), path_or(health.config_path.as_deref(), "built in"));
    text +=
        &format!("{} {}\n", bold("Build cache:"), path_or(health.cache_folder.as_deref(), "none; set JUDGE_CACHE_DIR"));
    text += &format!("{} {}\n", bold("Cores:"), health.cores);
    text += &format!("{}\n{}", bold("Languages:"), laid_out(&languages));
    console::say(text)?;
    Ok(Status::Passed)
}

fn describe_sandbox(sandbox: &Sandbox) -> String {
    let mut text = format!("{} {}\n", bold("Sandbox:"), sandbox.level);
    for UnavailableLevel { level, cause } in &sandbox.unavailable {
        text += &format!("  `{level}` is not available: {}\n", printable_line(cause));
    }
    let finer_points: String = sandbox.level.finer_points().iter().map(|point| format!("  {point}\n")).collect();
    match sandbox.level.weakness() {
        Some(weakness) => text + &format!("  At this level, {weakness}.\n{finer_points}  {}\n", Level::HOW_TO_IMPROVE),
        None => {
            text + "  This is the full sandbox: a private file system, no network, and no other process in sight.\n"
        }
    }
}

fn path_or(path: Option<&Path>, otherwise: &str) -> String {
    path.map_or(otherwise.to_owned(), |path| printable_line(&path_text(path)))
}

fn language_row(language: &LanguageHealth) -> [String; 4] {
    let (state, detail) = match &language.state {
        LanguageState::Missing(error) => (dim("missing"), error.message.clone()),
        LanguageState::Broken(error) => (verdict_colour(Verdict::Wa, "broken"), error.message.clone()),
        LanguageState::Ready { version, path } => {
            let path = path.as_deref().map(|path| format!(" ({})", path_text(path))).unwrap_or_default();
            (verdict_colour(Verdict::Ac, "ready"), format!("{}{path}", version.as_deref().unwrap_or("version unknown")))
        }
    };
    let styles: Vec<String> = language.styles.iter().map(ToString::to_string).collect();
    [printable_line(&language.id), state, styles.join(", "), printable_line(&detail)]
}
