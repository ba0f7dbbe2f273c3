//! The kinds of client in the crowd. Every id names its client, so a stray reply cannot pass.

use std::error::Error;
use std::io::{BufReader, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use sketchrig_benches::{boxes, hello};
use sketchrig_protocol::limits::FRAME_BYTES_MAX;
use sketchrig_protocol::{frame, rpc};

type Outcome<T = ()> = Result<T, Box<dyn Error + Send + Sync>>;

/// A reply that takes longer than this counts as lost.
const PATIENCE: Duration = Duration::from_secs(60);
const FLOOD_REQUESTS: usize = 2000;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Role {
    /// One small call now and then.
    Quiet,
    /// Sends without waiting for replies.
    Flood,
    /// Sends frames of exactly the cap.
    HugeFrames,
    /// Asks for more than its socket holds, and reads it in sips.
    SlowReader,
    /// Builds and deletes, filling the undo journal and the idempotency cache.
    Builder,
    /// A new connection for each request, half-closed behind it.
    HalfClosing,
    /// Sends half a frame, falls silent, and vanishes.
    HalfOpen,
}

impl Role {
    pub fn pause(self) -> Duration {
        Duration::from_millis(match self {
            Self::Quiet | Self::Flood => 100,
            Self::Builder | Self::HalfClosing => 500,
            Self::HugeFrames | Self::SlowReader | Self::HalfOpen => 3000,
        })
    }

    pub fn play_a_round(self, link: &mut Link) -> Outcome<Duration> {
        link.connect()?;
        let started = Instant::now();
        match self {
            Self::Quiet => link.exchange(rpc::TOOLS_CALL, read_call(), 0).map(drop)?,
            Self::Flood => link.pipeline(FLOOD_REQUESTS, 0, Duration::ZERO)?,
            Self::HugeFrames => {
                link.exchange(rpc::TOOLS_CALL, read_call(), FRAME_BYTES_MAX).map(drop)?
            }
            Self::SlowReader => link.pipeline(16, 512 << 10, Duration::from_millis(250))?,
            Self::Builder => link.build_and_delete()?,
            Self::HalfClosing => link.half_close()?,
            Self::HalfOpen => {
                let mut socket = link.socket.take().ok_or("not connected")?;
                socket.get_mut().write_all(&[0, 1, 0, 0, b'{'])?;
                thread::sleep(Duration::from_secs(5));
            }
        }
        Ok(started.elapsed())
    }
}

pub struct Link {
    number: usize,
    address: SocketAddr,
    socket: Option<BufReader<TcpStream>>,
    requests: usize,
}

impl Link {
    pub fn new(number: usize, address: SocketAddr) -> Self {
        Self { number, address, socket: None, requests: 0 }
    }

    fn connect(&mut self) -> Outcome {
        if self.socket.is_none() {
            let mut socket = TcpStream::connect(self.address)?;
            socket.set_nodelay(true)?;
            socket.set_read_timeout(Some(PATIENCE))?;
            socket.set_write_timeout(Some(PATIENCE))?;
            socket.write_all(&hello())?;
            receive(self.socket.insert(BufReader::new(socket)), &json!(1))?;
        }
        Ok(())
    }

    /// A bridge echoes the id, so a padded one makes a large reply out of any request.
    fn next_id(&mut self, padding: usize) -> Value {
        self.requests += 1;
        json!(format!("{}/{}{}", self.number, self.requests, " ".repeat(padding)))
    }

    fn exchange(&mut self, method: &str, params: Value, body_bytes: usize) -> Outcome<Value> {
        let id = self.next_id(0);
        let socket = self.socket.as_mut().ok_or("not connected")?;
        socket.get_mut().write_all(&request(&id, method, params, body_bytes))?;
        receive(socket, &id)
    }

    fn pipeline(&mut self, count: usize, id_padding: usize, sip: Duration) -> Outcome {
        let ids: Vec<Value> = (0..count).map(|_| self.next_id(id_padding)).collect();
        let frames: Vec<_> =
            ids.iter().map(|id| request(id, rpc::TOOLS_CALL, read_call(), 0)).collect();
        let socket = self.socket.as_mut().ok_or("not connected")?;
        let mut writer = socket.get_ref().try_clone()?;
        let sender = thread::spawn(move || writer.write_all(&frames.concat()));
        for id in &ids {
            thread::sleep(sip);
            receive(socket, id)?;
        }
        Ok(sender.join().map_err(|_| "the sender panicked")??)
    }

    fn build_and_delete(&mut self) -> Outcome {
        let trace =
            json!({ "operations": boxes(self.number * 5, 5), "idempotency_key": self.next_id(0) });
        let built = self.exchange(rpc::EXECUTE_TRACE, trace.clone(), 0)?;
        if self.exchange(rpc::EXECUTE_TRACE, trace, 0)? != built {
            return Err("a resent trace got another result".into());
        }
        let results = built["results"].as_array().ok_or("no results")?;
        let ids: Vec<&Value> = results.iter().map(|result| &result["entity_ids"][0]).collect();
        let delete = json!({
            "operation_id": "delete", "operation_type": "delete_entity", "payload": { "entity_ids": ids },
        });
        self.exchange(rpc::EXECUTE_OPERATION, delete, 0).map(drop)
    }

    fn half_close(&mut self) -> Outcome {
        let id = self.next_id(0);
        let mut socket = self.socket.take().ok_or("not connected")?;
        socket.get_mut().write_all(&request(&id, rpc::TOOLS_CALL, read_call(), 0))?;
        socket.get_ref().shutdown(Shutdown::Write)?;
        receive(&mut socket, &id)?;
        if socket.read(&mut [0])? == 0 { Ok(()) } else { Err("bytes after the last reply".into()) }
    }
}

fn read_call() -> Value {
    json!({ "name": "list_layers" })
}

/// Padded with white space to at least `body_bytes`.
fn request(id: &Value, method: &str, params: Value, body_bytes: usize) -> Vec<u8> {
    let message = json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params });
    let mut body = message.to_string().into_bytes();
    body.resize(body.len().max(body_bytes), b' ');
    frame::encode(&body).expect("the body is within the cap")
}

fn receive(socket: &mut impl Read, id: &Value) -> Outcome<Value> {
    let mut header = [0; 4];
    socket.read_exact(&mut header).map_err(|error| format!("a reply was lost: {error}"))?;
    let mut body = vec![0; u32::from_be_bytes(header) as usize];
    socket.read_exact(&mut body).map_err(|error| format!("a reply was cut: {error}"))?;
    let mut reply: Value = serde_json::from_slice(&body)?;
    if reply["id"] != *id || reply.get("result").is_none() {
        return Err(format!(
            "expected the result of {:.40}, got {:.300}",
            id.to_string(),
            reply.to_string()
        )
        .into());
    }
    Ok(reply["result"].take())
}
