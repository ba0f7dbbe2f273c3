//! The steps that are requests to the bridge: `tool`, `op`, `trace`, `call` and `pipeline`.

use serde_json::{Map, Value, json};
use sketchrig_scenario::values::brief;
use sketchrig_scenario::{Request, Step, Verb};

use super::{StepRunner, rounds};
use crate::run::Stop;
use crate::run::connection::tool_payload;
use crate::run::guard::is_edit;

impl StepRunner<'_> {
    /// Sends `steps` in one write on the client of `outer`, then checks each reply in turn.
    pub async fn exchange(&mut self, outer: &Step, steps: &[Step]) -> Result<(), Stop> {
        let (mut requests, mut checks) = (Vec::new(), Vec::new());
        let outer_round = self.scope.round();
        for step in steps {
            // A lone request's own `repeat` has been unrolled already.
            let is_lone = outer.pipeline.is_none();
            for round in if is_lone { vec![None] } else { rounds(step, &self.scope)? } {
                self.scope.set_round(round);
                requests.push(self.prepare(outer, step).await?);
                checks.push((step, round));
                self.scope.set_round(round.and(outer_round));
            }
        }
        self.client(outer).await?.connection.send_all(&requests).await?;
        for (request, (step, round)) in requests.iter().zip(checks) {
            let reply =
                match (self.client(outer).await?.connection.reply_to(request).await?, &step.tool) {
                    (Ok(result), Some(tool)) => Ok(tool_payload(tool, &result)?),
                    (reply, _) => reply,
                };
            reply.iter().for_each(|result| self.guard.note(request, result));
            self.scope.set_round(round);
            let verdict = self.check(step, reply);
            self.scope.set_round(round.and(outer_round));
            verdict?;
        }
        Ok(())
    }

    async fn prepare(&mut self, outer: &Step, step: &Step) -> Result<Value, Stop> {
        let Ok(Verb::Request(request)) = step.verb() else {
            return Err(Stop::Error("a pipeline holds only requests".into()));
        };
        let (method, params) = self.method_and_params(step, request)?;
        let mut request = self.client(outer).await?.connection.request(&method, params);
        self.guard.permit(&request)?;
        // A step that looks at the name wants the bridge's own default.
        if step.expect.as_ref().is_none_or(|pattern| pattern.get("name").is_none()) {
            self.guard.name_creations(&mut request);
        }
        Ok(request)
    }

    pub fn is_refused_edit(&self, step: &Step, verb: Verb) -> Result<bool, Stop> {
        let (Verb::Request(request), Some(_)) = (verb, &step.error) else { return Ok(false) };
        let (method, params) = self.method_and_params(step, request)?;
        Ok(is_edit(&json!({"method": method, "params": params})))
    }

    fn method_and_params(
        &self,
        step: &Step,
        request: Request,
    ) -> Result<(String, Option<Value>), Stop> {
        let (method, mut params) = match request {
            Request::Call(method) => {
                let params = step.args.as_ref().map(|args| self.scope.expand(args)).transpose()?;
                return Ok((self.scope.expand_text(method)?, params));
            }
            Request::Tool(name) => (
                "tools/call",
                json!({"name": self.scope.expand_text(name)?, "arguments": self.args(step)?}),
            ),
            Request::Operation(name) => {
                let name = json!(self.scope.expand_text(name)?);
                ("execute_operation", operation(name.clone(), name, self.args(step)?))
            }
            Request::Trace(entries) => {
                let Value::Array(entries) = self.scope.expand(&json!(entries))? else {
                    unreachable!("a list expands to a list")
                };
                let operations: Result<Vec<Value>, Stop> =
                    entries.into_iter().zip(1..).map(trace_operation).collect();
                ("execute_trace", json!({"operations": operations?}))
            }
        };
        for (key, value) in step.with.iter().flatten() {
            params[key] = self.scope.expand(value)?;
        }
        Ok((method.to_owned(), Some(params)))
    }
}

fn trace_operation((entry, number): (Value, usize)) -> Result<Value, Stop> {
    let is_known = |key: &String| ["id", "op", "args"].contains(&key.as_str());
    match entry {
        Value::Object(mut fields) if fields.contains_key("op") && fields.keys().all(is_known) => {
            let id = fields.remove("id").unwrap_or_else(|| json!(format!("op{number}")));
            let payload = fields.remove("args").unwrap_or_else(|| Map::new().into());
            Ok(operation(id, fields["op"].take(), payload))
        }
        other => Err(Stop::Error(format!(
            "an entry of a trace is {{id, op, args}}, not {}",
            brief(&other)
        ))),
    }
}

fn operation(id: Value, kind: Value, payload: Value) -> Value {
    let fields = [("operation_id", id), ("operation_type", kind), ("payload", payload)];
    fields.into_iter().collect()
}
