//! A wrong plan beside the optimal one.
