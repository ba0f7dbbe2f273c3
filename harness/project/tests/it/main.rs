mod edits;
mod lengths;
mod placing;
mod reading;
mod saving;
mod schemas;
mod support;
mod versions;
