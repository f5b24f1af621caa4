//! JSON, with the characters that could steer a terminal written as escapes.

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};
use std::io::{self, Write};

pub fn is_ours(start: &str) -> bool {
    start.split_whitespace().collect::<String>().starts_with("{\"schema\":")
}

pub fn write(report: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    report.serialize(&mut Serializer::with_formatter(&mut *out, Escaping::Controls))?;
    out.write_all(b"\n")
}

/// Safe inside a page's `<script>` element too.
pub(super) fn for_page(data: &impl Serialize) -> io::Result<String> {
    let mut bytes = Vec::new();
    data.serialize(&mut Serializer::with_formatter(&mut bytes, Escaping::ControlsAndMarkup))?;
    String::from_utf8(bytes).map_err(io::Error::other)
}

#[derive(Clone, Copy)]
enum Escaping {
    Controls,
    ControlsAndMarkup,
}

impl Escaping {
    fn covers(self, character: char) -> bool {
        match self {
            Self::Controls => character.is_control(),
            Self::ControlsAndMarkup => character.is_control() || matches!(character, '<' | '>' | '&'),
        }
    }
}

impl Formatter for Escaping {
    fn write_string_fragment<W: ?Sized + Write>(&mut self, out: &mut W, fragment: &str) -> io::Result<()> {
        let mut written = 0;
        for (at, character) in fragment.char_indices().filter(|&(_, character)| self.covers(character)) {
            write!(out, "{}\\u{:04x}", &fragment[written..at], character as u32)?;
            written = at + character.len_utf8();
        }
        out.write_all(&fragment.as_bytes()[written..])
    }
}
