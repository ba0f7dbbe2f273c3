version: 1
profile: wire
needs: [scratch]
shared:
  ping: &ping {jsonrpc: "2.0", id: 1, method: tools/call, params: {name: get_version}}
  # An id is echoed, so a long one makes a long reply on any bridge.
  mebibyte: &mebibyte {jsonrpc: "2.0", id: {$text: {times: =2^20, of: x}}, method: no_such_method}
  eight_mebibytes: &eight_mebibytes {<<: *mebibyte, id: {$text: {times: =2^20, of: abcdefgh}}}
cases:
  - id: budget/more-requests-than-a-tick
    title: 1,000 pipelined requests, four times the queue, are all answered in order
    rule: BUDGET-1
    steps:
      - pipeline: [{repeat: 1000, call: no_such_method, error: -32601}]

  - id: budget/more-bytes-than-a-tick
    title: A frame longer than 50 reads, and the one behind it, are both answered
    rule: BUDGET-1
    steps:
      - send: [{framed: [{text: *ping}, {pad_to: =50 * 2^16 + 1}]}, {frame: {<<: *ping, id: 2}}]
      - receive: {id: 1}
      - receive: {id: 2}

  - id: budget/exactly-a-tick
    title: A frame that ends exactly on the 50th read is answered without more bytes
    rule: BUDGET-1
    steps:
      - send: [{framed: [{text: *ping}, {pad_to: =50 * 2^16 - 4}]}]
      - receive: {id: 1}

  - id: budget/many-edits
    title: None of 120 pipelined edits is dropped
    rule: BUDGET-1
    steps:
      - pipeline:
          - repeat: 120
            tool: create_component
            args: {type: cube, position: [=$i * 20, 0, 0], dimensions: [10, 10, 10], name: $tag}
            expect: {bbox_mm: {min: [=$i * 20, 0, 0]}}
      - {tool: find_components, args: {name: $tag, limit: 1}, expect: {total: 120}}

  - id: budget/several-busy-clients
    title: Four clients each queue 100 requests before any of them reads
    rule: BUDGET-1
    steps:
      - repeat: 100
        steps:
          - {client: a, send: [{frame: {<<: *ping, id: $i}}]}
          - {client: b, send: [{frame: {<<: *ping, id: $i}}]}
          - {client: c, send: [{frame: {<<: *ping, id: $i}}]}
          - {client: d, send: [{frame: {<<: *ping, id: $i}}]}
      - repeat: 100
        steps:
          - {client: d, receive: {id: $i}}
          - {client: c, receive: {id: $i}}
          - {client: b, receive: {id: $i}}
          - {client: a, receive: {id: $i}}

  - id: budget/large-reply
    title: A reply of 8 MiB arrives whole, and the next one behind it
    rule: BUDGET-2
    steps:
      - send: [{frame: *eight_mebibytes}, {frame: *ping}]
      - receive: {id: {$text: {times: =2^20, of: abcdefgh}}}
      - receive: {id: 1}

  - id: budget/large-reply-to-a-slow-reader
    title: A reply of 8 MiB waits for a client that lets several ticks pass
    rule: BUDGET-2
    steps:
      - send: [{frame: *eight_mebibytes}, pause, pause, pause, pause]
      - receive: {id: {$length: =8 * 2^20, $ends_with: abcdefgh}}

  - id: budget/large-reply-after-half-close
    title: A half-closed client gets the whole of a large reply before the close
    rule: BUDGET-2
    steps:
      - send: [{frame: *eight_mebibytes}]
      - hang_up: half
      - receive: {id: {$length: =8 * 2^20}}
      - socket: closed

  - id: budget/backlog-holds-up-nobody
    title: With 28 MiB of replies unread, others are served and nothing is lost
    rule: BUDGET-3
    steps:
      - {repeat: 28, send: [{frame: *mebibyte}]}
      - send: [pause, pause]
      - {client: b, socket: open}
      - {repeat: 28, receive: {id: {$length: =2^20}}}

  - id: budget/flood-holds-up-nobody
    title: A quiet client's request does not wait for all 700 of a flood
    rule: BUDGET-3
    needs: [eval, local]
    steps:
      - socket: open
      - {client: quiet, socket: open}
      # The first request holds the bridge until the quiet client's has been sent too.
      - send:
          - frame: {<<: *ping, params: {name: eval_ruby, arguments: {code: "sleep 0.002 while Dir.empty?(<<~'PATH'.chomp)\n${folder}\nPATH"}}}
          - frames: {$repeat: {times: 700, of: {jsonrpc: "2.0", method: no_such_method}}}
          - frame: {<<: *ping, id: 2, params: {name: create_component, arguments: {type: cube, dimensions: [1, 1, 1], name: $tag}}}
      - {client: quiet, send: [{frame: {<<: *ping, params: {name: find_components, arguments: {name: $tag}}}}]}
      - {write: go, args: ""}
      - {client: quiet, receive: {result: {content: [{text: {$json: {total: 0}}}]}}}
      - receive: {id: 1, result: {}}
      - receive: {id: 2, result: {}}

  - id: budget/stalled-reader-is-closed
    title: A client that reads nothing for 5 seconds is closed
    rule: BUDGET-4
    extra_seconds: 10
    steps:
      - {repeat: 15, send: [{frame: *mebibyte}]}
      - wait: 9
      - socket: dropped

  - id: budget/slow-call-is-not-a-stall
    title: A call of 6 seconds does not get a healthy reader closed
    rule: BUDGET-4
    needs: [slow, eval]
    extra_seconds: 10
    steps:
      - send:
          - frame: {<<: *mebibyte, id: {$text: {times: =12 * 2^20, of: x}}}
          - frame: {<<: *ping, params: {name: eval_ruby, arguments: {code: sleep 6}}}
      - receive: {id: {$length: =12 * 2^20}}
      - receive: {id: 1, result: {}}
