//! `judge doctor`.

use super::project::Project;
use super::{Status, console};
use crate::execute::language::{Builder, Cache, Language, Languages};
use crate::execute::sandbox::{Level, Mode, Sandbox};
use crate::files::path_text;
use crate::model::work::{cores, map_in_parallel};
use crate::model::{Limits, Result, Verdict};
use crate::report::terminal::{Align, Table, bold, dim, verdict_colour};
use crate::wording::printable_line;

pub fn doctor(project: &Project) -> Result<Status> {
    let (sandbox, cache) = (Sandbox::new(Mode::Auto, &[])?, Cache::from_environment());
    let mut text = format!("{} {}\n", bold("Sandbox:"), sandbox.level);
    for (level, cause) in &sandbox.refusals {
        text += &format!("  `{level}` is not available: {}\n", printable_line(cause));
    }
    text += &match sandbox.level.loses() {
        Some(loss) => format!("  At this level, {loss}.\n  {}\n", Level::HOW_TO_IMPROVE),
        None => {
            "  This is the full sandbox: a private file system, no network, and no other process in sight.\n".to_owned()
        }
    };
    let place = |path: Option<&std::path::Path>, otherwise: &str| {
        path.map_or(otherwise.to_owned(), |path| printable_line(&path_text(path)))
    };
    text += &format!("{} {}\n", bold("Configuration:"), place(project.config.path.as_deref(), "built in"));
    text += &format!("{} {}\n", bold("Build cache:"), place(cache.folder(), "none; set JUDGE_CACHE_DIR"));
    console::say(format_args!("{text}{} {}\n{}\n", bold("Cores:"), cores(), bold("Languages:")))?;
    let spinner = console::progress(None, "").with_message("Trying each toolchain");
    let builder = Builder {
        sandbox: &sandbox,
        cache: &cache,
        compile_limits: Limits::COMPILE,
        run_limits: project.config.limits,
    };
    let mut table = Table::new([Align::Left; 4]);
    map_in_parallel(Languages::new(&project.config.languages).sources(), |language| row(language, &builder))
        .into_iter()
        .for_each(|row| table.add(row));
    spinner.finish_and_clear();
    console::say(table).map(|()| Status::Passed)
}

fn row(language: &Language, builder: &Builder<'_>) -> [String; 4] {
    let (state, detail) = match language.toolchain().map(|toolchain| (toolchain, builder.verify(language, &|| false))) {
        Err(error) => (dim("missing"), error.message),
        Ok((_, Err(error))) => (verdict_colour(Verdict::Wa, "broken"), error.message),
        Ok((toolchain, Ok(()))) => {
            let path = toolchain.path().map(|path| format!(" ({})", path_text(path))).unwrap_or_default();
            (verdict_colour(Verdict::Ac, "ready"), toolchain.version().unwrap_or("version unknown".to_owned()) + &path)
        }
    };
    let styles: Vec<String> = language.styles().iter().map(ToString::to_string).collect();
    [printable_line(&language.id), state, styles.join(", "), printable_line(&detail)]
}
