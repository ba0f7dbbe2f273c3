version: 1
profile: operations
shared:
  size: &size {corner: [0, 0, 0], width: 10, depth: 20, height: 30, name: $tag}
  box: &box {op: create_box, args: *size, as: box}
  make: &make {id: made, op: create_box, args: *size}
  # It fails only after it has changed what was there before.
  doomed: &doomed
    - {op: move_entity, args: {entity_ids: $box.entity_ids, delta: [100, 0, 0]}}
    - {op: delete_entity, args: {entity_ids: [$unknown_id]}}
  no_model: &no_model {code: -32603, data: {blocker: {kind: no_model, message: {$type: string}, next_step: {$type: string}}}}
  switched: &switched {code: -32006, data: {blocker: {kind: model_switched, next_step: {$type: string}}}}
  request: &request
    jsonrpc: "2.0"
    id: 1
    method: execute_trace
    params: {idempotency_key: $tag, operations: [{operation_id: made, operation_type: create_box, payload: *size}]}
  resend: &resend
    steps:
      - {client: b, send: [{frame: *request}]}
      - {client: b, receive: {result: {status: success}}}
      - {client: b, op: query_entities, expect: {entities: [{name: $tag}]}}
  open_group: &open_group
    steps:
      - *box
      - {op: create_group, args: {entity_ids: $box.entity_ids}, as: group}
      - {op: move_entity, args: {entity_ids: $group.entity_ids, delta: [1000, 0, 0]}}
      - {tool: eval_ruby, args: {code: "m = Sketchup.active_model; m.active_path = [m.find_entity_by_id(${group.id})]"}}
  blocked: &blocked {error: {code: -32006, data: {blocker: {kind: edit_context_open}}}}
  gesture: &gesture {code: -32006, data: {blocker: {kind: gesture_in_progress, next_step: {$type: string}}}}
