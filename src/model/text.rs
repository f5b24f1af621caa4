//! Text as people save it, and as it is safe to show.

use encoding_rs::{EUC_KR, Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use sha2::{Digest, Sha256};
use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt::Write;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

/// UTF-8 with LF from UTF-8, UTF-16, CP949 or Windows-1252, with any line ends.
pub fn decode(bytes: &[u8]) -> String {
    let bytes = without_byte_order_mark(bytes);
    let text = from_legacy_encoding(&bytes).unwrap_or_else(|| {
        // Damaged UTF-8 is likelier than Windows-1252 if any of it is intact.
        match bytes.utf8_chunks().any(|chunk| !chunk.valid().is_ascii()) {
            true => String::from_utf8_lossy(&bytes),
            false => WINDOWS_1252.decode_without_bom_handling(&bytes).0,
        }
    });
    text.replace("\r\n", "\n").replace('\r', "\n")
}

fn from_legacy_encoding(bytes: &[u8]) -> Option<Cow<'_, str>> {
    let as_cp949 = || EUC_KR.decode_without_bom_handling_and_without_replacement(bytes);
    str::from_utf8(bytes).ok().map(Cow::Borrowed).or_else(as_cp949)
}

/// Turns UTF-16 into UTF-8 and drops a byte order mark; any other bytes stay as they are.
pub fn without_byte_order_mark(bytes: &[u8]) -> Cow<'_, [u8]> {
    match Encoding::for_bom(bytes).or_else(|| Some((unmarked_utf16(bytes)?, 0))) {
        Some((encoding, mark)) if encoding == encoding_rs::UTF_8 => Cow::Borrowed(&bytes[mark..]),
        Some((encoding, mark)) => {
            Cow::Owned(encoding.decode_without_bom_handling(&bytes[mark..]).0.into_owned().into())
        }
        None => Cow::Borrowed(bytes),
    }
}

fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let is_text = |byte: u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    let starts_as_ascii = |low: usize| bytes.chunks(2).take(16).all(|unit| is_text(unit[low]) && unit[1 - low] == 0);
    if bytes.len() < 4 || !bytes.len().is_multiple_of(2) {
        return None;
    }
    [(0, UTF_16LE), (1, UTF_16BE)].into_iter().find(|&(low, _)| starts_as_ascii(low)).map(|found| found.1)
}

/// The bytes as text, with `\xNN` for those that are not UTF-8.
pub fn from_bytes(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|byte| format!("\\x{byte:02x}")));
    }
    text
}

/// A path as text. Archives made on Korean Windows unpack to CP949 names.
pub fn from_path(path: &Path) -> String {
    let part = |bytes: &[u8]| from_legacy_encoding(bytes).map_or_else(|| from_bytes(bytes), Cow::into_owned);
    path.as_os_str().as_bytes().split(|&byte| byte == b'/').map(part).collect::<Vec<_>>().join("/")
}

/// Spells out whatever could steer a terminal or reorder a line. Newlines and tabs stay.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\n' | '\t' => shown.push(character),
            '\0'..='\x1f' | '\x7f'..='\u{9f}' => shown.push_str(&format!("\\x{:02x}", character as u32)),
            '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => {
                shown.extend(character.escape_unicode());
            }
            _ => shown.push(character),
        }
    }
    shown
}

pub fn printable_line(text: &str) -> String {
    printable(text).replace('\n', "\\n").replace('\t', "\\t")
}

/// At most `most` bytes from the start, cut between characters.
pub fn beginning(bytes: &[u8], most: usize) -> String {
    match bytes.len() > most {
        true => from_bytes(&bytes[..character_start(bytes, most)]) + "…",
        false => from_bytes(bytes),
    }
}

/// About `most` bytes from both ends, since a traceback's cause comes last.
pub fn both_ends(bytes: &[u8], most: usize) -> String {
    if bytes.len() <= most {
        return from_bytes(bytes);
    }
    let head = &bytes[..character_start(bytes, most / 2)];
    let tail = &bytes[character_start(bytes, bytes.len() - most / 2)..];
    format!("{}\n… (cut short) …\n{}", from_bytes(head), from_bytes(tail))
}

