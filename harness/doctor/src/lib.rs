//! Finds out why a bridge does not answer, and how to fix it. It only reads: it edits no model and
//! runs no Ruby on the bridge.

use std::io;
use std::time::Duration;

use serde::Serialize;
use serde_json::json;
use sketchrig_host::{Host, Job, Launch, Output};
use sketchrig_protocol::auth::{SECRET_FILE_VARIABLE, Secret};
use sketchrig_protocol::{
    Authentication, Backend, Blocker, BlockerKind, Capability, Client, ClientError, ClientOptions,
    OpenConnection, code,
};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

const INSTALL: &str = "Run `sketchrig extension install`, then restart SketchUp.";

#[derive(Serialize)]
pub struct Diagnosis {
    /// No problem stops the user from modelling.
    pub ok: bool,
    pub bridge: String,
    /// `None` if no bridge answers.
    pub backend: Option<Backend>,
    pub checks: Vec<Check>,
}

/// Checks the bridge at `address` and this machine's Ruby, waiting `timeout` for each answer.
pub async fn diagnose(address: String, timeout: Duration) -> Diagnosis {
    let options = ClientOptions { timeout, handshake_timeout: timeout, secret: None };
    let client = Client::with_options(address.clone(), options);
    let (backend, mut checks) = match client.session().await {
        Ok(session) => (Some(session.hello.backend), examine(&client, &session).await),
        Err(error) => (None, vec![explain_silence(&address, &error, timeout).await]),
    };
    checks.push(ruby());
    let ok = checks.iter().all(|check| check.status != Status::Problem);
    Diagnosis { ok, bridge: address, backend, checks }
}

#[derive(Serialize)]
pub struct Check {
    /// Lasts from release to release, unlike the message.
    pub code: &'static str,
    pub status: Status,
    pub message: String,
    pub fix: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Ok,
    Warning,
    Problem,
}

impl Status {
    fn check(self, code: &'static str, message: impl Into<String>, fix: &str) -> Check {
        let fix = (self != Self::Ok).then(|| fix.to_owned());
        Check { code, status: self, message: message.into(), fix }
    }
}

fn fine(code: &'static str, message: impl Into<String>) -> Check {
    Status::Ok.check(code, message, "")
}

/// Why there is no session.
async fn explain_silence(address: &str, error: &ClientError, timeout: Duration) -> Check {
    let Blocker { kind, message, .. } =
        error.blocker().unwrap_or_else(|| Blocker::new(BlockerKind::NotABridge, error));
    let other_port = "Stop that program, or choose another port in Extensions > Sketchrig > Settings \
                      and pass it with --bridge.";
    let other_program = |evidence: &str, fix: &str| {
        let message = format!("Another program is listening on {address}: {evidence}.");
        Status::Problem.check("other_program", message, fix)
    };
    match kind {
        BlockerKind::Unreachable => Status::Problem.check(
            "nothing_listening",
            format!("Nothing is listening ({message})."),
            "In SketchUp, choose Extensions > Sketchrig > Start. If that menu is missing, run \
             `sketchrig extension install`. Without SketchUp, run `sketchrig sim`.",
        ),
        BlockerKind::VersionMismatch => Status::Problem.check(
            "version_mismatch",
            format!("Versions differ: {message}."),
            INSTALL,
        ),
        BlockerKind::Busy if answers_text(address, timeout).await => {
            other_program("it ignores a bridge's greeting, but answers a line of text", other_port)
        }
        BlockerKind::Busy => stalled(format!("{address} takes connections, but does not answer")),
        BlockerKind::ConnectionLost => other_program(
            "it hangs up on a bridge's greeting",
            &format!("{other_port} (A bridge does so too, while 64 clients are connected.)"),
        ),
        _ => other_program("its answer is not a bridge's", other_port),
    }
}

/// The system accepts connections for a stalled SketchUp, so it looks like a server that is waiting
/// for the end of a line. Ending one tells them apart.
async fn answers_text(address: &str, timeout: Duration) -> bool {
    let probe = async {
        let mut stream = TcpStream::connect(address).await?;
        stream.write_all(b"?\r\n\r\n").await?;
        let mut answer = [0];
        let count = stream.read(&mut answer).await?;
        // A bridge that has just woken refuses with a short frame, whose length starts with a zero.
        io::Result::Ok(count == 0 || answer != [0])
    };
    tokio::time::timeout(timeout, probe).await.is_ok_and(|answered| answered.unwrap_or(true))
}

