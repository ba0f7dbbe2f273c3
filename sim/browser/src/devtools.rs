//! Chromium's DevTools protocol: JSON messages, each ended by a zero byte.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, PipeReader, PipeWriter, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::channel;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde_json::{Value, json};

use crate::messages::Outcome;

pub const BROWSER_ENDED: &str = "the browser has ended";
pub const PAGE_CLOSED: &str = "the dialog was closed";
pub const NO_ANSWER: &str = "the page did not answer in time; a script of it may be in a loop";

type OnReply = Box<dyn FnOnce(Outcome) + Send>;

/// The browser itself, or one of its pages.
#[derive(Clone)]
pub struct Target {
    connection: Arc<Connection>,
    pub session: Option<String>,
    is_abandoned: Arc<AtomicBool>,
}

struct Connection {
    output: Mutex<Option<PipeWriter>>,
    calls: Mutex<Calls>,
}

#[derive(Default)]
struct Calls {
    last_id: u64,
    /// Each with its session.
    waiting: HashMap<u64, (Option<String>, OnReply)>,
    has_ended: bool,
}

impl Target {
    /// `on_event` gets each event, and a null once the browser has ended.
    pub fn connect(
        input: PipeReader,
        output: PipeWriter,
        on_event: impl Fn(&Value) + Send + 'static,
    ) -> Self {
        let connection = Connection { output: Mutex::new(Some(output)), calls: Mutex::default() };
        let browser =
            Self { connection: Arc::new(connection), session: None, is_abandoned: Arc::default() };
        let reader = browser.connection.clone();
        std::thread::spawn(move || {
            for bytes in BufReader::new(input).split(0).map_while(Result::ok) {
                let Some(message) = parse(bytes) else { continue };
                match message["id"].as_u64() {
                    Some(id) => reader.finish(id, reply_of(message)),
                    None => on_event(&message),
                }
            }
            locked(&reader.calls).has_ended = true;
            reader.fail_waiting(BROWSER_ENDED, |_| true);
            on_event(&Value::Null);
        });
        browser
    }

    pub fn with_session(&self, session: Option<&str>) -> Self {
        let (connection, session) = (self.connection.clone(), session.map(str::to_owned));
        Self { connection, session, is_abandoned: Arc::default() }
    }

    pub fn send(&self, method: &str, params: Value, then: impl FnOnce(Outcome) + Send + 'static) {
        let mut calls = locked(&self.connection.calls);
        if calls.has_ended || self.is_abandoned.load(Ordering::SeqCst) {
            let reason = if calls.has_ended { BROWSER_ENDED } else { PAGE_CLOSED };
            drop(calls);
            return then(Err(reason.to_owned()));
        }
        calls.last_id += 1;
        let id = calls.last_id;
        calls.waiting.insert(id, (self.session.clone(), Box::new(then)));
        drop(calls);
        let mut message = json!({"id": id, "method": method, "params": params});
        if let Some(session) = &self.session {
            message["sessionId"] = session.as_str().into();
        }
        let bytes = format!("{message}\0").into_bytes();
        let written = locked(&self.connection.output).as_mut().map(|pipe| pipe.write_all(&bytes));
        if !matches!(written, Some(Ok(()))) {
            self.connection.finish(id, Err(BROWSER_ENDED.to_owned()));
        }
    }

    /// For commands that fail only when there is nothing left to do them to.
    pub fn tell(&self, method: &str, params: Value) {
        self.send(method, params, drop);
    }

    pub fn call(&self, method: &str, params: Value, patience: Duration) -> Outcome {
        let (sender, reply) = channel();
        self.send(method, params, move |outcome| drop(sender.send(outcome)));
        reply.recv_timeout(patience).unwrap_or_else(|_| Err(NO_ANSWER.to_owned()))
    }

