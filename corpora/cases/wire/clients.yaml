version: 1
profile: wire
shared:
  ping: &ping {jsonrpc: "2.0", id: 1, method: tools/call, params: {name: get_version}}
  cube: &cube {tool: create_component, args: {type: cube, dimensions: [10, 10, 10], name: $tag}, as: cube}
  b_is_served: &b_is_served {client: b, socket: open}
cases:
  - id: clients/share-the-model
    title: One client finds what another made
    rule: CLIENT-1
    steps:
      - *cube
      - {client: b, tool: get_component_info, args: {id: $cube.id}, expect: {name: $tag}}

  - id: clients/edit-each-others-work
    title: One client deletes what another made
    rule: CLIENT-1
    steps:
      - *cube
      - {client: b, tool: delete_component, args: {id: $cube.id}}
      - {tool: get_component_info, args: {id: $cube.id}, error: -32602}

  - id: clients/share-the-undo-stack
    title: One client undoes another's edit
    rule: CLIENT-1
    needs: [scratch]
    steps:
      - *cube
      - {client: b, tool: undo}
      - {tool: find_components, args: {name: $tag}, expect: {total: 0}}

  - id: clients/work-outlives-its-client
    title: What a client made stays after it has left
    rule: CLIENT-1
    steps:
      - *cube
      - hang_up: close
      - {client: b, tool: find_components, args: {name: $tag}, expect: {total: 1}}

  - id: clients/same-id-at-once
    title: Two clients use the same request id at the same time
    rule: CLIENT-2
    needs: [tools]
    steps:
      - *b_is_served
      - send: [{frame: *ping}]
      - {client: b, send: [{frame: {<<: *ping, method: no_such_method}}]}
      - {client: b, receive: {id: 1, error: {code: -32601}}}
      - receive: {id: 1, result: {}}

  - id: clients/reply-is-not-broadcast
    title: A bystander hears nothing of another's reply
    rule: CLIENT-2
    steps: [*b_is_served, {socket: open}, {client: b, socket: silent}]

  - id: clients/reply-of-one-who-left
    title: The reply to a client that has gone does not reach the next one
    rule: CLIENT-2
    steps:
      - send: [{frame: *ping}]
      - hang_up: reset
      - *b_is_served
      - {client: b, socket: silent}

  - id: clients/frames-do-not-mix
    title: Halves of two clients' frames arrive in turns
    rule: CLIENT-2
    steps:
      - send: [{header: 45}, {text: '{"jsonrpc":"2.0","id":"a",'}, pause]
      - {client: b, send: [{header: 45}, {text: '{"jsonrpc":"2.0","id":"b",'}, pause]}
      - send: [{text: '"method":"no_such"}'}]
      - {client: b, send: [{text: '"method":"no_such"}'}]}
      - receive: {id: a}
      - {client: b, receive: {id: b}}

  - id: clients/unfinished-header
    title: Half a header from one client blocks nobody
    rule: CLIENT-3
    steps: [{send: [{hex: 00 00}, pause]}, *b_is_served]

  - id: clients/unfinished-body
    title: Half a body from one client blocks nobody
    rule: CLIENT-3
    steps: [{send: [{header: 500}, {text: '{"jsonrpc"'}, pause]}, *b_is_served]

  - id: clients/silent-stranger
    title: A client that never says hello blocks nobody
    rule: CLIENT-3
    steps: [{connect: raw}, {socket: silent}, *b_is_served]

  - id: clients/bad-json-closes-one
    title: Bad JSON closes only its sender
    rule: CLIENT-3
    steps: [*b_is_served, {send: [{framed: [{text: "}"}]}]}, {socket: dropped}, *b_is_served]

  - id: clients/bad-length-closes-one
    title: A bad header closes only its sender
    rule: CLIENT-3
    steps: [*b_is_served, {send: [{header: 0}]}, {socket: dropped}, *b_is_served]

  - id: clients/refused-hello-closes-one
    title: A refused handshake closes only that client
    rule: CLIENT-3
    steps:
      - *b_is_served
      - connect: raw
      - {call: hello, args: {client_version: 0.0.0}, error: -32001}
      - *b_is_served

  - id: clients/reset-mid-frame
    title: A connection reset in the middle of a frame harms nobody
    rule: CLIENT-3
    steps:
      - *b_is_served
      - send: [{header: 500}, {text: "{"}, pause]
      - hang_up: reset
      - *b_is_served

  - id: clients/sixty-four
    title: 64 clients are served at once (the runner is one of them)
    rule: CLIENT-4
    needs: [scratch]
    steps:
      - {repeat: 63, client: "c${i}", connect: auth}
      - {repeat: 63, client: "c${i}", send: [{frame: {<<: *ping, id: $i}}]}
      - {repeat: 63, client: "c${i}", receive: {id: $i}}

  - id: clients/sixty-fifth
    title: A 65th client is closed unanswered, and gets in once another has left
    rule: CLIENT-4
    needs: [scratch]
    steps:
      - {repeat: 63, client: "c${i}", connect: auth}
      - connect: raw
      - send: [{frame: {jsonrpc: "2.0", id: 0, method: hello, params: {client_version: $version}}}]
      - socket: closed
      - {client: c0, hang_up: close}
      - *b_is_served
