//! Puts values into words that are short and safe to show. It imports nothing else of the judge.

mod characters;
mod counts;
mod excerpt;
mod lists;
mod printable;

pub use characters::{is_invisible, look_alike, name_of_character, spelled_out};
pub use counts::{counted, with_commas};
pub use excerpt::{beginning, both_ends, bytes_as_text, character_start, start_of_each_line};
pub use lists::{closest_spelling, either, guess_at};
pub use printable::{printable, printable_line};
