mod capture;
mod diff;
mod live;
mod plan;
mod studio;
