//! A limit is forgiven only where its cost was to be expected.
