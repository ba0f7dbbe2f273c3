//! The steps that work on a connection itself: `connect`, `send`, `receive`, `socket`, `hang_up`.

use serde_json::{Value, json};
use sketchrig_protocol::frame::Decoder;
use sketchrig_protocol::limits::FRAME_BYTES_MAX;
use sketchrig_scenario::values::brief;
use sketchrig_scenario::{Greeting, HangUp, Piece, SocketState, Step};

use super::{StepRunner, bytes};
use crate::run::Stop;
use crate::run::connection::Connection;

const DEFAULT_CLIENT: &str = "a";

pub struct Client {
    pub connection: Connection,
    /// Raw bytes as the bridge will frame them, so that the guard sees those requests too.
    sent: Decoder,
}

impl StepRunner<'_> {
    /// The step's client, connected and authenticated if this is its first use.
    pub async fn client(&mut self, step: &Step) -> Result<&mut Client, Stop> {
        let name = self.client_name(step)?;
        if !self.clients.contains_key(&name) {
            self.connect(step, Greeting::Auth).await?;
        }
        Ok(self.clients.get_mut(&name).expect("it has just been connected"))
    }

    fn client_name(&self, step: &Step) -> Result<String, Stop> {
        Ok(self.scope.expand_text(step.client.as_deref().unwrap_or(DEFAULT_CLIENT))?)
    }

    pub async fn connect(&mut self, step: &Step, greeting: Greeting) -> Result<Value, Stop> {
        let name = self.client_name(step)?;
        let (connection, hello) = self.bridge.connect(greeting, self.log_for(&name)).await?;
        self.clients.insert(name, Client { connection, sent: Decoder::default() });
        Ok(hello)
    }

    pub async fn send(&mut self, step: &Step, pieces: &[Piece]) -> Result<(), Stop> {
        for (index, burst) in pieces.split(|piece| *piece == Piece::Pause).enumerate() {
            if index > 0 {
                self.awaited = "the bridge to answer another client during a pause";
                self.bridge.let_tick().await?;
            }
            let bytes = bytes::assemble(burst, &self.scope)?;
            if !self.bridge.scratch {
                let requests = self.client(step).await?.requests_completed_by(&bytes);
                requests.iter().try_for_each(|request| self.guard.permit(request))?;
            }
            self.awaited = "the bridge to read what is sent";
            if !bytes.is_empty() {
                self.client(step).await?.connection.send_raw(&bytes).await;
            }
        }
        Ok(())
    }

    pub async fn receive(&mut self, step: &Step, pattern: &Value) -> Result<Value, Stop> {
        let message = self.client(step).await?.connection.receive().await?;
        let message = message.ok_or_else(|| Stop::fail(brief(pattern), "a closed connection"))?;
        self.compare(step, "message", pattern, &message)?;
        Ok(message)
    }

    pub async fn check_socket(&mut self, step: &Step, state: SocketState) -> Result<(), Stop> {
        if state == SocketState::Silent {
            self.bridge.let_tick().await?;
        } else if state != SocketState::Open {
            self.awaited = "the bridge to close the connection";
        }
        let connection = &mut self.client(step).await?.connection;
        let expected = match state {
            SocketState::Open => {
                return connection
                    .call("tools/call", json!({"name": "get_version"}))
                    .await
                    .map(drop);
            }
            SocketState::Dropped => {
                connection.drain().await;
                return Ok(());
            }
            SocketState::Silent if !connection.has_news() => return Ok(()),
            SocketState::Silent => "silence",
            SocketState::Closed => "a closed connection",
        };
        match connection.receive().await? {
            Some(message) => Err(Stop::fail(expected, brief(&message))),
            None if state == SocketState::Closed => Ok(()),
            None => Err(Stop::fail(expected, "a closed connection")),
        }
    }

    pub async fn hang_up(&mut self, step: &Step, how: HangUp) -> Result<(), Stop> {
        let name = self.client_name(step)?;
        let Some(mut client) = self.clients.remove(&name) else {
            return Err(Stop::Error(format!("client {name} is not connected")));
        };
        match how {
            HangUp::Close => client.connection.close(),
            HangUp::Reset => client.connection.reset(),
            HangUp::Half => {
                client.connection.half_close().await;
                self.clients.insert(name, client);
            }
        }
        self.bridge.let_tick().await
    }
}

impl Client {
    fn requests_completed_by(&mut self, bytes: &[u8]) -> Vec<Value> {
        self.sent.push(bytes);
        let bodies = std::iter::from_fn(|| self.sent.next_frame(FRAME_BYTES_MAX).ok().flatten());
        let messages = bodies.filter_map(|body| serde_json::from_slice(&body).ok());
        // A bridge should refuse a batch, but this one may not.
        let unbatched = |message| match message {
            Value::Array(batch) => batch,
            single => vec![single],
        };
        messages.flat_map(unbatched).collect()
    }
}
