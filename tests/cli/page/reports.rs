//! Reports: evidence, failures, passes and tables of solvers.
