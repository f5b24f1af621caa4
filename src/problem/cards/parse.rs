//! Reads a case however it was typed or pasted, and points at what makes one impossible.

use super::board::{Board, CELLS, Instance, MOST_PAIRS, SIDE};
use crate::model::Flaw;
use crate::wording::{beginning, counted};
use std::ops::Range;

const NUMBERS: usize = CELLS + 2;

struct Number {
    value: u32,
    digits: usize,
    span: Range<usize>,
    /// Numbers with the same count before them stand on one line, or within one bracket.
    breaks_before: usize,
    brackets_before: usize,
}

pub fn parse(text: &str) -> Result<Instance, Flaw> {
    let numbers = split_joined_rows(numbers(text)?);
    check_rows(&numbers)?;
    check_count(&numbers, text)?;
    let (cards, cursor) = numbers.split_at(CELLS);
    check_cards(cards)?;
    for (number, axis) in cursor.iter().zip(["row", "column"]) {
        if number.value as usize >= SIDE {
            let cause = format!("the cursor is off the board: its {axis} is {}, expected 0 to 3", number.value);
            return Err(Flaw::new(number.span.clone(), cause));
        }
    }
    Ok(Instance {
        board: Board { cells: std::array::from_fn(|cell| cards[cell].value as u8) },
        cursor: (cursor[0].value * 4 + cursor[1].value) as u8,
    })
}

fn is_bracket(character: char) -> bool {
    "[]{}()/".contains(character)
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || is_bracket(character) || ",;|@=:\"'，\u{200b}\u{2060}\u{feff}\x1a".contains(character)
}

fn digit(character: char) -> Option<u32> {
    match character {
        '０'..='９' => Some(character as u32 - '０' as u32),
        _ => character.to_digit(10),
    }
}

fn numbers(text: &str) -> Result<Vec<Number>, Flaw> {
    let mut found = Vec::with_capacity(NUMBERS);
    let (mut offset, mut breaks_before, mut brackets_before) = (0, 0, 0);
    for piece in text.split_inclusive(is_separator) {
        let word = piece.trim_end_matches(is_separator);
        let span = offset..offset + word.len();
        // A name is skipped only where it belongs, so `c = 0, r = 1` is never read backwards.
        let is_name_in_place = matches!((word, found.len()), ("solution" | "board", 0) | ("r", 4 | 16) | ("c", 5 | 17));
        if !word.is_empty() && !is_name_in_place {
            let append = |value: u32, character: char| value.checked_mul(10)?.checked_add(digit(character)?);
            let Some(value) = word.chars().try_fold(0, append) else {
                let cause = format!("expected a whole number from 0 to 6, found `{}`", beginning(word.as_bytes(), 24));
                return Err(Flaw::new(span, cause));
            };
            found.push(Number { value, digits: word.chars().count(), span, breaks_before, brackets_before });
        }
        breaks_before += usize::from(piece.ends_with(['\n', '\r']));
        brackets_before += usize::from(piece.ends_with(is_bracket));
        offset += piece.len();
    }
    Ok(found)
}

/// Reads `1003` as a row, when all four rows are written so.
fn split_joined_rows(mut numbers: Vec<Number>) -> Vec<Number> {
    if numbers.len() < SIDE || numbers[..SIDE].iter().any(|row| row.digits != SIDE) {
        return numbers;
    }
    let cells = |row: Number| {
        let width = row.span.len() / SIDE;
        (0..SIDE).map(move |column| Number {
            value: row.value / 10u32.pow(3 - column as u32) % 10,
            digits: 1,
            span: row.span.start + column * width..row.span.start + (column + 1) * width,
            ..row
        })
    };
    let rest = numbers.split_off(SIDE);
    numbers.into_iter().flat_map(cells).chain(rest).collect()
}

fn span_of(numbers: &[Number]) -> Range<usize> {
    numbers[0].span.start..numbers[numbers.len() - 1].span.end
}

/// A row of five above a row of three has the right total, yet is not the board that was meant.
fn check_rows(numbers: &[Number]) -> Result<(), Flaw> {
    let bracketed = numbers.first().map(|n| n.brackets_before) != numbers.last().map(|n| n.brackets_before);
    let run_of = |number: &Number| if bracketed { number.brackets_before } else { number.breaks_before };
    let runs: Vec<&[Number]> = numbers.chunk_by(|a, b| run_of(a) == run_of(b)).collect();
    if runs.len() == 1 || runs.len() == numbers.len() {
        return Ok(());
    }
    let mut before = 0;
    for run in runs {
        let end = before + run.len();
        if before < CELLS && !end.is_multiple_of(SIDE) && (end != NUMBERS || numbers.len() != NUMBERS) {
            let amount = if run.len() < SIDE { "few" } else { "many" };
            let cause = format!("too {amount} numbers in row {}: found {}, expected 4", before / SIDE + 1, run.len());
            return Err(Flaw::new(span_of(run), cause));
        }
        before = end;
    }
    Ok(())
}

fn check_count(numbers: &[Number], text: &str) -> Result<(), Flaw> {
    let (amount, span) = match numbers.len() {
        NUMBERS => return Ok(()),
        0 => ("few", 0..text.len().min(1)),
        count @ ..NUMBERS => ("few", numbers[count - 1].span.clone()),
        _ => ("many", numbers[NUMBERS].span.clone()),
    };
    let found = numbers.len();
    let cause =
        format!("too {amount} numbers: found {found}, expected 18 (16 cells, then the cursor's row and column)");
    Err(Flaw::new(span, cause))
}

fn check_cards(cards: &[Number]) -> Result<(), Flaw> {
    if let Some(card) = cards.iter().find(|card| card.value as usize > MOST_PAIRS) {
        let cause = format!("{} is not a card: expected a label from 1 to 6, or 0 for an empty cell", card.value);
        return Err(Flaw::new(card.span.clone(), cause));
    }
    if cards.iter().all(|card| card.value == 0) {
        return Err(Flaw::new(span_of(cards), "the board has no cards: expected at least one pair"));
    }
    for label in 1..=MOST_PAIRS as u32 {
        let places: Vec<&Number> = cards.iter().filter(|card| card.value == label).collect();
        let (culprit, times) = match places[..] {
            [] | [_, _] => continue,
            [only] => (only, "once".to_owned()),
            [_, _, third, ..] => (third, counted(places.len(), "time")),
        };
        let cause = format!("label {label} appears {times}: expected exactly twice");
        return Err(Flaw::new(culprit.span.clone(), cause));
    }
    Ok(())
}
