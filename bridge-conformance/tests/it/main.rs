mod broken;
mod corpus;
mod proxy;
mod reports;
mod safety;
mod scenarios;
mod support;
mod verdicts;
