//! Turns the bytes that people saved into text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

/// Where several legacy encodings fit, the detector prefers this country's: CP949.
const LIKELIEST_COUNTRY: &[u8] = b"kr";

/// The text, with LF line ends.
pub fn decode(bytes: &[u8]) -> String {
    decode_as_saved(bytes).replace("\r\n", "\n").replace('\r', "\n")
}

fn decode_as_saved(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A byte order mark overrides the guess.
    detector.guess(Some(LIKELIEST_COUNTRY), Utf8Detection::Allow).decode(bytes).0.into_owned()
}

/// Each name in the path is decoded alone: an archive made on Korean Windows unpacks to CP949
/// names, inside a folder with a UTF-8 one.
pub fn path_text(path: &Path) -> String {
    if let Some(text) = path.to_str() {
        return text.to_owned();
    }
    let names = path.as_os_str().as_bytes().split(|&byte| byte == b'/');
    names.map(decode_as_saved).collect::<Vec<_>>().join("/")
}

#[cfg(test)]
mod tests {
    use super::*;
    use encoding_rs::EUC_KR;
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
    fn a_path_may_mix_utf8_and_cp949_names() {
        for student in ["김철수", "이준", "최", "박서연_2024"] {
            let bytes = ["7주차/".as_bytes(), &EUC_KR.encode(student).0, b"/a.py"].concat();
            assert_eq!(path_text(Path::new(OsStr::from_bytes(&bytes))), format!("7주차/{student}/a.py"));
        }
    }
}
