//! Picks the cause of a crash out of all that a program printed.

use crate::model::{CaseResult, Verdict};
use crate::report::note::exception_line;

/// How the runtimes of C, C++ and Swift begin their last words, which name no exception.
const LAST_WORDS: [&str; 4] = ["what():", "terminate called", "Assertion", "Fatal error:"];

pub fn cause_of_crash(case: &CaseResult) -> Option<&str> {
    if case.verdict != Verdict::Re {
        return None;
    }
    let mut lines = case.output.as_deref()?.lines();
    exception_line(case)
        .or_else(|| lines.rfind(|line| LAST_WORDS.iter().any(|words| line.contains(words))))
        .map(str::trim)
}

/// The name of the exception, which many submissions may share.
pub fn kind_of_crash(case: &CaseResult) -> Option<&str> {
    let mut words = cause_of_crash(case)?.split(|character: char| !character.is_alphanumeric());
    words.find(|word| ["Error", "Exception"].iter().any(|ending| word.len() > ending.len() && word.ends_with(ending)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn crash(output: &str) -> CaseResult {
        CaseResult { output: Some(output.into()), ..CaseResult::new("1", Verdict::Re) }
    }

    #[test]
    fn the_cause_is_found_among_other_prints() {
        let java = crash("7\nException in thread \"main\" java.lang.ArithmeticException: / by zero\n\tat Main.main");
        assert_eq!(kind_of_crash(&java), Some("ArithmeticException"));

        let cpp = crash("7\nterminate called after throwing an instance of 'std::out_of_range'\n  what():  map::at\n");
        assert_eq!((cause_of_crash(&cpp), kind_of_crash(&cpp)), (Some("what():  map::at"), None));
        assert_eq!(cause_of_crash(&crash("just a print")), None);
    }
}
