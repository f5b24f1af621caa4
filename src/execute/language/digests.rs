//! The digest by which a stored result is matched with a submission.

use super::configured::Language;
use super::style::Form;
use crate::model::{Signature, Style, digest_key};
use serde::Serialize;

/// All that decides how a source is built and run.
#[derive(Serialize)]
struct Key<'a> {
    language: &'a str,
    compile: &'a [Vec<String>],
    run: &'a [String],
    time_factor: f64,
    signature: Option<&'a Signature>,
    style: Option<Style>,
    refusal: Option<&'a str>,
}

pub fn digest_of(source: &[u8], language: &Language, signature: Option<&Signature>, form: &Form) -> String {
    let key = Key {
        language: &language.id,
        compile: &language.compile,
        run: &language.run,
        time_factor: language.time_factor,
        signature,
        style: form.style(),
        refusal: form.refusal(),
    };
    digest_key(&key, [source])
}
