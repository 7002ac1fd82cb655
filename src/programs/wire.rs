//! Defines the messages between gridjudge's main process and a *supervisor*, the helper process that runs a solver: a
//! request to run a program, and the reply with the result. They go through pipes, each after its length.

use crate::grading::{Limits, Run};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::io::{self, Read, Write};

/// How to start a program.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Launch {
    pub words: Vec<OsString>,
    pub variables: Vec<(String, OsString)>,
    /// Whether the program runs in an empty folder of its own.
    pub is_isolated: bool,
    /// The stack size that the program should get, in bytes. With `None` it gets the system's usual stack.
    pub stack: Option<u64>,
}

/// Asks for one run. The input's bytes follow it in the pipe, so that the supervisor need not hold them in memory.
#[derive(Serialize, Deserialize)]
pub struct Request {
    pub launch: Launch,
    pub limits: Limits,
    pub input_length: u64,
}

/// The run, or why the program could not be started.
pub type Reply = Result<Run, String>;

pub fn send(pipe: &mut impl Write, message: &impl Serialize, payload: &[u8]) -> io::Result<()> {
    let bytes = postcard::to_stdvec(message).map_err(io::Error::other)?;
    pipe.write_all(&[&(bytes.len() as u64).to_le_bytes()[..], &bytes].concat())?;
    pipe.write_all(payload)?;
    pipe.flush()
}

pub fn receive<T: DeserializeOwned>(pipe: &mut impl Read) -> io::Result<T> {
    let (mut length, mut bytes) = ([0; 8], Vec::new());
    pipe.read_exact(&mut length)?;
    pipe.take(u64::from_le_bytes(length)).read_to_end(&mut bytes)?;
    postcard::from_bytes(&bytes).map_err(io::Error::other)
}
