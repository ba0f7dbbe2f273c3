//! Rehearses a trace, replays it on a bridge and writes feedback.
