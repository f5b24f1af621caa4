//! Every call into the YAML library, and values that can say where in the file they stand.

use crate::model::Flaw;
use crate::wording::{beginning, closest_spelling};
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_yaml::Value;
use std::fmt::{self, Display};
use std::ops::RangeInclusive;

/// The library takes quadratic time over brackets, so their depth is checked first.
const DEEPEST: usize = 32;

/// A step from a list or a mapping to its nth entry.
#[derive(Clone, Copy)]
enum Step {
    Item(usize),
    Key(usize),
    Value(usize),
}

pub struct Document<'a> {
    text: &'a str,
    root: Value,
}

#[derive(Clone)]
pub struct Node<'a> {
    text: &'a str,
    value: &'a Value,
    path: Vec<Step>,
    /// The key that it stands under.
    name: &'a str,
}

impl<'a> Document<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Flaw> {
        let mut depth: usize = 0;
        for (at, byte) in text.bytes().enumerate() {
            depth = (depth + usize::from(b"[{".contains(&byte))).saturating_sub(b"]}".contains(&byte).into());
            if depth > DEEPEST {
                return Err(Flaw::new(at..at + 1, format!("brackets are nested too deeply: the limit is {DEEPEST}")));
            }
        }
        let flaw = |error: serde_yaml::Error| {
            let at = offset(text, &error);
            let is_tab = text[at..].starts_with('\t');
            let cause = if is_tab {
                "a tab cannot indent YAML; use spaces".to_owned()
            } else {
                beginning(error.to_string().as_bytes(), 300)
            };
            Flaw::new(at..at + 1, format!("not valid YAML: {cause}"))
        };
        let mut root: Value = serde_yaml::from_str(text).map_err(flaw)?;
        root.apply_merge().map_err(flaw)?;
        Ok(Self { text, root })
    }

    pub fn root(&self) -> Node<'_> {
        Node { text: self.text, value: &self.root, path: Vec::new(), name: "" }
    }
}

fn offset(text: &str, error: &serde_yaml::Error) -> usize {
    let Some(place) = error.location() else { return 0 };
    let line: usize = text.split_inclusive('\n').take(place.line().saturating_sub(1)).map(str::len).sum();
    text[line..].char_indices().nth(place.column().saturating_sub(1)).map_or(text.len(), |(at, _)| line + at)
}

impl<'a> Node<'a> {
    fn child(&self, step: Step, value: &'a Value, name: &'a str) -> Self {
        Self { text: self.text, value, path: [&self.path[..], &[step]].concat(), name }
    }

    /// Where it starts. Only the library's errors carry places, so one is raised there.
    pub fn offset(&self) -> usize {
        Probe(&self.path)
            .deserialize(serde_yaml::Deserializer::from_str(self.text))
            .err()
            .map_or(0, |error| offset(self.text, &error))
    }

    pub fn flaw(&self, cause: impl Display) -> Flaw {
        let start = self.offset();
        let length = self.scalar().filter(|text| self.text[start..].starts_with(text)).map_or(1, |text| text.len());
        Flaw::new(
            start..start + length,
            if self.name.is_empty() { cause.to_string() } else { format!("`{}`: {cause}", self.name) },
        )
    }

    pub fn expected(&self, what: impl Display) -> Flaw {
        let found = match (self.scalar(), self.value) {
            (Some(text), _) => format!("`{}`", beginning(text.as_bytes(), 60)),
            (_, Value::Null) => "nothing".to_owned(),
            (_, Value::Sequence(_)) => "a list".to_owned(),
            (_, Value::Mapping(_)) => "keys and values".to_owned(),
            _ => "a tagged value".to_owned(),
        };
        self.flaw(format_args!("expected {what}, found {found}"))
    }

    pub fn scalar(&self) -> Option<String> {
        match self.value {
            Value::String(text) => Some(text.clone()),
            Value::Number(number) => Some(number.to_string()),
            Value::Bool(truth) => Some(truth.to_string()),
            _ => None,
        }
    }

    /// A scalar as it is, and a list in brackets.
    pub fn flattened(&self) -> String {
        self.scalar().unwrap_or_else(|| serde_json::to_string(self.value).unwrap_or_default())
    }

