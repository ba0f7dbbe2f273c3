mod agent;
mod other_bridges;
mod project;
mod scene;
mod session;
