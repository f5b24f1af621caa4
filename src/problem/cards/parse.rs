//! Reads a case however it was typed or pasted, and points at what makes one impossible.

use super::board::{Board, CELLS, EMPTY, Instance, MOST_PAIRS, SIDE, cell_at};
use crate::model::Flaw;
use crate::wording::{beginning, counted};
use std::ops::Range;

/// The cells, then the cursor's row and column.
const NUMBERS: usize = CELLS + 2;
/// Of a word that is no number, in the message about it.
const SHOWN_LENGTH: usize = 24;

const BRACKETS: &str = "[]{}()/";
const PUNCTUATION: &str = ",;|@=:\"'，";
/// What pasting brings along: a zero-width space, a word joiner, a byte order mark and DOS's end of file.
const INVISIBLE: &str = "\u{200b}\u{2060}\u{feff}\x1a";

struct Number {
    value: u32,
    digits: usize,
    span: Range<usize>,
    /// Numbers with the same count stand on one line.
    breaks_before: usize,
    /// Numbers with the same count stand within one bracket.
    brackets_before: usize,
}

pub fn parse(text: &str) -> Result<Instance, Flaw> {
    let numbers = split_joined_rows(read_numbers(text)?);
    check_rows(&numbers)?;
    check_count(&numbers, text)?;

    let cards = &numbers[..CELLS];
    check_cards(cards)?;
    let board = Board { cells: std::array::from_fn(|cell| cards[cell].value as u8) };

    let row = coordinate(&numbers[CELLS], "row")?;
    let column = coordinate(&numbers[CELLS + 1], "column")?;
    Ok(Instance { board, cursor: cell_at(row, column) })
}

fn read_numbers(text: &str) -> Result<Vec<Number>, Flaw> {
    let mut numbers = Vec::with_capacity(NUMBERS);
    let mut offset = 0;
    let mut breaks_before = 0;
    let mut brackets_before = 0;

    for piece in text.split_inclusive(is_separator) {
        let word = piece.trim_end_matches(is_separator);
        if !word.is_empty() && !is_name_in_place(word, numbers.len()) {
            let span = offset..offset + word.len();
            let Some(value) = whole_number(word) else {
                let shown = beginning(word.as_bytes(), SHOWN_LENGTH);
                return Err(Flaw::new(span, format!("expected a whole number from 0 to 6, found `{shown}`")));
            };
            numbers.push(Number { value, digits: word.chars().count(), span, breaks_before, brackets_before });
        }

        if piece.ends_with(['\n', '\r']) {
            breaks_before += 1;
        }
        if piece.ends_with(is_bracket) {
            brackets_before += 1;
        }
        offset += piece.len();
    }
    Ok(numbers)
}

fn is_bracket(character: char) -> bool {
    BRACKETS.contains(character)
}

fn is_separator(character: char) -> bool {
    // Most of a text is digits, which are spared the searches.
    !character.is_ascii_digit()
        && (character.is_whitespace()
            || is_bracket(character)
            || PUNCTUATION.contains(character)
            || INVISIBLE.contains(character))
}

/// A name is skipped only where it belongs, so `c = 0, r = 1` is never read backwards. The board before
/// the cursor is either 16 numbers or four joined rows.
fn is_name_in_place(word: &str, numbers_before: usize) -> bool {
    match word {
        "solution" | "board" => numbers_before == 0,
        "r" => numbers_before == CELLS || numbers_before == SIDE,
        "c" => numbers_before == CELLS + 1 || numbers_before == SIDE + 1,
        _ => false,
    }
}

fn whole_number(word: &str) -> Option<u32> {
    let mut value: u32 = 0;
    for character in word.chars() {
        value = value.checked_mul(10)?.checked_add(digit(character)?)?;
    }
    Some(value)
}

/// Full-width digits count too.
fn digit(character: char) -> Option<u32> {
    match character {
        '０'..='９' => Some(character as u32 - '０' as u32),
        _ => character.to_digit(10),
    }
}