/// The start of the UTF-8 character that holds `bytes[index]`.
pub fn character_start(bytes: &[u8], index: usize) -> usize {
    let continues = |at: &usize| bytes.get(*at).is_some_and(|byte| byte & 0xc0 == 0x80);
    (index.saturating_sub(3)..=index).rev().find(|at| !continues(at)).unwrap_or(index)
}

/// SHA-256 in hexadecimal.
pub fn digest(bytes: &[u8]) -> String {
    hexadecimal(&Sha256::digest(bytes))
}

/// A digest of several parts, which no other split of the same bytes shares.
pub fn digest_parts<T: AsRef<[u8]>>(parts: impl IntoIterator<Item = T>) -> String {
    let mut hasher = Sha256::new();
    for part in parts {
        hasher.update((part.as_ref().len() as u64).to_le_bytes());
        hasher.update(part);
    }
    hexadecimal(&hasher.finalize())
}

fn hexadecimal(bytes: &[u8]) -> String {
    bytes.iter().fold(String::with_capacity(64), |mut text, byte| {
        let _ = write!(text, "{byte:02x}");
        text
    })
}

/// "1 case", "1,920 cases".
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{} {noun}{}", with_commas(count), if count == 1 { "" } else { "s" })
}

pub fn with_commas(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", with_commas(number / 1000), number % 1000),
    }
}

/// The choice that `word` is likeliest to be a slip for.
pub fn nearest<'a>(word: &str, choices: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let likeness = |choice: &str| (strsim::jaro_winkler(&word, choice) * 1000.0) as u32;
    choices.into_iter().max_by_key(|choice| likeness(choice))
}

/// As people count: `2` before `10`, and a folder's contents together.
pub fn natural_order(a: &[u8], b: &[u8]) -> Ordering {
    fn pieces(name: &[u8]) -> impl Iterator<Item = (u8, usize, &[u8])> {
        name.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).map(|piece| match piece[0] {
            b'0'..=b'9' => {
                let digits = &piece[piece.iter().take_while(|&&digit| digit == b'0').count()..];
                (b'0', digits.len(), digits)
            }
            other => (other, 0, piece),
        })
    }
    let names = |path| <[u8]>::split(path, |&byte| byte == b'/');
    let by_name = names(a).zip(names(b)).map(|(a, b)| pieces(a).cmp(pieces(b)).then(a.cmp(b)));
    by_name.fold(Ordering::Equal, Ordering::then).then(a.len().cmp(&b.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_saved_form_decodes_to_the_same_text() {
        let text = "a = 1 # 카드\n";
        let utf16 = |order: fn(u16) -> [u8; 2]| -> Vec<u8> {
            format!("\u{feff}{text}").encode_utf16().flat_map(order).collect()
        };
        assert_eq!(decode(&utf16(u16::to_le_bytes)), text);
        assert_eq!(decode(&utf16(u16::to_be_bytes)), text);
        assert_eq!(decode(&EUC_KR.encode(text).0), text);
        assert_eq!(decode("\u{feff}a = 1 # 카드\r\n".as_bytes()), text);
        assert_eq!(decode(b"1\x004\0\n\0"), "14\n");
        assert_eq!(decode(b"1\xa02"), "1\u{a0}2");
    }

    #[test]
    fn a_cut_never_splits_a_character() {
        assert_eq!(beginning("가나다".as_bytes(), 4), "가…");
        assert!(!both_ends("가".repeat(50).as_bytes(), 20).contains('\\'));
    }

    #[test]
    fn escapes_are_spelled_out() {
        assert_eq!(printable_line("\x1b[2J\u{9b}\u{202e}\n"), "\\x1b[2J\\x9b\\u{202e}\\n");
    }
}
