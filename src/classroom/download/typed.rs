//! The program that a student typed into a course site's editor, which saves it as HTML.

use html5gum::{Token, Tokenizer};
use regex::RegexSet;
use std::sync::LazyLock;

/// Canvas puts the assignment's title and the student's name in these.
const NOT_TYPED: [&[u8]; 4] = [b"title", b"h1", b"style", b"script"];
const BLOCKS: [&[u8]; 5] = [b"p", b"div", b"pre", b"li", b"tr"];

/// What only one of the built-in languages has. The first that is found decides.
const SIGNS: [(&str, &str); 9] = [
    ("python", r"(?m)^\s*def \w+\(.*\).*:"),
    ("cpp", r"(?m)^\s*#include\s*<([a-z_]+|bits/stdc\+\+\.h)>|using namespace std"),
    ("c", r"(?m)^\s*#include\s*<"),
    ("kotlin", r"\bfun \w+\("),
    ("rust", r"\bfn \w+\("),
    ("swift", r"\bfunc \w+\("),
    ("java", r"(?s)\bclass \w+.*\{.*\b(public|static) "),
    ("javascript", r"\bfunction \w+\(|\brequire\(|console\.log\(|\b(const|let|var) \w+ *=.*=>"),
    ("python", r"(?s)\b(input\(\)|sys\.stdin|open\(0\)).*\bprint\(|\bprint\(.*\b(input\(\)|sys\.stdin|open\(0\))"),
];
static PATTERNS: LazyLock<RegexSet> =
    LazyLock::new(|| RegexSet::new(SIGNS.map(|(_, sign)| sign)).expect("the patterns are fixed"));

/// The id of its language. `None` for prose.
pub fn language_of(code: &str) -> Option<&'static str> {
    PATTERNS.matches(code).iter().next().map(|place| SIGNS[place].0)
}

#[derive(Default)]
struct Reader {
    text: String,
    /// What was in `<pre>`. Where there is any, the rest is talk about it.
    code: String,
    is_in_code: bool,
    is_left_out: bool,
    /// Whether a tag has just ended a line, so that a newline in the markup is only its layout.
    is_after_break: bool,
}

pub fn typed_text(markup: &str) -> String {
    let mut reader = Reader::default();
    for Ok(token) in Tokenizer::new(markup) {
        match token {
            Token::StartTag(tag) => reader.pass_tag(&tag.name, true),
            Token::EndTag(tag) => reader.pass_tag(&tag.name, false),
            Token::String(text) => reader.add(&String::from_utf8_lossy(&text)),
            _ => {}
        }
    }
    let text = if reader.code.trim().is_empty() { reader.text } else { reader.code };
    // An editor keeps indentation by making its spaces unbreakable.
    format!("{}\n", textwrap::dedent(&text.replace('\u{a0}', " ")).trim_matches('\n').trim_end())
}

impl Reader {
    fn target(&mut self) -> &mut String {
        if self.is_in_code { &mut self.code } else { &mut self.text }
    }

    fn pass_tag(&mut self, name: &[u8], is_start: bool) {
        if NOT_TYPED.contains(&name) {
            self.is_left_out = is_start;
        } else if name == b"br" || BLOCKS.contains(&name) {
            let target = self.target();
            if name == b"br" || !target.ends_with('\n') {
                target.push('\n');
            }
            self.is_after_break = true;
        }
        if name == b"pre" {
            self.is_in_code = is_start;
        }
    }

    fn add(&mut self, mut text: &str) {
        if self.is_left_out {
            return;
        }
        if self.is_after_break && !self.is_in_code && text.starts_with('\n') {
            text = text.trim_start_matches(['\n', ' ', '\t']);
        }
        self.is_after_break &= text.is_empty();
        self.target().push_str(text);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_editors_markup_gives_the_same_code() {
        for markup in [
            "<p>def f(a):</p>\n<p>&nbsp; &nbsp; return a &lt; 1</p>",
            "<p dir=\"ltr\">def f(a):<br>&nbsp;&nbsp;&nbsp;&nbsp;return <span>a</span> &lt; 1<br></p>",
            "<div>def f(a):<br />\n\u{a0}\u{a0}\u{a0}\u{a0}return a &#60; 1</div>",
            "<p>My answer:</p><pre class=\"python\"><code>def f(a):\n    return a &lt; 1</code></pre><p>Thanks</p>",
            "<title>Week: A</title>\n<h1>Week: A</h1>\n<div>\n  def f(a):\n    return a &lt; 1\n</div>",
        ] {
            assert_eq!(typed_text(markup), "def f(a):\n    return a < 1\n", "{markup}");
        }
    }

    #[test]
    fn a_language_is_told_by_what_only_it_has() {
        for (code, language) in [
            ("print(sum(map(int, input().split())))", Some("python")),
            ("#include <stdio.h>\n#include <vector>\nint main() {}", Some("cpp")),
            ("#include <stdio.h>\nint main() {}", Some("c")),
            ("class Solution {\n public int solution() { return 1; } }", Some("java")),
            ("class Solution { public fun solution(): Int = 1 }", Some("kotlin")),
            ("const solution = (a) => a;", Some("javascript")),
            ("Sorry, my class ran late. The function is in the file.", None),
        ] {
            assert_eq!(language_of(code), language, "{code}");
        }
    }
}
