//! Chooses the few boards that catch the most, and measures what a suite catches.

mod choose;
mod climb;
mod discover;
mod exhaustive;
mod kinds;
mod necessity;
mod property;
mod rare;
mod routes;
mod strength;
mod witnesses;

pub use choose::mine;
pub use discover::{Discovery, discover};
pub use strength::{catches, held_out};
pub use witnesses::{Witnesses, recorded};
