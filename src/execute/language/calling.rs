//! What the judge and a harness say to each other: a line for each case, each way.

use crate::model::Argument;
use crate::wording::beginning;
use std::fmt::Write;

/// Stands for a line end in a program's input: ASCII's unit separator.
const LINE_SEPARATOR: &str = "\x1f";
const LONGEST_DESCRIPTION: usize = 120;
const LONGEST_CAUSE: usize = 300;

/// Arguments end with `;`, and a grid's rows with `,`.
pub fn encode_arguments(arguments: &[Argument]) -> String {
    let mut line = String::new();
    for argument in arguments {
        match argument {
            Argument::Integer(value) => push_numbers(&mut line, &[*value]),
            Argument::Grid(rows) => {
                for row in rows {
                    push_numbers(&mut line, row);
                    line.push(',');
                }
            }
        }
        line.push(';');
    }
    line + "\n"
}

fn push_numbers(line: &mut String, numbers: &[i64]) {
    for (index, number) in numbers.iter().enumerate() {
        if index > 0 {
            line.push(' ');
        }
        // Writing to a string cannot fail.
        let _ = write!(line, "{number}");
    }
}

/// A program's input on one line, for a warm harness.
pub fn encode_input(input: &str) -> String {
    input.replace('\n', LINE_SEPARATOR) + "\n"
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Returned<'a> {
    /// `=14`. From a warm program, all that it printed, with spaces for line ends.
    Value(&'a [u8]),
    /// `?str '14'`: its type, then the value.
    OtherType(String, String),
    /// `#…`: why there is nothing to call.
    Missing(String),
    Nothing,
}

impl<'a> Returned<'a> {
    pub fn decode(line: &'a [u8]) -> Self {
        match line.trim_ascii_end().split_first() {
            Some((b'=', value)) => Self::Value(value),
            Some((b'?', description)) => {
                let description = beginning(description, LONGEST_DESCRIPTION);
                let (kind, value) = description.split_once(' ').unwrap_or((&description, ""));
                Self::OtherType(kind.to_owned(), value.to_owned())
            }
            Some((b'#', cause)) => Self::Missing(beginning(cause, LONGEST_CAUSE)),
            _ => Self::Nothing,
        }
    }
}
