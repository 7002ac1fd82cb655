//! The fixed cases defeat plausible wrong searches.
