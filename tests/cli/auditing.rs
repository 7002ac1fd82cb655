//! `audit` and `--cases` on other people's test folders.
