//! What is added to the message of a failed case, where its output shows the cause.

use super::classify::last_words;
use crate::execute::language::Build;
use crate::execute::sandbox::Output;
use crate::model::{Style, Verdict};

const PRINTED_INSTEAD: &str = "it printed the answer, and a function must return it instead";
const THREAD_CRASHED: &str = "a thread crashed, which does not end the program";
/// Only so long an answer is sought among the prints, of which no more is kept.
const LONGEST_PRINTED_ANSWER: usize = 16 << 10;

pub fn remark(verdict: Verdict, output: &Output, answer: &[u8], build: &Build) -> Option<&'static str> {
    let said = last_words(output);
    if let Some(hint) = build.hint_after(&said) {
        Some(hint)
    } else if verdict != Verdict::Wa {
        None
    } else if shows_crashed_thread(&said) {
        Some(THREAD_CRASHED)
    } else if build.style == Style::Function && ends_with_answer(&output.stdout, answer) {
        Some(PRINTED_INSTEAD)
    } else {
        None
    }
}

pub fn shows_crashed_thread(said: &str) -> bool {
    said.contains("Exception in thread") || said.contains(" panicked at ")
}

/// Whether the last line is the answer, however the language writes brackets, quotes and booleans.
fn ends_with_answer(printed: &[u8], answer: &[u8]) -> bool {
    let last_line = printed.trim_ascii_end().rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
    if last_line.is_empty() || answer.len() > LONGEST_PRINTED_ANSWER {
        return false;
    }
    words(last_line) == words(answer)
}

fn words(text: &[u8]) -> Vec<Vec<u8>> {
    let pieces = text.split(|byte| byte.is_ascii_whitespace() || b"[](),'\"".contains(byte));
    pieces.filter(|piece| !piece.is_empty()).map(<[u8]>::to_ascii_lowercase).collect()
}
