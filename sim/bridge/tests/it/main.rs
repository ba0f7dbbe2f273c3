mod connections;
mod faults;
mod rig;
mod soak;
mod ticks;
mod traces;
