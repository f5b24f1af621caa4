//! Turns the bytes that people saved into text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{EUC_KR, Encoding, UTF_8, UTF_16BE, UTF_16LE};
use std::borrow::Cow;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

/// Where several legacy encodings fit, the detector prefers this country's: CP949.
const LIKELIEST_COUNTRY: &[u8] = b"kr";
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// The text, with LF line ends.
pub fn decode(bytes: &[u8]) -> String {
    decode_as_saved(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

/// The text, its encoding, and whether any bytes did not fit that.
fn decode_as_saved(bytes: &[u8]) -> (Cow<'_, str>, &'static Encoding, bool) {
    // A byte order mark overrides the guess.
    unmarked_utf16(bytes).unwrap_or_else(|| guess_encoding(bytes)).decode(bytes)
}

fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let guess = detector.guess(Some(LIKELIEST_COUNTRY), Utf8Detection::Allow);

    // A stray byte, pasted into a comment, must not garble the rest of a UTF-8 file.
    if guess != EUC_KR && bytes.utf8_chunks().any(|chunk| !chunk.valid().is_ascii()) { UTF_8 } else { guess }
}

/// For files that are Unicode or else binary data. `None` for the latter.
pub(super) fn decode_unicode(bytes: &[u8]) -> Option<Cow<'_, str>> {
    let (text, _, has_errors) = unmarked_utf16(bytes).unwrap_or(UTF_8).decode(bytes);
    if has_errors { None } else { Some(text) }
}

/// Release 0.1 took UTF-16 without a byte order mark, so such files must still open. No detector offers it.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = &bytes[..bytes.len().min(32)];
    let is_plain = |letter: char| letter.is_ascii_graphic() || letter.is_ascii_whitespace();
    let fits = |encoding: &&'static Encoding| encoding.decode_without_bom_handling(start).0.chars().all(is_plain);
    if bytes.len() < 4 { None } else { [UTF_16LE, UTF_16BE].into_iter().find(fits) }
}

/// The new text of a file, with the line ends and the encoding that it had, so that a wrong guess
/// changes none of its bytes. UTF-16 becomes UTF-8. `None` if anything would be lost.
pub fn encode_like(old_bytes: &[u8], text: &str) -> Option<Vec<u8>> {
    let (old_text, encoding, is_damaged) = decode_as_saved(old_bytes);
    let is_unicode = encoding.output_encoding() == UTF_8;
    if is_damaged || (!is_unicode && encoding.encode(&old_text).0 != old_bytes) {
        return None;
    }

    let mut text = if old_text.contains('\r') { text.replace('\n', "\r\n") } else { text.to_owned() };
    if old_bytes.starts_with(BYTE_ORDER_MARK.as_bytes()) {
        text.insert_str(0, BYTE_ORDER_MARK);
    }
    let (bytes, _, lacks_characters) = encoding.encode(&text);
    if lacks_characters { None } else { Some(bytes.into_owned()) }
}

/// A file's text with its own line ends, and how to save it again as it was.
pub struct SavedText {
    pub text: String,
    encoding: &'static Encoding,
    has_mark: bool,
}

impl SavedText {
    /// `None` if saving the text again would not give these bytes.
    pub fn new(bytes: &[u8]) -> Option<Self> {
        let (text, encoding, _) = decode_as_saved(bytes);
        let saved = Self { text: text.into_owned(), encoding, has_mark: Encoding::for_bom(bytes).is_some() };
        (saved.encode(&saved.text)? == bytes).then_some(saved)
    }

    /// `None` if the encoding lacks some of its characters.
    pub fn encode(&self, text: &str) -> Option<Vec<u8>> {
        let text = if self.has_mark { format!("{BYTE_ORDER_MARK}{text}") } else { text.to_owned() };
        if self.encoding == UTF_16LE {
            return Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
        }
        if self.encoding == UTF_16BE {
            return Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
        }
        let (bytes, _, lacks_characters) = self.encoding.encode(&text);
        if lacks_characters { None } else { Some(bytes.into_owned()) }
    }
}

/// Each name in the path is decoded alone: an archive made on Korean Windows unpacks to CP949
/// names, inside a folder with a UTF-8 one.
pub fn path_text(path: &Path) -> String {
    if let Some(text) = path.to_str() {
        return text.to_owned();
    }
    let names = path.as_os_str().as_bytes().split(|&byte| byte == b'/');
    names.map(|name| decode_as_saved(name).0).collect::<Vec<_>>().join("/")
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::ffi::OsStr;

    fn utf16(text: &str, byte_order: fn(u16) -> [u8; 2]) -> Vec<u8> {
        format!("\u{feff}{text}").encode_utf16().flat_map(byte_order).collect()
    }

    #[test]
    fn every_saved_form_decodes_to_the_same_text() {
        for text in ["a = 1 # 합계\n", "a = 1 # 뷁\n", "s = '가'\n", "class 풀이 {}\n"] {
            assert_eq!(decode(&utf16(text, u16::to_le_bytes)), text);
            assert_eq!(decode(&utf16(text, u16::to_be_bytes)), text);
            assert_eq!(decode(&EUC_KR.encode(text).0), text);
            assert_eq!(decode(format!("\u{feff}{text}").replace('\n', "\r\n").as_bytes()), text);
        }
        assert_eq!(decode(b"# caf\xe9 au lait\n"), "# café au lait\n");
    }

    #[test]
    fn a_comment_in_another_encoding_does_not_garble_utf8() {
        for comment in [b"# caf\xe9", &EUC_KR.encode("# 인사를 출력").0[..]] {
            let text = decode(&[comment, "\nprint('안녕')\n".as_bytes()].concat());
            assert!(text.ends_with("\nprint('안녕')\n"), "{text}");
        }
    }

    #[test]
    fn utf16_needs_no_mark_and_other_binary_data_is_not_taken_for_it() {
        for byte_order in [u16::to_le_bytes, u16::to_be_bytes] {
            let unmarked = &utf16("seed: 1 # the usual one, 기본\n", byte_order)[2..];
            assert_eq!(decode(unmarked), "seed: 1 # the usual one, 기본\n");
            assert_eq!(decode_unicode(unmarked).unwrap(), decode(unmarked));
        }
        assert_eq!(decode_unicode(b"a\0\0\0").unwrap(), "a\0\0\0");
        assert_eq!(decode_unicode(b"a\0\xff\0"), None);
    }

    #[test]
    fn a_path_may_mix_utf8_and_cp949_names() {
        for student in ["김철수", "이준", "최", "박서연_2024"] {
            let bytes = ["7주차/".as_bytes(), &EUC_KR.encode(student).0, b"/a.py"].concat();
            assert_eq!(path_text(Path::new(OsStr::from_bytes(&bytes))), format!("7주차/{student}/a.py"));
        }
    }
}
