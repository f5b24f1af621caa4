//! Names the characters that cannot be seen, and those that pass for others.

use regex::Regex;
use std::sync::LazyLock;
use unicode_normalization::UnicodeNormalization;

/// The second is the blank of Braille, which Unicode counts as a symbol.
static INVISIBLE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"[\p{Default_Ignorable_Code_Point}\x{2800}\p{Separator}\p{Control}]").expect("the pattern is valid")
});

/// Whether it shows as nothing or as a blank, and is not the usual space or newline.
pub fn is_invisible(character: char) -> bool {
    if character.is_ascii() {
        return character.is_control() && character != '\n';
    }
    INVISIBLE.is_match(character.encode_utf8(&mut [0; 4]))
}

/// Whether a reader could take one for the other, like `5` and `５`, `-` and `−`, or `0` and `O`.
pub fn look_alike(one: char, other: char) -> bool {
    appearance(one) == appearance(other)
}

fn appearance(character: char) -> String {
    unicode_security::skeleton(&character.nfkc().collect::<String>()).collect()
}

/// "U+00A0 NO-BREAK SPACE".
pub fn name_of_character(character: char) -> String {
    let name = match character {
        // Unicode gives control characters no names, and nobody knows the mark by its own.
        '\u{feff}' => "BYTE ORDER MARK".to_owned(),
        '\0' => "NULL".to_owned(),
        '\t' => "TAB".to_owned(),
        '\r' => "CARRIAGE RETURN".to_owned(),
        '\x1b' => "ESCAPE".to_owned(),
        _ if character.is_control() => "CONTROL CHARACTER".to_owned(),
        _ => unicode_names2::name(character).map(|name| name.to_string()).unwrap_or_default(),
    };
    format!("U+{:04X} {name}", character as u32).trim_end().to_owned()
}

/// With `\u{feff}` for each invisible character and each of `others`, unless it is ASCII. Control
/// characters are left to `printable`.
pub fn spelled_out(text: &str, others: &[char]) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        let is_hidden = others.contains(&character) || is_invisible(character);
        if is_hidden && !character.is_ascii() && !character.is_control() {
            shown.extend(character.escape_unicode());
        } else {
            shown.push(character);
        }
    }
    shown
}
