//! Colours, columns and wrapping, measured in terminal cells so that Hangul lines up.

use crate::model::Verdict;
use crate::wording::printable;
use anstyle::{AnsiColor, Style};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

const LINE_WIDTH: usize = 100;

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

/// Without its colour codes.
fn width(text: &str) -> usize {
    anstream::adapter::strip_str(text).map(UnicodeWidthStr::width).sum()
}

pub fn shortened(text: &str, most: usize) -> String {
    let mut used = 0;
    let fits = |character: &char| {
        used += character.width().unwrap_or(0);
        used < most
    };
    if text.width() <= most { text.to_owned() } else { text.chars().take_while(fits).chain(['…']).collect() }
}

/// Someone else's text, set off by a bar so that it cannot pass for part of the report.
pub fn quoted(text: &str) -> String {
    printable(text).lines().map(|line| format!("  {} {}\n", dim("│"), shortened(line, 2 * LINE_WIDTH))).collect()
}

pub fn wrapped(text: &str) -> String {
    let mut lines = vec![String::new()];
    for word in printable(text).split_whitespace() {
        match lines.last_mut().filter(|line| line.is_empty() || line.width() + word.width() + 2 <= LINE_WIDTH) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(format!(" {word}")),
        }
    }
    lines.iter().map(|line| format!(" {line}\n")).collect()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
}

/// Its cells must be printable already.
pub struct Table<const N: usize> {
    aligns: [Align; N],
    rows: Vec<[String; N]>,
}

impl<const N: usize> Table<N> {
    pub fn new(aligns: [Align; N]) -> Self {
        Self { aligns, rows: Vec::new() }
    }

    pub fn add(&mut self, row: [String; N]) {
        self.rows.push(row);
    }
}

impl<const N: usize> std::fmt::Display for Table<N> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let widths: [usize; N] =
            std::array::from_fn(|column| self.rows.iter().map(|row| width(&row[column])).max().unwrap_or(0));
        for row in &self.rows {
            let padded = |column: usize| {
                let (cell, padding) = (&row[column], " ".repeat(widths[column] - width(&row[column])));
                if self.aligns[column] == Align::Left {
                    format!("  {cell}{padding}")
                } else {
                    format!("  {padding}{cell}")
                }
            };
            writeln!(
                formatter,
                "{}",
                (0..N).filter(|&column| widths[column] > 0).map(padded).collect::<String>().trim_end()
            )?;
        }
        Ok(())
    }
}
