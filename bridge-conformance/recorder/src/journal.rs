//! The steps of a recording: what clients asked, freed from the bridge and the moment.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use serde_json::{Value, json};
use sketchrig_conformance::run::bridge::ModelState;
use sketchrig_conformance::run::connection::tool_payload;
use sketchrig_conformance::run::guard::{UNKNOWN_ID, is_edit};
use sketchrig_protocol::{Backend, code, rpc};
use sketchrig_scenario::values::text_of;
use sketchrig_scenario::writer::{
    Call, PatternWriter, calls_in, is_id_key, is_plain_key, is_plain_text, scenario_text, step_for,
};
use sketchrig_scenario::{Case, Greeting, ModelChange, Need, Piece, Reply, Step};

use super::{Recording, Secrets};

/// The client that sends what was refused for want of `auth`.
const STRANGER: &str = "stranger";
/// Live SketchUp answers on a timer.
const STEP_TIME: Duration = Duration::from_millis(200);
/// Room for a target that is much slower than the recorded one.
const SLOWDOWN_MAX: u32 = 10;
const FIND_BY_ID: &str = "find_entity_by_id(";

/// Something that a replay cannot do as it was done.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Caveat {
    Unreachable,
    Malformed,
    Unanswered,
    Blocked,
    UnknownEntity,
}

pub struct Journal {
    backend: Backend,
    began_empty: bool,
    reads_whole_model: bool,
    has_stranger: bool,
    writer: PatternWriter,
    secrets: Secrets,
    steps: Vec<Step>,
    time_taken: Duration,
    /// The `eval_ruby` step that last returned each whole number, which may prove to be an id.
    evaluated: HashMap<String, usize>,
    idempotency_keys: HashMap<String, usize>,
    caveats: BTreeMap<Caveat, usize>,
}

impl Journal {
    pub fn new(backend: Backend, state: &ModelState, secrets: Secrets) -> Self {
        let mut writer = PatternWriter::default();
        writer.inherited = Some(state.resource_names());
        Self {
            backend,
            began_empty: state.is_empty(),
            reads_whole_model: false,
            has_stranger: false,
            writer,
            secrets,
            steps: Vec::new(),
            time_taken: Duration::ZERO,
            evaluated: HashMap::new(),
            idempotency_keys: HashMap::new(),
            caveats: BTreeMap::new(),
        }
    }

    pub fn warn(&mut self, caveat: Caveat) {
        *self.caveats.entry(caveat).or_default() += 1;
    }

    pub fn note_exchange(&mut self, mut request: Value, reply: Reply, time: Duration) {
        let method = text_of(&request["method"]);
        if method == rpc::HELLO || method == rpc::AUTH {
            let nonce = reply.as_ref().ok().and_then(|hello| hello["nonce"].as_str());
            let proof = request["params"]["proof"].as_str();
            return nonce.into_iter().chain(proof).for_each(|text| self.secrets.add(text));
        }
        let mut reply = match (reply, request["params"]["name"].as_str()) {
            (Err(error), _) if error["data"].get("blocker").is_some() => {
                return self.warn(Caveat::Blocked);
            }
            (Ok(result), Some(tool)) => Ok(tool_payload(tool, &result).unwrap_or(json!({}))),
            (reply, _) => reply,
        };
        self.secrets.conceal(&mut request);
        let (Ok(answer) | Err(answer)) = &mut reply;
        self.secrets.conceal(answer);
        let client = reply.as_ref().is_err_and(lacks_trust).then(|| self.stranger());
        // Whether it left the model alone was not seen: Ruby may well draw, and then raise.
        let model = (reply.is_err() && is_edit(&request)).then_some(ModelChange::Any);
        let params = request.get("params").map(|params| self.template(params, reply.is_ok()));
        let name = step_name(self.steps.len());
        let pattern = self.writer.pattern_for(&name, &request, &reply);
        if let Some(number) = reply.ok().as_ref().and_then(Value::as_str).filter(|it| is_id(it)) {
            self.evaluated.insert(number.to_owned(), self.steps.len());
        }
        self.steps.push(Step {
            client,
            model,
            ..step_for(&name, &method, params.as_ref(), pattern)
        });
        self.time_taken += time;
    }

    pub fn note_notification(&mut self, mut request: Value) {
        if request["method"] == rpc::HELLO || request["method"] == rpc::AUTH {
            return;
        }
        self.secrets.conceal(&mut request);
        let mut frame = json!({"jsonrpc": "2.0", "method": self.writer.quote(&request["method"])});
        if let Some(params) = request.get("params") {
            frame["params"] = self.template(params, true);
        }
        self.steps.push(Step { send: Some(vec![Piece::Frame(frame)]), ..Step::default() });
    }

    pub fn step_count(&self) -> usize {
        self.steps.len()
    }

    pub fn recording(&self, name: &str) -> Recording {
        let mut steps = self.steps.clone();
        // Again, for the secrets that came to light after their first use.
        self.secrets.conceal_in_steps(&mut steps);
        let time = self.time_taken * SLOWDOWN_MAX + STEP_TIME * steps.len() as u32;
        let id = name.replace(|c: char| !c.is_alphanumeric() && !"-_.".contains(c), "-");
        let case = Case {
            id: format!("recorded/{id}"),
            title: format!("Recorded on the backend {}", self.backend),
            needs: Vec::from_iter(
                (self.began_empty && self.reads_whole_model).then_some(Need::Empty),
            ),
            extra_seconds: u32::try_from(time.as_secs() + 1).ok(),
            steps,
            ..Case::default()
        };
        Recording {
            steps: case.steps.len(),
            text: scenario_text(
                "Made by `sketchrig record`. Run it with `sketchrig replay`.",
                case,
            ),
            backend: self.backend.to_string(),
            warnings: self.warnings(),
        }
    }

