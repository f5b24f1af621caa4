//! Times on a course site's clock. No download says which zone that is, so none is used.

use jiff::civil::{Date, DateTime, Time};
use regex::Regex;
use std::sync::LazyLock;

/// Of a date whose parts have one space between them.
const DATE_FORMATS: [&str; 5] = ["%Y %m %d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y"];
const EXAMPLE: &str = "like \"2026-03-01 23:59\"";

/// A date, and perhaps a time and what follows that.
static PARTS: LazyLock<Regex> = LazyLock::new(|| {
    let weekday = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,?\s+)?";
    let date = r"(\w+[-/. ]+\w+[-/., ]+\d+)\.?";
    let time = r"(?:(?:[-t_, ]|at)+(\d\d?)[-:](\d\d)(?:[-:](\d\d))?\s*(am|pm)?(.*))?";
    Regex::new(&format!("^{weekday}{date}{time}$")).expect("the pattern is fixed")
});

/// A date alone stands for the end of that day.
pub fn parse_moment(text: &str) -> Result<DateTime, String> {
    let not_understood = || format!("expected a date and a time, {EXAMPLE}, found `{text}`");
    let lower_case = text.trim().to_lowercase();
    let parts = PARTS.captures(&lower_case).ok_or_else(not_understood)?;
    let part = |place: usize| parts.get(place).map_or("", |found| found.as_str());

    let words: Vec<&str> = part(1).split(['-', '/', '.', ',', ' ']).filter(|word| !word.is_empty()).collect();
    let are_numbers = words.iter().all(|word| word.parse::<u32>().is_ok());
    if are_numbers && words[0].len() != 4 {
        return Err(format!(
            "`{text}` does not say which is the day and which the month; put the year first, {EXAMPLE}"
        ));
    }
    if !part(6).trim().is_empty() {
        return Err(format!("give `{text}` as the course site shows it, with no zone, since a download records none"));
    }
    let date = DATE_FORMATS.iter().find_map(|format| Date::strptime(format, words.join(" ")).ok());
    let date = date.filter(|date| date.year() >= 1000).ok_or_else(not_understood)?;

    let number = |place: usize| part(place).parse::<i8>().unwrap_or(0);
    let time = match (part(2), part(5)) {
        ("", _) => Time::new(23, 59, 59, 0),
        (_, "") => Time::new(number(2), number(3), number(4), 0),
        _ if number(2) > 12 => return Err(not_understood()),
        (_, half) => Time::new(number(2) % 12 + if half == "pm" { 12 } else { 0 }, number(3), number(4), 0),
    };
    Ok(date.to_datetime(time.map_err(|_| not_understood())?))
}

/// As reports record it.
fn moment_text(moment: DateTime) -> String {
    moment.strftime("%Y-%m-%d %H:%M:%S").to_string()
}

pub fn recorded_time(text: &str) -> Option<String> {
    parse_moment(text).ok().map(moment_text)
}

/// Whoever says 23:59 means the end of the day, and not a minute before it.
pub fn parse_due(text: &str) -> Result<String, String> {
    let moment = parse_moment(text)?;
    let is_whole_minute = moment.minute() == 59 && text.matches(':').count() == 1;
    Ok(moment_text(if is_whole_minute { moment.with().second(59).build().unwrap_or(moment) } else { moment }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_the_same_moment() {
        for text in [
            "2026-03-01 22:15",
            "2026-03-01T22:15:00",
            "2026/3/1 22:15",
            "2026. 3. 1. 22:15",
            "2026-03-01-22-15-00",
            "Sunday, 1 March 2026, 10:15 PM",
            "March 1, 2026 at 10:15pm",
            "1 mar 2026 22:15",
        ] {
            assert_eq!(parse_due(text).as_deref(), Ok("2026-03-01 22:15:00"), "{text}");
        }
        assert_eq!(parse_due("2026-03-01").unwrap(), "2026-03-01 23:59:59");
        assert_eq!(parse_due("2026-03-01 11:59 PM").unwrap(), "2026-03-01 23:59:59");
        assert_eq!(parse_due("2026-03-01 23:59:00").unwrap(), "2026-03-01 23:59:00");
        assert_eq!(parse_due("2026-03-01 12:05 am").unwrap(), "2026-03-01 00:05:00");
    }

    #[test]
    fn what_could_be_misread_is_refused() {
        for (text, cause) in [
            ("03/01/2026 10:00", "which is the day"),
            ("2026-03-01T10:00+09:00", "no zone"),
            ("2026-03-01 10:00 KST", "no zone"),
            ("2026-02-30", "expected a date"),
            ("2026-03-01 25:00", "expected a date"),
            ("1 March 26", "expected a date"),
            ("friday", "expected a date"),
        ] {
            assert!(parse_due(text).unwrap_err().contains(cause), "{text}");
        }
    }
}
