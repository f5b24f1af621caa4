//! One input of a problem, and the generator that random ones are drawn with.

use std::sync::Arc;

/// ChaCha is specified bit for bit, so a seed means the same in every release.
pub type Random = rand_chacha::ChaCha8Rng;

/// How large an input is, in the problem's own unit. Smaller cases run first.
pub type Size = u64;

/// A valid input. Its copies share the text, which may be tens of MiB.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Input {
    /// As it is stored, and as programs read it.
    pub text: Arc<str>,
    pub size: Size,
}

impl Input {
    pub fn new(text: impl Into<Arc<str>>, size: Size) -> Self {
        Self { text: text.into(), size }
    }
}
