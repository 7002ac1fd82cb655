//! Speeds up the C++ builds of the search for a repair. Standard headers take most of a build's time, and a search
//! makes dozens of builds. So this file supplies a shorter `bits/stdc++.h`, and extracts a source's includes so that
//! they can be precompiled once.

use std::path::{Path, PathBuf};

/// The header with which contest code includes the whole library.
pub const ALL_HEADERS: &str = "bits/stdc++.h";
/// The part of the library that contest code uses, which takes less than half as long to read.
const USUAL_HEADERS: &str = "algorithm array bitset cassert cctype climits cmath cstdint cstdio cstdlib cstring ctime \
    deque functional iostream limits list map numeric queue set sstream stack string tuple unordered_map \
    unordered_set utility vector";

/// The version of the language and of its library that a schema is built for.
#[derive(Clone, Default, PartialEq)]
pub struct Dialect {
    pub standard: Option<&'static str>,
    /// A folder of headers that are used instead of the library's.
    pub headers: Option<PathBuf>,
}

impl Dialect {
    /// A dialect that builds faster than the solver's `own` standard, and suits most solvers. The folder `headers` must
    /// have a file [`ALL_HEADERS`] with the text of [`usual_headers`].
    pub fn quick(own: Option<&'static str>, headers: &Path) -> Dialect {
        // The same headers are far longer in C++20 than in C++17.
        let standard = if own == Some("gnu++20") { Some("gnu++17") } else { own };
        Dialect { standard, headers: Some(headers.into()) }
    }
}

pub fn usual_headers() -> String {
    USUAL_HEADERS.split_whitespace().map(|name| format!("#include <{name}>\n")).collect()
}

/// The includes of library headers at the top of a C++ source. The list stops at the first macro or condition, since
/// that could change what later headers mean.
pub fn prelude(source: &str) -> String {
    let directives = source.lines().filter_map(|line| line.trim().strip_prefix('#')).map(str::trim_start);
    let header = |directive: &str| {
        Some(directive.strip_prefix("include")?.trim_start().strip_prefix('<')?.split_once('>')?.0.to_owned())
    };
    let headers = directives.filter(|directive| !directive.starts_with("pragma")).map_while(header);
    headers.map(|name| format!("#if __has_include(<{name}>)\n#include <{name}>\n#endif\n")).collect()
}
