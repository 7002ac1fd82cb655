//! Tables of solvers, old failures, and campaigns that go on.
