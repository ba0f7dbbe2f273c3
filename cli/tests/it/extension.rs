//! `extension`, `doctor`, and the extension served by `ruby --bridge-port`.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::thread;

use serde_json::{Value, json};

use crate::support::Desk;

/// The exit status, and the code of each check that is not fine.
fn diagnose(desk: &Desk, address: &str, timeout_ms: &str) -> (i32, Vec<String>) {
    let ran = desk.run(&["doctor", "--json", "--bridge", address, "--timeout", timeout_ms]);
    (ran.status, complaints(&ran.stdout))
}

fn complaints(report: &str) -> Vec<String> {
    let report: Value = serde_json::from_str(report).unwrap();
    let checks = report["checks"].as_array().unwrap().iter().filter(|it| it["status"] != "ok");
    let code = |check: &Value| {
        assert!(check["fix"].as_str().is_some_and(|fix| fix.ends_with(['.', ')'])), "{check}");
        check["code"].as_str().unwrap().to_owned()
    };
    checks.map(code).collect()
}

fn problem(code: &str) -> (i32, Vec<String>) {
    (1, vec![code.to_owned()])
}

/// A server that treats each connection with `serve`, for as long as the tests run.
fn impostor(serve: fn(TcpStream)) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    thread::spawn(move || listener.incoming().flatten().for_each(serve));
    address
}

const PATIENT: &str = "60000";

#[test]
fn the_built_archive_loads_and_the_installed_copy_does_too() {
    let desk = Desk::new();
    let built = desk.run(&["extension", "build", "--json"]).json();
    assert_eq!(built["bytes"], fs::read(desk.path("sketchrig.rbz")).unwrap().len());
    desk.run(&["extension", "install", "--plugins", "Plugins", "--json"]).json();
    for source in ["sketchrig.rbz", "Plugins/sketchrig.rb"] {
        let code = "p Sketchup.extensions['Sketchrig'].loaded?, Sketchrig::Bridge.server";
        let ran = desk.run(&["ruby", "--load", source, "-e", code]);
        assert_eq!((ran.stdout.as_str(), ran.stderr.as_str()), ("true\nnil\n", ""));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn installing_where_sketchup_cannot_run_says_what_to_do() {
    let ran = Desk::new().run(&["extension", "install", "--json"]);
    ran.could_not_run("--plugins");
    assert_eq!(serde_json::from_str::<Value>(&ran.stdout).unwrap()["ok"], false);
}

#[test]
fn a_port_in_use_stops_the_hosted_bridge() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    Desk::new().run(&["ruby", "--bridge-port", &port]).could_not_run("choose another port");
}

#[test]
fn doctor_passes_a_sound_bridge_and_notices_a_wrong_secret_or_none() {
    let desk = Desk::new();
    let bridge = desk.serve(&["ruby", "--bridge-port", "0"]);
    assert_eq!(diagnose(&desk, &bridge.address, PATIENT), (0, vec![]));

    let stranger = Desk::new();
    assert_eq!(diagnose(&stranger, &bridge.address, PATIENT).1, ["no_secret", "eval_off"]);
    fs::write(stranger.path("secret"), "guess").unwrap();
    let (status, codes) = diagnose(&stranger, &bridge.address, PATIENT);
    assert_eq!((status, codes[0].as_str()), (1, "wrong_secret"));
}

#[test]
fn doctor_notices_eval_off_and_no_model() {
    let desk = Desk::new();
    let bridge = desk.serve(&["ruby", "--bridge-port", "0", "--pref", "Sketchrig.eval=false"]);
    assert_eq!(diagnose(&desk, &bridge.address, PATIENT), (0, vec!["eval_off".to_owned()]));

    let no_model = "def Sketchup.active_model; end";
    let bridge = desk.serve(&["ruby", "--bridge-port", "0", "-e", no_model]);
    assert_eq!(diagnose(&desk, &bridge.address, PATIENT), problem("no_model"));
}

#[test]
fn doctor_tells_a_stalled_sketchup_from_nothing_and_from_other_programs() {
    let desk = Desk::new();
    let stalled = desk.serve(&["ruby", "--bridge-port", "0", "-e", "sleep"]);
    assert_eq!(diagnose(&desk, &stalled.address, "100"), problem("stalled"));

    // A connected socket holds a port on which nothing listens.
    let holder = TcpStream::connect(&stalled.address).unwrap();
    let unused = holder.local_addr().unwrap().to_string();
    assert_eq!(diagnose(&desk, &unused, PATIENT), problem("nothing_listening"));

    let banner = impostor(|mut stream| drop(stream.write_all(b"220 mail ready\r\n")));
    assert_eq!(diagnose(&desk, &banner, PATIENT), problem("other_program"));

    let by_lines = impostor(|stream| {
        thread::spawn(move || {
            BufReader::new(&stream).read_until(b'\n', &mut Vec::new())?;
            (&stream).write_all(b"HTTP/1.1 400 Bad Request\r\n\r\n")
        });
    });
    assert_eq!(diagnose(&desk, &by_lines, "1000"), problem("other_program"));
}

#[test]
fn doctor_notices_a_version_mismatch() {
    let newer = impostor(|mut stream| {
        let error = json!({"code": -32001, "message": "needs 0.5.0"});
        let body = json!({"jsonrpc": "2.0", "id": 0, "error": error}).to_string();
        stream.read_exact(&mut [0; 4]).unwrap();
        stream.write_all(&[&(body.len() as u32).to_be_bytes(), body.as_bytes()].concat()).unwrap();
        drop(stream.read_to_end(&mut Vec::new()));
    });
    assert_eq!(diagnose(&Desk::new(), &newer, PATIENT), problem("version_mismatch"));
}

#[test]
fn doctor_notices_a_missing_ruby() {
    let desk = Desk::new();
    let bridge = desk.serve(&["ruby", "--bridge-port", "0"]);
    let mut doctor = desk.command(&["doctor", "--json", "--bridge", &bridge.address]);
    let output = doctor.env("PATH", desk.path("nowhere")).env_remove("SKETCHRIG_RUBY").output();
    assert_eq!(complaints(&String::from_utf8(output.unwrap().stdout).unwrap()), ["no_ruby"]);
}
