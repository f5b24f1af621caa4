//! Gives each student of a download their row of the roster: by id, then by name, and never by a guess.

use super::people::{Person, Roster, key_of};
use crate::classroom::moment::recorded_time;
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
            let mut names = [Some(&person.entry.name), person.entry.id.as_ref()].into_iter().flatten();
            class.students.push(Student {
                name: names.find(|name| !name.is_empty()).cloned().unwrap_or_default(),
                id: own_id(person, class.site, roster).map(str::to_owned),
                in_roster: Some(person.entry.clone()),
                is_claimed: claimants.contains_key(&row),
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

/// Whether the site itself wrote the roster. In any other, `ID` may be a number of another kind.
fn is_from(site: Site, roster: &Roster) -> bool {
    let telling_titles: &[&str] = match site {
        Site::Canvas => &["sisloginid", "sisuserid", "section"],
        Site::Moodle => &["identifier", "식별자"],
        Site::Blackboard => &["username", "사용자명"],
    };
    roster.column(telling_titles).is_some()
}

/// The person's id as the site puts it in the names of files.
fn own_id<'a>(person: &'a Person, site: Option<Site>, roster: &Roster) -> Option<&'a str> {
    let title = own_title(site, roster)?;
    let (_, id) = person.ids.iter().find(|(other, _)| *other == title)?;
    // Moodle writes "Participant 123456".
    Some(if site == Some(Site::Moodle) { id.trim_start_matches(|letter: char| !letter.is_ascii_digit()) } else { id })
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
    let has_id = |person: &Person| person.ids.iter().any(|(_, listed)| listed.eq_ignore_ascii_case(id));
    let by_name = rows_where(&|person| person.name_keys.contains(&name));

    let mut by_id = match site {
        Some(_) => rows_where(&|person| own_id(person, site, roster).is_some_and(|own| own.eq_ignore_ascii_case(id))),
        None => rows_where(&has_id),
    };
    if by_id.is_empty() {
        // An id of another kind may be the same number by chance, but not with the same name too.
        by_id = by_name.iter().copied().filter(|row| has_id(&roster.people[*row])).collect();
    }
    if by_id.is_empty() {
        return Claim { rows: by_name, evidence: Evidence::Name };
    }

    let is_contradicted = !by_name.is_empty() && by_id.iter().all(|row| !by_name.contains(row));
    if is_contradicted && !site.is_some_and(|site| is_from(site, roster)) {
        by_id.extend(by_name);
        by_id.sort_unstable();
    }
    Claim { rows: by_id, evidence: Evidence::Id }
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
    let may_be_another_id = match site {
        // In an assignment for groups, the number is the group's.
        Some(Site::Moodle) => true,
        Some(Site::Canvas) => !is_from(Site::Canvas, roster),
        Some(Site::Blackboard) | None => false,
    };
    match (&student.in_roster, claim.evidence) {
        (None, _) => {
            Some(format!("{who} is ambiguous: line {lines} of {file} fits other work too, so no row gets that score"))
        }
        (Some(_), Evidence::Name) if own_title(site, roster).is_some() => {
            Some(format!("{who} is matched by name alone: line {lines} of {file} has no such id"))
        }
        (Some(entry), Evidence::Id) if may_be_another_id && !is_named_alike && !entry.name.is_empty() => {
            Some(format!("{who} is matched by id alone: line {lines} of {file} has the name {}", entry.name))
        }
        (Some(_), _) => None,
    }
}

fn take_time(student: &mut Student, person: &Person, roster: &Roster) {
    let time = roster.column(&[TIME_TITLE]).and_then(|column| recorded_time(roster.lines[person.line].text(column)));
    if let (Some(attempt), Some(time)) = (student.attempts.last_mut(), time) {
        attempt.time = Some(time);
    }
}
