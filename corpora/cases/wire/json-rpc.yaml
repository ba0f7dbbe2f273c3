version: 1
profile: wire
shared:
  ping: &ping {jsonrpc: "2.0", id: 1, method: tools/call, params: {name: get_version}}
  invalid: &invalid {receive: {id: null, error: {code: -32600}}}
  open: &open {socket: open}
  cube: &cube {type: cube, dimensions: [10, 10, 10], name: $tag}
cases:
  - id: rpc/result-envelope
    title: A success has a result and no error key, not even a null one
    rule: RPC-1
    needs: [tools]
    steps:
      - send: [{frame: *ping}]
      - receive: {jsonrpc: "2.0", id: 1, result: {}, error: {$absent: true}}

  - id: rpc/error-envelope
    title: A failure has a code, a message and data, and no result
    rule: RPC-1
    steps:
      - send: [{frame: {jsonrpc: "2.0", id: 1, method: no_such_method}}]
      - receive:
          jsonrpc: "2.0"
          id: 1
          result: {$absent: true}
          error: {code: {$type: integer}, message: {$type: string}, data: {$type: object}}

  - id: rpc/framing-error-envelope
    title: An error about a frame has the same shape as any other
    rule: RPC-1
    steps:
      - send: [{header: 0}]
      - receive: {jsonrpc: "2.0", error: {code: {$type: integer}, message: {$type: string}, data: {$type: object}}}

  - id: rpc/one-reply-only
    title: Nothing follows a reply
    rule: RPC-1
    steps: [{send: [{frame: *ping}]}, {receive: {id: 1}}, {socket: silent}]

  - id: rpc/repeated-id
    title: Two requests with one id each get a reply
    rule: RPC-1
    steps:
      - send: [{frame: *ping}, {frame: {<<: *ping, method: no_such_method}}]
      - receive: {id: 1}
      - receive: {id: 1, error: {code: -32601}}

  - id: rpc/keys-in-any-order
    title: The order of keys, and keys that mean nothing, make no difference
    rule: RPC-1
    needs: [tools]
    steps:
      - send: [{frame: {params: {arguments: {}, name: get_version}, note: [1], method: tools/call, id: 1, jsonrpc: "2.0"}}]
      - receive: {id: 1, result: {}}

  - id: rpc/escaped-keys
    title: Escapes in keys and method names are read as JSON says
    rule: RPC-1
    needs: [tools]
    steps:
      - send: [{framed: [{text: '{"jsonrpc":"2\u002e0","\u0069d":1,"method":"tools\/call","params":{"name":"get\u005fversion"}}'}]}]
      - receive: {id: 1, result: {}}

  - id: rpc/id-string
    title: A string of digits comes back as a string
    rule: RPC-2
    steps: [{send: [{frame: {<<: *ping, id: "42"}}]}, {receive: {id: "42"}}]

  - id: rpc/id-with-escapes
    title: Quotes, backslashes and control characters in an id survive
    rule: RPC-2
    steps: [{send: [{frame: {<<: *ping, id: "a\"b\\c\n\0d"}}]}, {receive: {id: "a\"b\\c\n\0d"}}]

  - id: rpc/id-zero
    title: Zero is an id like any other
    rule: RPC-2
    steps: [{send: [{frame: {<<: *ping, id: 0}}]}, {receive: {id: 0}}]

  - id: rpc/id-fraction
    title: A negative fraction is not rounded
    rule: RPC-2
    steps: [{send: [{frame: {<<: *ping, id: -1.5}}]}, {receive: {id: -1.5}}]

  - id: rpc/id-big-integer
    title: An integer that a double cannot hold is exact
    rule: RPC-2
    steps:
      - send: [{frame: {<<: *ping, id: 9007199254740993}}]
      - receive: {id: {$all: [{$type: integer}, 9007199254740993]}}

  - id: rpc/id-object
    title: An object is echoed whole
    rule: RPC-2
    steps: [{send: [{frame: {<<: *ping, id: {job: [1, two]}}}]}, {receive: {id: {$exactly: {job: [1, two]}}}}]

  - id: rpc/id-null
    title: A null id makes a request, not a notification
    rule: RPC-2
    steps:
      - send: [{frame: {<<: *ping, id: null, method: no_such_method}}, {frame: *ping}]
      - receive: {id: null, error: {code: -32601}}

  - id: rpc/id-on-errors
    title: A failed tool call echoes its id too
    rule: RPC-2
    steps:
      - send: [{frame: {<<: *ping, id: failing, params: {name: no_such_tool}}}]
      - receive: {id: failing, error: {}}

  - id: rpc/notification-unanswered
    title: A notification gets no reply
    rule: RPC-3
    steps:
      - send: [{frame: {jsonrpc: "2.0", method: tools/call, params: {name: get_version}}}]
      - *open

  - id: rpc/notification-runs
    title: A notification does its work
    rule: RPC-3
    steps:
      - send: [{frame: {jsonrpc: "2.0", method: tools/call, params: {name: create_component, arguments: *cube}}}]
      - {tool: find_components, args: {name: $tag}, expect: {total: 1}}

  - id: rpc/notification-of-unknown-method
    title: A notification is not answered even if its method is unknown
    rule: RPC-3
    steps: [{send: [{frame: {jsonrpc: "2.0", method: no_such_method}}]}, *open]

  - id: rpc/notification-that-fails
    title: A notification is not answered even if its tool refuses it
    rule: RPC-3
    steps:
      - send: [{frame: {jsonrpc: "2.0", method: tools/call, params: {name: get_component_info}}}]
      - *open

  - id: rpc/batch
    title: A batch is refused with one error, and none of it runs
    rule: RPC-4
    steps:
      - send: [{frame: [{<<: *ping, params: {name: create_component, arguments: *cube}}, *ping]}]
      - *invalid
      - {tool: find_components, args: {name: $tag}, expect: {total: 0}}

  - id: rpc/message-is-null
    title: A message that is null
    rule: RPC-4
    steps: [{send: [{framed: [{text: "null"}]}]}, *invalid, *open]

  - id: rpc/message-is-a-string
    title: A request that was encoded twice
    rule: RPC-4
    steps: [{send: [{frame: '{"jsonrpc":"2.0","id":1,"method":"no_such"}'}]}, *invalid, *open]

  - id: rpc/no-jsonrpc
    title: Without `jsonrpc` the error has a null id, though one was sent
    rule: RPC-4
    steps: [{send: [{frame: {id: 1, method: no_such_method}}]}, *invalid, *open]

  - id: rpc/jsonrpc-is-a-number
    title: The number 2.0 is not the string "2.0"
    rule: RPC-4
    steps: [{send: [{frame: {<<: *ping, jsonrpc: 2.0}}]}, *invalid, *open]

  - id: rpc/no-method
    title: A reply sent to the bridge is not a request
    rule: RPC-4
    steps: [{send: [{frame: {jsonrpc: "2.0", id: 1, result: {}}}]}, *invalid, *open]

  - id: rpc/empty-method
    title: An empty method is invalid, not unknown
    rule: RPC-4
    steps: [{send: [{frame: {<<: *ping, method: ""}}]}, *invalid, *open]

  - id: rpc/method-is-a-number
    title: A method that is not a string
    rule: RPC-4
    steps: [{send: [{frame: {<<: *ping, method: 7}}]}, *invalid, *open]

  - id: rpc/invalid-without-id
    title: An invalid message without an id is not a notification
    rule: RPC-4
    steps: [{send: [{frame: {}}, {frame: *ping}]}, *invalid, {receive: {id: 1}}]

  - id: rpc/unknown-method
    title: An unknown method
    rule: RPC-5
    steps: [{call: no_such_method, args: {}, error: -32601}, *open]

  - id: rpc/tool-name-as-method
    title: A tool's name is not a method
    rule: RPC-5
    steps: [{call: get_version, args: {}, error: -32601}, *open]

  - id: rpc/params-by-position
    title: Params given as a list
    rule: RPC-5
    needs: [tools]
    steps: [{call: tools/call, args: [get_version, {}], error: -32602}, *open]

  - id: rpc/params-missing
    title: A method that needs params gets none
    rule: RPC-5
    needs: [tools]
    steps: [{call: tools/call, error: -32602}, *open]

  - id: rpc/replies-in-order
    title: Pipelined replies keep their order, failures among them
    rule: RPC-6
    steps:
      - pipeline:
          - {tool: get_model_info}
          - {call: no_such_method, error: -32601}
          - {tool: get_version}
          - {tool: no_such_tool, error: -32601}
          - {tool: list_layers}

  - id: rpc/reads-see-earlier-edits
    title: A pipelined read sees the edits before it, and none after
    rule: RPC-6
    steps:
      - pipeline:
          - {tool: find_components, args: {name: $tag}, expect: {total: 0}}
          - {tool: create_component, args: *cube}
          - {tool: find_components, args: {name: $tag}, expect: {total: 1}}
          - {tool: create_component, args: *cube}
          - {tool: find_components, args: {name: $tag}, expect: {total: 2}}

  - id: rpc/invalid-message-keeps-its-place
    title: The error for an invalid message does not overtake earlier replies
    rule: RPC-6
    steps:
      - send: [{frame: *ping}, {frame: []}, {frame: {<<: *ping, id: 2}}]
      - receive: {id: 1}
      - *invalid
      - receive: {id: 2}
