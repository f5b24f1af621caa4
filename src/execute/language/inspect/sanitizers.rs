//! Reads what the sanitizers and the watcher say of a native program, and puts its cause in plain words.

use super::trace::FaultKind;
use regex::Regex;
use std::sync::LazyLock;

/// A line that starts a report, and the stack that follows it.
static REPORT: LazyLock<Regex> = LazyLock::new(|| {
    let start = r"(?:runtime error: (?<undefined>.*)|(?:ERROR: AddressSanitizer:|Fatal signal) (?<error>.*))\n";
    let pattern = format!(r"{start}(?:(?:[^ \n]|  ?[^ #\n]).*\n|\n){{0,4}}?(?<trace>(?: +#\d+ .*\n)+)");
    Regex::new(&pattern).expect("the pattern is tested")
});
/// What the C and C++ libraries say before they abort.
static LAST_WORDS: LazyLock<Regex> = LazyLock::new(|| {
    let assertion = r"Assertion ['`](?<condition>.*)' failed";
    let exception = r"throwing an instance of '(?<exception>.*)'\n(?: +what\(\): +(?<what>.*))?";
    let misuse = r"(?ms:^Error: (?<misuse>.*?)\.?\n\n)";
    Regex::new(&format!("{assertion}|{exception}|{misuse}")).expect("the pattern is tested")
});

const OUT_OF_RANGE: &str = "an index is outside its vector, string or array";
/// By how a sanitizer's or a signal's name for it starts.
const ERRORS: [(&str, &str); 12] = [
    ("heap-buffer", OUT_OF_RANGE),
    ("stack-buffer", OUT_OF_RANGE),
    ("dynamic-stack-buffer", OUT_OF_RANGE),
    ("global-buffer", OUT_OF_RANGE),
    ("heap-use-after-free", "it used memory that was freed, as when a vector grows under an iterator or reference"),
    ("stack-use-after", "it used a local variable after its end"),
    ("attempting double-free", "it freed the same memory twice"),
    ("SEGV", "it used memory that is not its own, through a bad index or pointer"),
    ("BUS", "it used memory that is not its own, through a bad index or pointer"),
    ("FPE", "it divided by zero"),
    ("ILL", "it ran a trap, or an instruction that this machine lacks"),
    ("ABRT", "it aborted, as it does when a check fails"),
];
/// By some words of what libstdc++'s debug mode says.
const MISUSES: [(&str, &str); 4] = [
    ("out-of-bounds index", OUT_OF_RANGE),
    ("singular iterator", "it used an iterator after its container grew, or its item was erased"),
    ("irreflexive", "its comparison is true for equal items, as `<=` and `>=` are"),
    ("not partitioned", "it searched a range that is not sorted"),
];
const ARITHMETIC: [&str; 4] = ["signed integer overflow", "shift", "negation of", "outside the range of representable"];

pub struct Report<'a> {
    pub cause: String,
    pub kind: FaultKind,
    /// It holds addresses.
    pub trace: &'a str,
}

/// In the order in which they were made.
pub fn reports(stderr: &str) -> Vec<Report<'_>> {
    let mut reports = Vec::new();
    for found in REPORT.captures_iter(stderr) {
        let (cause, kind) = match (found.name("undefined"), found.name("error")) {
            (Some(text), _) if ARITHMETIC.iter().any(|words| text.as_str().contains(words)) => {
                (text.as_str().to_owned(), FaultKind::Arithmetic)
            }
            (Some(text), _) => (text.as_str().to_owned(), FaultKind::Other),
            (_, Some(text)) if text.as_str().starts_with("stack-overflow") => {
                ("stack overflow".to_owned(), FaultKind::StackOverflow)
            }
            (_, text) => (plain_error(text.map_or("", |text| text.as_str()), stderr), FaultKind::Other),
        };
        reports.push(Report { cause, kind, trace: found.name("trace").map_or("", |trace| trace.as_str()) });
    }
    reports
}

fn plain_error(error: &str, stderr: &str) -> String {
    if error.starts_with("ABRT")
        && let Some(cause) = cause_of_abort(stderr)
    {
        return cause;
    }
    let name = error.split([':', '(']).next().unwrap_or(error).split(" on ").next().unwrap_or(error).trim();
    match ERRORS.iter().find(|(start, _)| error.starts_with(start)) {
        Some((_, words)) => format!("{words} ({name})"),
        None => name.to_owned(),
    }
}

fn cause_of_abort(stderr: &str) -> Option<String> {
    let found = LAST_WORDS.captures_iter(stderr).last()?;
    if let Some(misuse) = found.name("misuse") {
        let misuse = misuse.as_str().split_whitespace().collect::<Vec<_>>().join(" ");
        let known = MISUSES.iter().find(|(words, _)| misuse.contains(words));
        return Some(known.map(|(_, plain)| format!("{plain} ({misuse})")).unwrap_or(misuse));
    }
    let Some(condition) = found.name("condition").map(|condition| condition.as_str()) else {
        let what = found.name("what").map(|what| format!(": {}", what.as_str())).unwrap_or_default();
        return Some(format!("nothing caught the exception {}{what}", &found["exception"]));
    };

    // The standard library's own conditions.
    Some(if condition.starts_with("__") && condition.contains("size()") {
        OUT_OF_RANGE.to_owned()
    } else if ["!this->empty()", "!empty()"].contains(&condition) {
        "it took an item from an empty container".to_owned()
    } else {
        format!("the assertion `{condition}` failed")
    })
}
