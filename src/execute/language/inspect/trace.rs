//! Places in a submission's source, as a second run reports them.

/// Of samples. That is twice what a sampler writes, and a program can write there too.
const MOST_LINES: usize = 200_000;

/// A call in the submission's own file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    /// `None` for code that Kotlin inlined from its library.
    pub line: Option<usize>,
    /// `None` at a script's top level, and in a function with no name.
    pub function: Option<String>,
}

/// Innermost first. Of a deep one, only the innermost calls are there.
pub type Stack = Vec<Frame>;

/// A crash, or something that a sanitizer objects to.
#[derive(Clone, Debug)]
pub struct Fault {
    pub cause: String,
    pub kind: FaultKind,
    pub stack: Stack,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    StackOverflow,
    /// An overflow or a bad shift, which gives a wrong number and seldom a crash.
    Arithmetic,
    Other,
}

/// Tells the contestant's frames from those of libraries and the harness.
pub struct OwnFile {
    /// As it was built.
    pub name: String,
    pub lines: usize,
    /// Whether the lines after its last are a harness's.
    pub is_extended: bool,
}

impl OwnFile {
    pub fn frame(&self, file: &str, line: &str, function: Option<&str>) -> Option<Frame> {
        let line = line.parse().ok().filter(|line| (1..=self.lines).contains(line));
        if !file.ends_with(&self.name) || (line.is_none() && self.is_extended) {
            return None;
        }
        Some(Frame { line, function: function.filter(|name| !name.is_empty()).map(str::to_owned) })
    }
}

/// Every sampler starts a thread's stack with a line that starts as one of those that Python writes.
pub fn split_samples(text: &str) -> Vec<String> {
    let mut samples: Vec<String> = Vec::new();
    for line in text.lines().take(MOST_LINES) {
        if ["Stack", "Thread 0x", "Current thread"].iter().any(|start| line.starts_with(start)) {
            samples.push(String::new());
        } else if let Some(sample) = samples.last_mut() {
            sample.push_str(line);
            sample.push('\n');
        }
    }
    samples
}
