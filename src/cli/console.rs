//! Results to standard output; errors, warnings, progress and the log to standard error.

use super::plain_progress;
use crate::files::write_failure;
use crate::model::{Error, Excerpt, Progress, Result};
use crate::report::terminal::bold;
use crate::wording::printable;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteDiagnostic};
use parking_lot::Mutex;
use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;
use tracing::Level;

const REDRAW_PERIOD: Duration = Duration::from_millis(150);

/// The bar of the task under way. It is drawn only on a terminal, and cleared when dropped.
static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

static IS_TERMINAL: LazyLock<bool> = LazyLock::new(|| io::stderr().is_terminal());

/// A reader that has gone, as `head` does, is no error.
pub fn say(text: impl Display) -> Result<()> {
    show_progress(Progress::Ended);
    let mut out = anstream::stdout().lock();
    match out.write_all(text.to_string().as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(write_failure(Path::new("standard output"), &error)),
        _ => Ok(()),
    }
}

pub fn warn(text: impl Display) {
    remark("warning:", text);
}

pub fn note(text: impl Display) {
    remark("note:", text);
}

pub fn show_error(error: &Error) {
    show_progress(Progress::Ended);
    let excerpt = error.excerpt.as_deref().and_then(drawn_excerpt).unwrap_or_default();
    remark("error:", format!("{error}\n{excerpt}").trim_end());
}

fn remark(label: &str, text: impl Display) {
    let line = format!("{} {}\n", bold(label), printable(&text.to_string()));
    let print = || _ = anstream::stderr().write_all(line.as_bytes());
    match BAR.lock().as_ref() {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}

/// The line with its number, and a pointer under the place at fault.
fn drawn_excerpt(Excerpt { line, before, at_fault, after }: &Excerpt) -> Option<String> {
    if before.is_empty() && at_fault.is_empty() && after.is_empty() {
        return None;
    }

    // Empty lines stand in for those before, so that the line keeps its number.
    let before = "\n".repeat(line - 1) + &printable(before);
    let at_fault = printable(at_fault);
    let label = LabeledSpan::at(before.len()..before.len() + at_fault.len(), "here");
    let source = before + &at_fault + &printable(after);
    let report = miette::Report::new(MietteDiagnostic::new("").with_label(label)).with_source_code(source);

    let mut drawn = String::new();
    let handler = GraphicalReportHandler::new_themed(GraphicalTheme::unicode_nocolor()).with_context_lines(1);
    handler.render_report(&mut drawn, report.as_ref()).ok()?;

    let numbered_lines = drawn.lines().skip_while(|line| !line.contains('│'));
    let stand_ins_drawn = if *line > 1 { 1 } else { 0 };
    Some(numbered_lines.skip(stand_ins_drawn).map(|line| format!("{line}\n")).collect())
}

pub fn start_log() {
    tracing_subscriber::fmt()
        .with_max_level(Level::DEBUG)
        .with_writer(io::stderr)
        .with_timer(tracing_subscriber::fmt::time::uptime())
        .with_target(false)
        .with_level(false)
        // Its complaint about a closed standard error would go there too, and panic.
        .log_internal_errors(false)
        .init();
}

pub fn show_progress(progress: Progress) {
    if !*IS_TERMINAL {
        return plain_progress::follow(progress);
    }
    let mut bar = BAR.lock();
    match (progress, bar.as_ref()) {
        (Progress::Advanced { steps }, Some(bar)) => bar.inc(steps),
        (Progress::Renamed { task }, Some(bar)) => bar.set_message(task),
        (Progress::Advanced { .. } | Progress::Renamed { .. }, None) => {}
        (Progress::Ended, _) => *bar = None,
        (Progress::Began { task }, _) => replace_bar(&mut bar, task, None, "{spinner} {msg} ({elapsed})"),
        (Progress::BeganCounting { task, total: None, unit }, _) => {
            replace_bar(&mut bar, task, None, &format!("{{spinner}} {{msg}}: {{human_pos}} {unit} in {{elapsed}}"));
        }
        (Progress::BeganCounting { task, total, unit }, _) => {
            let template = format!("{{msg}} [{{bar:30}}] {{human_pos}}/{{human_len}} {unit}, {{eta}} left");
            replace_bar(&mut bar, task, total, &template);
        }
    }
}

fn replace_bar(slot: &mut Option<ProgressBar>, task: String, total: Option<u64>, template: &str) {
    *slot = None;
    // The log's lines would tear a bar apart.
    if tracing::enabled!(Level::DEBUG) {
        return;
    }

    let style = ProgressStyle::with_template(template).expect("the templates are fixed").progress_chars("=> ");
    let bar = total.map_or_else(ProgressBar::no_length, ProgressBar::new);
    if !bar.is_hidden() {
        let bar = bar.with_style(style).with_message(task).with_finish(ProgressFinish::AndClear);
        bar.enable_steady_tick(REDRAW_PERIOD);
        *slot = Some(bar);
    }
}
