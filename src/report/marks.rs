//! Finds the lines of a source at which it fails.

use crate::model::{Diagnosis, SourceFile};

/// How a diagnosis quotes its line.
const QUOTATION: &str = "The line is `";

/// The line that a finding names, if this source has it. Where a package's driver runs in the
/// submission's place, the line is the driver's, and then the quotation does not fit.
pub fn line_of_finding(finding: &Diagnosis, source: &SourceFile) -> Option<usize> {
    let number = finding.line?;
    let code = source.text.lines().nth(number.checked_sub(1)?)?.trim();
    let Some((_, quoted)) = finding.message.split_once(QUOTATION) else { return Some(number) };
    let start_of_quoted = quoted.split(['`', '…']).next().unwrap_or_default();
    code.starts_with(start_of_quoted).then_some(number)
}

/// The line of the first error that a compiler's log places in this source.
pub fn line_of_compile_error(log: &str, source: &SourceFile) -> Option<usize> {
    let mut places = Vec::new();
    for line in log.lines().filter(|line| !line.contains("warning:") && !line.contains("note:")) {
        places.extend(number_after_name(line, &source.name).map(|number| (number, line.contains("error"))));
    }
    // Rust, Python and Node give the place on a line of its own.
    let (number, _) = places.iter().find(|(_, is_error)| *is_error).or(places.first())?;
    (1..=source.text.lines().count()).contains(number).then_some(*number)
}

/// As in `a.c:12:5: error`, or `File "a.py", line 12`.
fn number_after_name(line: &str, name: &str) -> Option<usize> {
    let (before, after) = line.split_once(name)?;
    if before.ends_with(|last: char| last.is_alphanumeric() || last == '_') {
        return None;
    }
    let after = after.strip_prefix(':').or(after.strip_prefix("\", line "))?;
    after.split(|character: char| !character.is_ascii_digit()).next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn source(name: &str) -> SourceFile {
        SourceFile { name: name.to_owned(), text: "one\n  two\nthree\n".to_owned(), is_cut: false }
    }

    #[test]
    fn a_compile_error_is_marked_and_a_warning_is_not() {
        let log = "a.c:1:2: warning: unused\ndata.c:2:1: error: no\nIn file included from a.c:1:\na.c:3:1: error: no";
        assert_eq!(line_of_compile_error(log, &source("a.c")), Some(3));
        assert_eq!(line_of_compile_error("  File \"a.py\", line 2\nSyntaxError", &source("a.py")), Some(2));
        assert_eq!(line_of_compile_error("a.c:4:1: error: no", &source("a.c")), None);
    }

    #[test]
    fn a_finding_about_another_text_marks_nothing() {
        for (line, quoted, marked) in
            [(2, "two", Some(2)), (2, "tw…", Some(2)), (1, "two", None), (0, "", None), (9, "", None)]
        {
            let finding =
                Diagnosis { line: Some(line), ..Diagnosis::new("crashes-at", format!("The line is `{quoted}`.")) };
            assert_eq!(line_of_finding(&finding, &source("a.py")), marked, "{line} {quoted}");
        }
    }
}
