//! A page for each student, which can be handed out.
//!
//! `shown` decides what a student may see, and `page` is given nothing else.

mod page;
mod shown;

pub use page::feedback_pages;
