//! `hello` and `auth`.

use std::sync::LazyLock;

use serde_json::value::RawValue;
use serde_json::{Map, json};
use sketchrig_protocol::rpc::{self, Malformed, Reply, Request};
use sketchrig_protocol::{Backend, Capability, Hello, Params, RpcError, Version, code};

use super::{Clock, Response, Service};

const CAPABILITIES: &[Capability] = &[
    Capability::Tools,
    Capability::Recipes,
    Capability::Operations,
    Capability::Traces,
    Capability::Auth,
    Capability::Solids,
];

static HAS_RUBY: LazyLock<bool> = LazyLock::new(sketchrig_host::ruby_is_installed);

/// What the bridge knows of one connection.
#[derive(Debug)]
pub(crate) struct ClientState {
    client_id: u64,
    is_loopback: bool,
    nonce: String,
    /// Known once `hello` has succeeded.
    pub(super) version: Option<Version>,
    pub(super) is_authenticated: bool,
    /// The model that the client's ids belong to.
    pub(super) model_id: Option<String>,
}

impl ClientState {
    pub fn is_established(&self) -> bool {
        self.version.is_some() && (self.is_loopback || self.is_authenticated)
    }
}

impl Service {
    pub fn admit(&mut self, client_id: u64, is_loopback: bool) -> ClientState {
        let nonce = self.random_hex::<16>();
        ClientState {
            client_id,
            is_loopback,
            nonce,
            version: None,
            is_authenticated: false,
            model_id: None,
        }
    }

    /// Until the handshake is complete, every refusal closes the connection.
    pub(super) fn shake_hands<'a>(
        &mut self,
        session: &mut ClientState,
        request: Result<Request<'a>, Malformed<'a>>,
        clock: Clock<'_>,
    ) -> Response<'a> {
        let id = match &request {
            Ok(Request { id, .. }) | Err(Malformed::Envelope { id, .. }) => *id,
            Err(_) => Some(RawValue::NULL),
        };
        let reply = match (request, session.version) {
            (Ok(auth), Some(_)) if auth.method == rpc::AUTH => {
                self.authenticate(session, auth.params)
            }
            (_, Some(_)) => Err(RpcError::new(
                code::UNAUTHORIZED,
                "a client on another machine must send auth straight after hello",
            )),
            (Ok(hello), None) if hello.method == rpc::HELLO => self.hello(session, hello.params),
            (Ok(_), None) => {
                Err(RpcError::new(code::INVALID_REQUEST, "the first request is hello"))
            }
            (Err(malformed), None) => Err(malformed.error()),
        };
        let reply = reply.map_err(|error| self.tool_error(error, rpc::HELLO, &Map::new(), clock));
        Response { id, closes: reply.is_err() || id.is_none(), reply }
    }

    fn hello(&mut self, session: &mut ClientState, params: Option<&RawValue>) -> Reply {
        let asked = text_param(params, "client_version")?;
        let version = Version::parse(&asked).filter(|it| it.is_accepted()).ok_or_else(|| {
            let (oldest, Version(major, minor, _)) = (Version::OLDEST, Version::CURRENT);
            let message = format_args!(
                "client version {asked:?} is not accepted; use one from {oldest} to {major}.{minor}.x"
            );
            RpcError::new(code::VERSION_MISMATCH, message)
        })?;
        session.version = Some(version);
        session.model_id = self.model_id().map(str::to_owned);
        Ok(rpc::to_json(&Hello {
            server_version: version.to_string(),
            client_id: session.client_id,
            backend: Backend::Sim,
            capabilities: CAPABILITIES
                .iter()
                .copied()
                .chain(HAS_RUBY.then_some(Capability::Eval))
                .collect(),
            model_id: session.model_id.clone(),
            nonce: Some(session.nonce.clone()),
        }))
    }

    pub(super) fn authenticate(
        &self,
        session: &mut ClientState,
        params: Option<&RawValue>,
    ) -> Reply {
        if !self.secret.verify(&session.nonce, &text_param(params, "proof")?) {
            let message =
                "the proof is wrong; check that client and bridge read the same secret file";
            return Err(RpcError::new(code::UNAUTHORIZED, message));
        }
        session.is_authenticated = true;
        Ok(rpc::to_json(&json!({ "authenticated": true })))
    }
}

fn text_param(params: Option<&RawValue>, key: &str) -> Result<String, RpcError> {
    Params::of("params", params)?
        .peek(key)
        .ok_or_else(|| RpcError::invalid(key, "must be a string"))
}
