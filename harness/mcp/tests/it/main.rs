mod agent;
mod other_bridges;
mod previews;
mod project;
mod scene;
mod session;
mod transports;
