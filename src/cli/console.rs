//! Results to standard output; errors, warnings and progress to standard error.

use crate::files::write_failure;
use crate::model::{Error, Result};
use crate::report::terminal::bold;
use crate::wording::printable;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteDiagnostic};
use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::ops::Range;
use std::path::Path;
use std::time::Duration;

/// Of a long line, so many bytes are shown on each side of the place at fault.
const AROUND_THE_PLACE: usize = 70;

/// A reader that has gone, as `head` does, is no error.
pub fn say(text: impl Display) -> Result<()> {
    let mut out = anstream::stdout().lock();
    match out.write_all(text.to_string().as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(write_failure(Path::new("standard output"), &error)),
        _ => Ok(()),
    }
}

fn remark(label: &str, text: impl Display) {
    let _ = anstream::stderr().write_all(format!("{} {}\n", bold(label), printable(&text.to_string())).as_bytes());
}

pub fn warn(text: impl Display) {
    remark("warning:", text);
}

pub fn note(text: impl Display) {
    remark("note:", text);
}

pub fn show_error(error: &Error) {
    let excerpt = error.excerpt.as_ref().and_then(|(text, span)| pointing_at(text, span)).unwrap_or_default();
    remark("error:", format!("{error}\n{excerpt}").trim_end());
}

fn pointing_at(text: &str, span: &Range<usize>) -> Option<String> {
    let line_start = text[..span.start].rfind('\n').map_or(0, |newline| newline + 1);
    let line_end = text[span.start..].find('\n').map_or(text.len(), |newline| span.start + newline);
    let start = line_start.max(text.floor_char_boundary(span.start.saturating_sub(AROUND_THE_PLACE)));
    let end = line_end.min(text.ceil_char_boundary(span.start + AROUND_THE_PLACE));
    // Empty lines stand in for those before, so that the line keeps its number.
    let lines_before = text[..line_start].matches('\n').count();
    let before = "\n".repeat(lines_before) + &printable(&text[start..span.start]);
    let (place, after) = (printable(&text[span.start..span.end.min(end)]), printable(&text[span.end.min(end)..end]));
    let label = LabeledSpan::at(before.len()..before.len() + place.len(), "here");
    let report =
        miette::Report::new(MietteDiagnostic::new("").with_label(label)).with_source_code(before + &place + &after);
    let mut drawn = String::new();
    let handler = GraphicalReportHandler::new_themed(GraphicalTheme::unicode_nocolor()).with_context_lines(1);
    handler.render_report(&mut drawn, report.as_ref()).ok().filter(|()| start < end)?;
    Some(
        drawn
            .lines()
            .skip_while(|line| !line.contains('│'))
            .skip(lines_before.min(1))
            .map(|line| format!("{line}\n"))
            .collect(),
    )
}

/// It is drawn only on a terminal, and cleared when dropped. With no length it only counts.
pub fn progress(length: Option<u64>, unit: &str) -> ProgressBar {
    let template = match length {
        Some(_) => format!("{{msg}} [{{bar:30}}] {{human_pos}}/{{human_len}} {unit}, {{eta}} left"),
        None if unit.is_empty() => "{spinner} {msg} ({elapsed})".to_owned(),
        None => format!("{{spinner}} {{msg}}: {{human_pos}} {unit} in {{elapsed}}"),
    };
    let style = ProgressStyle::with_template(&template).expect("the templates are fixed").progress_chars("=> ");
    let bar = length
        .map_or_else(ProgressBar::no_length, ProgressBar::new)
        .with_style(style)
        .with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(150));
    }
    bar
}
