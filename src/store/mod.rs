//! Writes the files that the `gridjudge` program produces, without ever destroying a user's input or leaving a file
//! half written.
//!
//! Before any work, a command names its [`Inputs`] and *claims* each file that it will write. A claim is refused if the
//! file is an input or another output, under whatever name, if it is of another [kind](kinds) than the output, or if it
//! cannot be written. The [`Output`] that a claim gives is later written whole or not at all.

pub mod failures;
pub mod kinds;
pub mod state;

mod claims;
mod folder;
mod inputs;
mod old_conditions;
mod output;
mod sameness;
mod whole;

pub use claims::Outputs;
pub use folder::put_in_place;
pub use inputs::Inputs;
pub use output::Output;

use std::path::Path;

/// Writes a file whole or not at all. It needs no claim, because it is in a folder that gridjudge made.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> anyhow::Result<()> {
    Output::at(path)?.write(contents)
}
