//! `cargo test` runs the same cases as `sketchrig conform`.

use std::process::Command;

use rstest::rstest;

#[rstest]
fn the_simulator_conforms(
    #[values("wire", "tools", "operations", "traces", "trust", "projects", "mcp")] profile: &str,
) {
    let output = Command::new(env!("CARGO_BIN_EXE_sketchrig"))
        .args(["conform", "--strict", "--timeout", "300", "--filter", profile])
        .output()
        .unwrap();
    let report = [output.stdout, output.stderr].concat();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&report));
}
