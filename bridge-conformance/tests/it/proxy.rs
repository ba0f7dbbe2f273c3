//! A proxy that puts one flaw between the runner and a sound bridge.

use std::collections::HashMap;
use std::io::{self, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::{Value, json};

#[derive(Clone, Copy)]
pub enum Flaw {
    None,
    /// Alters each request on its way in.
    Request(fn(&mut Value)),
    /// Alters each reply, given its request.
    Reply(fn(&Value, &mut Value)),
    /// May answer a request itself, with the help of the bridge.
    Answer(fn(&Value, &Backdoor) -> Option<Value>),
    /// Reads from the client in its own way, and returns the bytes to pass on.
    Intake(fn(&mut TcpStream) -> io::Result<Vec<u8>>),
    /// Turns each reply's body into the bytes to write; the list is its memory for this client.
    Output(fn(Vec<u8>, &mut Vec<Vec<u8>>) -> Vec<u8>),
}

/// Dropping it stops listening.
pub struct Proxy {
    pub address: SocketAddr,
    stopped: Arc<AtomicBool>,
}

impl Proxy {
    pub fn start(bridge: SocketAddr, flaw: Flaw) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let proxy = Self { address: listener.local_addr().unwrap(), stopped: Arc::default() };
        let stopped = proxy.stopped.clone();
        thread::spawn(move || {
            for client in
                listener.incoming().flatten().take_while(|_| !stopped.load(Ordering::SeqCst))
            {
                thread::spawn(move || relay(client, bridge, flaw));
            }
        });
        proxy
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        self.stopped.store(true, Ordering::SeqCst);
        TcpStream::connect(self.address).ok();
    }
}

type Requests = Arc<Mutex<HashMap<String, Value>>>;

fn relay(client: TcpStream, address: SocketAddr, flaw: Flaw) -> io::Result<()> {
    let bridge = TcpStream::connect(address)?;
    client.set_nodelay(true)?;
    bridge.set_nodelay(true)?;
    let requests = Requests::default();
    let (mut from_bridge, mut to_client, known) =
        (bridge.try_clone()?, client.try_clone()?, requests.clone());
    thread::spawn(move || {
        pass_replies(&mut from_bridge, &mut to_client, &known, flaw).ok();
        to_client.shutdown(Shutdown::Both)
    });
    pass_requests(client, &bridge, &requests, flaw).ok();
    bridge.shutdown(Shutdown::Write)
}

fn pass_requests(
    mut client: TcpStream,
    mut bridge: &TcpStream,
    requests: &Requests,
    flaw: Flaw,
) -> io::Result<()> {
    loop {
        let mut bytes = if let Flaw::Intake(read) = flaw {
            read(&mut client)
        } else {
            read_frame(&mut client)
        }?;
        if let Some(mut request) =
            bytes.get(4..).and_then(|body| serde_json::from_slice::<Value>(body).ok())
        {
            requests.lock().unwrap().insert(request["id"].to_string(), request.clone());
            if let Flaw::Request(alter) = flaw {
                alter(&mut request);
                bytes = frame_of(&request);
            } else if let Flaw::Answer(answer) = flaw
                && let Some(mut reply) = answer(&request, &Backdoor(bridge.peer_addr()?))
            {
                (reply["jsonrpc"], reply["id"]) = (json!("2.0"), request["id"].clone());
                client.write_all(&frame_of(&reply))?;
                continue;
            }
        }
        bridge.write_all(&bytes)?;
    }
}

fn pass_replies(
    bridge: &mut TcpStream,
    client: &mut TcpStream,
    requests: &Requests,
    flaw: Flaw,
) -> io::Result<()> {
    let mut memory = Vec::new();
    loop {
        let mut bytes = read_frame(bridge)?;
        if let Flaw::Reply(alter) = flaw {
            let mut reply: Value = serde_json::from_slice(&bytes[4..])?;
            let request = requests.lock().unwrap().get(&reply["id"].to_string()).cloned();
            alter(&request.unwrap_or_default(), &mut reply);
            bytes = frame_of(&reply);
        } else if let Flaw::Output(write) = flaw {
            bytes = write(bytes.split_off(4), &mut memory);
        }
        client.write_all(&bytes)?;
    }
}

/// A frame with its header. A bad header comes alone, for the bridge to judge.
pub fn read_frame(stream: &mut TcpStream) -> io::Result<Vec<u8>> {
    match read_length(stream)? {
        length if length > 1 << 26 => Ok(length.to_be_bytes().into()),
        length => read_body(stream, length).map(|body| framed(&body)),
    }
}

pub fn read_length(stream: &mut TcpStream) -> io::Result<u32> {
    let mut header = [0; 4];
    stream.read_exact(&mut header).map(|()| u32::from_be_bytes(header))
}

pub fn read_body(stream: &mut TcpStream, length: u32) -> io::Result<Vec<u8>> {
    let mut body = vec![0; length as usize];
    stream.read_exact(&mut body).map(|()| body)
}

pub fn framed(body: &[u8]) -> Vec<u8> {
    [&(body.len() as u32).to_be_bytes(), body].concat()
}

pub fn frame_of(message: &Value) -> Vec<u8> {
    framed(message.to_string().as_bytes())
}

/// A way to the bridge that passes the proxy by.
pub struct Backdoor(pub SocketAddr);

impl Backdoor {
    /// The whole reply.
    pub fn call(&self, method: &str, params: &Value) -> Value {
        let mut stream = TcpStream::connect(self.0).unwrap();
        let hello = json!({"jsonrpc": "2.0", "id": 0, "method": "hello", "params": {"client_version": "0.4.0"}});
        let request = json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params});
        stream.write_all(&[frame_of(&hello), frame_of(&request)].concat()).unwrap();
        read_frame(&mut stream).unwrap();
        serde_json::from_slice(&read_frame(&mut stream).unwrap()[4..]).unwrap()
    }

    pub fn forward(&self, request: &Value) -> Value {
        self.call(request["method"].as_str().unwrap(), &request["params"])
    }

    pub fn operation(&self, kind: &str, payload: Value) -> Value {
        self.call(
            "execute_operation",
            &json!({"operation_id": kind, "operation_type": kind, "payload": payload}),
        )
    }
}
