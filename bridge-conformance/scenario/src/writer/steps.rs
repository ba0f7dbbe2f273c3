//! Turns requests and the patterns of their replies into a scenario.

use std::collections::HashSet;

use serde_json::{Map, Value, json};

use super::yaml;
use crate::{Case, Reply, Step};

/// One tool call or operation of a request.
pub struct Call<'a> {
    /// Empty if the request gives none.
    pub name: &'a str,
    pub operation_id: Option<&'a str>,
    pub arguments: &'a Value,
}

/// The calls in the `params` of `tools/call`, `execute_operation` or `execute_trace`.
pub fn calls_in(params: &Value) -> Vec<Call<'_>> {
    let holders = params["operations"].as_array().map_or(std::slice::from_ref(params), |it| it);
    let mut calls = Vec::with_capacity(holders.len());
    for holder in holders {
        calls.push(Call {
            name: holder["operation_type"].as_str().or(holder["name"].as_str()).unwrap_or_default(),
            operation_id: holder["operation_id"].as_str(),
            arguments: holder.get("payload").unwrap_or(&holder["arguments"]),
        });
    }
    calls
}

/// The plainest step that sends `params`, expects `pattern`, and saves the reply as `$name`.
pub fn step_for(name: &str, method: &str, params: Option<&Value>, pattern: Reply) -> Step {
    let step = params.and_then(Value::as_object).and_then(|params| match method {
        "tools/call" => tool_step(params),
        "execute_operation" => operation_step(params.clone()),
        "execute_trace" => trace_step(params.clone()),
        _ => None,
    });
    let mut step = step.unwrap_or_else(|| Step {
        call: Some(method.to_owned()),
        args: params.cloned(),
        ..Step::default()
    });
    match pattern {
        Ok(result) => step.expect = Some(result).filter(|result| *result != json!({})),
        Err(error) if error.get("data").is_none() => step.error = Some(error["code"].clone()),
        Err(error) => step.error = Some(error),
    }
    Step { save_as: Some(name.to_owned()), ..step }
}

fn tool_step(params: &Map<String, Value>) -> Option<Step> {
    let tool = Some(params.get("name")?.as_str()?.to_owned());
    Some(Step { tool, args: unless_empty(params.get("arguments").cloned()), ..Step::default() })
}

fn operation_step(mut params: Map<String, Value>) -> Option<Step> {
    let kind = params.shift_remove("operation_type")?.as_str()?.to_owned();
    let args = unless_empty(Some(params.shift_remove("payload")?));
    if *params.get("operation_id")? == *kind {
        params.shift_remove("operation_id");
    }
    let with = Some(params).filter(|rest| !rest.is_empty());
    Some(Step { op: Some(kind), args, with, ..Step::default() })
}

fn trace_step(mut params: Map<String, Value>) -> Option<Step> {
    let entry = |operation: &Value| {
        let fields = operation.as_object()?;
        // A trace is all or nothing, whatever `rollback_on_failure` says.
        let key_count = 3 + usize::from(operation["rollback_on_failure"].is_boolean());
        let [id, op, args] = ["operation_id", "operation_type", "payload"].map(|it| fields.get(it));
        (fields.len() == key_count).then_some(json!({"id": id?, "op": op?, "args": args?}))
    };
    let trace = params.shift_remove("operations")?.as_array()?.iter().map(entry).collect();
    let with = Some(params).filter(|rest| !rest.is_empty());
    Option::map(trace, |trace| Step { trace: Some(trace), with, ..Step::default() })
}

fn unless_empty(arguments: Option<Value>) -> Option<Value> {
    arguments.filter(|arguments| *arguments != json!({}))
}

/// A scenario file of this one case, in which only the results that a step uses keep their names.
pub fn scenario_text(heading: &str, mut case: Case) -> String {
    let mut used = HashSet::new();
    case.steps.iter().for_each(|step| collect_names(&json!(step), &mut used));
    for step in &mut case.steps {
        step.save_as.take_if(|name| !used.contains(name));
    }
    yaml::write(heading, &case)
}

fn collect_names(template: &Value, names: &mut HashSet<String>) {
    match template {
        Value::String(text) => names.extend(text.split('$').skip(1).map(|rest| {
            rest.trim_start_matches('{').chars().take_while(char::is_ascii_alphanumeric).collect()
        })),
        Value::Array(items) => items.iter().for_each(|item| collect_names(item, names)),
        Value::Object(fields) => fields.values().for_each(|inner| collect_names(inner, names)),
        _ => {}
    }
}
