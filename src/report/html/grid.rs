//! The grid of submissions by cases, for `grid.html`.

use crate::model::Verdict;
use crate::report::listing::sentence_html;
use crate::report::standing::{Row, Status};
use crate::report::view::{View, group_title, last_part, score_text};
use crate::wording::printable_line;

/// With more, a case's letter could not be read on one line of a sheet.
const MOST_CASES_ACROSS_PAPER: usize = 120;

pub struct Grid {
    pub name_title: &'static str,
    pub kind_title: &'static str,
    pub groups: Vec<GroupHeading>,
    pub cases: Vec<String>,
    pub lines: Vec<Line>,
}

pub struct GroupHeading {
    pub name: String,
    pub cases: usize,
    pub is_hidden: bool,
}

pub struct Line {
    pub rank: String,
    pub name: String,
    pub id: String,
    /// The language. Where the name is a student's, the name of the file that counts.
    pub kind: String,
    pub status: Status,
    pub score: String,
    pub score_if_on_time: Option<String>,
    pub note: String,
    pub note_html: String,
    /// What a search finds it by, beside the text of its cells.
    pub other_words: String,
    /// Each with whether the case is partly right.
    pub cells: Vec<(Verdict, bool)>,
}

impl Grid {
    pub const CASE_VERDICTS: [Verdict; 8] =
        [Verdict::Ac, Verdict::Wa, Verdict::Tle, Verdict::Mle, Verdict::Ole, Verdict::Re, Verdict::Je, Verdict::Skip];

    pub fn new(view: &View<'_>, rows: &[Row<'_>], folder: &str) -> Self {
        let suite = &view.report.suite;
        let (name_title, kind_title) = match view.report.class {
            Some(_) => ("Student", "File"),
            None if view.by_folder => ("Best file", "Language"),
            None => ("Submission", "Language"),
        };
        let groups = suite.groups.iter().zip(suite.group_sizes()).map(|(group, cases)| GroupHeading {
            name: printable_line(group_title(&group.name)),
            cases,
            is_hidden: group.hidden,
        });
        Self {
            name_title,
            kind_title,
            groups: groups.collect(),
            cases: suite.cases.iter().map(|case| printable_line(&case.name)).collect(),
            lines: rows.iter().map(|row| line(row, folder, suite.cases.len())).collect(),
        }
    }

    pub fn has_ids(&self) -> bool {
        self.lines.iter().any(|line| !line.id.is_empty())
    }

    pub fn has_partly_right(&self) -> bool {
        self.lines.iter().flat_map(|line| &line.cells).any(|(_, is_partly_right)| *is_partly_right)
    }

    pub fn wraps_on_paper(&self) -> bool {
        self.cases.len() > MOST_CASES_ACROSS_PAPER
    }

    pub fn name_of(&self, row: &usize) -> &str {
        self.lines.get(*row).map_or("", |line| &line.name)
    }

    /// Two characters of a case's name, of its number if it starts with one, which is all that its column has room for.
    pub fn column_title(name: &str) -> &str {
        let whole = last_part(name);
        let own =
            whole.split_once('-').map(|(start, _)| start).filter(|start| start.parse::<u32>().is_ok()).unwrap_or(whole);
        &own[own.char_indices().nth_back(1).map_or(0, |(at, _)| at)..]
    }

    /// Tells the verdicts apart without colour.
    pub fn mark(verdict: &Verdict) -> char {
        match verdict {
            Verdict::Ac => '·',
            Verdict::Skip => '–',
            other => other.title().chars().next().unwrap_or('?'),
        }
    }
}

fn line(row: &Row<'_>, folder: &str, case_count: usize) -> Line {
    let cells = match row.result {
        Some(result) => result.cases.iter().map(|case| (case.verdict, case.is_partly_right())).collect(),
        None => vec![(Verdict::Skip, false); case_count],
    };
    let kind = match (row.student, row.result) {
        // A site puts so much before the name in the path that a cell would show nothing else.
        (Some(_), Some(result)) => last_part(result.sources.first().map_or(&result.path, |source| &source.name)),
        _ => row.language(),
    };
    let note = printable_line(&note_with_lateness(row));
    Line {
        rank: row.rank.map(|rank| rank.to_string()).unwrap_or_default(),
        name: printable_line(row.label(folder)),
        id: printable_line(row.student.and_then(|student| student.any_id()).unwrap_or_default()),
        kind: printable_line(kind),
        status: row.status,
        score: row.score().map(score_text).unwrap_or_default(),
        score_if_on_time: row.score_if_on_time().map(score_text),
        note_html: sentence_html(&note),
        note,
        other_words: printable_line(&other_words(row)),
        cells,
    }
}

fn note_with_lateness(row: &Row<'_>) -> String {
    match row.student.and_then(|student| student.grade.lateness.as_deref()) {
        Some(lateness) if row.note.is_empty() => lateness.to_owned(),
        Some(lateness) if !row.note.contains(lateness) => format!("{lateness}; {}", row.note),
        _ => row.note.clone(),
    }
}

fn other_words(row: &Row<'_>) -> String {
    let mut words = vec![row.language()];
    if let Some(student) = row.student {
        // The download may know them by another name and id than the roster.
        words.push(&student.name);
        words.extend(student.id.as_deref());
    }
    words.extend(row.result.iter().flat_map(|result| &result.diagnosis).map(|finding| finding.fault.as_str()));
    words.join(" ")
}