    fn warnings(&self) -> Vec<String> {
        let counted = self.caveats.iter().map(|(caveat, count)| {
            let what = match caveat {
                Caveat::Unreachable => "clients turned away because the bridge was down",
                Caveat::Malformed => "frames left out because they were not JSON-RPC requests",
                Caveat::Unanswered => "requests left out because no reply came; they may have run",
                Caveat::Blocked => "requests left out because a blocker stopped them",
                Caveat::UnknownEntity => "uses of an entity that no recorded reply had named",
            };
            format!("{what}: {count}")
        });
        let not_empty = (!self.began_empty && self.reads_whole_model).then(|| {
            "the model was not empty at the start, so a replay on another model will differ".into()
        });
        counted.chain(not_empty).collect()
    }

    fn stranger(&mut self) -> String {
        if !std::mem::replace(&mut self.has_stranger, true) {
            let client = Some(STRANGER.to_owned());
            self.steps.push(Step { connect: Some(Greeting::Hello), client, ..Step::default() });
        }
        STRANGER.to_owned()
    }

    /// `params`, with references in place of what belongs to this bridge or this run.
    fn template(&mut self, params: &Value, has_run: bool) -> Value {
        self.reads_whole_model |= calls_in(params).iter().any(reads_whole_model);
        let mut template = self.symbolic("", params, has_run);
        let Some(fields) = template.as_object_mut() else { return template };
        if params["expected_model_id"].is_string() {
            fields.insert("expected_model_id".into(), json!("$bridge.model_id"));
        }
        match (params["expected_revision"].as_u64(), &self.writer.revision) {
            (Some(expected), Some((seen, reference))) if expected == *seen => {
                fields.insert("expected_revision".into(), json!(reference))
            }
            (Some(_), _) => fields.shift_remove("expected_revision"),
            (None, _) => None,
        };
        // A bridge remembers keys, so a second replay with the same one would not run.
        if let Some(key) = params["idempotency_key"].as_str().filter(|key| !key.is_empty()) {
            let next = self.idempotency_keys.len() + 1;
            let number = self.idempotency_keys.entry(key.to_owned()).or_insert(next);
            fields.insert("idempotency_key".into(), json!(format!("${{tag}}-{number}")));
        }
        template
    }

    fn symbolic(&mut self, key: &str, value: &Value, has_run: bool) -> Value {
        match (key, value) {
            ("attributes", _) => self.writer.quote(value),
            // A replay must not overwrite the user's own file.
            ("output_path", Value::String(path)) if !path.is_empty() => {
                let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
                json!(format!("${{folder}}/{}", name.replace('$', "_")))
            }
            ("code", Value::String(code)) if is_plain_text(code) => json!(self.symbolic_ruby(code)),
            (_, Value::Array(items)) => {
                items.iter().map(|item| self.symbolic(key, item, has_run)).collect()
            }
            (_, Value::Object(fields)) if fields.keys().all(|key| is_plain_key(key)) => fields
                .iter()
                .map(|(key, it)| (key.clone(), self.symbolic(key, it, has_run)))
                .collect(),
            _ if is_id_key(key) && is_id(&text_of(value)) => {
                json!(self.reference_to(value).unwrap_or_else(|| {
                    if has_run {
                        self.warn(Caveat::UnknownEntity);
                    }
                    // As it stands, it could name any entity of another model.
                    if value.is_string() { "$unknown_id.text" } else { "$unknown_id" }.to_owned()
                }))
            }
            _ => self.writer.quote(value),
        }
    }

    fn symbolic_ruby(&mut self, code: &str) -> String {
        let mut parts = code.split(FIND_BY_ID);
        let mut symbolic = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let rest = part.trim_start_matches(|c: char| c.is_ascii_digit());
            let id = &part[..part.len() - rest.len()];
            let reference = self.reference_to(&json!(id));
            let id = reference.map_or(id.to_owned(), |it| format!("${{{}}}", &it[1..]));
            symbolic += &format!("{FIND_BY_ID}{id}{rest}");
        }
        symbolic
    }

    fn reference_to(&mut self, id: &Value) -> Option<String> {
        if let Some(index) = self.evaluated.remove(&text_of(id)) {
            self.steps[index].expect = Some(json!({"$type": "string"}));
            self.writer.learn(&json!(text_of(id)), step_name(index));
        }
        self.writer.reference_to(id)
    }
}

fn step_name(index: usize) -> String {
    format!("s{}", index + 1)
}

fn is_id(text: &str) -> bool {
    !text.starts_with('+') && text.parse().is_ok_and(|id: u64| (1..UNKNOWN_ID).contains(&id))
}

fn lacks_trust(error: &Value) -> bool {
    error["code"] == code::UNAUTHORIZED || error["code"] == code::EVAL_DISABLED
}

/// Whether the reply depends on entities that the call does not name.
fn reads_whole_model(call: &Call) -> bool {
    match call.name {
        "query_entities" | "get_geometry" => call.arguments["entity_ids"].is_null(),
        "get_model_info" | "list_components" | "find_components" | "get_selection"
        | "get_scene_info" | "cleanup_model" | "set_camera_view" | "capture_design"
        | "eval_ruby" => true,
        _ => false,
    }
}
