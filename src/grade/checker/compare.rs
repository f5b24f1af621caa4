//! The built-in comparisons. Each is one pass, and describes only the first difference.

use crate::wording::{beginning, bytes_as_text, character_start};

const LINES_AROUND: usize = 2;
const BYTES_AROUND: usize = 120;
const LONGEST_TOKEN_SHOWN: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mismatch {
    pub message: String,
    /// The answer near the difference.
    pub expected: String,
    pub actual: String,
}

impl Mismatch {
    pub fn at(answer: &[u8], in_answer: usize, output: &[u8], in_output: usize, message: String) -> Self {
        Self { message, expected: excerpt(answer, in_answer), actual: excerpt(output, in_output) }
    }
}

fn excerpt(text: &[u8], at: usize) -> String {
    let window = character_start(text, at.saturating_sub(BYTES_AROUND))
        ..character_start(text, text.len().min(at + BYTES_AROUND));
    let is_break = |index: &usize| text[*index] == b'\n';
    let start = (window.start..at).rev().filter(is_break).nth(LINES_AROUND).map_or(window.start, |index| index + 1);
    let end = (at..window.end).filter(is_break).nth(LINES_AROUND).unwrap_or(window.end);
    let shown = bytes_as_text(&text[start..end]);
    let mark = |is_cut: bool| if is_cut { "…" } else { "" };
    format!("{}{}{}", mark(start > 0), shown.strip_suffix('\n').unwrap_or(&shown), mark(end + 1 < text.len()))
}

fn line_of(text: &[u8], at: usize) -> usize {
    text[..at].iter().filter(|&&byte| byte == b'\n').count() + 1
}

/// Each token, and where it starts.
fn split(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let tokens = text.split(|byte| matches!(byte, b' ' | b'\t'..=b'\r')).filter(|token| !token.is_empty());
    tokens.map(|token| (token.as_ptr().addr() - text.as_ptr().addr(), token))
}

/// A decimal number. Rust's parser alone would also take `nan` and `inf`.
fn number(token: &[u8]) -> Option<f64> {
    let is_decimal = token.iter().all(|byte| byte.is_ascii_digit() || b"+-.eE".contains(byte));
    str::from_utf8(token).ok().filter(|_| is_decimal)?.parse().ok().filter(|value: &f64| value.is_finite())
}

fn is_close(expected: &[u8], actual: &[u8], tolerance: f64) -> bool {
    number(expected)
        .zip(number(actual))
        .is_some_and(|(expected, actual)| (actual - expected).abs() <= tolerance * expected.abs().max(1.0))
}

pub fn tokens(answer: &[u8], output: &[u8], tolerance: Option<f64>) -> Option<Mismatch> {
    let (mut wanted, mut given) = (split(answer), split(output));
    loop {
        let (expected, actual) = match (wanted.next(), given.next()) {
            (None, None) => return None,
            (Some((_, expected)), Some((_, actual)))
                if expected.eq_ignore_ascii_case(actual)
                    || tolerance.is_some_and(|tolerance| is_close(expected, actual, tolerance)) =>
            {
                continue;
            }
            differing => differing,
        };
        let name = |token: Option<(usize, &[u8])>, otherwise: &str| {
            token.map_or(otherwise.to_owned(), |(_, token)| beginning(token, LONGEST_TOKEN_SHOWN))
        };
        let (in_answer, in_output) =
            (expected.map_or(answer.len(), |(at, _)| at), actual.map_or(output.len(), |(at, _)| at));
        let nothing = if split(output).next().is_none() { "no output" } else { "the end of the output" };
        let place = match line_of(output, in_output) {
            1 => String::new(),
            line => format!("line {line}: "),
        };
        let message =
            format!("{place}expected {}, got {}", name(expected, "the end of the output"), name(actual, nothing));
        return Some(Mismatch::at(answer, in_answer, output, in_output, message));
    }
}

pub fn exact(answer: &[u8], output: &[u8]) -> Option<Mismatch> {
    if answer == output {
        return None;
    }
    let at = answer.iter().zip(output).take_while(|(expected, actual)| expected == actual).count();
    let name = |text: &[u8]| match text.get(at) {
        None => "the end of the output".to_owned(),
        Some(b'\n') => "the end of the line".to_owned(),
        Some(_) => {
            let rest = text[character_start(text, at)..].split(|&byte| byte == b'\n').next().unwrap_or_default();
            format!("`{}`", beginning(rest, LONGEST_TOKEN_SHOWN))
        }
    };
    Some(Mismatch::at(
        answer,
        at,
        output,
        at,
        format!("line {}: expected {}, got {}", line_of(output, at), name(answer), name(output)),
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn tokens_ignore_spacing_and_case_but_not_spelling() {
        assert_eq!(tokens(b"Yes 14\n", b"\x0b yES\r\n\x0c14", None), None);
        for output in ["014", "+14", "14.0", "14 14", "", "14\0"] {
            assert!(tokens(b"14\n", output.as_bytes(), None).is_some(), "{output:?}");
        }
    }

    #[test]
    fn a_tolerance_is_absolute_or_relative_and_takes_decimals_only() {
        let passes = |answer: &str, output: &str| tokens(answer.as_bytes(), output.as_bytes(), Some(1e-3)).is_none();
        assert!(passes("0", "0.0009") && passes("1000", "1000.9") && passes("16", "+1.6e1") && passes("a 1", "A 1."));
        for output in ["nan", "inf", "0x10", "16.1", "1e999", "16f"] {
            assert!(!passes("16", output), "{output}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_mismatch_is_described_briefly(shared in prop::collection::vec(any::<u8>(), 0..600), answer: Vec<u8>, output: Vec<u8>) {
            let (answer, output) = ([&shared[..], &answer].concat(), [&shared[..], &output].concat());
            prop_assert_eq!(exact(&answer, &output).is_none(), answer == output);
            for mismatch in [exact(&answer, &output), tokens(&answer, &output, Some(0.5))].into_iter().flatten() {
                prop_assert!(mismatch.actual.len() < 1100 && mismatch.message.len() < 400);
            }
        }
    }
}
