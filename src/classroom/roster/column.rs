//! Finds the roster's column for an assignment, and what full marks are in it.

use super::people::{Roster, key_of, names_people};
use crate::model::Result;
use crate::wording::either;
use regex::Regex;
use std::sync::LazyLock;
use unicode_normalization::UnicodeNormalization;

/// Moodle's grading worksheet is for one assignment, and has these two.
const WORKSHEET_GRADE: [&str; 2] = ["grade", "성적"];
const WORKSHEET_MOST: [&str; 2] = ["maximumgrade", "최고성적"];

/// An assignment's name as Blackboard, Canvas and Moodle's gradebook dress it.
static DRESSED: LazyLock<[Regex; 3]> = LazyLock::new(|| {
    [
        r"^(.+?) *(?:\[[^\[]*\] *\|[0-9]+|\[Total Pts[^\[]*\]|\|[0-9]+)$",
        r"^(.+) \([0-9]+\)$",
        r"^[^:]+: (.+) \([^()]+\)$",
    ]
    .map(|pattern| Regex::new(&format!("(?i){pattern}")).expect("the patterns are fixed"))
});
static POINTS_IN_TITLE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)\[Total Pts: ([0-9.,]+)[^\[]*$").expect("the pattern is fixed"));

pub struct GradeColumn {
    /// One past the last, for a column that is to be added.
    pub(super) place: usize,
    pub(super) title: String,
    /// Full marks, where they are known.
    pub(super) points: Option<f64>,
    pub(super) has_decimal_comma: bool,
}

fn assignment_in(title: &str) -> Option<&str> {
    DRESSED.iter().find_map(|pattern| Some(pattern.captures(title)?.get(1)?.as_str()))
}

fn is_same_title(one: &str, other: &str) -> bool {
    let plain =
        |title: &str| title.nfc().collect::<String>().to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
    plain(one) == plain(other)
}

impl GradeColumn {
    /// `out_of` takes the place of the points that the roster states.
    pub fn find(roster: &Roster, wanted: Option<&str>, out_of: Option<f64>) -> Result<Self> {
        let (place, title) = place_of(roster, wanted)?;
        if names_people(&title) {
            return Err(
                roster.error(format_args!("the column `{title}` says who each student is, so it takes no scores"))
            );
        }

        let in_title = POINTS_IN_TITLE.captures(&title).map(|parts| parts[1].replace(',', ""));
        let in_line = roster.points_line().map(|line| line.text(place));
        let in_column = roster.column(&WORKSHEET_MOST).map(|column| roster.lines[roster.people[0].line].text(column));
        let stated = in_title.as_deref().or(in_line).or(in_column).unwrap_or_default();
        if key_of(stated) == "readonly" {
            return Err(roster.error(format_args!("the column `{title}` is read only")));
        }

        let has_decimal_comma = stated.rfind(',') > stated.rfind('.');
        let number =
            if has_decimal_comma { stated.replace('.', "").replace(',', ".") } else { stated.replace(',', "") };
        let points = number.parse().ok().filter(|points: &f64| points.is_finite());
        if points.is_none() && !stated.is_empty() && out_of.is_none() {
            return Err(roster.error(format_args!(
                "full marks in the column `{title}` are `{stated}`, which is no number; give them with --out-of"
            )));
        }
        // An assignment that does not count is worth 0, which gives no scale.
        let points = points.filter(|points| *points > 0.0);
        Ok(Self { place, title, points: out_of.or(points), has_decimal_comma })
    }
}

fn place_of(roster: &Roster, wanted: Option<&str>) -> Result<(usize, String)> {
    let titles: Vec<&str> = roster.titles().collect();
    let places_where =
        |is_so: &dyn Fn(&str) -> bool| (0..titles.len()).filter(|place| is_so(titles[*place])).collect::<Vec<_>>();
    let listed =
        |places: &[usize]| either(&places.iter().map(|place| format!("`{}`", titles[*place])).collect::<Vec<_>>());

    let name = wanted.unwrap_or_default();
    let mut places = places_where(&|title| !name.is_empty() && is_same_title(title, name));
    if places.is_empty() {
        places = places_where(&|title| assignment_in(title).is_some_and(|assignment| is_same_title(assignment, name)));
    }
    if places.is_empty() && roster.column(&WORKSHEET_MOST).is_some() {
        places.extend(roster.column(&WORKSHEET_GRADE));
    }

    let assignments = places_where(&|title| assignment_in(title).is_some());
    match places[..] {
        [place] => Ok((place, titles[place].to_owned())),
        [_, ..] => {
            Err(roster.error(format_args!("`{name}` may be the column {}; give its whole title", listed(&places))))
        }
        // A site would take a new column for a new assignment, so a slip of the keyboard must not make one.
        [] if !assignments.is_empty() => {
            let cause = if name.is_empty() {
                "--column must name one".to_owned()
            } else {
                format!("it has no column `{name}`")
            };
            Err(roster.error(format_args!("{cause}; expected {}", listed(&assignments))))
        }
        [] if name.is_empty() => Err(roster.error("--column must name the column for the scores")),
        [] => Ok((titles.len(), name.to_owned())),
    }
}
