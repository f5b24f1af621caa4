//! Turns source code into a tree, with a bound on the work that it may take.

use rustix::time::{ClockId, clock_gettime};
use std::collections::HashSet;
use std::ops::ControlFlow;
use std::time::Duration;
use tree_sitter::{ParseOptions, ParseState, Parser, Point, Tree};

/// Real code takes under a twentieth of this time. The bound is not a count of the parser's steps,
/// as one step of recovery from an error can take any time. It is CPU time, which a busy machine
/// does not use up.
const TIME_FOR_ANY_FILE: Duration = Duration::from_millis(500);
const TIME_FOR_EACH_BYTE: Duration = Duration::from_micros(5);

/// The Python grammar overflows a buffer at 384 levels of indentation. Python itself allows 100.
const MOST_INDENTATIONS: usize = 300;

/// The tree has error nodes where the grammar rejects the text. There is none if the text would
/// take too much work.
pub fn parse(text: &str, grammar: &tree_sitter::Language) -> Option<Tree> {
    if count_indentations(text) > MOST_INDENTATIONS {
        return None;
    }
    let bytes = digestible(text);

    let deadline = thread_time() + TIME_FOR_ANY_FILE + TIME_FOR_EACH_BYTE * u32::try_from(text.len()).ok()?;
    let mut check_time =
        |_: &ParseState| if thread_time() < deadline { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
    let mut read = |offset: usize, _: Point| bytes.get(offset..).unwrap_or_default();

    let mut parser = Parser::new();
    parser.set_language(grammar).ok()?;
    parser.parse_with_options(&mut read, None, Some(ParseOptions::new().progress_callback(&mut check_time)))
}

fn thread_time() -> Duration {
    Duration::try_from(clock_gettime(ClockId::ThreadCPUTime)).unwrap_or_default()
}

/// How many different runs of blanks the text has, which no depth of indentation can exceed.
fn count_indentations(text: &str) -> usize {
    let joined_lines = text.replace("\\\n", "");
    let runs: HashSet<&str> = joined_lines.split(|character| character != ' ' && character != '\t').collect();
    runs.len()
}

/// The text as every grammar can take it. Each byte keeps its place.
fn digestible(text: &str) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();

    // The Kotlin grammar rejects names in Hangul and Chinese. A character literal must stay one letter.
    for (start, character) in text.char_indices() {
        if !character.is_ascii() && character.is_alphabetic() && !text[..start].ends_with('\'') {
            bytes[start..start + character.len_utf8()].fill(b'z');
        }
    }

    // It also loops for ever on an annotation that ends the text.
    bytes.push(b'\n');
    bytes
}
