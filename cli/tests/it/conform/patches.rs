//! The extension, broken on purpose by a patch to its Ruby. Each is caught by the case named
//! beside it. The flaws that a proxy can put in are in the conformance crate's tests.

use rstest::rstest;
use serde_json::Value;

use crate::support::Desk;

#[rstest]
#[case::inches_leak_in("box/is-one-top-level-solid", "Sketchrig::Units", "def inches(mm) mm end")]
#[case::inches_leak_out("list/row", "Sketchrig::Units", "def millimetres(inches) inches.to_f end")]
#[case::cubic_inches_leak(
    "op/delta-in-millimetres",
    "Sketchrig::Units",
    "def cubic_millimetres(it) it end"
)]
#[case::subtracts_in_reverse(
    "boolean/difference",
    "Sketchrig::Solids",
    "def combine(kind, a, b) super(kind, b, a) end"
)]
#[case::does_not_roll_back(
    "trace/failure-takes-back-a-move",
    "Sketchrig::Transaction",
    "def roll_back; commit; 0 end"
)]
#[case::makes_no_undo_step(
    "undo/operation-with-tag-and-material",
    "Sketchrig::Transaction",
    "def open; end"
)]
#[case::queues_the_undo(
    "undo/before-the-next-request",
    "Sketchrig::ToolCall",
    "def undo; UI.start_timer(60) { Sketchup.undo }; { ok: true } end"
)]
#[case::paints_shared_faces(
    "paint/a-copy-alone",
    "Sketchrig::Paint",
    "def repaint(instance) Sketchrig::Contents.new(instance.definition) end"
)]
#[case::cleans_manual_geometry(
    "cleanup/tag-is-no-mark",
    "Sketchrig::Edit",
    "def owned_by(_) model.entities.select { |it| it.layer.name == 'Walls' } end"
)]
#[case::opens_eval_on_a_corrupt_preference(
    "gate/corrupt-preference",
    "Sketchrig::Settings",
    "def problem(key, value) super unless key == 'eval' end"
)]
#[case::trusts_every_client(
    "stranger/may-not-export-to-a-path",
    "Sketchrig::Session",
    "def authenticated?; true end"
)]
#[case::takes_all_clients_for_local(
    "remote/gets-nothing-without-auth",
    "Sketchrig::Session",
    "def initialize(id, _, documents) super(id, true, documents) end"
)]
#[case::misses_the_switch(
    "switched/first-request-does-not-run",
    "Sketchrig::Session",
    "def document(*) @model_id = nil; super end"
)]
#[case::buffers_much_for_strangers(
    "frame/large-before-hello",
    "Sketchrig::Inbox",
    "def take(_) super(1 << 26) end"
)]
#[case::caps_frames_one_byte_short(
    "frame/hello-of-4-kib",
    "Sketchrig::Inbox",
    "def take(cap) super(cap - 1) end"
)]
fn a_patched_extension_is_caught(#[case] id: &str, #[case] class: &str, #[case] methods: &str) {
    let desk = Desk::new();
    let patch = format!(
        "module Flaw; {methods}; end
         TracePoint.trace(:end) do |it|
           [it.self, it.self.singleton_class].each {{ |side| side.prepend(Flaw) }} if it.self.to_s == '{class}'
         end"
    );
    std::fs::write(desk.path("flaw.rb"), patch).unwrap();

    let mut command = desk.command(&[
        "conform",
        "--target",
        "host",
        "--timeout",
        "300",
        "--json",
        "--filter",
        id,
    ]);
    let output = command.env("RUBYLIB", desk.path("")).env("RUBYOPT", "-rflaw").output().unwrap();

    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let case = &report["cases"][0];
    assert!(
        case["id"] == id && ["failed", "should_failed"].contains(&case["status"].as_str().unwrap()),
        "{report}"
    );
    // A patch that merely raises would prove nothing.
    assert!(
        !case["failure"]["observed"].as_str().unwrap().contains("Error"),
        "{}",
        case["failure"]["observed"]
    );
}
