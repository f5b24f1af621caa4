//! `--only`: which of a student's files is the one that is due.

use globset::{GlobBuilder, GlobMatcher};
use std::fmt;
use std::str::FromStr;
use unicode_normalization::UnicodeNormalization;

#[derive(Clone, Debug)]
pub struct Only(GlobMatcher);

impl Only {
    /// It need match only the end of the path, from any folder on.
    pub(super) fn matches(&self, path: &str) -> bool {
        let starts = path.match_indices('/').map(|(at, _)| at + 1).chain([0]);
        starts.into_iter().any(|start| self.0.is_match(&path[start..]))
    }
}

impl FromStr for Only {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let pattern: String = text.nfc().collect();
        let glob = GlobBuilder::new(&pattern).case_insensitive(true).literal_separator(true).build();
        Ok(Self(glob.map_err(|error| error.kind().to_string())?.compile_matcher()))
    }
}

impl fmt::Display for Only {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.0.glob().glob())
    }
}
