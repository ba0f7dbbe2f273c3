//! Opening a connection: `hello`, then `auth`.

use serde_json::json;

use super::connection::{Connection, Interruption};
use super::{ClientOptions, Connect};
use crate::rpc::{self, Reply};
use crate::{Blocker, BlockerKind, Capability, Hello, Version, code};

/// Calls count on from the handshake's ids.
pub(super) const FIRST_CALL_ID: u64 = 2;

/// An open connection, and what the bridge said when it began.
#[derive(Debug)]
pub struct OpenConnection {
    pub hello: Hello,
    pub authentication: Authentication,
    pub(super) connection: Connection,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Authentication {
    Accepted,
    Rejected,
    NoSecret,
    NotOffered,
}

impl OpenConnection {
    pub(super) async fn open(
        bridge: &dyn Connect,
        options: &ClientOptions,
    ) -> Result<Self, Blocker> {
        let [newest, older @ ..] = Version::OFFERED;
        let refusal = match Self::open_as(newest, bridge, options).await {
            Err(blocker) if blocker.kind == BlockerKind::VersionMismatch => blocker,
            outcome => return outcome,
        };
        for version in older {
            if let Ok(session) = Self::open_as(version, bridge, options).await {
                return Ok(session);
            }
        }
        Err(refusal)
    }

    async fn open_as(
        version: &str,
        bridge: &dyn Connect,
        options: &ClientOptions,
    ) -> Result<Self, Blocker> {
        let timeout = options.handshake_timeout;
        let stream = tokio::time::timeout(timeout, bridge.connect())
            .await
            .unwrap_or_else(|elapsed| Err(elapsed.into()))
            .map_err(|error| {
                Blocker::new(BlockerKind::Unreachable, format!("no bridge at {bridge}: {error}"))
            })?;
        let connection = Connection::open(stream, bridge.runs_in_parallel());
        let call = async |id, method, params| {
            let mut frame = Vec::new();
            rpc::encode_request(&mut frame, id, method, &params).expect("a handshake is small");
            let reply = connection.exchange(id, frame, timeout).await;
            reply.map_err(|interruption| interruption.blocker(bridge))
        };

        let version = json!({ "client_version": version });
        let hello = read_hello(bridge, call(0, rpc::HELLO, version).await?)?;
        let nonce = hello.nonce.as_ref().filter(|_| hello.offers(Capability::Auth));
        let authentication = match nonce.map(|nonce| (nonce, options.secret())) {
            None => Authentication::NotOffered,
            Some((_, None)) => Authentication::NoSecret,
            Some((nonce, Some(secret))) => {
                match call(1, rpc::AUTH, json!({ "proof": secret.prove(nonce) })).await? {
                    Ok(_) => Authentication::Accepted,
                    Err(_) => Authentication::Rejected,
                }
            }
        };
        Ok(Self { hello, authentication, connection })
    }
}

fn read_hello(bridge: &dyn Connect, reply: Reply) -> Result<Hello, Blocker> {
    let garbled = |why: String| Interruption::Garbled(why).blocker(bridge);
    match reply {
        Ok(hello) => serde_json::from_str(hello.get()).map_err(|error| garbled(error.to_string())),
        Err(error) if error.code == code::VERSION_MISMATCH => Err(Blocker::new(
            BlockerKind::VersionMismatch,
            format!("the bridge at {bridge} refuses protocol {}: {error}", Version::CURRENT),
        )),
        Err(error) => Err(garbled(error.message)),
    }
}

impl Interruption {
    pub(super) fn blocker(&self, bridge: &dyn Connect) -> Blocker {
        let (kind, what) = match self {
            Self::NotSent => (BlockerKind::ConnectionLost, "closed the connection".to_owned()),
            Self::Lost(why) => (BlockerKind::ConnectionLost, format!("was lost ({why})")),
            Self::Garbled(why) => {
                (BlockerKind::NotABridge, format!("does not follow the protocol ({why})"))
            }
            Self::TimedOut(time) => (BlockerKind::Busy, format!("did not answer in {time:?}")),
        };
        Blocker::new(kind, format!("the bridge at {bridge} {what}"))
    }
}