    pub fn parsed<T>(&self, what: &str, parse: impl FnOnce(&str) -> Result<T, String>) -> Result<T, Flaw> {
        parse(&self.scalar().ok_or_else(|| self.expected(what))?).map_err(|cause| self.flaw(cause))
    }

    pub fn text(&self, what: &str) -> Result<String, Flaw> {
        self.scalar().filter(|text| !text.is_empty() && !text.contains('\0')).ok_or_else(|| self.expected(what))
    }

    pub fn number<T: std::str::FromStr + PartialOrd + Display>(
        &self,
        kind: &str,
        range: RangeInclusive<T>,
    ) -> Result<T, Flaw> {
        let number = self.scalar().and_then(|text| text.parse().ok()).filter(|number| range.contains(number));
        number.ok_or_else(|| self.expected(format_args!("{kind} from {} to {}", range.start(), range.end())))
    }

    pub fn one_of<'b>(&self, choices: &[&'b str]) -> Result<&'b str, Flaw> {
        let text = self.scalar().unwrap_or_default();
        choices.iter().copied().find(|choice| *choice == text).ok_or_else(|| self.expected(either(choices)))
    }

    pub fn list(&self, what: &str) -> Result<Vec<Self>, Flaw> {
        let items = self.value.as_sequence().ok_or_else(|| self.expected(what))?;
        Ok(items.iter().enumerate().map(|(index, item)| self.child(Step::Item(index), item, self.name)).collect())
    }

    /// Each key and its value.
    pub fn entries(&self) -> Result<Vec<(Self, Self)>, Flaw> {
        let entry = |(index, (key, value)): (usize, (&'a Value, &'a Value))| {
            (
                self.child(Step::Key(index), key, ""),
                self.child(Step::Value(index), value, key.as_str().unwrap_or_default()),
            )
        };
        match self.value {
            Value::Null => Ok(Vec::new()),
            Value::Mapping(entries) => Ok(entries.iter().enumerate().map(entry).collect()),
            _ => Err(self.expected("keys and values, like `key: value`")),
        }
    }

    /// The value under each of `keys`. Any other key is an error.
    pub fn fields<const N: usize>(&self, keys: [&str; N]) -> Result<[Option<Self>; N], Flaw> {
        let mut fields = [const { None }; N];
        for (key, value) in self.entries()? {
            let Some(place) = keys.iter().position(|known| *known == value.name) else {
                let name = beginning(key.flattened().as_bytes(), 60);
                let guess = closest_spelling(&name, keys).unwrap_or_default();
                return Err(
                    key.flaw(format_args!("unknown key `{name}`; did you mean `{guess}`? Expected {}", either(&keys)))
                );
            };
            fields[place] = Some(value);
        }
        Ok(fields)
    }

    pub fn get(&self, key: &str) -> Option<Self> {
        self.entries().ok()?.into_iter().map(|(_, value)| value).find(|value| value.name == key)
    }
}

fn either(choices: &[&str]) -> String {
    match choices {
        [most @ .., last] if !most.is_empty() => format!("{} or {last}", most.join(", ")),
        _ => choices.concat(),
    }
}

/// Follows a path into the document, and fails at its end.
struct Probe<'a>(&'a [Step]);

impl<'de> DeserializeSeed<'de> for Probe<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Probe<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list or a mapping")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        if let [Step::Item(index), rest @ ..] = self.0 {
            (0..*index).try_for_each(|_| items.next_element::<IgnoredAny>().map(drop))?;
            items.next_element_seed(Probe(rest))?;
        }
        Err(de::Error::custom("here"))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        if let [step @ (Step::Key(index) | Step::Value(index)), rest @ ..] = self.0 {
            (0..*index).try_for_each(|_| entries.next_entry::<IgnoredAny, IgnoredAny>().map(drop))?;
            if matches!(step, Step::Key(_)) {
                entries.next_key_seed(Probe(rest))?;
            } else if entries.next_key::<IgnoredAny>()?.is_some() {
                entries.next_value_seed(Probe(rest))?;
            }
        }
        Err(de::Error::custom("here"))
    }
}
