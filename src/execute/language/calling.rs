//! What the judge and a harness say to each other: a line for each case, each way.

use crate::model::Argument;
use crate::wording::beginning;

/// Arguments end with `;`, and a grid's rows with `,`.
pub fn encode_arguments(arguments: &[Argument]) -> String {
    let row = |row: &Vec<i64>| row.iter().map(i64::to_string).collect::<Vec<_>>().join(" ") + ",";
    let argument = |argument: &Argument| match argument {
        Argument::Integer(value) => format!("{value};"),
        Argument::Grid(rows) => rows.iter().map(row).collect::<String>() + ";",
    };
    arguments.iter().map(argument).collect::<String>() + "\n"
}

/// A program's input on one line, for a warm harness.
pub fn encode_input(input: &str) -> String {
    input.replace('\n', "\x1f") + "\n"
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Returned<'a> {
    /// `=14`. From a warm program, all that it printed.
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
            Some((b'?', described)) => {
                let described = beginning(described, 120);
                let (kind, value) = described.split_once(' ').unwrap_or((&described, ""));
                Self::OtherType(kind.to_owned(), value.to_owned())
            }
            Some((b'#', cause)) => Self::Missing(beginning(cause, 300)),
            _ => Self::Nothing,
        }
    }
}
