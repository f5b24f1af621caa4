//! Gives each student of a download their row of the roster: by id, then by name, and never by a guess.

use super::people::{Person, Roster, key_of};
use crate::classroom::moment::parse_due;
use crate::model::{Class, Site, Student};
use std::collections::HashMap;

/// Moodle's worksheet has the time that its download lacks.
const TIME_TITLE: &str = "lastmodifiedsubmission";

#[derive(Default)]
pub struct Matches {
    /// For each student of the class, their place among the roster's people.
    pub(super) rows: Vec<Option<usize>>,
    /// Sentences for the instructor.
    pub doubts: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    Name,
    Id,
}

/// The rows that a student may have, and why.
struct Claim {
    rows: Vec<usize>,
    evidence: Evidence,
}

/// Whoever is only in the roster joins the class.
pub fn match_roster(class: &mut Class, roster: &Roster) -> Matches {
    class.students.retain(|student| !student.folder.is_empty());
    let claims: Vec<Claim> = class.students.iter().map(|student| claim_of(student, class.site, roster)).collect();
    let mut claimants: HashMap<usize, Vec<Evidence>> = HashMap::new();
    for claim in &claims {
        claim.rows.iter().for_each(|row| claimants.entry(*row).or_default().push(claim.evidence));
    }

    let mut matches = Matches::default();
    for (student, claim) in class.students.iter_mut().zip(&claims) {
        let is_unrivalled = |row: &usize| claimants[row].iter().filter(|other| **other >= claim.evidence).count() == 1;
        let row = match &claim.rows[..] {
            [row] if is_unrivalled(row) => Some(*row),
            _ => None,
        };
        student.in_roster = row.map(|row| roster.people[row].entry.clone());
        matches.doubts.extend(doubt_about(student, class.site, claim, roster));
        if let Some(row) = row
            && class.site == Some(Site::Moodle)
        {
            take_time(student, &roster.people[row], roster);
        }
        matches.rows.push(row);
    }

    for (row, person) in roster.people.iter().enumerate() {
        if !matches.rows.contains(&Some(row)) {
            let name = if person.entry.name.is_empty() {
                person.entry.id.clone().unwrap_or_default()
            } else {
                person.entry.name.clone()
            };
            let is_claimed = claimants.contains_key(&row);
            class.students.push(Student {
                name,
                in_roster: Some(person.entry.clone()),
                is_claimed,
                ..Student::default()
            });
            matches.rows.push(Some(row));
        }
    }
    matches
}

/// The titles under which a roster has the id that the site puts in the names of files, the likeliest first.
fn titles_of_own_id(site: Site) -> &'static [&'static str] {
    match site {
        Site::Canvas => &["id", "userid"],
        Site::Moodle => &["identifier", "식별자", "id"],
        Site::Blackboard => {
            &["username", "사용자명", "userid", "loginid", "login", "아이디", "id", "studentid", "학번"]
        }
    }
}

/// Whether the row has the student's id where that is sure to be the same kind of id.
fn has_own_id(person: &Person, id: &str, site: Option<Site>, own_title: Option<&str>) -> bool {
    person.ids.iter().any(|(title, listed)| {
        // Moodle writes "Participant 123456".
        let listed = if site == Some(Site::Moodle) {
            listed.trim_start_matches(|letter: char| !letter.is_ascii_digit())
        } else {
            listed
        };
        (site.is_none() || own_title == Some(title)) && listed.eq_ignore_ascii_case(id)
    })
}

fn own_title(site: Option<Site>, roster: &Roster) -> Option<&'static str> {
    titles_of_own_id(site?).iter().copied().find(|title| roster.column(&[title]).is_some())
}

fn claim_of(student: &Student, site: Option<Site>, roster: &Roster) -> Claim {
    let rows_where = |is_so: &dyn Fn(&Person) -> bool| -> Vec<usize> {
        (0..roster.people.len()).filter(|row| is_so(&roster.people[*row])).collect()
    };
    let id = student.id.as_deref().unwrap_or(&student.name);
    let name = key_of(&student.name);
    let own_title = own_title(site, roster);

    let mut rows = rows_where(&|person| has_own_id(person, id, site, own_title));
    if rows.is_empty() {
        // An id of another kind may be the same number by chance, but not with the same name too.
        rows =
            rows_where(&|person| person.name_keys.contains(&name) && person.ids.iter().any(|(_, listed)| listed == id));
    }
    if !rows.is_empty() {
        return Claim { rows, evidence: Evidence::Id };
    }
    Claim { rows: rows_where(&|person| person.name_keys.contains(&name)), evidence: Evidence::Name }
}

fn doubt_about(student: &Student, site: Option<Site>, claim: &Claim, roster: &Roster) -> Option<String> {
    let who = match &student.id {
        Some(id) if *id != student.name => format!("{} ({id})", student.name),
        _ => student.name.clone(),
    };
    let numbers = claim.rows.iter().map(|row| roster.lines[roster.people[*row].line].number.to_string());
    let (file, lines) = (&roster.name, numbers.collect::<Vec<_>>().join(" and "));

    let [row] = claim.rows[..] else {
        return Some(match claim.rows.len() {
            0 => format!("{who} is not in {file}, so no row gets that score"),
            _ => format!("{who} is ambiguous: lines {lines} of {file} fit, so none gets that score"),
        });
    };
    let is_named_alike = roster.people[row].name_keys.contains(&key_of(&student.name));
    match (&student.in_roster, claim.evidence) {
        (None, _) => {
            Some(format!("{who} is ambiguous: line {lines} of {file} fits other work too, so no row gets that score"))
        }
        (Some(_), Evidence::Name) if own_title(site, roster).is_some() => {
            Some(format!("{who} is matched by name alone: line {lines} of {file} has no such id"))
        }
        // In an assignment for groups, Moodle's number is the group's.
        (Some(entry), Evidence::Id) if site == Some(Site::Moodle) && !is_named_alike && !entry.name.is_empty() => {
            Some(format!("{who} is matched by id alone: line {lines} of {file} has the name {}", entry.name))
        }
        (Some(_), _) => None,
    }
}

fn take_time(student: &mut Student, person: &Person, roster: &Roster) {
    let time = roster.column(&[TIME_TITLE]).and_then(|column| parse_due(roster.lines[person.line].text(column)).ok());
    if let (Some(attempt), Some(time)) = (student.attempts.last_mut(), time) {
        attempt.time = Some(time);
    }
}
