version: 1
profile: wire
shared:
  ping: &ping {jsonrpc: "2.0", id: 1, method: tools/call, params: {name: get_version}}
  ping_text: &ping_text '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"get_version"}}'
  create: &create
    jsonrpc: "2.0"
    id: 2
    method: tools/call
    params: {name: create_component, arguments: {type: cube, dimensions: [10, 10, 10], name: $tag}}
  bad_length: &bad_length {receive: {id: null, error: {code: -32600}}}
  not_json: &not_json {receive: {id: null, error: {code: -32700}}}
  nothing_made: &nothing_made {client: b, tool: find_components, args: {name: $tag}, expect: {total: 0}}
cases:
  - id: frame/length-is-big-endian
    title: A frame spelt out byte by byte is answered
    rule: FRAME-1
    steps:
      - send: [{hex: 00 00 00 4e}, {text: *ping_text}]
      - receive: {id: 1}

  - id: frame/header-split
    title: The header arrives one byte a tick
    rule: FRAME-1
    steps:
      - send: [{hex: "00"}, pause, {hex: "00"}, pause, {hex: "00"}, pause, {hex: 4e}, {text: *ping_text}]
      - receive: {id: 1}

  - id: frame/body-after-header
    title: The body arrives a tick after its header
    rule: FRAME-1
    steps:
      - send: [{header: 78}, pause, {text: *ping_text}]
      - receive: {id: 1}

  - id: frame/last-byte-late
    title: Nothing runs until the last byte is there, even if the JSON is already whole
    rule: FRAME-1
    steps:
      - send: [{header: 79}, {text: *ping_text}]
      - socket: silent
      - send: [{text: " "}]
      - receive: {id: 1}

  - id: frame/split-inside-a-character
    title: A read ends in the middle of a UTF-8 sequence
    rule: FRAME-1
    steps:
      - send:
          - header: =23 + 3 + 21
          - text: '{"jsonrpc":"2.0","id":"'
          - hex: e5 ae
          - pause
          - hex: a2
          - text: '","method":"no_such"}'
      - receive: {id: 客}

  - id: frame/two-in-one-write
    title: Two frames arrive together
    rule: FRAME-1
    steps:
      - send: [{frame: *ping}, {frame: {<<: *ping, id: 2}}]
      - receive: {id: 1}
      - receive: {id: 2}

  - id: frame/one-and-a-half
    title: A write holds one frame and the start of the next
    rule: FRAME-1
    steps:
      - send: [{frame: {<<: *ping, id: 7}}, {hex: 00 00}]
      - receive: {id: 7}
      - send: [{hex: 00 4e}, {text: *ping_text}]
      - receive: {id: 1}

  - id: frame/length-counts-bytes
    title: Lengths count bytes, not characters, in both directions
    rule: FRAME-1
    steps:
      - send: [{frame: {<<: *ping, id: "客厅 é 🪑"}}, {frame: *ping}]
      - receive: {id: "客厅 é 🪑"}
      - receive: {id: 1}

  - id: frame/newlines-in-body
    title: Line breaks inside a body do not end it
    rule: FRAME-1
    steps:
      - send: [{framed: [{text: "\r\n{\n\"jsonrpc\": \"2.0\",\n\"id\": 1,\n\"method\": \"no_such\"\n}\n"}]}]
      - receive: {id: 1, error: {code: -32601}}

  - id: frame/header-holds-a-line-feed
    title: A length whose bytes are CR and LF is just a length
    rule: FRAME-1
    steps:
      - send: [{framed: [{text: *ping_text}, {pad_to: =13 * 256 + 10}]}]
      - receive: {id: 1}

  - id: frame/one-byte-body
    title: The shortest body is read, and judged as a message
    rule: FRAME-2
    steps:
      - send: [{framed: [{text: "1"}]}]
      - receive: {error: {code: -32600}}
      - socket: open

  - id: frame/longer-than-one-read
    title: A body just longer than one 64 KiB read
    rule: FRAME-2
    steps:
      - send: [{framed: [{text: *ping_text}, {pad_to: =2^16 + 1}]}]
      - receive: {id: 1}

  - id: frame/at-the-cap
    title: A body of exactly 64 MiB is accepted
    rule: FRAME-2
    needs: [scratch]
    steps:
      - send: [{framed: [{text: *ping_text}, {pad_to: =2^26}]}]
      - receive: {id: 1}
      - socket: open

  - id: frame/zero-length
    title: A length of 0 is refused
    rule: FRAME-3
    steps:
      - send: [{header: 0}]
      - *bad_length
      - socket: closed

  - id: frame/over-the-cap
    title: One byte over the cap is refused without waiting for a body
    rule: FRAME-3
    steps:
      - send: [{header: =2^26 + 1}]
      - *bad_length
      - socket: closed

  - id: frame/length-is-unsigned
    title: A length with its top bit set is too long, not negative
    rule: FRAME-3
    steps:
      - send: [{hex: ff ff ff ff}]
      - *bad_length
      - socket: closed

  - id: frame/unframed-json
    title: JSON without a header reads as a huge length
    rule: FRAME-3
    steps:
      - send: [{text: *ping_text}]
      - *bad_length
      - socket: closed

  - id: frame/http-request
    title: A browser's request, before any handshake, is turned away
    rule: FRAME-3
    steps:
      - connect: raw
      - send: [{text: "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"}]
      - *bad_length
      - socket: closed

  - id: frame/nothing-runs-after-bad-length
    title: A good frame behind a bad header does not run
    rule: FRAME-3
    steps:
      - send: [{header: 0}, {frame: *create}]
      - *bad_length
      - socket: closed
      - *nothing_made

  - id: frame/not-json
    title: Plain words are not JSON
    rule: FRAME-4
    steps:
      - send: [{framed: [{text: make me a table}]}]
      - *not_json
      - socket: closed

  - id: frame/truncated-json
    title: An object that is never closed
    rule: FRAME-4
    steps:
      - send: [{framed: [{text: '{"jsonrpc":"2.0","id":1,"method":"no_such"'}]}]
      - *not_json
      - socket: closed

  - id: frame/two-messages-in-one-body
    title: A body holds one message, not two
    rule: FRAME-4
    steps:
      - send: [{framed: [{text: *ping_text}, {text: *ping_text}]}]
      - *not_json
      - socket: closed

  - id: frame/blank-body
    title: White space alone is not JSON
    rule: FRAME-4
    steps:
      - send: [{framed: [{text: "  "}]}]
      - *not_json
      - socket: closed

  - id: frame/nan
    title: NaN is not JSON
    rule: FRAME-4
    steps:
      - send: [{framed: [{text: '{"jsonrpc":"2.0","id":1,"method":"no_such","params":{"x":NaN}}'}]}]
      - *not_json
      - socket: closed

  - id: frame/invalid-utf8
    title: A string with a byte that UTF-8 forbids
    rule: FRAME-4
    steps:
      - send:
          - framed: [{text: '{"jsonrpc":"2.0","method":"no_such","id":"'}, {hex: ff}, {text: '"}'}]
          - frame: *ping
      - *not_json
      - socket: closed

  - id: frame/nested-100
    title: Nesting of exactly 100 is JSON
    rule: FRAME-4
    steps:
      - send:
          - framed:
              - text: '{"jsonrpc":"2.0","id":1,"method":"no_such","params":{"x":'
              - text: {$text: {times: 98, of: "["}}
              - text: {$text: {times: 98, of: "]"}}
              - text: "}}"
      - receive: {id: 1, error: {code: -32601}}

  - id: frame/nested-101
    title: Nesting of 101 is refused
    rule: FRAME-4
    steps:
      - send:
          - framed:
              - text: '{"jsonrpc":"2.0","id":1,"method":"no_such","params":{"x":'
              - text: {$text: {times: 99, of: "["}}
              - text: {$text: {times: 99, of: "]"}}
              - text: "}}"
      - *not_json
      - socket: closed

  - id: frame/brackets-in-a-string
    title: Brackets inside a string are not nesting
    rule: FRAME-4
    steps:
      - send: [{frame: {<<: *ping, id: {$text: {times: 200, of: '\"[{'}}}}]
      - receive: {id: {$length: 800}}

  - id: frame/nothing-runs-after-bad-json
    title: A good frame behind bad JSON does not run
    rule: FRAME-4
    steps:
      - send: [{framed: [{text: "{"}]}, {frame: *create}]
      - *not_json
      - socket: closed
      - *nothing_made

  - id: frame/good-before-bad-json
    title: A frame ahead of bad JSON is answered first
    rule: FRAME-5
    steps:
      - send: [{frame: *ping}, {framed: [{text: "{"}]}]
      - receive: {id: 1}
      - *not_json

  - id: frame/good-before-bad-length
    title: A frame ahead of a bad header is answered first
    rule: FRAME-5
    steps:
      - send: [{frame: *ping}, {header: 0}]
      - receive: {id: 1}
      - *bad_length

  - id: frame/edit-before-bad-length-stays
    title: An edit ahead of a bad header runs, and stays
    rule: FRAME-5
    steps:
      - send: [{frame: *create}, {hex: ff ff ff ff}]
      - receive: {id: 2, result: {}}
      - socket: dropped
      - {client: b, tool: find_components, args: {name: $tag}, expect: {total: 1}}

  - id: frame/half-close-gets-replies
    title: A client that has finished sending still gets every reply
    rule: FRAME-6
    steps:
      - send: [{frame: *ping}, {frame: {<<: *ping, id: 2}}]
      - hang_up: half
      - receive: {id: 1}
      - receive: {id: 2}
      - socket: closed

  - id: frame/half-close-behind-hello
    title: A one-shot client sends hello and a request, then half-closes
    rule: FRAME-6
    steps:
      - connect: raw
      - send: [{frame: {jsonrpc: "2.0", id: 0, method: hello, params: {client_version: $version}}}, {frame: *ping}]
      - hang_up: half
      - receive: {id: 0, result: {}}
      - receive: {id: 1}
      - socket: closed

  - id: frame/half-close-when-idle
    title: A half-closed connection with nothing pending is closed
    rule: FRAME-6
    steps:
      - socket: open
      - hang_up: half
      - socket: closed

  - id: frame/incomplete-frame-never-runs
    title: A frame cut short does not run, though its JSON is whole
    rule: FRAME-6
    steps:
      - send: [{header: 1000}, {text: *create}]
      - hang_up: half
      - socket: closed
      - *nothing_made

  - id: frame/no-greeting
    title: The bridge does not speak first
    rule: FRAME-7
    steps:
      - connect: raw
      - socket: silent

  - id: frame/no-news-of-other-edits
    title: Another client's edit is not announced
    rule: FRAME-7
    steps:
      - socket: open
      - {client: b, tool: create_component, args: {type: cube, dimensions: [10, 10, 10]}}
      - socket: silent

  - id: frame/reply-over-the-cap
    title: A result too large for a frame becomes an error
    rule: FRAME-8
    needs: [eval]
    steps:
      - {tool: eval_ruby, args: {code: '"x" * 67_108_865'}, error: -32603, model: any}
      - socket: open

  - id: frame/large-before-hello
    title: A stranger cannot make the bridge buffer more than 4 KiB
    rule: FRAME-9
    steps:
      - connect: raw
      - send:
          - framed:
              - text: {jsonrpc: "2.0", id: 0, method: hello, params: {client_version: $version}}
              - pad_to: 4097
      - *bad_length
      - socket: closed

  - id: frame/hello-of-4-kib
    title: A hello of exactly 4,096 bytes is accepted
    rule: FRAME-9
    steps:
      - connect: raw
      - send:
          - framed:
              - text: {jsonrpc: "2.0", id: 0, method: hello, params: {client_version: $version}}
              - pad_to: 4096
      - receive: {id: 0, result: {}}
