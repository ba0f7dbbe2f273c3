version: 1
profile: trust
needs: [auth]
shared:
  stranger: &stranger {connect: hello, as: hello}
  wrong: &wrong {proof: {$text: {times: 64, of: "0"}}}
  # Harmless, and allowed only after `auth`.
  write_a_file: &write_a_file {op: capture_design, args: {width: 16, height: 16, output_path: "${folder}/view.png"}}
  sum: &sum {tool: eval_ruby, args: {code: 1 + 1}}
  disabled: &disabled {code: -32010, message: {$starts_with: eval_ruby is disabled.}}
cases:
  - id: nonce/long-enough
    title: The handshake gives a nonce of at least 32 digits
    rule: TRUST-1
    steps: [{connect: hello, expect: {nonce: {$type: string, $length: {$at_least: 32}}}}]

  - id: nonce/new-each-time
    title: No two connections get the same nonce
    rule: TRUST-1
    steps: [*stranger, {client: b, connect: hello, expect: {nonce: {$not: $hello.nonce}}}]

  - id: auth/right-proof
    title: The HMAC of the nonce authenticates, and opens file paths
    rule: TRUST-2
    needs: [secret]
    steps: [*stranger, {call: auth, args: {proof: $hello.proof}, expect: {authenticated: true}}, *write_a_file]

  - id: auth/wrong-proof
    title: A wrong proof is refused, and opens nothing
    rule: TRUST-2
    steps: [*stranger, {call: auth, args: *wrong, error: -32003}, {<<: *write_a_file, error: -32003}]

  - id: auth/empty-proof
    title: An empty proof is not a prefix that matches
    rule: TRUST-2
    steps: [*stranger, {call: auth, args: {proof: ""}, error: {code: {$any_of: [-32003, -32602]}}}, {<<: *write_a_file, error: -32003}]

  - id: auth/proof-with-more-behind-it
    title: The right proof with more digits after it is wrong
    rule: TRUST-2
    needs: [secret]
    steps: [*stranger, {call: auth, args: {proof: "${hello.proof}00"}, error: -32003}]

  - id: auth/nonce-is-no-proof
    title: Sending the nonce back proves nothing
    rule: TRUST-2
    steps: [*stranger, {call: auth, args: {proof: $hello.nonce}, error: -32003}]

  - id: auth/proof-is-not-a-string
    title: A proof of `true` is a bad argument
    rule: TRUST-2
    steps: [*stranger, {call: auth, args: {proof: true}, error: -32602}]

  - id: auth/second-try
    title: A local client may try again after a wrong proof
    rule: TRUST-2
    needs: [secret]
    steps: [*stranger, {call: auth, args: *wrong, error: -32003}, {call: auth, args: {proof: $hello.proof}, expect: {authenticated: true}}]

  - id: auth/wrong-proof-takes-nothing-away
    title: A wrong proof does not undo a right one
    rule: TRUST-2
    needs: [secret]
    steps: [{connect: auth}, {call: auth, args: *wrong, error: -32003}, *write_a_file]

  - id: auth/proof-cannot-be-replayed
    title: One connection's proof is worthless on another
    rule: TRUST-2
    needs: [secret]
    steps: [*stranger, {client: b, connect: hello}, {client: b, call: auth, args: {proof: $hello.proof}, error: -32003}]

  - id: auth/is-per-connection
    title: One client's authentication opens nothing for another
    rule: TRUST-2
    needs: [secret]
    steps: [*stranger, {client: b, connect: auth}, {<<: *write_a_file, error: -32003}]

  - id: stranger/may-model
    title: A local client without auth may use tools and operations
    rule: TRUST-3
    steps:
      - *stranger
      - {tool: create_component, args: {type: cube, dimensions: [10, 10, 10]}, as: cube}
      - {op: move_entity, args: {entity_ids: [$cube.id], delta: [1, 0, 0]}, expect: {status: success}}

  - id: stranger/may-not-export-to-a-path
    title: An export to a path is refused, and overwrites nothing
    rule: TRUST-3
    steps:
      - {write: notes.obj, args: precious}
      - *stranger
      - {op: export_model, args: {format: obj, output_path: "${folder}/notes.obj"}, error: -32003}
      - {read: notes.obj, expect: precious}

  - id: stranger/may-not-save
    title: Saving the model is refused
    rule: TRUST-3
    steps: [*stranger, {op: save_model, args: {output_path: "${folder}/model.json"}, error: -32003}, {read: model.json, expect: null}]

  - id: stranger/may-not-load-in-a-trace
    title: A path to load is refused inside a trace too, though there is a fallback
    rule: TRUST-3
    steps:
      - *stranger
      - trace:
          - op: place_component
            args:
              component_id: $tag
              position: [0, 0, 0]
              dimensions: {width: 10, depth: 10, height: 10}
              skp_path: "${folder}/chair.skp"
              procedural_fallback:
                - vertices: [[0, 0, 0], [9, 0, 0], [0, 9, 0], [0, 0, 9]]
                  faces: [{outer: [0, 2, 1]}, {outer: [0, 1, 3]}, {outer: [0, 3, 2]}, {outer: [1, 2, 3]}]
        error: -32003

  - id: gate/closed-to-a-stranger
    title: By default, a client without auth cannot evaluate
    rule: TRUST-4
    setup: {}
    steps: [*stranger, {<<: *sum, error: *disabled}]

  - id: gate/before-the-argument
    title: The gate is checked before the code is missed
    rule: TRUST-4
    setup: {}
    steps: [*stranger, {tool: eval_ruby, error: -32010}]

  - id: gate/on-when-unset
    title: With the switch never set, an authenticated client evaluates
    rule: TRUST-4
    setup: {}
    steps: [{<<: *sum, expect: "2"}]

  - id: gate/switched-off
    title: With the switch off, even an authenticated client cannot evaluate
    rule: TRUST-4
    setup: {eval: false}
    steps: [{<<: *sum, error: *disabled}]

  - id: gate/corrupt-preference
    title: A stored value that is not a boolean means off, though Ruby finds it true
    rule: TRUST-4
    setup: {eval: "false"}
    steps: [{<<: *sum, error: *disabled}]

  - id: gate/local-trust
    title: With local clients trusted, a client without auth evaluates
    rule: TRUST-4
    setup: {trust_local: true}
    steps: [*stranger, {<<: *sum, expect: "2"}]

  - id: gate/switch-beats-local-trust
    title: Trusting local clients does not turn the switch on
    rule: TRUST-4
    setup: {eval: false, trust_local: true}
    steps: [*stranger, {<<: *sum, error: *disabled}]

  - id: remote/gets-nothing-without-auth
    title: A client on another machine cannot even read before auth
    rule: TRUST-5
    setup: {remote: true}
    steps: [*stranger, {tool: get_model_info, error: -32003}, {socket: closed}]

  - id: remote/one-try-only
    title: A wrong proof from another machine closes the connection
    rule: TRUST-5
    setup: {remote: true}
    steps: [*stranger, {call: auth, args: *wrong, error: -32003}, {socket: closed}]

  - id: remote/local-trust-does-not-reach
    title: Trusting local clients does not open eval to another machine
    rule: TRUST-5
    setup: {remote: true, trust_local: true}
    steps: [*stranger, {<<: *sum, error: -32003}]

  - id: remote/works-after-auth
    title: After auth, a client on another machine is served
    rule: TRUST-5
    setup: {remote: true}
    steps: [{connect: auth}, {tool: get_model_info, expect: {units: mm}}]
