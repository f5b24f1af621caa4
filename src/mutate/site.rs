//! A place in a source that is counted when it runs, and the changes that could be made there.

use std::ops::Range;
use tree_sitter::Node;

/// Of two sites with the same span, the earlier kind encloses the later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SiteKind {
    /// A statement that has no mutant.
    Counted,
    Statement,
    Condition,
    Expression,
    /// A sum or a product. Its count is the most bits that its value had.
    Width,
    /// The same, for the variable that a statement has just added to.
    WidthOfTarget,
}

#[derive(Clone, Debug)]
pub struct Site {
    pub span: Range<usize>,
    /// From 1.
    pub line: usize,
    pub kind: SiteKind,
    pub changes: Vec<Change>,
    /// The variable of a `WidthOfTarget`.
    pub target: String,
}

#[derive(Clone, Debug)]
pub struct Change {
    pub family: Family,
    /// In place of the site's text.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Comparison,
    OffByOne,
    DroppedStatement,
    DroppedCondition,
    OtherFunction,
    Arithmetic,
    SmallerBound,
    Narrower,
    FloatingPoint,
}

impl SiteKind {
    pub fn is_width(self) -> bool {
        matches!(self, Self::Width | Self::WidthOfTarget)
    }
}

impl Site {
    pub fn new(node: Node<'_>, kind: SiteKind, changes: Vec<Change>) -> Self {
        Self { span: node.byte_range(), line: node.start_position().row + 1, kind, changes, target: String::new() }
    }

    /// The runtime knows these two changes by their places.
    pub fn of_width(node: Node<'_>, kind: SiteKind, value: &str) -> Self {
        let shown = |function: &str| match kind {
            SiteKind::WidthOfTarget => format!("{value} = {function}({value})"),
            _ => format!("{function}({value})"),
        };
        let changes = vec![Family::Narrower.to(shown("int32")), Family::FloatingPoint.to(shown("double"))];
        Self { target: value.to_owned(), ..Self::new(node, kind, changes) }
    }
}

impl Family {
    pub fn to(self, text: impl Into<String>) -> Change {
        Change { family: self, text: text.into() }
    }

    /// As manifests and reports record it.
    pub fn id(self) -> &'static str {
        match self {
            Self::Comparison => "comparison",
            Self::OffByOne => "off-by-one",
            Self::DroppedStatement => "dropped-statement",
            Self::DroppedCondition => "dropped-condition",
            Self::OtherFunction => "other-function",
            Self::Arithmetic => "arithmetic",
            Self::SmallerBound => "smaller-bound",
            Self::Narrower => "overflow",
            Self::FloatingPoint => "floating-point",
        }
    }
}

impl Site {
    /// With no change left, a condition or a statement is still counted. Any other expression cannot be.
    pub fn has_a_use(&self) -> bool {
        !self.changes.is_empty() || self.kind != SiteKind::Expression
    }
}
