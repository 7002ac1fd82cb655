//! What `judge` says about programs with bugs that the catalogue does not name.
