//! Getting one request answered: reconnecting, and resending what is safe to resend.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use serde::Serialize;
use serde_json::value::RawValue;

use super::connection::Interruption;
use super::{ClientError, OpenConnection, Shared};
use crate::{Blocker, BlockerKind, RpcError, code, rpc};

const RESENDS_MAX: u32 = 2;

/// What sending a request a second time would do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Repeat {
    Harmless,
    /// The bridge answers from its memory of the idempotency key.
    Keyed,
    Never,
}

impl Repeat {
    fn allows_resend(self, interruption: &Interruption, resends: u32) -> bool {
        match interruption {
            Interruption::NotSent => resends < RESENDS_MAX,
            Interruption::Lost(_) => self != Self::Never && resends < RESENDS_MAX,
            // Waiting again is worth it only to learn what became of an edit.
            Interruption::TimedOut(_) => self == Self::Keyed && resends == 0,
            Interruption::Garbled(_) => false,
        }
    }

    /// The blocker for a request that may have reached the bridge.
    pub fn after_sending(self, blocker: Blocker) -> Blocker {
        if self == Self::Harmless { blocker } else { blocker.with_unknown_outcome() }
    }
}

#[derive(Default)]
pub(super) struct Link {
    session: Option<Arc<OpenConnection>>,
    /// The model that the caller's ids belong to.
    pub model_id: Option<String>,
    /// Another model, found on reconnecting, that the caller has not been told of.
    switched_to: Option<String>,
}

impl Link {
    pub async fn session(&mut self, client: &Shared) -> Result<Arc<OpenConnection>, Blocker> {
        if let Some(session) = self.session.as_ref().filter(|open| open.connection.is_open()) {
            return Ok(Arc::clone(session));
        }
        let session = Arc::new(OpenConnection::open(&*client.bridge, &client.options).await?);
        match (&self.model_id, &session.hello.model_id) {
            (Some(known), Some(found)) => {
                self.switched_to = (known != found).then(|| found.clone())
            }
            (None, found) => self.model_id = found.clone(),
            (Some(_), None) => {}
        }
        Ok(Arc::clone(self.session.insert(session)))
    }

    fn acknowledge_switch(&mut self) -> Result<(), Blocker> {
        let Some(model_id) = self.switched_to.take() else { return Ok(()) };
        self.model_id = Some(model_id);
        let message = "the bridge has another model open than before it reconnected";
        Err(Blocker::new(BlockerKind::ModelSwitched, message))
    }
}

impl Shared {
    pub(super) async fn deliver(
        &self,
        method: &str,
        params: &impl Serialize,
        repeat: Repeat,
    ) -> Result<Box<RawValue>, ClientError> {
        let mut may_have_run = false;
        let mut resends = 0;
        let blocker = loop {
            let (id, frame) = self.encode(method, params)?;
            // A resent trace names its model, and the bridge may still remember its reply.
            let session = match self.ready(may_have_run && repeat == Repeat::Keyed).await {
                Ok(session) => session,
                Err(blocker) => break blocker,
            };
            let interruption =
                match session.connection.exchange(id, frame, self.options.timeout).await {
                    Ok(Ok(result)) => return Ok(result),
                    Ok(Err(error)) => match self.model_gone(&error).await {
                        // The bridge may have restarted, and forgotten the first attempt.
                        Some(blocker) if may_have_run => break blocker,
                        _ => return Err(error.into()),
                    },
                    Err(interruption) => interruption,
                };
            may_have_run |= !matches!(interruption, Interruption::NotSent);
            // A silent connection may be half dead. Calls still waiting on it keep it alive.
            self.link.lock().await.session.take_if(|current| Arc::ptr_eq(current, &session));
            if !repeat.allows_resend(&interruption, resends) {
                break interruption.blocker(&*self.bridge);
            }
            resends += 1;
        };
        Err(if may_have_run { repeat.after_sending(blocker) } else { blocker }.into())
    }

    fn encode(&self, method: &str, params: &impl Serialize) -> Result<(u64, Vec<u8>), RpcError> {
        let id = self.next_id.fetch_add(1, Ordering::Relaxed);
        let mut frame = Vec::with_capacity(256);
        rpc::encode_request(&mut frame, id, method, params).map_err(|too_large| {
            RpcError::new(code::INVALID_REQUEST, format_args!("{too_large}; send less at a time"))
        })?;
        Ok((id, frame))
    }

    async fn ready(&self, whatever_the_model: bool) -> Result<Arc<OpenConnection>, Blocker> {
        let mut link = self.link.lock().await;
        let session = link.session(self).await?;
        if !whatever_the_model {
            link.acknowledge_switch()?;
        }
        Ok(session)
    }

    /// The blocker, if `error` says that the model is no longer the one that the caller knew.
    async fn model_gone(&self, error: &RpcError) -> Option<Blocker> {
        let blocker = error.blocker()?;
        if blocker.kind == BlockerKind::ModelSwitched {
            let mut link = self.link.lock().await;
            link.switched_to = None;
            link.model_id = error.data.get("model_id").and_then(|id| id.as_str()).map(Into::into);
        }
        matches!(blocker.kind, BlockerKind::ModelSwitched | BlockerKind::NoModel).then_some(blocker)
    }
}
