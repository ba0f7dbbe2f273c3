//! Tests of the binary, as users run it.

mod conform;
