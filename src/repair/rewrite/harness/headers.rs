//! The library's headers take most of the time of a C++ build, and a search makes dozens of builds. So a schema is
//! built with fewer headers if it can be, and those are compiled only once.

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
    /// A folder of headers that take the place of the library's.
    pub headers: Option<PathBuf>,
}

impl Dialect {
    /// One that is quicker than the solver's own, and will do for most. `headers` has [`ALL_HEADERS`] with the text of
    /// [`usual_headers`].
    pub fn quick(own: Option<&'static str>, headers: &Path) -> Dialect {
        // The same headers are far longer in C++20 than in C++17.
        let standard = if own == Some("gnu++20") { Some("gnu++17") } else { own };
        Dialect { standard, headers: Some(headers.into()) }
    }
}

pub fn usual_headers() -> String {
    USUAL_HEADERS.split_whitespace().map(|name| format!("#include <{name}>\n")).collect()
}

/// The lines at the top of a C++ source that include the library's headers. The first
/// macro or condition ends them, since it could change what the others mean.
pub fn prelude(source: &str) -> String {
    let directives = source.lines().filter_map(|line| line.trim().strip_prefix('#')).map(str::trim_start);
    let header = |directive: &str| {
        Some(directive.strip_prefix("include")?.trim_start().strip_prefix('<')?.split_once('>')?.0.to_owned())
    };
    let headers = directives.filter(|directive| !directive.starts_with("pragma")).map_while(header);
    headers.map(|name| format!("#if __has_include(<{name}>)\n#include <{name}>\n#endif\n")).collect()
}
