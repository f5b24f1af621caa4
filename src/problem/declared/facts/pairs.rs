//! What two inputs have in common.

use super::answer::scalars_in;
use super::parts::Part;
use super::subject::Subject;
use crate::model::Value;
use crate::problem::facts::{FactKind, Facts};
use std::collections::HashSet;

/// The values at one place of an input's rows, or all of them where it has no rows.
pub struct Column<'a> {
    words: String,
    is_of_rows: bool,
    values: HashSet<&'a Value>,
}

pub fn columns_of<'a>(part: &Part<'a>, subject: &Subject) -> Vec<Column<'a>> {
    if part.inner.is_empty() {
        let values = part.values.iter().copied().filter(|value| !matches!(value, Value::Boolean(_))).collect();
        return vec![Column { words: subject.words(), is_of_rows: false, values }];
    }
    let of_inner = |(place, inner)| columns_of(inner, &subject.inner(part.is_row, place));
    let columns = part.inner.iter().enumerate().flat_map(of_inner);
    columns.map(|column| Column { is_of_rows: column.is_of_rows || part.is_row, ..column }).collect()
}

/// Without rows, `state_pair` has said it.
pub fn state_columns(first: &[Column<'_>], second: &[Column<'_>], facts: &mut Facts) {
    for one in first {
        for other in second.iter().filter(|other| one.is_of_rows || other.is_of_rows) {
            let words = format!("{} equals {}", one.words, other.words);
            facts.state(FactKind::Shared, words, !one.values.is_disjoint(&other.values));
        }
    }
}

pub fn state_pair((first_name, first): (&str, &Value), (second_name, second): (&str, &Value), facts: &mut Facts) {
    for ((name, number), (other_name, other)) in
        [((first_name, first), (second_name, second)), ((second_name, second), (first_name, first))]
    {
        if let (Some(number), Some(length)) = (number.whole(), other.length()) {
            let length = length as i64;
            for (relation, holds) in
                [("is over", number > length), ("equals", number == length), ("is under", number < length)]
            {
                facts.state(FactKind::Pattern, format!("`{name}` {relation} the length of `{other_name}`"), holds);
            }
        }
    }
    let (words, holds) = match (first, second) {
        (Value::Boolean(_), _) | (_, Value::Boolean(_)) => return,
        (Value::List(_), Value::List(_)) => {
            let known: HashSet<&Value> = scalars_in(first).into_iter().collect();
            let is_shared = scalars_in(second).into_iter().any(|item| known.contains(item));
            (format!("`{first_name}` and `{second_name}` share an item"), is_shared)
        }
        (Value::List(_), _) => (format!("`{second_name}` is in `{first_name}`"), scalars_in(first).contains(&second)),
        (_, Value::List(_)) => (format!("`{first_name}` is in `{second_name}`"), scalars_in(second).contains(&first)),
        (Value::Whole(_), Value::Whole(_)) => {
            facts.state(FactKind::Pattern, format!("`{first_name}` is greater than `{second_name}`"), first > second);
            facts.state(FactKind::Pattern, format!("`{first_name}` is less than `{second_name}`"), first < second);
            (format!("`{first_name}` equals `{second_name}`"), first == second)
        }
        _ => (format!("`{first_name}` equals `{second_name}`"), first == second),
    };
    facts.state(FactKind::Shared, words, holds);
}
