version: 1
profile: wire
shared:
  hello: &hello {jsonrpc: "2.0", id: 0, method: hello, params: {client_version: $version}}
  raw: &raw {connect: raw}
  closed: &closed {socket: closed}
cases:
  - id: hello/result
    title: The result names a version and a client id, with no content wrapper
    rule: HELLO-1
    steps:
      - *raw
      - send: [{frame: *hello}]
      - receive:
          jsonrpc: "2.0"
          id: 0
          result: {server_version: {$type: string}, client_id: {$type: integer}, content: {$absent: true}}

  - id: hello/client-ids-differ
    title: Two clients at once have different ids
    rule: HELLO-1
    steps:
      - {connect: hello, as: first}
      - {client: b, connect: hello, expect: {client_id: {$not: $first.client_id}}}

  - id: hello/client-id-not-reused
    title: The id of a client that has left is not given out again
    rule: HELLO-1
    steps:
      - {connect: hello, as: first}
      - hang_up: close
      - {client: b, connect: hello, expect: {client_id: {$not: $first.client_id}}}

  - id: hello/extra-params
    title: Params of a later protocol do not spoil the handshake
    rule: HELLO-1
    steps:
      - *raw
      - {call: hello, args: {client_version: $version, client_name: later}, expect: {client_id: {$type: integer}}}

  - id: hello/other-method-first
    title: A tool call before hello is refused, and does not run
    rule: HELLO-2
    steps:
      - *raw
      - tool: create_component
        args: {type: cube, dimensions: [10, 10, 10]}
        error: {code: -32600, data: {tool: hello}}
      - *closed

  - id: hello/not-an-object
    title: A first frame that is a list
    rule: HELLO-2
    steps:
      - *raw
      - send: [{frame: [*hello]}]
      - receive: {id: null, error: {code: -32600}}
      - *closed

  - id: hello/wrong-jsonrpc
    title: A hello of JSON-RPC 1.0 is refused, with its id
    rule: HELLO-2
    steps:
      - *raw
      - send: [{frame: {<<: *hello, jsonrpc: "1.0", id: first}}]
      - receive: {id: first, error: {code: -32600, data: {tool: hello}}}
      - *closed

  - id: hello/no-params
    title: A hello without params
    rule: HELLO-2
    steps: [*raw, {call: hello, error: {code: -32602, data: {tool: hello}}}, *closed]

  - id: hello/no-version
    title: A hello whose params lack the version
    rule: HELLO-2
    steps: [*raw, {call: hello, args: {}, error: -32602}, *closed]

  - id: hello/version-is-a-number
    title: A version that is not a string
    rule: HELLO-2
    steps: [*raw, {call: hello, args: {client_version: 0.4}, error: -32602}, *closed]

  - id: hello/notification
    title: A hello without an id is closed on, unanswered
    rule: HELLO-2
    steps:
      - *raw
      - send: [{frame: {jsonrpc: "2.0", method: hello, params: {client_version: $version}}}]
      - *closed

  - id: hello/no-second-chance
    title: A good hello behind a refused one is not answered
    rule: HELLO-2
    steps:
      - *raw
      - send: [{frame: {<<: *hello, params: {}}}, {frame: {<<: *hello, id: 1}}]
      - receive: {id: 0, error: {code: -32602}}
      - *closed

  - id: hello/version-too-old
    title: Version 0.2.9 is refused
    rule: HELLO-3
    steps: [*raw, {call: hello, args: {client_version: 0.2.9}, error: -32001}, *closed]

  - id: hello/version-with-suffix
    title: A pre-release suffix is malformed
    rule: HELLO-3
    steps: [*raw, {call: hello, args: {client_version: "${version}-sim"}, error: -32001}, *closed]

  - id: hello/version-of-two-parts
    title: Two numbers are not a version
    rule: HELLO-3
    steps: [*raw, {call: hello, args: {client_version: "0.4"}, error: -32001}, *closed]

  - id: hello/version-with-trailing-dot
    title: An empty fourth part is malformed
    rule: HELLO-3
    steps: [*raw, {call: hello, args: {client_version: "${version}."}, error: -32001}, *closed]

  - id: hello/version-with-newline
    title: A line break after the version is malformed
    rule: HELLO-3
    steps: [*raw, {call: hello, args: {client_version: "${version}\n"}, error: -32001}, *closed]

  - id: hello/version-with-sign
    title: A plus sign is not a digit
    rule: HELLO-3
    steps: [*raw, {call: hello, args: {client_version: "+${version}"}, error: -32001}, *closed]

  - id: hello/version-in-wide-digits
    title: Digits other than ASCII's are malformed
    rule: HELLO-3
    steps: [*raw, {call: hello, args: {client_version: "０.４.０"}, error: -32001}, *closed]

  - id: hello/version-with-leading-zero
    title: Versions are compared as numbers, not as text
    rule: HELLO-3
    steps: [*raw, {call: hello, args: {client_version: "0${version}"}, expect: {client_id: {$type: integer}}}]

  - id: hello/twice
    title: A second hello is an unknown method
    rule: HELLO-4
    steps:
      - {call: hello, args: {client_version: $version}, error: -32601}
      - socket: open

  - id: hello/twice-with-bad-version
    title: A second hello cannot undo the first
    rule: HELLO-4
    steps:
      - {call: hello, args: {client_version: nonsense}, error: -32601}
      - socket: open

  - id: hello/pipelined
    title: A request in the same write as hello is answered
    rule: HELLO-5
    steps:
      - *raw
      - pipeline:
          - {call: hello, args: {client_version: $version}}
          - {call: no_such_method, error: -32601}

  - id: hello/pipelined-large
    title: The 4 KiB limit does not apply to a request straight behind hello
    rule: HELLO-5
    steps:
      - *raw
      - pipeline:
          - {call: hello, args: {client_version: $version}}
          - {call: no_such_method, args: {padding: {$text: {times: 100000, of: x}}}, error: -32601}

  - id: hello/deadline
    title: A silent stranger is closed after 30 seconds, and so is one that sent half a frame
    rule: HELLO-6
    extra_seconds: 35
    steps:
      - *raw
      - {client: b, connect: raw}
      - {client: b, send: [{header: 100}, {text: "{"}]}
      - wait: 25
      - socket: silent
      - wait: 6
      - *closed
      - {client: b, socket: closed}

  - id: hello/idle-stays-open
    title: After the handshake there is no idle limit
    rule: HELLO-6
    extra_seconds: 35
    steps: [{socket: open}, {wait: 32}, {socket: open}]

  - id: hello/no-backtrace
    title: A stranger is not shown the bridge's file paths
    rule: HELLO-7
    steps:
      - *raw
      - call: hello
        args: {client_version: 0.0.1}
        error: {data: {backtrace: {$any_of: [{$absent: true}, null, []]}}}

  - id: hello/speaks-0.3.0
    title: The oldest version is accepted, and spoken
    rule: HELLO-8
    needs: [operations]
    steps: [*raw, {call: hello, args: {client_version: 0.3.0}, expect: {server_version: 0.3.0}}]

  - id: hello/speaks-any-0.4
    title: Any patch release of 0.4 is spoken, without leading zeros
    rule: HELLO-8
    needs: [operations]
    steps: [*raw, {call: hello, args: {client_version: 0.04.017}, expect: {server_version: 0.4.17}}]

  - id: hello/refuses-0.5.0
    title: The next minor version is refused
    rule: HELLO-8
    needs: [operations]
    steps: [*raw, {call: hello, args: {client_version: 0.5.0}, error: -32001}, *closed]

  - id: hello/refuses-0.30.0
    title: 0.30 is after 0.4, though it sorts before it as text
    rule: HELLO-8
    needs: [operations]
    steps: [*raw, {call: hello, args: {client_version: 0.30.0}, error: -32001}, *closed]

  - id: hello/version-per-connection
    title: An old client and a new one are each served in their own version
    rule: HELLO-8
    needs: [operations]
    steps:
      - *raw
      - {call: hello, args: {client_version: 0.3.1}}
      - {client: b, connect: raw}
      - {client: b, call: hello, args: {client_version: 0.4.0}}
      - {tool: get_version, expect: {ruby_version: 0.3.1}}
      - {client: b, tool: get_version, expect: {ruby_version: 0.4.0}}

  - id: hello/describes-the-bridge
    title: The result names the capabilities, the backend and the model
    rule: HELLO-9
    needs: [operations]
    steps:
      - connect: hello
        expect:
          capabilities: {$contains: operations, $each: {$type: string}}
          backend: {$any_of: [sim, host, sketchup]}
          model_id: {$type: string, $length: {$above: 0}}

  - id: hello/model-id-survives-edits
    title: The model's id is the same for a later client, after an edit
    rule: HELLO-9
    steps:
      - {connect: auth, as: first}
      - {op: create_box, args: {corner: [0, 0, 0], width: 10, depth: 10, height: 10}}
      - {client: b, connect: auth, expect: {model_id: $first.model_id}}
