//! How a part of an input is spoken of.

const INDICES: [&str; 3] = ["i", "j", "k"];

pub struct Subject {
    /// Like `roads[i][2]`.
    pub code: String,
    /// How many arrays it lies within.
    pub depth: usize,
}

impl Subject {
    pub fn of_input(name: &str) -> Self {
        Self { code: name.to_owned(), depth: 0 }
    }

    /// That place of a row, or any item of an array.
    pub fn inner(&self, is_row: bool, place: usize) -> Self {
        match is_row {
            true => Self { code: format!("{}[{place}]", self.code), depth: self.depth },
            false => {
                Self { code: format!("{}[{}]", self.code, INDICES[self.depth % INDICES.len()]), depth: self.depth + 1 }
            }
        }
    }

    pub fn words(&self) -> String {
        if self.depth == 0 { format!("`{}`", self.code) } else { format!("some `{}`", self.code) }
    }
}
