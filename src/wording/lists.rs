//! Offers the valid choices to someone who gave an invalid one.

/// "a, b or c".
pub fn either<T: AsRef<str>>(choices: &[T]) -> String {
    let choices: Vec<&str> = choices.iter().map(AsRef::as_ref).collect();
    match choices.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => choices.concat(),
    }
}

/// The choice that `word` is likeliest to be a misspelling of.
pub fn closest_spelling<'a>(word: &str, choices: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    choices.into_iter().max_by_key(|choice| (strsim::jaro_winkler(&word, choice) * 1000.0) as u32)
}
