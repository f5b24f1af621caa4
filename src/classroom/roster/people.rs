//! Reads a roster: finds its header, and the ids and names in each row.

use super::sheet::{Line, split};
use crate::files::{self, SavedText, argument_name};
use crate::model::{Error, Result, RosterEntry};
use std::fmt::Display;
use std::path::Path;
use unicode_normalization::UnicodeNormalization;

const SEPARATORS: [u8; 4] = *b",\t;|";
const MOST_LINES_ABOVE_HEADER: usize = 20;
/// How the formats of Excel begin.
const WORKBOOK_STARTS: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];

/// Titles as `key_of` leaves them. Reports show the first of these ids that a student has.
const ID_TITLES: [&str; 18] = [
    "studentid",
    "studentnumber",
    "idnumber",
    "학번",
    "sisuserid",
    "sisloginid",
    "username",
    "userid",
    "loginid",
    "login",
    "아이디",
    "사용자명",
    "id",
    "identifier",
    "식별자",
    "emailaddress",
    "email",
    "이메일주소",
];
const FULL_NAME_TITLES: [&str; 7] = ["fullname", "studentname", "student", "name", "성명", "학생", "이름"];
const FIRST_NAME_TITLES: [&str; 3] = ["firstname", "givenname", "이름"];
const LAST_NAME_TITLES: [&str; 4] = ["lastname", "surname", "familyname", "성"];
/// Canvas's row of each assignment's points has this for a name.
const POINTS_ROW: &str = "pointspossible";

pub struct Roster {
    /// Of its file, for messages.
    pub(super) name: String,
    pub(super) saved: SavedText,
    pub(super) separator: u8,
    pub(super) header: Line,
    /// Of each title.
    keys: Vec<String>,
    /// Those below the header.
    pub(super) lines: Vec<Line>,
    pub(super) people: Vec<Person>,
}

