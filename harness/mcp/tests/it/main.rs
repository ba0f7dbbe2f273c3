mod agent;
mod project;
mod scene;
mod session;
