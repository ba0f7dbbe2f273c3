mod capture;
mod diff;
mod fixture;
mod live;
mod plan;