pub struct Person {
    /// Their place in `lines`.
    pub line: usize,
    pub entry: RosterEntry,
    /// Each with its column's title.
    pub ids: Vec<(&'static str, String)>,
    /// Their name in each order, as `key_of` leaves it.
    pub name_keys: Vec<String>,
}

/// Letters and digits alone, in lower case. The sites drop the rest from the names of files.
pub fn key_of(text: &str) -> String {
    text.nfc().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub fn names_people(title: &str) -> bool {
    [&ID_TITLES[..], &FULL_NAME_TITLES, &FIRST_NAME_TITLES, &LAST_NAME_TITLES]
        .concat()
        .contains(&key_of(title).as_str())
}

impl Roster {
    pub fn read(path: &Path) -> Result<Self> {
        let name = argument_name(path);
        let refusal = |cause: &str| Error::input(format!("{name}: {cause}"));
        let bytes = files::read_argument(path, files::ROSTER)?;
        if WORKBOOK_STARTS.iter().any(|start| bytes.starts_with(start)) {
            return Err(refusal(
                "it is a workbook or an archive; give the course site's CSV, or save the sheet as CSV",
            ));
        }
        let saved =
            SavedText::new(&bytes).ok_or_else(|| refusal("it is not text in one encoding; save it as UTF-8"))?;
        let (separator, place) = find_header(&saved.text).ok_or_else(|| {
            refusal(
                "no row near the top is a header: expected a column such as `Student`, `Name`, `ID`, `Username` or \
                 `Identifier`, with commas, semicolons or tabs between columns",
            )
        })?;

        let mut lines = split(&saved.text, separator).split_off(place);
        let header = lines.remove(0);
        let keys = header.fields.iter().map(|title| key_of(&title.text)).collect();
        let mut roster = Self { name, saved, separator, header, keys, lines, people: Vec::new() };
        roster.lines.iter().try_for_each(|line| roster.check(line))?;
        roster.people = (0..roster.lines.len()).filter_map(|line| roster.person(line)).collect();
        if roster.people.is_empty() {
            return Err(roster.error("it lists no students"));
        }
        Ok(roster)
    }

    pub(super) fn error(&self, cause: impl Display) -> Error {
        Error::input(format!("{}: {cause}", self.name))
    }

    pub(super) fn titles(&self) -> impl Iterator<Item = &str> {
        self.header.fields.iter().map(|field| field.text.trim())
    }

    /// The column with the first of those titles that it has.
    pub(super) fn column(&self, keys: &[&str]) -> Option<usize> {
        keys.iter().find_map(|key| self.keys.iter().position(|own| own == key))
    }

    pub(super) fn points_line(&self) -> Option<&Line> {
        self.lines.iter().find(|line| is_points_row(line))
    }

    /// Either fault would put a score in the wrong column or row.
    fn check(&self, line: &Line) -> Result<()> {
        let at_line = |cause: String| Error::input(format!("{}, line {}: {cause}", self.name, line.number));
        for field in &line.fields {
            let written = self.saved.text[field.span.clone()].trim_end();
            if written.starts_with('"') && (written.matches('"').count() % 2 == 1 || !written.ends_with('"')) {
                return Err(at_line("a quote is not closed at the end of its cell".to_owned()));
            }
        }
        let columns = self.header.fields.len();
        if (columns..line.fields.len()).any(|column| !line.text(column).is_empty()) {
            let cells = line.fields.len();
            return Err(at_line(format!(
                "it has {cells} cells and the header has {columns}; does a name lack its quotes?"
            )));
        }
        Ok(())
    }

    fn person(&self, place: usize) -> Option<Person> {
        let line = &self.lines[place];
        let is_second_header = self.titles().enumerate().all(|(column, title)| line.text(column) == title);
        if line.is_blank() || is_second_header || is_points_row(line) {
            return None;
        }

        let cell = |keys: &[&str]| self.column(keys).map(|column| line.text(column));
        let ids = ID_TITLES.into_iter().filter_map(|title| Some((title, cell(&[title])?.to_owned())));
        let ids: Vec<(&'static str, String)> = ids.filter(|(_, id)| !id.is_empty()).collect();
        let (name, parts) = match (cell(&FIRST_NAME_TITLES), cell(&LAST_NAME_TITLES), cell(&FULL_NAME_TITLES)) {
            (Some(first), Some(last), _) => (joined_name(first, last), Some((last, first))),
            (_, _, Some(full)) => (full.to_owned(), full.split_once(',').or(full.rsplit_once(' '))),
            (first, last, None) => (first.or(last).unwrap_or_default().to_owned(), None),
        };
        if name.is_empty() && ids.is_empty() {
            return None;
        }

        let mut name_keys = vec![key_of(&name)];
        name_keys.extend(
            parts
                .into_iter()
                .flat_map(|(one, other)| [[one, other], [other, one]])
                .map(|parts| key_of(&parts.concat())),
        );
        name_keys.retain(|key| !key.is_empty());
        let entry = RosterEntry { name: name.nfc().collect(), id: ids.first().map(|(_, id)| id.clone()) };
        Some(Person { line: place, entry, ids, name_keys })
    }
}

fn is_points_row(line: &Line) -> bool {
    line.fields.iter().any(|field| key_of(&field.text) == POINTS_ROW)
}

/// A Korean name is one word, with the family's first.
fn joined_name(first: &str, last: &str) -> String {
    let is_hangul = first.nfc().chain(last.nfc()).all(|letter| ('가'..='힣').contains(&letter));
    if is_hangul { format!("{last}{first}") } else { format!("{first} {last}").trim().to_owned() }
}

/// The separator and the line that give the most known titles, and then the most cells.
fn find_header(text: &str) -> Option<(u8, usize)> {
    let mut best = None;
    let mut best_rating = (0, 0);
    for separator in SEPARATORS {
        let lines = split(text, separator);
        for (place, line) in lines.iter().enumerate().filter(|(_, line)| !line.is_blank()).take(MOST_LINES_ABOVE_HEADER)
        {
            let titles = line.fields.iter().filter(|field| names_people(&field.text)).count();
            let rating = (titles, line.fields.iter().filter(|field| !field.text.trim().is_empty()).count());
            if titles > 0 && rating > best_rating {
                (best, best_rating) = (Some((separator, place)), rating);
            }
        }
    }
    best
}
