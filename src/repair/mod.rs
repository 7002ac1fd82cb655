//! Finding a small edit that makes a failing source file pass.
