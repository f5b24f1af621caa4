//! Rows and columns of text, before they are laid out.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    pub columns: Vec<Align>,
    pub header: Option<Vec<String>>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new(columns: impl Into<Vec<Align>>) -> Self {
        Self { columns: columns.into(), header: None, rows: Vec::new() }
    }

    pub fn with_header(self, titles: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { header: Some(titles.into_iter().map(Into::into).collect()), ..self }
    }

    pub fn add(&mut self, row: impl Into<Vec<String>>) {
        self.rows.push(row.into());
    }
}
