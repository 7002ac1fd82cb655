//! Small text helpers that the whole crate uses. They parse an integer strictly, detect text that is not UTF-8,
//! escape untrusted bytes for printing, and format counts and lists.

use std::fmt::Display;
use std::path::Path;

/// The error message for any file that cannot be decoded.
pub const NOT_UTF8: &str = "this file cannot be read as text; save it as UTF-8";

/// Whether a word begins with bytes that are not UTF-8 text. UTF-16 and UTF-32 show as null characters.
pub fn is_undecoded(bytes: &[u8]) -> bool {
    // Only the beginning counts, since a long word may have been cut inside a character.
    String::from_utf8_lossy(bytes).chars().take(16).any(|letter| matches!(letter, '\0' | '\u{fffd}'))
}

/// Parses an integer that is spelt as a contest judge requires, with no plus sign or leading zero. A magnitude
/// that is too large for an `i64` counts as `i64::MAX`.
pub fn integer(token: &[u8]) -> Option<i64> {
    let (sign, digits) = token.strip_prefix(b"-").map_or((1, token), |digits| (-1, digits));
    let canonical =
        token == b"0" || matches!(digits, [b'1'..=b'9', rest @ ..] if rest.iter().all(u8::is_ascii_digit));
    canonical.then(|| sign * String::from_utf8_lossy(digits).parse().unwrap_or(i64::MAX))
}

/// Turns untrusted bytes into one line that is safe to print on a terminal, by escaping every character that is
/// not printable.
pub fn printable(bytes: impl AsRef<[u8]>) -> String {
    let mut text = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for letter in chunk.valid().chars() {
            match letter {
                '\\' | '\'' | '"' => text.push(letter),
                _ => text.extend(letter.escape_debug()),
            }
        }
        text.push_str(&chunk.invalid().escape_ascii().to_string());
    }
    text
}

/// A path as it is printed in a message.
pub fn shown(path: &Path) -> String {
    printable(path.as_os_str().as_encoded_bytes())
}

/// Like [`printable`], but line ends and tabs stay as they are.
pub fn printable_lines(bytes: &[u8]) -> String {
    let is_layout = |byte: &u8| matches!(byte, b'\n' | b'\r' | b'\t');
    let escaped = |piece: &[u8]| match piece.split_last() {
        Some((last, rest)) if is_layout(last) => format!("{}{}", printable(rest), char::from(*last)),
        _ => printable(piece),
    };
    bytes.split_inclusive(is_layout).map(escaped).collect()
}

/// A count with its noun in the singular or plural, such as `1 move` or `2 moves`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// The items with `separator` between them.
pub fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}