cases:
  - id: no-model/handshake-works
    title: With no model open, a client can still connect and ask the version
    rule: BLOCK-1
    steps: [{fault: no_model}, {connect: auth, expect: {model_id: null}}, {tool: get_version}]

  - id: no-model/tools-are-blocked
    title: A tool says that no model is open, and what to do
    rule: BLOCK-1
    steps: [{fault: no_model}, {tool: list_components, error: *no_model}, {socket: open}]

  - id: no-model/operations-are-blocked
    title: An operation and a trace say so too
    rule: BLOCK-1
    steps:
      - socket: open
      - fault: no_model
      - {op: create_box, args: *size, error: *no_model, model: any}
      - {trace: [*make], error: *no_model, model: any}

  - id: switched/first-request-does-not-run
    title: After a switch, the first request is stopped and the second runs
    rule: BLOCK-2
    steps:
      - *box
      - fault: switch_model
      - {op: create_box, args: *size, error: *switched, model: any, as: notice}
      - {op: get_scene_info, expect: {model_id: {$all: [$notice.data.model_id, {$not: $box.model_id}]}, scene_info: {entity_counts: {groups: 0}}}}

  - id: switched/each-client-is-told
    title: One client's notice does not use up another's
    rule: BLOCK-2
    steps:
      - socket: open
      - {client: b, socket: open}
      - fault: switch_model
      - {tool: get_model_info, error: *switched}
      - {client: b, tool: get_model_info, error: *switched}

  - id: switched/newcomer-is-not-stopped
    title: A client that connects after the switch knows only the new model
    rule: BLOCK-2
    steps: [{fault: switch_model}, {connect: auth, expect: {model_id: {$not: $bridge.model_id}}}, *box]

  - id: rollback/fails
    title: A failed rollback is reported as one, and raises the revision
    rule: BLOCK-3
    steps:
      - *box
      - fault: fail_rollback
      - trace: *doomed
        model: any
        error:
          code: -32002
          data: {rollback_status: failed, model_revision: {$above: $box.model_revision}, blocker: {kind: rollback_failed, next_step: {$type: string}}}

  - id: open-group/creating
    title: With a group open for editing, a box goes to the top level or is blocked
    rule: BLOCK-4
    setup: {}
    steps:
      - *open_group
      - send: [{frame: {<<: *request, method: execute_operation, params: {operation_id: a, operation_type: create_box, payload: *size}}}]
      - receive: {$any_of: [*blocked, {result: {spatial_delta: {bounding_box: {min: [0, 0, 0]}}}}]}
      - {tool: eval_ruby, args: {code: Sketchup.active_model.active_path = nil}}
      - {op: query_entities, args: {entity_ids: $group.entity_ids, recursive: true}, expect: {total: 2}}

  - id: open-group/reading
    title: With a group open for editing, its contents are not moved twice in a listing
    rule: BLOCK-4
    setup: {}
    steps:
      - *open_group
      - send: [{frame: {<<: *request, method: execute_operation, params: {operation_id: a, operation_type: query_entities, payload: {recursive: true}}}}]
      - receive: {$any_of: [*blocked, {result: {entities: {$length: 2, $each: {bounding_box: {min: [1000, 0, 0]}}}}}]}

  - id: gesture/edits-are-blocked
    title: While the user drags, no kind of edit runs
    rule: BLOCK-5
    profile: traces
    steps:
      - *box
      - fault: user_gesture
      - {op: create_box, args: *size, error: *gesture}
      - {trace: [*make], error: *gesture}
      - {tool: create_layer, args: {name: $tag}, error: *gesture}
      - {tool: undo, error: *gesture}
      - {op: capture_design, args: {width: 8, height: 8, section_z: 1}, error: *gesture}

  - id: gesture/reads-go-on
    title: While the user drags, the model can be read
    rule: BLOCK-5
    profile: traces
    steps:
      - *box
      - fault: user_gesture
      - {tool: find_components, args: {name: $tag}, expect: {total: 1}}
      - {trace: [{id: look, op: get_scene_info}]}

  - id: gesture/blocked-trace-runs-later
    title: A trace that a gesture held off runs when it is sent again with the same key
    rule: BLOCK-5
    profile: traces
    steps:
      - socket: open
      - fault: user_gesture
      - {send: [{frame: *request}]}
      - {receive: {error: *gesture}}
      - fault: recover
      - *resend

  - id: user-edit/raises-the-revision
    title: A user's edit between ticks raises the revision
    rule: OP-6
    steps: [*box, {fault: user_edit}, {op: get_scene_info, expect: {model_revision: {$above: $box.model_revision}}}]

  - id: user-edit/stops-a-guarded-trace
    title: A trace planned before the user's edit does not run
    rule: TRACE-5
    profile: traces
    steps:
      - *box
      - fault: user_edit
      - {trace: [*make], with: {expected_revision: $box.model_revision}, error: {data: {blocker: {kind: model_changed}}}}

  - id: user-edit/survives-a-failing-trace
    title: A failing trace does not undo the user's edit before it
    rule: TRACE-8
    profile: traces
    steps: [*box, {fault: user_edit}, {trace: *doomed, error: -32602}]

  - id: busy/requests-wait
    title: What is sent while SketchUp is busy is answered afterwards, in order
    rule: BUDGET-1
    profile: wire
    steps:
      - socket: open
      - fault: {fault: busy, ms: 40}
      - pipeline: [*box, {tool: find_components, args: {name: $tag}, expect: {total: 1}}]

  - id: lost-reply/trace-runs-once
    title: A trace whose reply was lost is not run again
    rule: TRACE-6
    profile: traces
    steps: [{fault: lose_reply}, {send: [{frame: *request}]}, {socket: silent}, *resend]

  - id: cut-reply/trace-runs-once
    title: A trace whose reply was cut in half is not run again
    rule: TRACE-6
    profile: traces
    steps: [{fault: cut_reply}, {send: [{frame: *request}]}, {socket: dropped}, *resend]

  - id: cut-request/trace-runs-once
    title: A trace that was cut on its way in runs when it is sent again
    rule: TRACE-6
    profile: traces
    steps: [{fault: cut_request}, {send: [{frame: *request}]}, {socket: dropped}, *resend]

  - id: delayed-reply/keeps-the-order
    title: Later replies do not overtake a delayed one
    rule: RPC-6
    profile: wire
    steps: [{fault: {fault: delay_reply, ms: 30}}, {pipeline: [*box, {tool: get_version}]}]
