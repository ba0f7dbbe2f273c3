//! One client's connection: copies bytes both ways, and pairs each reply with its request.

use std::collections::VecDeque;
use std::io;
use std::sync::Mutex;
use std::time::Instant;

use serde_json::Value;
use sketchrig_protocol::frame::Decoder;
use sketchrig_protocol::limits::{FRAME_BYTES_MAX, READ_BYTES_MAX};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::net::tcp::{ReadHalf, WriteHalf};

use super::SharedJournal;
use super::journal::Caveat;

pub async fn run(mut client: TcpStream, address: String, journal: SharedJournal) -> io::Result<()> {
    let bridge = TcpStream::connect(address).await;
    let mut bridge = bridge.inspect_err(|_| journal.lock().warn(Caveat::Unreachable))?;
    client.set_nodelay(true)?;
    bridge.set_nodelay(true)?;
    let ((from_client, to_client), (from_bridge, to_bridge)) = (client.split(), bridge.split());
    let pairer = Mutex::new(ReplyPairer { journal, waiting: VecDeque::new() });
    let pairer = || pairer.lock().expect("only this task holds the pairer");
    // Both directions run to their ends: a client that has gone may have left an edit under way.
    tokio::join!(
        copy(from_client, to_bridge, |message| pairer().sent(message)),
        copy(from_bridge, to_client, |message| pairer().received(message)),
    );
    Ok(())
}

/// Shows each message to `observe` before passing it on, as null if it is not JSON.
async fn copy(mut from: ReadHalf<'_>, mut to: WriteHalf<'_>, mut observe: impl FnMut(Value)) {
    let (mut decoder, mut bytes) = (Some(Decoder::default()), vec![0; READ_BYTES_MAX]);
    while let Ok(count @ 1..) = from.read(&mut bytes).await {
        decoder.iter_mut().for_each(|decoder| decoder.push(&bytes[..count]));
        while let Some(frame) =
            decoder.as_mut().and_then(|decoder| decoder.next_frame(FRAME_BYTES_MAX).transpose())
        {
            // After a bad length there is no finding the next frame.
            decoder.take_if(|_| frame.is_err());
            observe(frame.ok().and_then(|it| serde_json::from_slice(&it).ok()).unwrap_or_default());
        }
        to.write_all(&bytes[..count]).await.ok();
    }
    to.shutdown().await.ok();
}

struct ReplyPairer {
    journal: SharedJournal,
    /// Requests in the order sent, which is the order in which they run.
    waiting: VecDeque<(Value, Instant)>,
}

impl ReplyPairer {
    fn sent(&mut self, message: Value) {
        let has_method = message["method"].as_str().is_some_and(|method| !method.is_empty());
        if message["jsonrpc"] == "2.0" && has_method {
            self.waiting.push_back((message, Instant::now()));
        } else {
            self.journal.lock().warn(Caveat::Malformed);
        }
        self.note_notifications();
    }

    fn received(&mut self, mut message: Value) {
        let is_its = |(request, _): &(Value, Instant)| {
            request.get("id").is_some_and(|id| Some(id) == message.get("id"))
        };
        let position = self.waiting.iter().position(is_its);
        let Some((request, sent)) = position.and_then(|it| self.waiting.remove(it)) else { return };
        let reply = match message.get_mut("error") {
            Some(error) => Err(error.take()),
            None => Ok(message["result"].take()),
        };
        self.journal.lock().note_exchange(request, reply, sent.elapsed());
        self.note_notifications();
    }

    /// A notification runs once the requests ahead of it have.
    fn note_notifications(&mut self) {
        while let Some((request, _)) = self.waiting.pop_front_if(|it| it.0.get("id").is_none()) {
            self.journal.lock().note_notification(request);
        }
    }
}

impl Drop for ReplyPairer {
    fn drop(&mut self) {
        self.waiting.iter().for_each(|_| self.journal.lock().warn(Caveat::Unanswered));
    }
}
