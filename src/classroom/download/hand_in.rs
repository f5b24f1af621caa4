//! What one student handed in, before any of it is opened.

use super::items::Item;
use crate::model::NotJudged;

#[derive(Default)]
pub struct HandIn {
    pub name: String,
    pub id: Option<String>,
    /// What reports call the place of their work.
    pub folder: String,
    /// The oldest comes first.
    pub deliveries: Vec<Delivery>,
    pub not_judged: Vec<NotJudged>,
}

/// One attempt.
#[derive(Default)]
pub struct Delivery {
    pub pieces: Vec<Piece>,
    pub time: Option<String>,
    pub is_marked_late: bool,
}

#[derive(Clone)]
pub enum Piece {
    /// A file or a folder. `names` are those that the student may have given it, the likeliest first.
    Sent { item: Item, names: Vec<String> },
    /// A folder whose contents the student sent.
    Contents(Item),
    /// A page that holds what the student typed into the site.
    TypedPage(Item),
    /// The same as markup, from the file that reports call `shown`.
    Typed { markup: String, shown: String },
}

impl Piece {
    pub fn sent(item: &Item, name: &str) -> Self {
        Self::Sent { item: item.clone(), names: vec![name.to_owned()] }
    }
}

/// A download, sorted by student.
#[derive(Default)]
pub struct Sorted {
    pub hand_ins: Vec<HandIn>,
    /// What carries no student's name.
    pub strays: Vec<Item>,
}
