//! Defines `Budget`, the amount of memory that one of gridjudge's own searches may use, and the error for
//! exceeding it. A board that is too hard then gives an error, and does not exhaust the machine's memory.

/// How much memory a search, or the table of a certificate, may take.
///
/// The default is 2 GiB.
///
/// ```
/// assert_eq!(gridjudge::Budget::default(), gridjudge::Budget::from_mib(2048));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    bytes: u64,
}

impl Budget {
    pub(crate) const DEFAULT_MIB: u64 = 2048;

    /// A budget of `mib` mebibytes.
    pub fn from_mib(mib: u64) -> Budget {
        Budget::from_bytes(mib.saturating_mul(1 << 20))
    }

    pub(crate) fn from_bytes(bytes: u64) -> Budget {
        Budget { bytes }
    }

    /// One of `parts` equal shares.
    pub(crate) fn share(self, parts: usize) -> Budget {
        Budget { bytes: self.bytes / parts as u64 }
    }

    /// Fails unless `count` items of `size` bytes fit. `count` must also fit in 32 bits, because the searches
    /// number their items with a `u32`.
    pub(crate) fn admit(self, count: usize, size: usize) -> Result<(), BudgetExceeded> {
        let fits = u32::try_from(count).is_ok_and(|count| u64::from(count) * size as u64 <= self.bytes);
        if fits { Ok(()) } else { Err(BudgetExceeded { mib: self.bytes >> 20 }) }
    }
}

impl Default for Budget {
    fn default() -> Budget {
        Budget::from_mib(Budget::DEFAULT_MIB)
    }
}

/// A search stopped at its [`Budget`], so the answer is not known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the search needs more than its budget of {mib} MiB")]
#[non_exhaustive]
pub struct BudgetExceeded {
    /// The budget that was too small, in mebibytes.
    pub mib: u64,
}
