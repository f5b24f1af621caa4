//! Draws a board, and walks through an optimal play of it.

use super::board::{Cell, Instance, SIDE, row_and_column};
use super::rules::{Game, Key, optimal_keys};
use crate::problem::explanation::{Advice, Picture, Step, Tile, Walkthrough};

/// The cursor is framed, and a card that is face up is highlighted.
pub fn picture(game: &Game) -> Picture {
    let mut rows = Vec::new();
    for row in 0..SIDE {
        rows.push((0..SIDE).map(|column| tile(game, (row * SIDE + column) as Cell)).collect::<Vec<_>>());
    }

    let spelled: Vec<String> = rows.iter().map(|row| spelled_row(row)).collect();
    let (row, column) = row_and_column(game.cursor);
    Picture { rows, description: format!("Rows {}; cursor at row {row}, column {column}", spelled.join(", ")) }
}

fn tile(game: &Game, cell: Cell) -> Tile {
    Tile {
        symbol: game.label_at(cell).map(|label| char::from(b'0' + label)),
        is_framed: game.cursor == cell,
        is_highlighted: game.face_up == Some(cell),
    }
}

fn spelled_row(tiles: &[Tile]) -> String {
    tiles.iter().map(|tile| tile.symbol.unwrap_or('.')).collect()
}

pub fn walkthrough(instance: &Instance) -> Walkthrough {
    let mut game = Game::new(instance);
    let mut steps = Vec::new();
    for key in optimal_keys(instance) {
        // An optimal play turns no mismatch, so a second card always clears its pair.
        let clears_a_pair = key == Key::Enter && game.face_up.is_some();
        let cleared_label = if clears_a_pair { game.label_at(game.cursor) } else { None };
        game = game.after(key);

        let action = match key {
            Key::Move(arrow) => arrow.to_string(),
            Key::Enter => "Enter".to_owned(),
        };
        steps.push(Step {
            action,
            picture: picture(&game),
            milestone: cleared_label.map(|label| format!("pair {label}")),
        });
    }
    Walkthrough { step_noun: "key".to_owned(), steps }
}

/// A shorter play proves an answer too high. Nothing as short proves one too low.
pub fn advice(instance: &Instance, expected: &str, actual: &str) -> Advice {
    let is_too_high = actual.trim().parse::<i64>().ok() > expected.trim().parse::<i64>().ok();
    if is_too_high {
        let steps = walkthrough(instance).steps;
        Advice { sentence: format!("These {} keys are enough:", steps.len()), steps }
    } else {
        Advice { sentence: format!("To see an optimal play: judge solve --explain '{instance}'"), steps: Vec::new() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Random;
    use crate::problem::cards::generate::{Labels, random_instance};
    use crate::problem::cards::rules::Move;
    use proptest::prelude::*;
    use rand::SeedableRng;

    fn key_named(action: &str) -> Key {
        Move::all().find(|arrow| arrow.to_string() == action).map_or(Key::Enter, Key::Move)
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn the_explained_keys_clear_the_board_and_number_the_answer(pairs in 1..=6u8, seed: u64) {
            let instance = random_instance(pairs, Labels::Sparse, &mut Random::seed_from_u64(seed));
            let steps = walkthrough(&instance).steps;
            let pressed = steps.iter().map(|step| key_named(&step.action));
            prop_assert!(pressed.fold(Game::new(&instance), Game::after).is_cleared());
            prop_assert_eq!(steps.len(), usize::from(instance.answer()));
        }
    }
}
