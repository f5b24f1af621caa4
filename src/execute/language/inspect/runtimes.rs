//! Reads the stack traces that Python, the JVM, node and Rust print.

use super::trace::{Fault, FaultKind, OwnFile, Stack};
use regex::Regex;
use std::sync::LazyLock;

const STACK_OVERFLOWS: [&str; 3] = ["RecursionError", "StackOverflowError", "Maximum call stack size exceeded"];
/// How Rust ends the cause of a panic that only passes on that of a joined thread.
const PASSED_ON_PANICS: [&str; 2] = ["Any { .. }", "a scoped thread panicked"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Runtime {
    Python,
    Jvm,
    Node,
    Rust,
}

struct Patterns {
    /// With the groups `file` and `line`, and perhaps `function`.
    frame: Regex,
    /// One exception or panic, with the groups `cause` and `trace`.
    crash: Regex,
}

impl Patterns {
    fn new(frame: &str, crash: &str) -> Self {
        let compiled = |pattern| Regex::new(pattern).expect("the patterns are tested");
        Self { frame: compiled(frame), crash: compiled(crash) }
    }
}

static PYTHON: LazyLock<Patterns> = LazyLock::new(|| {
    Patterns::new(
        r#"File "(?<file>[^"\n]*)", line (?<line>\d+),? in (?<function>.*)"#,
        r"Traceback \(most recent call last\):\n(?<trace>(?: .*\n)+)(?<cause>.*)",
    )
});
static JVM: LazyLock<Patterns> = LazyLock::new(|| {
    Patterns::new(
        r"\tat [^(\n]*\.(?<function>[^.(\n]+)\((?<file>[^:)\n]*):(?<line>\d+)\)",
        concat!(
            r#"(?:Exception in thread "[^\n]*?" |Caused by: )(?:java\.\w+\.)?(?<cause>.*)\n"#,
            // A message may run on for some lines.
            r"(?:[^\t\n].*\n){0,5}?(?<trace>(?:\t.*\n)+)",
        ),
    )
});
static NODE: LazyLock<Patterns> = LazyLock::new(|| {
    Patterns::new(
        r"(?m)^ +at (?:async )?(?:(?:[^ \n]*\.)?(?<function>[^(\n]+) \()?(?<file>[^\n]*):(?<line>\d+):\d+",
        r"(?m)^(?<cause>\S.*)\n(?<trace>(?: +at .*\n)+)",
    )
});
static RUST: LazyLock<Patterns> = LazyLock::new(|| {
    Patterns::new(
        r"(?m)^ +\d+: (?:.*::)?(?<function>.*)\n +at (?<file>.*):(?<line>\d+):\d+",
        r"panicked at .*:\n(?<cause>.*)\n(?:.*\n)*?stack backtrace:\n(?<trace>(?: .*\n)+)",
    )
});
/// Of a thrown value that is no `Error`, node shows the line alone.
static THROWN_IN_NODE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^(?<file>\S*):(?<line>\d+)\n.*\n *\^+\n+(?<value>.*)").expect("the pattern is tested")
});

impl Runtime {
    fn patterns(self) -> &'static Patterns {
        match self {
            Self::Python => &PYTHON,
            Self::Jvm => &JVM,
            Self::Node => &NODE,
            Self::Rust => &RUST,
        }
    }

    /// In the order of the text.
    pub fn frames(self, trace: &str, own: &OwnFile) -> Stack {
        let mut frames = Vec::new();
        for found in self.patterns().frame.captures_iter(trace) {
            let function = found.name("function").map(|name| name.as_str()).filter(|name| has_own_name(name));
            frames.extend(own.frame(&found["file"], &found["line"], function));
        }
        frames
    }

    /// The last one that went through the submission's code, since a program may print those that it catches.
    pub fn crash(self, stderr: &str, own: &OwnFile) -> Option<Fault> {
        let mut last = None;
        for found in self.patterns().crash.captures_iter(stderr) {
            let mut stack = self.frames(&found["trace"], own);
            if self == Self::Python {
                stack.reverse();
            }
            let cause = found["cause"].to_owned();
            let is_passed_on = last.is_some() && PASSED_ON_PANICS.iter().any(|end| cause.ends_with(end));
            if !stack.is_empty() && !is_passed_on {
                let is_overflow = STACK_OVERFLOWS.iter().any(|name| cause.contains(name));
                let kind = if is_overflow { FaultKind::StackOverflow } else { FaultKind::Other };
                last = Some(Fault { cause, kind, stack });
            }
        }
        if last.is_none() && self == Self::Node { thrown_value(stderr, own) } else { last }
    }
}

/// Unlike `<module>`, `{{closure}}`, `lambda$main$0` or the `invoke` of Kotlin's lambdas.
fn has_own_name(function: &str) -> bool {
    !function.contains(['<', '{', '$']) && function != "invoke"
}

fn thrown_value(stderr: &str, own: &OwnFile) -> Option<Fault> {
    let found = THROWN_IN_NODE.captures(stderr)?;
    let frame = own.frame(&found["file"], &found["line"], None)?;
    Some(Fault { cause: format!("it threw `{}`", &found["value"]), kind: FaultKind::Other, stack: vec![frame] })
}
