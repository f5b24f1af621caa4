//! The languages whose references can be mutated, and how each spells what a mutant needs.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Python,
    JavaScript,
    Java,
    Cpp,
    C,
}

impl Dialect {
    pub fn of_language(id: &str) -> Option<Self> {
        match id {
            "python" => Some(Self::Python),
            "javascript" => Some(Self::JavaScript),
            "java" => Some(Self::Java),
            "cpp" => Some(Self::Cpp),
            "c" => Some(Self::C),
            _ => None,
        }
    }

    pub(super) fn grammar(self) -> tree_sitter::Language {
        match self {
            Self::Python => tree_sitter_python::LANGUAGE.into(),
            Self::JavaScript => tree_sitter_javascript::LANGUAGE.into(),
            Self::Java => tree_sitter_java::LANGUAGE.into(),
            Self::Cpp | Self::C => tree_sitter_cpp::LANGUAGE.into(),
        }
    }

    pub(super) fn runtime(self) -> &'static str {
        match self {
            Self::Python => include_str!("runtime/sites.py"),
            Self::JavaScript => include_str!("runtime/sites.js"),
            Self::Java => include_str!("runtime/JudgeSites.java"),
            Self::Cpp | Self::C => include_str!("runtime/sites.h"),
        }
    }

    /// What starts the name of each of the runtime's functions.
    pub(super) fn prefix(self) -> &'static str {
        match self {
            Self::Java => "JudgeSites.",
            // The harness has names of its own that start with `judge_`.
            Self::Cpp | Self::C => "judge_site_",
            Self::Python | Self::JavaScript => "judge_",
        }
    }

    pub(super) fn has_static_types(self) -> bool {
        !matches!(self, Self::Python | Self::JavaScript)
    }

    pub(super) fn truth(self, value: bool) -> &'static str {
        match (self, value) {
            (Self::Python, true) => "True",
            (Self::Python, false) => "False",
            (Self::C, true) => "1",
            (Self::C, false) => "0",
            (_, true) => "true",
            (_, false) => "false",
        }
    }
}
