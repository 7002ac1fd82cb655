//! `judge` builds source files as contest judges do.
