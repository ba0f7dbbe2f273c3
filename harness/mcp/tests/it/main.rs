mod agent;
mod limits;
mod other_bridges;
mod previews;
mod project;
mod scene;
mod session;
mod transports;
