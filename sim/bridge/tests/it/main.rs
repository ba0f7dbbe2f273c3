mod connections;
mod faults;
mod operations;
mod rig;
mod soak;
mod ticks;
mod traces;
mod validation;
