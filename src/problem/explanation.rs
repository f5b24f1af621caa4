//! How a problem shows an input and its solution. Reports draw these without knowing what they mean.

/// A grid of tiles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub rows: Vec<Vec<Tile>>,
    /// The same in words, for a screen reader.
    pub description: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tile {
    /// `None` for an empty tile.
    pub symbol: Option<char>,
    /// Drawn with a frame.
    pub is_framed: bool,
    /// Drawn in another colour, where there is colour.
    pub is_highlighted: bool,
}

/// The steps that lead to the right answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Walkthrough {
    /// What one step is called, like "move".
    pub step_noun: String,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub action: String,
    /// After the step.
    pub picture: Picture,
    /// What the step completes, if anything.
    pub milestone: Option<String>,
}

/// A sentence for someone who gave a wrong answer, and any steps that it introduces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    pub sentence: String,
    pub steps: Vec<Step>,
}
