mod client;
mod frames;
mod messages;
mod trust;
mod vocabulary;
