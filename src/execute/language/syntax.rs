//! Just enough lexing to tell code from comments and strings.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quotes {
    /// Java and Kotlin.
    Jvm,
    Cpp,
    JavaScript,
    Python,
    Rust,
    Swift,
}

pub struct Syntax {
    pub quotes: Quotes,
    pub nests_comments: bool,
    /// Whether statements at the top level run, with no `main`.
    pub is_script: bool,
    /// A pattern for a function's definition up to its `(` or beyond, capturing its name.
    pub definition: &'static str,
    /// A pattern for code that reads standard input.
    pub reads_input: &'static str,
    /// A part of the official signature's grid type, without spaces. A function with it is called
    /// even beside a `main` that reads the input.
    pub grid_type: &'static str,
}

impl Syntax {
    pub const BRACES: Self = Self {
        quotes: Quotes::Jvm,
        nests_comments: false,
        is_script: false,
        definition: "",
        reads_input: "",
        grid_type: "",
    };

    /// The source with every comment and the inside of every string turned to spaces, byte for byte.
    pub fn code_of(&self, source: &str) -> String {
        let mut code = String::with_capacity(source.len());
        while let Some(first) = source[code.len()..].chars().next() {
            let rest = &source[code.len()..];
            let (length, opening) = match (self.comment(rest), self.string(rest, &code)) {
                (Some(length), _) => (length, ' '),
                (_, Some(length)) => (length, '"'),
                _ => {
                    code.push(first);
                    continue;
                }
            };
            code.push(opening);
            code.extend(rest.as_bytes()[1..length].iter().map(|&byte| if byte == b'\n' { '\n' } else { ' ' }));
        }
        code
    }

    /// The length of the comment that `rest` starts with.
    fn comment(&self, rest: &str) -> Option<usize> {
        if rest.starts_with(if self.quotes == Quotes::Python { "#" } else { "//" }) {
            return Some(rest.find('\n').unwrap_or(rest.len()));
        }
        if self.quotes == Quotes::Python || !rest.starts_with("/*") {
            return None;
        }
        let (mut depth, mut at) = (1, 2);
        while depth > 0 && at < rest.len() {
            (depth, at) = match rest.as_bytes()[at..] {
                [b'*', b'/', ..] => (depth - 1, at + 2),
                [b'/', b'*', ..] if self.nests_comments => (depth + 1, at + 2),
                _ => (depth, at + 1),
            };
        }
        Some(at)
    }

    /// The length of the literal that `rest` starts with. `before` is the code ahead of it.
    fn string(&self, rest: &str, before: &str) -> Option<usize> {
        let raw = |opening: usize, closing: &str| {
            rest[opening..].find(closing).map_or(rest.len(), |at| opening + at + closing.len())
        };
        let follows_word = before.ends_with(|last: char| last.is_alphanumeric() || last == '_');
        match (self.quotes, rest.as_bytes()) {
            (Quotes::Python | Quotes::Jvm | Quotes::Swift, [b'"', b'"', b'"', ..])
            | (Quotes::Python, [b'\'', b'\'', b'\'', ..]) => Some(escaped(rest, &rest[..3], true)),
            (Quotes::Cpp, [b'R', b'"', tail @ ..]) => {
                let tag = tail.iter().take(17).position(|&byte| byte == b'(')?;
                Some(raw(tag + 3, &format!("){}\"", &rest[2..2 + tag])))
            }
            (Quotes::Rust, [b'r', tail @ ..]) | (Quotes::Swift, tail @ [b'#', ..]) if !follows_word => {
                let hashes = tail.iter().take(255).take_while(|&&byte| byte == b'#').count();
                let opening = rest.len() - tail.len() + hashes + 1;
                (tail.get(hashes) == Some(&b'"')).then(|| raw(opening, &format!("\"{}", "#".repeat(hashes))))
            }
            (_, [b'"', ..]) => Some(escaped(rest, "\"", self.quotes == Quotes::Rust)),
            (Quotes::Python | Quotes::JavaScript, [b'\'', ..]) => Some(escaped(rest, "'", false)),
            (Quotes::JavaScript, [b'`', ..]) => Some(escaped(rest, "`", true)),
            (Quotes::JavaScript, [b'/', ..]) if before.trim_end().ends_with(['(', ',', '=', ':']) => {
                Some(escaped(rest, "/", false))
            }
            (_, [b'\'', b'\\', ..]) => Some(escaped(rest, "'", false)),
            // One character only: a lifetime or a digit separator starts no literal.
            (_, [b'\'', ..]) => {
                rest.char_indices().nth(2).filter(|&(_, closing)| closing == '\'').map(|(at, _)| at + 1)
            }
            _ => None,
        }
    }
}

/// The length of a literal between two `quote`s, in which a backslash hides the next byte.
fn escaped(rest: &str, quote: &str, spans_lines: bool) -> usize {
    let (bytes, mut at) = (rest.as_bytes(), quote.len());
    while at < bytes.len() && (spans_lines || bytes[at] != b'\n') {
        if bytes[at..].starts_with(quote.as_bytes()) {
            return at + quote.len();
        }
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    at.min(bytes.len())
}
