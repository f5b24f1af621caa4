//! Separated values, each with its place in the text.

use csv_core::{ReadFieldResult, ReaderBuilder};
use std::ops::Range;

pub struct Field {
    pub text: String,
    /// With its quotes.
    pub span: Range<usize>,
}

pub struct Line {
    pub fields: Vec<Field>,
    /// Where it starts in the file, from 1.
    pub number: usize,
}

impl Line {
    /// Without the spaces around it. A short line has blanks at its end.
    pub fn text(&self, column: usize) -> &str {
        self.fields.get(column).map_or("", |field| field.text.trim())
    }

    pub fn is_blank(&self) -> bool {
        self.fields.iter().all(|field| field.text.trim().is_empty())
    }

    pub fn end(&self) -> usize {
        self.fields.last().map_or(0, |field| field.span.end)
    }
}

pub fn split(text: &str, separator: u8) -> Vec<Line> {
    let mut reader = ReaderBuilder::new().delimiter(separator).build();
    let mut value = vec![0; text.len() + 1];
    let mut lines = Vec::new();
    let mut fields: Vec<Field> = Vec::new();
    let (mut start, mut position, mut length) = (0, 0, 0);
    let (mut number, mut counted_to) = (1, 0);

    loop {
        let (outcome, read, written) = reader.read_field(&text.as_bytes()[position..], &mut value[length..]);
        position += read;
        length += written;
        let record_end = match outcome {
            ReadFieldResult::InputEmpty => continue,
            ReadFieldResult::Field { record_end } => record_end,
            ReadFieldResult::End | ReadFieldResult::OutputFull => return lines,
        };

        // The reader takes what ends a field with it, and what ended the lines before with the next line's first.
        let end = if read > 0 { position - 1 } else { position };
        if fields.is_empty() {
            start = end - text[start..end].trim_start_matches(['\r', '\n']).len();
            number += text[counted_to..start].matches('\n').count();
            counted_to = start;
        }
        fields.push(Field { text: String::from_utf8_lossy(&value[..length]).into_owned(), span: start..end });
        (start, length) = (position, 0);
        if record_end {
            lines.push(Line { fields: std::mem::take(&mut fields), number });
        }
    }
}

/// In quotes if it `was_quoted` or needs them.
pub fn field_text(value: &str, separator: u8, was_quoted: bool) -> String {
    if was_quoted || value.contains([char::from(separator), '"', '\n', '\r']) {
        format!("\"{}\"", value.replace('"', "\"\""))
    } else {
        value.to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn each_field_is_found_with_its_place(
            rows in prop::collection::vec(prop::collection::vec(("[a김,;\" \n\r]{0,4}", any::<bool>()), 2..5), 1..5),
            line_end in "\n|\r\n|\r|\r\n\r\n",
            has_last_end in any::<bool>(),
        ) {
            let written: Vec<Vec<String>> =
                rows.iter().map(|row| row.iter().map(|(value, quoted)| field_text(value, b';', *quoted)).collect()).collect();
            let mut text = written.iter().map(|row| row.join(";")).collect::<Vec<_>>().join(&line_end);
            text.extend(has_last_end.then_some(line_end));

            let lines = split(&text, b';');
            prop_assert_eq!(lines.len(), rows.len());
            for ((line, row), written) in lines.iter().zip(&rows).zip(&written) {
                prop_assert!(line.fields.iter().map(|field| &field.text).eq(row.iter().map(|(value, _)| value)));
                prop_assert!(line.fields.iter().map(|field| &text[field.span.clone()]).eq(written));
            }
        }
    }
}
