//! The roster with the scores in it, and all else as it was.

use super::column::GradeColumn;
use super::matching::Matches;
use super::people::Roster;
use super::sheet::{Line, field_text};
use crate::model::{Cell, Class, Result, score_text};
use crate::wording::counted;
use std::collections::BTreeMap;

/// What the sites put in the cell of a student who need not do the work.
const EXCUSED: [&str; 4] = ["EX", "Excused", "Exempt", "N/A"];

pub struct Upload<'a> {
    roster: &'a Roster,
    column: &'a GradeColumn,
    max_score: f64,
    /// By their places in the roster's lines. A student with no score keeps whatever their cell holds.
    scores: BTreeMap<usize, f64>,
    /// The names of those who have a score, and stay excused.
    excused: Vec<String>,
}

impl<'a> Upload<'a> {
    pub fn new(roster: &'a Roster, column: &'a GradeColumn, class: &Class, matches: &Matches, max_score: f64) -> Self {
        let mut scores = BTreeMap::new();
        let mut excused = Vec::new();
        for (student, row) in class.students.iter().zip(&matches.rows) {
            let (Some(score), Some(row)) = (student.grade.score, row) else { continue };
            let line = roster.people[*row].line;
            if EXCUSED.iter().any(|mark| roster.lines[line].text(column.place).eq_ignore_ascii_case(mark)) {
                excused.push(student.full_name().to_owned());
                continue;
            }
            scores.insert(
                line,
                column.points.filter(|_| max_score > 0.0).map_or(score, |points| score * points / max_score),
            );
        }
        Self { roster, column, max_score, scores, excused }
    }

    fn is_new_column(&self) -> bool {
        self.column.place == self.roster.header.fields.len()
    }

    pub fn bytes(&self) -> Result<Vec<u8>> {
        let mut changes: Vec<(&Line, String)> = Vec::new();
        if self.is_new_column() {
            changes.push((&self.roster.header, self.column.title.clone()));
        }
        for (place, line) in self.roster.lines.iter().enumerate() {
            match self.scores.get(&place).map(|score| score_text(*score)) {
                Some(score) if self.column.has_decimal_comma => changes.push((line, score.replace('.', ","))),
                Some(score) => changes.push((line, score)),
                None if self.is_new_column() && line.fields.len() == self.column.place => {
                    changes.push((line, String::new()))
                }
                None => {}
            }
        }

        let (old, separator) = (&self.roster.saved.text, self.roster.separator);
        let mut new = String::with_capacity(old.len());
        let mut copied_to = 0;
        for (line, value) in changes {
            let span = line.fields.get(self.column.place).map_or(line.end()..line.end(), |field| field.span.clone());
            new.push_str(&old[copied_to..span.start]);
            new.extend((line.fields.len()..=self.column.place).map(|_| char::from(separator)));
            new.push_str(&field_text(&value, separator, old[span.clone()].starts_with('"')));
            copied_to = span.end;
        }
        new.push_str(&old[copied_to..]);
        self.roster.saved.encode(&new).ok_or_else(|| self.roster.error("its encoding cannot spell the column's title"))
    }

    /// The same from its header down, for a spreadsheet.
    pub fn cells(&self) -> Vec<Vec<Cell>> {
        let width = self.roster.header.fields.len().max(self.column.place + 1);
        let cells_of =
            |line: &Line| (0..width).map(|column| Cell::Text(line.text(column).to_owned())).collect::<Vec<_>>();
        let mut rows = vec![cells_of(&self.roster.header)];
        rows[0][self.column.place] = Cell::Text(self.column.title.clone());
        for (place, line) in self.roster.lines.iter().enumerate() {
            let row = rows.push_mut(cells_of(line));
            if let Some(score) = self.scores.get(&place) {
                row[self.column.place] = Cell::Number(Some(*score));
            }
        }
        rows
    }

    /// A sentence that says what it holds.
    pub fn summary(&self) -> String {
        let new = if self.is_new_column() { "new " } else { "" };
        let mut text = format!("{} in the {new}column `{}`", counted(self.scores.len(), "score"), self.column.title);
        let max_score = score_text(self.max_score);
        match self.column.points {
            Some(points) if points == self.max_score => {}
            Some(points) => text += &format!(", scaled from {max_score} points to {}", score_text(points)),
            None => text += &format!(", out of {max_score} (--out-of changes that)"),
        }

        let is_number = |line: &&usize| {
            self.roster.lines[**line].text(self.column.place).starts_with(|first: char| first.is_ascii_digit())
        };
        let replaced = self.scores.keys().filter(is_number).count();
        if replaced > 0 {
            text += &format!(", {replaced} in place of an earlier one");
        }
        let left = self.roster.people.len() - self.scores.len();
        if left > 0 {
            text += &format!("; no score for {}", counted(left, "student"));
        }
        if !self.excused.is_empty() {
            text += &format!("; still excused: {}", self.excused.join("; "));
        }
        text
    }
}