/// Reads `1003` as a row, when all four rows are written so.
fn split_joined_rows(mut numbers: Vec<Number>) -> Vec<Number> {
    if numbers.len() < SIDE || numbers[..SIDE].iter().any(|row| row.digits != SIDE) {
        return numbers;
    }

    let mut split = Vec::with_capacity(NUMBERS);
    for row in numbers.drain(..SIDE) {
        let width = row.span.len() / SIDE;
        for (column, place_value) in [1000, 100, 10, 1].into_iter().enumerate() {
            let start = row.span.start + column * width;
            split.push(Number { value: row.value / place_value % 10, digits: 1, span: start..start + width, ..row });
        }
    }
    split.append(&mut numbers);
    split
}

fn span_of(numbers: &[Number]) -> Range<usize> {
    numbers[0].span.start..numbers[numbers.len() - 1].span.end
}

/// The numbers as they were grouped: by brackets if any stand among them, and otherwise by lines.
fn written_groups(numbers: &[Number]) -> Vec<&[Number]> {
    let by_bracket: Vec<&[Number]> = numbers.chunk_by(|a, b| a.brackets_before == b.brackets_before).collect();
    if by_bracket.len() > 1 {
        return by_bracket;
    }
    numbers.chunk_by(|a, b| a.breaks_before == b.breaks_before).collect()
}

/// A row of five above a row of three has the right total, yet is not the board that was meant.
fn check_rows(numbers: &[Number]) -> Result<(), Flaw> {
    let groups = written_groups(numbers);
    let shows_no_rows = groups.len() == 1 || groups.len() == numbers.len();
    if shows_no_rows {
        return Ok(());
    }

    let mut start = 0;
    for group in groups {
        let end = start + group.len();
        let ends_a_row = end.is_multiple_of(SIDE);
        let ends_a_whole_case = end == NUMBERS && numbers.len() == NUMBERS;
        if start < CELLS && !ends_a_row && !ends_a_whole_case {
            let amount = if group.len() < SIDE { "few" } else { "many" };
            let row = start / SIDE + 1;
            let cause = format!("too {amount} numbers in row {row}: found {}, expected 4", group.len());
            return Err(Flaw::new(span_of(group), cause));
        }
        start = end;
    }
    Ok(())
}

fn check_count(numbers: &[Number], text: &str) -> Result<(), Flaw> {
    let found = numbers.len();
    let span = match found {
        NUMBERS => return Ok(()),
        0 => 0..text.len().min(1),
        1..NUMBERS => numbers[found - 1].span.clone(),
        _ => numbers[NUMBERS].span.clone(),
    };

    let amount = if found < NUMBERS { "few" } else { "many" };
    let cause =
        format!("too {amount} numbers: found {found}, expected 18 (16 cells, then the cursor's row and column)");
    Err(Flaw::new(span, cause))
}

fn check_cards(cards: &[Number]) -> Result<(), Flaw> {
    if let Some(card) = cards.iter().find(|card| card.value as usize > MOST_PAIRS) {
        let cause = format!("{} is not a card: expected a label from 1 to 6, or 0 for an empty cell", card.value);
        return Err(Flaw::new(card.span.clone(), cause));
    }
    if cards.iter().all(|card| card.value == u32::from(EMPTY)) {
        return Err(Flaw::new(span_of(cards), "the board has no cards: expected at least one pair"));
    }

    for label in 1..=MOST_PAIRS as u32 {
        let places: Vec<&Number> = cards.iter().filter(|card| card.value == label).collect();
        match places[..] {
            [] | [_, _] => {}
            [only] => return Err(unpaired(only, "once")),
            [_, _, third, ..] => return Err(unpaired(third, &counted(places.len(), "time"))),
        }
    }
    Ok(())
}

fn unpaired(card: &Number, times: &str) -> Flaw {
    Flaw::new(card.span.clone(), format!("label {} appears {times}: expected exactly twice", card.value))
}

/// The cursor's row or column, as `name` says.
fn coordinate(number: &Number, name: &str) -> Result<u8, Flaw> {
    if number.value as usize >= SIDE {
        let cause = format!("the cursor is off the board: its {name} is {}, expected 0 to 3", number.value);
        return Err(Flaw::new(number.span.clone(), cause));
    }
    Ok(number.value as u8)
}
