//! The first reply to each idempotency key.

use std::collections::{HashMap, VecDeque};

use serde_json::value::RawValue;
use sha2::{Digest, Sha256};
use sketchrig_protocol::RpcError;
use sketchrig_protocol::limits::{IDEMPOTENCY_KEYS_MAX, IDEMPOTENCY_REPLY_BYTES_MAX};
use sketchrig_protocol::rpc::Reply;

/// Tells a resent trace from another one under the same key.
#[derive(PartialEq)]
pub struct Fingerprint([u8; 32]);

impl Fingerprint {
    pub fn of(operations: &[&RawValue]) -> Self {
        let hash = operations.iter().fold(Sha256::new(), |hash, raw| hash.chain_update(raw.get()));
        Self(hash.finalize().into())
    }
}

#[derive(Default)]
pub struct Replies {
    by_key: HashMap<String, (Fingerprint, Reply)>,
    oldest_first: VecDeque<String>,
    bytes: usize,
}

impl Replies {
    /// The first reply, or an error if the key belonged to other operations.
    pub fn recall(&self, key: &str, fingerprint: &Fingerprint) -> Option<Result<&Reply, RpcError>> {
        let (first, reply) = self.by_key.get(key)?;
        let reused = || RpcError::invalid("idempotency_key", "was used for other operations");
        Some(if first == fingerprint { Ok(reply) } else { Err(reused()) })
    }

    pub fn remember(&mut self, key: &str, fingerprint: Fingerprint, reply: Reply) {
        self.bytes += size(&reply);
        self.by_key.insert(key.to_owned(), (fingerprint, reply));
        self.oldest_first.push_back(key.to_owned());
        while self.by_key.len() > IDEMPOTENCY_KEYS_MAX || self.bytes > IDEMPOTENCY_REPLY_BYTES_MAX {
            let oldest = self.oldest_first.pop_front().and_then(|key| self.by_key.remove(&key));
            self.bytes -= oldest.map_or(0, |(_, reply)| size(&reply));
        }
    }
}

fn size(reply: &Reply) -> usize {
    match reply {
        Ok(result) => result.get().len(),
        Err(error) => sketchrig_protocol::rpc::to_json(error).get().len(),
    }
}
