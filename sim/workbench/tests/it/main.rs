mod operations;
mod support;
mod traces;
mod validation;
