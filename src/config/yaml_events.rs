//! The nodes of a YAML text, one at a time, from the parser that `serde_yaml` uses.
//!
//! `serde_yaml` shows nothing until it has read the whole text. Another parser could disagree with it
//! about where a comment or a string ends.

use std::ffi::CStr;
use std::marker::PhantomData;
use std::mem::MaybeUninit;
use unsafe_libyaml::{self as libyaml, yaml_event_t, yaml_parser_t};

pub enum Event {
    Scalar(Node),
    /// Of a list or a mapping.
    Start(Node),
    End,
    Alias(String),
    /// The start or the end of a document, or the start of the text.
    Boundary,
}

pub struct Node {
    pub anchor: Option<String>,
    /// Of its tag and, for a scalar, its value.
    pub bytes: usize,
}

/// Gives each event with its offset in the text, and ends at the first syntax error.
pub struct Events<'a> {
    /// Boxed, since it holds a pointer to itself.
    parser: *mut yaml_parser_t,
    text: PhantomData<&'a str>,
}

impl<'a> Events<'a> {
    pub fn of(text: &'a str) -> Self {
        let parser = Box::into_raw(Box::<yaml_parser_t>::new_uninit()).cast();
        // SAFETY: `parser` has room for one, and is initialised first. The text outlives it.
        unsafe {
            assert!(libyaml::yaml_parser_initialize(parser).ok, "out of memory");
            libyaml::yaml_parser_set_encoding(parser, libyaml::YAML_UTF8_ENCODING);
            libyaml::yaml_parser_set_input_string(parser, text.as_ptr(), text.len() as u64);
        }
        Self { parser, text: PhantomData }
    }
}

impl Iterator for Events<'_> {
    type Item = (Event, usize);

    fn next(&mut self) -> Option<Self::Item> {
        let mut raw = MaybeUninit::uninit();
        // SAFETY: the parser is live. The event is read only once the parser has filled it, and is then freed.
        unsafe {
            if !libyaml::yaml_parser_parse(self.parser, raw.as_mut_ptr()).ok {
                return None;
            }
            let raw = raw.assume_init_mut();
            let event = copy_of(raw).map(|event| (event, raw.start_mark.index as usize));
            libyaml::yaml_event_delete(raw);
            event
        }
    }
}

impl Drop for Events<'_> {
    fn drop(&mut self) {
        // SAFETY: `of` made the box and initialised the parser, and nothing uses either after this.
        unsafe {
            libyaml::yaml_parser_delete(self.parser);
            drop(Box::from_raw(self.parser.cast::<MaybeUninit<yaml_parser_t>>()));
        }
    }
}

/// `None` at the end of the text.
///
/// # Safety
/// The parser has filled `raw`, and it has not been freed.
unsafe fn copy_of(raw: &yaml_event_t) -> Option<Event> {
    let data = &raw.data;
    // SAFETY: the type says which part of the union is filled. Its names are null, or end in a zero.
    unsafe {
        Some(match raw.type_ {
            libyaml::YAML_SCALAR_EVENT => Event::Scalar(node(data.scalar.anchor, data.scalar.tag, data.scalar.length)),
            libyaml::YAML_SEQUENCE_START_EVENT => {
                Event::Start(node(data.sequence_start.anchor, data.sequence_start.tag, 0))
            }
            libyaml::YAML_MAPPING_START_EVENT => {
                Event::Start(node(data.mapping_start.anchor, data.mapping_start.tag, 0))
            }
            libyaml::YAML_SEQUENCE_END_EVENT | libyaml::YAML_MAPPING_END_EVENT => Event::End,
            libyaml::YAML_ALIAS_EVENT => Event::Alias(name_at(data.alias.anchor)?),
            libyaml::YAML_STREAM_END_EVENT | libyaml::YAML_NO_EVENT => return None,
            _ => Event::Boundary,
        })
    }
}

/// # Safety
/// As for `name_at`.
unsafe fn node(anchor: *const u8, tag: *const u8, value_bytes: u64) -> Node {
    // SAFETY: the caller's promise.
    let (anchor, tag) = unsafe { (name_at(anchor), name_at(tag)) };
    Node { anchor, bytes: tag.map_or(0, |tag| tag.len()) + value_bytes as usize }
}

/// # Safety
/// `name` is null, or points to bytes that end in a zero.
unsafe fn name_at(name: *const u8) -> Option<String> {
    if name.is_null() {
        return None;
    }
    // SAFETY: the caller's promise.
    Some(unsafe { CStr::from_ptr(name.cast()) }.to_string_lossy().into_owned())
}
