"""The extension on the Ruby host, under each fault that the host can inject."""

import json
import os
import socket
import struct
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

SKETCHRIG = os.environ["SKETCHRIG"]


@pytest.fixture(autouse=True)
def own_secret(tmp_path, monkeypatch):
    monkeypatch.setenv("SKETCHRIG_SECRET_FILE", str(tmp_path / "secret"))


@contextmanager
def bridge(fault, *flags):
    command = [SKETCHRIG, "ruby", "--bridge-port", "0", "--fault", fault, *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as host:
        try:
            yield host.stdout.readline().split()[-1]
        finally:
            host.kill()


@contextmanager
def client(address):
    host, port = address.split(":")
    with socket.create_connection((host, int(port))) as link, link.makefile("rb") as replies:

        def call(method, **params):
            body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).encode()
            link.sendall(struct.pack(">I", len(body)) + body)
            return json.loads(replies.read(*struct.unpack(">I", replies.read(4))))

        call("hello", client_version="0.4.0")
        yield call


def boxes(project, count, last_width):
    def box(index, width):
        mark = {"sketchrig": {"project": project}}
        payload = {"corner": [index * 20, 0, 0], "width": width, "depth": 10, "height": 10, "attributes": mark}
        return {"operation_id": f"b{index}", "operation_type": "create_box", "payload": payload}

    return [box(index, 10) for index in range(count - 1)] + [box(count - 1, last_width)]


@pytest.mark.parametrize(
    "fault",
    [
        'user_edit={"every_ms": 15}',
        'user_edit={"every_ms": 15, "joins": true}',
        'no_model={"every_ms": 300, "for_ms": 30}',
        'user_gesture={"every_ms": 100, "for_ms": 30}',
        "short_undo_stack",
    ],
)
def test_traces_are_all_or_nothing_and_spare_the_users_work(fault):
    """These faults change the model that conformance cases look at, so this checks what must hold regardless."""
    census = """
      model = Sketchup.active_model
      groups = model.entities.grep(Sketchup::Group)
      JSON.generate(owners: groups.map { |group| group.get_attribute('sketchrig', 'project') }.tally,
                    hidden: groups.count(&:hidden?), lines: model.entities.grep(Sketchup::Edge).size,
                    drawn: SketchrigHost::Faults.next_line[0][0] - 1,
                    cancelled: SketchrigHost::Faults.cancelled_gestures)
    """
    blocker = {"no_model": "no_model", "user_gesture": "gesture_in_progress"}.get(fault.split("=")[0])
    with bridge(fault, "--pref", "Sketchrig.trust_local=true") as address, client(address) as call:
        built = {}
        for number in range(12):
            sound = number % 2 == 0
            reply = call("execute_trace", operations=boxes(f"p{number}", 100, 10 if sound else -1))
            if "result" in reply:
                built[f"p{number}"] = 100
                assert sound
            else:
                data = reply["error"]["data"]
                assert data["rollback_status"] == "completed"
                blocked = blocker and data.get("blocker", {}).get("kind") == blocker
                assert blocked or (not sound and data["operation_index"] == 99)

        while "error" in (reply := call("tools/call", name="eval_ruby", arguments={"code": census})):
            assert reply["error"]["data"]["blocker"]["kind"] == blocker
        found = json.loads(reply["result"]["content"][0]["text"])
        assert (found["owners"], found["hidden"], found["lines"]) == (built, 0, found["drawn"])
        assert found["drawn"] > 0 or not fault.startswith("user_edit")
        assert found["cancelled"] == 0


def conform(fault):
    with bridge(fault) as address:
        return subprocess.run([SKETCHRIG, "conform", "--target", address, "--scratch"], capture_output=True, text=True)


def test_the_whole_suite_passes():
    faults = ["timer_reentry", 'modal_stall={"every_ms": 500, "for_ms": 100}', "coarse_timers"]
    # Each run mostly waits for the extension's timer.
    with ThreadPoolExecutor(len(faults)) as pool:
        runs = dict(zip(faults, pool.map(conform, faults), strict=True))
    failures = [f"{fault}:\n{run.stdout}{run.stderr}" for fault, run in runs.items() if run.returncode != 0]
    assert not failures, "\n".join(failures)