    /// Chromium does not answer what a page was doing when it closed, nor what is sent while it closes.
    pub fn abandon_calls(&self) {
        self.is_abandoned.store(true, Ordering::SeqCst);
        self.connection.fail_waiting(PAGE_CLOSED, |session| *session == self.session);
    }

    pub fn is_connected(&self) -> bool {
        !locked(&self.connection.calls).has_ended
    }

    /// This ends the browser.
    pub fn disconnect(&self) {
        locked(&self.connection.output).take();
    }
}

impl Connection {
    fn finish(&self, id: u64, outcome: Outcome) {
        let waiting = locked(&self.calls).waiting.remove(&id);
        if let Some((_, then)) = waiting {
            then(outcome);
        }
    }

    fn fail_waiting(&self, reason: &str, is_meant: impl Fn(&Option<String>) -> bool) {
        let failed: Vec<_> =
            locked(&self.calls).waiting.extract_if(|_, (session, _)| is_meant(session)).collect();
        failed.into_iter().for_each(|(_, (_, then))| then(Err(reason.to_owned())));
    }
}

/// A JavaScript string may hold half of a surrogate pair, which is no text. It becomes U+FFFD.
fn parse(mut bytes: Vec<u8>) -> Option<Value> {
    if let Ok(message) = serde_json::from_slice(&bytes) {
        return Some(message);
    }
    let unit = |bytes: &[u8], at: usize| {
        let digits = bytes.get(at..at + 6)?.strip_prefix(br"\u")?;
        u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
    };
    let mut at = 0;
    while at < bytes.len() {
        at += match (unit(&bytes, at), unit(&bytes, at + 6)) {
            (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => 12,
            (Some(0xD800..=0xDFFF), _) => {
                bytes[at..at + 6].copy_from_slice(br"\ufffd");
                6
            }
            _ => 1 + usize::from(bytes[at] == b'\\'),
        };
    }
    serde_json::from_slice(&bytes).ok()
}

fn reply_of(mut message: Value) -> Outcome {
    match message["error"]["message"].as_str() {
        Some(error) if error.starts_with("Session with given id") => Err(PAGE_CLOSED.to_owned()),
        Some(error) => Err(error.to_owned()),
        None => Ok(message["result"].take()),
    }
}

/// The message of `exceptionDetails`, and where it arose.
pub fn describe_exception(details: &Value) -> String {
    let text = match &details["exception"] {
        Value::Null => text_of(&details["text"]).to_owned(),
        exception => describe_value(exception),
    };
    match (details["url"].as_str(), details["lineNumber"].as_u64()) {
        (Some(url), Some(line)) if !text.contains(url) => {
            format!("{text}\n    at {url}:{}", line + 1)
        }
        _ => text,
    }
}

/// A `RemoteObject`, as a console shows it.
pub fn describe_value(object: &Value) -> String {
    match (&object["description"], object.get("value")) {
        (Value::String(text), _) | (_, Some(Value::String(text))) => text.clone(),
        (_, Some(value)) => value.to_string(),
        (_, None) => "undefined".to_owned(),
    }
}

pub fn text_of(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// Nothing here is left half changed by a panic.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
#[test]
fn calls_to_a_closing_page_fail_though_the_browser_says_nothing() {
    let ((input, _replies), (_commands, output)) =
        (std::io::pipe().unwrap(), std::io::pipe().unwrap());
    let browser = Target::connect(input, output, |_| {});
    let [page, other] = ["closing", "other"].map(|session| browser.with_session(Some(session)));
    let (sender, outcomes) = channel();
    let send = |target: &Target| {
        let sender = sender.clone();
        target.send("Input.dispatchKeyEvent", json!({}), move |outcome| drop(sender.send(outcome)));
    };
    send(&page);
    page.clone().abandon_calls();
    [&page, &other, &browser].into_iter().for_each(send);
    assert_eq!(Vec::from_iter(outcomes.try_iter()), vec![Err(PAGE_CLOSED.to_owned()); 2]);
}
