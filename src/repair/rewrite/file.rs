//! Decodes a user's source file into plain text for editing, and encodes an edited text back. A repaired copy and its
//! patch thus keep the file's own encoding, byte-order mark and line ends, and differ only in the changed lines.

use diffy::{DiffOptions, Line};
use std::collections::BTreeSet;

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16 {
        is_big_endian: bool,
    },
    /// Any other encoding. Each byte is read as the character with the same number, which loses nothing.
    Bytes,
}

pub struct SavedFile {
    pub bytes: Vec<u8>,
    /// The decoded text, with `\n` at the end of each line, and no byte-order mark.
    pub text: String,
    encoding: Encoding,
    mark: Vec<u8>,
    line_ends: Vec<&'static str>,
    /// The Ctrl-Z with which some old editors end a file.
    tail: String,
}

impl SavedFile {
    pub fn new(bytes: Vec<u8>) -> SavedFile {
        let (named, length) = encoding_rs::Encoding::for_bom(&bytes).unwrap_or((encoding_rs::UTF_8, 0));
        let (mark, rest) = bytes.split_at(length);
        let (encoding, whole) = match named.decode_without_bom_handling_and_without_replacement(rest) {
            Some(text) if named == encoding_rs::UTF_8 => (Encoding::Utf8, text.into_owned()),
            Some(text) => {
                (Encoding::Utf16 { is_big_endian: named == encoding_rs::UTF_16BE }, text.into_owned())
            }
            None => (Encoding::Bytes, rest.iter().map(|&byte| char::from(byte)).collect()),
        };
        let (body, tail) = whole.split_at(whole.trim_end_matches('\x1a').len());
        let ending_at = |(at, _): (usize, &str)| match &body.as_bytes()[at..] {
            [b'\r', b'\n', ..] => Some("\r\n"),
            [b'\r', ..] => Some("\r"),
            _ => (!body[..at].ends_with('\r')).then_some("\n"),
        };
        SavedFile {
            text: body.replace("\r\n", "\n").replace('\r', "\n"),
            line_ends: body.match_indices(['\r', '\n']).filter_map(ending_at).collect(),
            tail: tail.into(),
            mark: mark.into(),
            encoding,
            bytes,
        }
    }

    /// The bytes of the file if it held `text` instead. An added line gets the same line end as the line before it.
    pub fn holding(&self, text: &str) -> Vec<u8> {
        let patch = DiffOptions::new().set_context_len(self.text.len()).create_patch(&self.text, text);
        let Some(hunk) = patch.hunks().first() else { return self.bytes.clone() };
        let (mut whole, mut passed) = (String::new(), 0usize);
        for line in hunk.lines() {
            passed += usize::from(!matches!(line, Line::Insert(_)));
            if let Line::Context(code) | Line::Insert(code) = line {
                let ending = self.line_ends.get(passed.saturating_sub(1)).or(self.line_ends.last());
                whole += &code.replace('\n', ending.unwrap_or(&"\n"));
            }
        }
        whole += &self.tail;
        let encoded: Vec<u8> = match self.encoding {
            Encoding::Utf8 => whole.into(),
            Encoding::Bytes => whole.chars().map(|letter| letter as u8).collect(),
            Encoding::Utf16 { is_big_endian: true } => {
                whole.encode_utf16().flat_map(u16::to_be_bytes).collect()
            }
            Encoding::Utf16 { is_big_endian: false } => {
                whole.encode_utf16().flat_map(u16::to_le_bytes).collect()
            }
        };
        [&self.mark[..], &encoded].concat()
    }

    /// The numbers of the lines that differ in `text`. For an insertion, they are the lines on each side.
    pub fn changed_lines(&self, text: &str) -> Vec<u64> {
        let (patch, mut lines) =
            (DiffOptions::new().set_context_len(0).create_patch(&self.text, text), BTreeSet::new());
        for range in patch.hunks().iter().map(|hunk| hunk.old_range()) {
            // An empty range names the line before the insertion.
            lines.extend(range.start()..range.start() + if range.is_empty() { 2 } else { range.len() });
        }
        lines
            .into_iter()
            .filter(|line| (1..=self.text.lines().count()).contains(line))
            .map(|line| line as u64)
            .collect()
    }

    /// A unified diff from the file to one that holds `text`, for `patch -p1` and `git apply`.
    pub fn patch(&self, text: &str, path: &str) -> Vec<u8> {
        // The tab tells `patch` where a name with spaces ends.
        let end = if path.contains(' ') { "\t" } else { "" };
        let diff = diffy::create_patch_bytes(&self.bytes, &self.holding(text)).to_bytes();
        let hunks = diff.splitn(3, |&byte| byte == b'\n').nth(2).unwrap_or_default();
        [format!("--- a/{path}{end}\n+++ b/{path}{end}\n").as_bytes(), hunks].concat()
    }
}
