//! The digest by which a stored result is matched with a submission.

use super::configured::Language;
use super::style::Choice;
use crate::model::{Signature, Style, digest_key, digest_parts};
use serde::Serialize;

/// All that decides how a source is built and run.
#[derive(Serialize)]
struct Key<'a> {
    language: &'a str,
    compile: &'a [Vec<String>],
    run: &'a [String],
    time_factor: f64,
    signature: Option<&'a Signature>,
    style: Option<&'a Style>,
    refusal: Option<&'a str>,
}

pub fn digest_of(source: &[u8], language: &Language, signature: Option<&Signature>, choice: &Choice) -> String {
    let key = Key {
        language: &language.id,
        compile: &language.compile,
        run: &language.run,
        time_factor: language.time_factor,
        signature,
        style: choice.style.as_ref().ok(),
        refusal: choice.refusal(),
    };
    digest_key(&key, [source])
}

/// The digest in the reports of release 0.1. It must never change. It is of the source, after a
/// text such as `(Ok(Function), "c", [["cc", "{source}"]], ["{exe}"], 1.0)`.
pub fn digest_in_release_0_1(source: &[u8], language: &Language, style: &Result<Style, String>) -> String {
    fn quoted(text: &str) -> String {
        let mut escaped = String::new();
        for character in text.chars() {
            if character == '\'' {
                escaped.push(character);
            } else {
                escaped.extend(character.escape_debug());
            }
        }
        format!("\"{escaped}\"")
    }

    fn listed(items: impl Iterator<Item = String>) -> String {
        format!("[{}]", items.collect::<Vec<_>>().join(", "))
    }

    fn command(words: &[String]) -> String {
        listed(words.iter().map(|word| quoted(word)))
    }

    let style = match style {
        Ok(Style::Function) => "Ok(Function)".to_owned(),
        Ok(Style::Program) => "Ok(Program)".to_owned(),
        Err(cause) => format!("Err({})", quoted(cause)),
    };
    let id = quoted(&language.id);
    let compile = listed(language.compile.iter().map(|words| command(words)));
    let run = command(&language.run);
    let factor = language.time_factor;
    let factor = if factor.fract() == 0.0 { format!("{factor:.1}") } else { factor.to_string() };

    digest_parts([format!("({style}, {id}, {compile}, {run}, {factor})").as_bytes(), source])
}
