//! Colours, columns and wrapping, measured in terminal cells so that Hangul lines up.

use crate::model::{Align, Table, Verdict};
use crate::wording::printable;
use anstyle::{AnsiColor, Style};
use textwrap::core::display_width;
use textwrap::{Options, WordSplitter};
use unicode_width::UnicodeWidthChar;

const LINE_WIDTH: usize = 100;
const LONGEST_QUOTED_LINE: usize = 200;
const INDENT: &str = "  ";

pub fn paint(style: Style, text: &str) -> String {
    format!("{style}{text}{style:#}")
}

pub fn bold(text: &str) -> String {
    paint(Style::new().bold(), text)
}

pub fn dim(text: &str) -> String {
    paint(Style::new().dimmed(), text)
}

pub fn verdict_colour(verdict: Verdict, text: &str) -> String {
    let colour = match verdict {
        Verdict::Ac => AnsiColor::Green,
        Verdict::Wa => AnsiColor::Red,
        Verdict::Je => AnsiColor::Magenta,
        Verdict::Skip => return dim(text),
        _ => AnsiColor::Yellow,
    };
    paint(colour.on_default().bold(), text)
}

/// "WA Wrong Answer", in its colour.
pub fn verdict_in_full(verdict: Verdict) -> String {
    verdict_colour(verdict, &format!("{verdict} {}", verdict.title()))
}

/// At most `most` cells wide, ending in `…` if it was cut.
pub fn shortened(text: &str, most: usize) -> String {
    if display_width(text) <= most {
        return text.to_owned();
    }

    let mut kept = String::new();
    let mut width = 0;
    for character in text.chars() {
        width += character.width().unwrap_or(0);
        if width >= most {
            break;
        }
        kept.push(character);
    }
    kept + "…"
}

/// Someone else's text, set off by a bar so that it cannot pass for part of the report.
pub fn quoted(text: &str) -> String {
    let bar = dim("│");
    printable(text).lines().map(|line| format!("{INDENT}{bar} {}\n", shortened(line, LONGEST_QUOTED_LINE))).collect()
}

pub fn wrapped(text: &str) -> String {
    // Ids and flags hold hyphens, and must stay whole to be copied.
    let options = Options::new(LINE_WIDTH)
        .initial_indent(INDENT)
        .subsequent_indent(INDENT)
        .word_splitter(WordSplitter::NoHyphenation)
        .break_words(false);
    textwrap::fill(&printable(text), options) + "\n"
}

/// Its cells must be printable already. A column with nothing in it is left out.
pub fn laid_out(table: &Table) -> String {
    let header: Option<Vec<String>> =
        table.header.as_ref().map(|titles| titles.iter().map(|title| dim(title)).collect());
    let rows: Vec<&Vec<String>> = header.iter().chain(&table.rows).collect();

    let mut widths = vec![0; table.columns.len()];
    for row in &rows {
        for (width, cell) in widths.iter_mut().zip(*row) {
            *width = display_width(cell).max(*width);
        }
    }

    let mut text = String::new();
    for row in rows {
        let mut line = String::new();
        for ((cell, &width), &align) in row.iter().zip(&widths).zip(&table.columns) {
            if width > 0 {
                line += INDENT;
                line += &padded(cell, width, align);
            }
        }
        text += line.trim_end();
        text.push('\n');
    }
    text
}

fn padded(cell: &str, width: usize, align: Align) -> String {
    let padding = " ".repeat(width - display_width(cell));
    match align {
        Align::Left => format!("{cell}{padding}"),
        Align::Right => format!("{padding}{cell}"),
    }
}
