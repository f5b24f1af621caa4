//! Choices that come from the configuration or the command line, and that the engine acts on.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum CheckerSpec {
    #[default]
    Tokens,
    Exact,
    Float(f64),
    Program(CheckerProtocol, PathBuf),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CheckerProtocol {
    Testlib,
    Kattis,
}

impl FromStr for CheckerSpec {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once([':', '=']).unwrap_or((text, "")) {
            ("tokens", "") => Ok(Self::Tokens),
            ("exact", "") => Ok(Self::Exact),
            ("float", "") => Ok(Self::Float(1e-6)),
            ("float", tolerance) => match tolerance.trim().parse::<f64>() {
                Ok(tolerance) if tolerance.is_finite() && tolerance >= 0.0 => Ok(Self::Float(tolerance)),
                _ => Err(format!("expected a tolerance like float:1e-6, found `{text}`")),
            },
            ("testlib", path) if !path.is_empty() => Ok(Self::Program(CheckerProtocol::Testlib, path.trim().into())),
            ("kattis", path) if !path.is_empty() => Ok(Self::Program(CheckerProtocol::Kattis, path.trim().into())),
            _ => Err(format!("expected tokens, exact, float:TOLERANCE, testlib:FILE or kattis:FILE, found `{text}`")),
        }
    }
}

/// Without the program's folder, which differs between machines.
impl fmt::Display for CheckerSpec {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tokens => write!(formatter, "tokens"),
            Self::Exact => write!(formatter, "exact"),
            Self::Float(tolerance) => write!(formatter, "float:{tolerance:e}"),
            Self::Program(protocol, path) => {
                let protocol = format!("{protocol:?}").to_lowercase();
                write!(formatter, "{protocol}:{}", path.file_name().unwrap_or_default().display())
            }
        }
    }
}

/// Changes to a built-in language, or a new one. A command is a list of words.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LanguageSpec {
    pub id: String,
    pub endings: Option<Vec<String>>,
    pub compile: Option<Vec<Vec<String>>>,
    pub run: Option<Vec<String>>,
    pub time_factor: Option<f64>,
    pub readable: Vec<PathBuf>,
}

impl LanguageSpec {
    /// What a command may hold in braces, beside `tool:NAME` and `home:NAME`.
    pub const PLACEHOLDERS: [&str; 7] = ["source", "harness", "exe", "out", "dir", "heap_mib", "stack_kib"];
}
