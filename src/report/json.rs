//! JSON, with the characters that could steer a terminal written as escapes.

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};
use std::io::{self, Write};

pub fn is_ours(start: &str) -> bool {
    start.split_whitespace().collect::<String>().starts_with("{\"schema\":")
}

pub fn write(report: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    report.serialize(&mut Serializer::with_formatter(&mut *out, Escaping { markup: false }))?;
    out.write_all(b"\n")
}

/// Safe inside a page's `<script>` element too.
pub(super) fn for_page(data: &impl Serialize) -> io::Result<String> {
    let mut bytes = Vec::new();
    data.serialize(&mut Serializer::with_formatter(&mut bytes, Escaping { markup: true }))?;
    String::from_utf8(bytes).map_err(io::Error::other)
}

struct Escaping {
    markup: bool,
}

impl Formatter for Escaping {
    fn write_string_fragment<W: ?Sized + Write>(&mut self, out: &mut W, fragment: &str) -> io::Result<()> {
        let is_escaped = |character: char| character.is_control() || self.markup && "<>&".contains(character);
        let mut written = 0;
        for (at, character) in fragment.char_indices().filter(|&(_, character)| is_escaped(character)) {
            write!(out, "{}\\u{:04x}", &fragment[written..at], character as u32)?;
            written = at + character.len_utf8();
        }
        out.write_all(&fragment.as_bytes()[written..])
    }
}