fn stalled(evidence: String) -> Check {
    let fix =
        "Close any open dialog in SketchUp, or let it finish what it is doing, then try again.";
    Status::Problem.check("stalled", format!("SketchUp is stalled: {evidence}."), fix)
}

async fn examine(client: &Client, session: &OpenConnection) -> Vec<Check> {
    let hello = &session.hello;
    let (address, version) = (client.address(), &hello.server_version);
    let mut checks = vec![if hello.offers(Capability::Traces) {
        let backend = hello.backend;
        fine("bridge", format!("A bridge answers on {address}: {backend}, protocol {version}."))
    } else {
        let message = format!("The bridge on {address} offers tools, but cannot build projects.");
        Status::Warning.check("other_bridge", message, INSTALL)
    }];
    checks.extend(secret(session.authentication));
    let model = model(client, session).await;
    let can_go_on = model.status == Status::Ok;
    checks.push(model);
    if can_go_on {
        checks.push(eval(client).await);
    }
    checks
}

fn secret(authentication: Authentication) -> Option<Check> {
    let path = Secret::default_path().unwrap_or_default();
    let fix = format!(
        "Extensions > Sketchrig > Status names the bridge's secret file. Set {SECRET_FILE_VARIABLE} \
         to that file, or to a copy of it."
    );
    let fault =
        |code, what| Status::Problem.check(code, format!("{what} {}.", path.display()), &fix);
    match authentication {
        Authentication::Accepted => Some(fine("secret", "The bridge accepts your secret.")),
        Authentication::Rejected => Some(fault("wrong_secret", "The bridge rejects the secret in")),
        Authentication::NoSecret => Some(fault("no_secret", "No secret can be read from")),
        Authentication::NotOffered => None,
    }
}

async fn model(client: &Client, session: &OpenConnection) -> Check {
    let Err(error) = client.call_tool("list_layers", &json!({})).await else {
        return fine("model", "A model is open.");
    };
    match error.blocker() {
        Some(Blocker { kind: BlockerKind::NoModel, next_step, .. }) => {
            Status::Problem.check("no_model", "SketchUp has no model open.", &next_step)
        }
        Some(Blocker { kind: BlockerKind::Busy, .. }) => {
            stalled("the bridge greets, but has not got round to a request".to_owned())
        }
        _ => {
            let fix = match session.authentication {
                Authentication::Rejected | Authentication::NoSecret => "Fix the secret first.",
                _ => "See Extensions > Sketchrig > Log.",
            };
            Status::Problem.check(
                "model_unreadable",
                format!("Cannot read the model: {error}"),
                fix,
            )
        }
    }
}

/// A bridge checks the switch before the argument, so leaving the code out asks without running any.
async fn eval(client: &Client) -> Check {
    match client.call_tool("eval_ruby", &json!({})).await {
        Err(ClientError::Refused(error)) if error.code == code::EVAL_DISABLED => {
            let fix = error.message.trim_start_matches("eval_ruby is disabled.").trim();
            Status::Warning.check("eval_off", "Ruby evaluation is off for this client.", fix)
        }
        Err(ClientError::Blocked(blocker)) => stalled(blocker.message),
        _ => fine("eval", "Ruby evaluation is on."),
    }
}

fn ruby() -> Check {
    let source = "print RUBY_VERSION".to_owned();
    let jobs = vec![Job::Code { source, name: "doctor".to_owned() }];
    let launch =
        Launch { jobs, stdout: Output::Pipe, stderr: Output::Discard, ..Launch::default() };
    let version = Host::start(&launch).and_then(|mut host| {
        Ok(host.take_stdout().map(io::read_to_string).transpose()?.unwrap_or_default())
    });
    match version {
        Ok(version) => fine("ruby", format!("The headless host runs, on Ruby {version}.")),
        Err(error) => Status::Warning.check(
            "no_ruby",
            format!("The headless host cannot run: {error}."),
            "Install Ruby 2.7 or later if you want `sketchrig ruby`, or eval_ruby on the simulator. \
             SketchUp brings its own.",
        ),
    }
}
