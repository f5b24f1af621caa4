//! A node of a tree together with its text, and a walk over nodes that needs no recursion.

use std::ops::Range;
use tree_sitter::{Node, Tree, TreeCursor};

/// Names and types are cut to this length. They can nest, so whole copies could take quadratic space.
const LONGEST_EXCERPT: usize = 1000;

#[derive(Clone, Copy)]
pub struct Element<'a> {
    node: Node<'a>,
    source: &'a str,
}

impl<'a> Element<'a> {
    pub fn root(tree: &'a Tree, source: &'a str) -> Self {
        Self { node: tree.root_node(), source }
    }

    fn at(self, node: Node<'a>) -> Self {
        Self { node, ..self }
    }

    /// Its name in the grammar.
    pub fn kind(self) -> &'static str {
        self.node.kind()
    }

    /// Without the line end that the parser is given after the source.
    pub fn range(self) -> Range<usize> {
        self.node.start_byte().min(self.source.len())..self.node.end_byte().min(self.source.len())
    }

    pub fn text(self) -> &'a str {
        self.source.get(self.range()).unwrap_or_default()
    }

    pub fn excerpt(self) -> String {
        let text = self.text();
        text[..text.floor_char_boundary(LONGEST_EXCERPT)].to_owned()
    }

    /// Counted from 1.
    pub fn line(self) -> usize {
        self.node.start_position().row + 1
    }

    pub fn is_leaf(self) -> bool {
        self.node.child_count() == 0
    }

    /// Whether the grammar spells it out, as it does a keyword or a bracket.
    pub fn is_fixed_text(self) -> bool {
        !self.node.is_named()
    }

    pub fn is_comment(self) -> bool {
        self.kind().ends_with("comment")
    }

    /// Whether it holds text that the grammar could not place.
    pub fn is_error(self) -> bool {
        self.node.is_error()
    }

    /// Whether the grammar rejects anything in it.
    pub fn has_error(self) -> bool {
        self.node.has_error()
    }

    pub fn field(self, name: &str) -> Option<Self> {
        Some(self.at(self.node.child_by_field_name(name)?))
    }

    /// Every child in a field that may be repeated.
    pub fn fields(self, name: &str) -> Vec<Self> {
        self.node.children_by_field_name(name, &mut self.node.walk()).map(|child| self.at(child)).collect()
    }

    /// Keywords and punctuation included.
    pub fn children(self) -> Vec<Self> {
        self.node.children(&mut self.node.walk()).map(|child| self.at(child)).collect()
    }

    /// Its children but for keywords, punctuation and comments.
    pub fn parts(self) -> Vec<Self> {
        let mut parts = self.children();
        parts.retain(|child| child.node.is_named() && !child.is_comment());
        parts
    }

    pub fn child(self, kind: &str) -> Option<Self> {
        self.children().into_iter().find(|child| child.kind() == kind)
    }

    /// Whether it, or anything in it, is of one of these kinds.
    pub fn contains(self, kinds: &[&str]) -> bool {
        self.walk().any(|visit| kinds.contains(&visit.element.kind()))
    }

    /// Itself and everything in it, in the order of the text.
    pub fn walk(self) -> Walk<'a> {
        Walk { start: self, cursor: self.node.walk(), depth: 0, has_begun: false, skips_children: false }
    }
}

pub struct Visit<'a> {
    pub element: Element<'a>,
    /// How far it is below the element where the walk began.
    pub depth: usize,
    /// The field of its parent that it fills.
    pub field: Option<&'static str>,
}

pub struct Walk<'a> {
    start: Element<'a>,
    cursor: TreeCursor<'a>,
    /// Counted here, as the cursor takes linear time to say.
    depth: usize,
    has_begun: bool,
    skips_children: bool,
}

impl Walk<'_> {
    /// Leaves out what is inside the element that was visited last.
    pub fn skip_children(&mut self) {
        self.skips_children = true;
    }

    /// Returns whether there was anywhere left to go.
    fn advance(&mut self) -> bool {
        let skips_children = std::mem::take(&mut self.skips_children);
        if !skips_children && self.cursor.goto_first_child() {
            self.depth += 1;
            return true;
        }

        while !self.cursor.goto_next_sibling() {
            if !self.cursor.goto_parent() {
                self.skips_children = true;
                return false;
            }
            self.depth -= 1;
        }
        true
    }
}

impl<'a> Iterator for Walk<'a> {
    type Item = Visit<'a>;

    fn next(&mut self) -> Option<Visit<'a>> {
        if self.has_begun && !self.advance() {
            return None;
        }
        self.has_begun = true;
        Some(Visit { element: self.start.at(self.cursor.node()), depth: self.depth, field: self.cursor.field_name() })
    }
}
