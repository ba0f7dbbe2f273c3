//! JSON-RPC: from a frame's body to its reply.

use std::time::{Duration, SystemTime};

use rand::rngs::ChaCha20Rng;
use rand::{Rng, SeedableRng};
use serde_json::value::RawValue;
use sketchrig_host::Evaluator;
use sketchrig_model::Model;
use sketchrig_protocol::auth::Secret;
use sketchrig_protocol::rpc::{self, Malformed, Reply, Request};
use sketchrig_protocol::{Blocker, BlockerKind, RpcError, code};

use crate::{Config, Workbench};

mod eval;
mod handshake;
mod operations;
mod replies;
mod tool_call;

pub(crate) use handshake::ClientState;
use replies::Replies;

pub(crate) struct Service {
    pub workbench: Workbench,
    /// An injected fault: SketchUp has no model open. The workbench waits for it to come back.
    pub model_is_closed: bool,
    /// An injected fault: the user is partway through a Move, which an edit would cancel.
    pub user_is_dragging: bool,
    model_id: String,
    replies: Replies,
    secret: Secret,
    eval: bool,
    eval_time_max: Duration,
    evaluator: Evaluator,
    trust_local: bool,
    random: ChaCha20Rng,
    epoch: SystemTime,
}

/// What to do about one frame.
pub(crate) struct Response<'a> {
    /// `None` if the reply is not to be sent.
    pub id: Option<&'a RawValue>,
    pub reply: Reply,
    pub closes: bool,
}

/// The network's clock, which a reply needs for its timestamp and its duration.
pub(crate) type Clock<'a> = &'a dyn Fn() -> Duration;

impl Service {
    pub fn new(config: Config) -> Self {
        let mut service = Self {
            workbench: Workbench::default(),
            model_is_closed: false,
            user_is_dragging: false,
            model_id: String::new(),
            replies: Replies::default(),
            secret: config.secret,
            eval: config.eval,
            eval_time_max: config.eval_time_max,
            evaluator: Evaluator::default(),
            trust_local: config.trust_local,
            random: ChaCha20Rng::from_seed(config.entropy),
            epoch: config.epoch,
        };
        service.open_model(config.model);
        service
    }

    pub fn open_model(&mut self, model: Model) {
        self.workbench.model = model;
        self.evaluator.forget_model();
        self.model_id = self.random_hex::<8>();
        self.model_is_closed = false;
    }

    pub fn model_id(&self) -> Option<&str> {
        (!self.model_is_closed).then_some(&self.model_id)
    }

    pub fn respond<'a>(
        &mut self,
        session: &mut ClientState,
        request: Result<Request<'a>, Malformed<'a>>,
        clock: Clock<'_>,
    ) -> Response<'a> {
        let unanswerable = Some(RawValue::NULL);
        match request {
            Err(garbage @ Malformed::NotJson(_)) => {
                Response { id: unanswerable, reply: Err(garbage.error()), closes: true }
            }
            request if !session.is_established() => self.shake_hands(session, request, clock),
            Err(malformed) => {
                Response { id: unanswerable, reply: Err(malformed.error()), closes: false }
            }
            Ok(request) => {
                let reply = self.serve(session, &request, clock);
                Response { id: request.id, reply, closes: false }
            }
        }
    }

    fn serve(
        &mut self,
        session: &mut ClientState,
        request: &Request<'_>,
        clock: Clock<'_>,
    ) -> Reply {
        match &*request.method {
            rpc::TOOLS_CALL => self.call_tool(session, request.params, clock),
            rpc::EXECUTE_OPERATION => self.execute_operation(session, request.params, clock),
            rpc::EXECUTE_TRACE => self.execute_trace(session, request.params, clock),
            rpc::AUTH => self.authenticate(session, request.params),
            rpc::HELLO => Err(RpcError::new(code::NOT_FOUND, "hello is only the first request")),
            other => {
                Err(RpcError::new(code::NOT_FOUND, format_args!("there is no method {other:?}")))
            }
        }
    }

    /// Checks that a model is open, and that it is the one which this client's ids belong to.
    fn require_model(&self, session: &mut ClientState) -> Result<(), RpcError> {
        if self.model_is_closed {
            let blocker = Blocker::new(BlockerKind::NoModel, "SketchUp has no model open");
            return Err(RpcError::blocked(code::FAILED, &blocker));
        }
        if session.model_id.as_ref() == Some(&self.model_id) {
            return Ok(());
        }
        session.model_id.replace(self.model_id.clone()).map_or(Ok(()), |_| Err(self.switched()))
    }

    /// `edits` is asked only if it matters.
    fn require_no_gesture(&self, edits: impl FnOnce() -> bool) -> Result<(), RpcError> {
        if !self.user_is_dragging || !edits() {
            return Ok(());
        }
        let message = "the Move tool is in use, and an edit would disturb it";
        Err(RpcError::blocked(
            code::CONFLICT,
            &Blocker::new(BlockerKind::GestureInProgress, message),
        ))
    }

    fn switched(&self) -> RpcError {
        let message = "another model has been opened, so this request did not run";
        RpcError::blocked(code::CONFLICT, &Blocker::new(BlockerKind::ModelSwitched, message))
            .with("model_id", self.model_id.as_str())
    }

    fn random_hex<const BYTES: usize>(&mut self) -> String {
        let mut bytes = [0; BYTES];
        self.random.fill_bytes(&mut bytes);
        hex::encode(bytes)
    }
}
