version: 1
profile: tools
shared:
  cube: &cube {tool: create_component, args: {type: cube, dimensions: [10, 20, 30], name: $tag}, as: cube}
  size: &size {type: cube, dimensions: [10, 10, 10]}
cases:
  - id: call/result-wrapper
    title: A result is one text block that holds JSON
    rule: TOOL-1
    steps:
      - call: tools/call
        args: {name: list_layers, arguments: {}}
        expect: {content: [{type: text, text: {$json: {layers: {$type: array}}}}], isError: false}

  - id: call/arguments-absent
    title: Absent arguments mean none
    rule: TOOL-1
    steps: [{call: tools/call, args: {name: list_layers}, expect: {isError: false}}]

  - id: call/arguments-null
    title: Null arguments mean none
    rule: TOOL-1
    steps: [{tool: list_layers, args: null, expect: {layers: {$type: array}}}]

  - id: call/arguments-false
    title: False arguments mean none
    rule: TOOL-1
    steps: [{tool: list_layers, args: false, expect: {layers: {$type: array}}}]

  - id: call/arguments-list
    title: Arguments given as a list are refused
    rule: TOOL-1
    steps: [{tool: list_layers, args: [], error: -32602}]

  - id: call/name-missing
    title: A call without a name
    rule: TOOL-1
    steps: [{call: tools/call, args: {arguments: {}}, error: -32602}]

  - id: call/name-is-a-number
    title: A name that is not a string
    rule: TOOL-1
    steps: [{call: tools/call, args: {name: 7}, error: -32602}]

  - id: call/unknown-tool
    title: An unknown tool is named in the error
    rule: TOOL-1
    steps: [{tool: no_such_tool, error: {code: -32601, message: {$contains: no_such_tool}}}]

  - id: call/ruby-method-is-not-a-tool
    title: A method that every Ruby object has is not a tool
    rule: TOOL-1
    needs: [scratch]
    steps: [{tool: object_id, error: -32601}]

  - id: call/error-data
    title: An error names the tool, and echoes its arguments
    rule: TOOL-2
    steps:
      - tool: get_component_info
        args: {id: $unknown_id, note: 客厅}
        error:
          data:
            tool: get_component_info
            params: {$exactly: {id: $unknown_id, note: 客厅}}
            timestamp: {$shaped: "9999-99-99T99:99:99Z"}
            backtrace: {$type: array, $length: {$at_most: 3}}

  - id: call/error-params-at-512
    title: Arguments of exactly 512 bytes are echoed whole
    rule: TOOL-2
    steps:
      # {"note":"…"} takes 11 bytes besides the text.
      - tool: get_component_info
        args: {note: {$text: {times: =512 - 11, of: x}}}
        error: {data: {params: {note: {$length: 501}}}}

  - id: call/error-params-truncated
    title: Longer arguments are cut to 512 bytes
    rule: TOOL-2
    steps:
      - tool: get_component_info
        args: {note: {$text: {times: =513 - 11, of: x}}}
        error:
          data:
            params:
              note: {$absent: true}
              _truncated: {$starts_with: '{"note":"xxx', $ends_with: ...<truncated>, $length: =512 + 14}

  - id: call/error-params-cut-between-characters
    title: The cut never falls inside a character
    rule: TOOL-2
    steps:
      - tool: get_component_info
        args: {note: {$text: {times: 400, of: 客}}}
        error: {data: {params: {_truncated: {$ends_with: 客...<truncated>, $length: =9 + 167 * 3 + 14}}}}

  - id: arguments/required-missing
    title: A required argument is missing, and the message names it
    rule: TOOL-3
    steps: [{tool: create_component, args: {type: cube}, error: {code: -32602, message: {$contains: dimensions}}}]

  - id: arguments/null-for-optional
    title: Null is not the same as leaving an argument out
    rule: TOOL-3
    steps: [{tool: create_component, args: {<<: *size, position: null}, error: -32602}]

  - id: arguments/fraction-for-integer
    title: 8.0 is not an integer
    rule: TOOL-3
    steps: [{tool: list_components, args: {limit: 8.0}, error: -32602}]

  - id: arguments/zero-for-boolean
    title: 0 is not a boolean
    rule: TOOL-3
    steps: [{tool: list_components, args: {recursive: 0}, error: -32602}]

  - id: arguments/text-for-number
    title: Digits in a string are not a length
    rule: TOOL-3
    steps: [{tool: create_component, args: {type: cube, dimensions: ["10", 10, 10]}, error: -32602}]

  - id: arguments/empty-string
    title: An empty name
    rule: TOOL-3
    steps: [{tool: create_component, args: {<<: *size, name: ""}, error: -32602}]

  - id: arguments/enum-in-another-case
    title: Cube is not cube
    rule: TOOL-3
    steps: [{tool: create_component, args: {<<: *size, type: Cube}, error: -32602}]

  - id: arguments/vector-of-two
    title: A vector has three numbers, not two
    rule: TOOL-3
    steps: [{tool: create_component, args: {<<: *size, position: [1, 2]}, error: -32602}]

  - id: arguments/vector-of-four
    title: A vector has three numbers, not four
    rule: TOOL-3
    steps: [{tool: create_component, args: {type: cube, dimensions: [10, 10, 10, 10]}, error: -32602}]

  - id: arguments/negative-size
    title: A negative dimension
    rule: TOOL-3
    steps: [{tool: create_component, args: {type: cube, dimensions: [10, 10, -10]}, error: -32602}]

  - id: arguments/least-cube
    title: A cube's side may be 0.1 mm, and no less
    rule: TOOL-3
    steps:
      - {tool: create_component, args: {type: cube, dimensions: [10, 10, 0.1]}, expect: {bbox_mm: {max: [10, 10, 0.1]}}}
      - {tool: create_component, args: {type: cube, dimensions: [10, 10, 0.09]}, error: -32602}

  - id: arguments/least-cylinder
    title: A cylinder may be 1 mm across, and no less
    rule: TOOL-3
    steps:
      - {tool: create_component, args: {type: cylinder, dimensions: [1, 1, 1]}, expect: {bbox_mm: {max: [1, 1, 1]}}}
      - {tool: create_component, args: {type: cylinder, dimensions: [0.9, 1, 1]}, error: -32602}

  - id: arguments/sphere-too-fine
    title: A sphere whose polar edges would merge is refused
    rule: TOOL-3
    steps: [{tool: create_component, args: {type: sphere, dimensions: [1.02, 1.02, 1.02]}, error: -32602}]

  - id: arguments/too-few-segments
    title: Two segments make no cylinder
    rule: TOOL-3
    steps: [{tool: create_component, args: {type: cylinder, dimensions: [50, 50, 50], segments: 2}, error: -32602}]

  - id: arguments/most-segments
    title: 128 segments are accepted, and 129 refused
    rule: TOOL-3
    steps:
      - {tool: create_component, args: {type: cylinder, dimensions: [500, 500, 50], segments: 128}}
      - {tool: create_component, args: {type: cylinder, dimensions: [500, 500, 50], segments: 129}, error: -32602}

  - id: arguments/page-limit
    title: A page holds 1 to 500 rows
    rule: TOOL-3
    steps:
      - {tool: list_components, args: {limit: 500}}
      - {tool: list_components, args: {limit: 501}, error: -32602}
      - {tool: list_components, args: {limit: 0}, error: -32602}

  - id: arguments/negative-offset
    title: A page cannot start before the first row
    rule: TOOL-3
    steps: [{tool: find_components, args: {offset: -1}, error: -32602}]

  - id: arguments/depth-limit
    title: A listing goes 1 to 10 deep
    rule: TOOL-3
    steps:
      - {tool: list_components, args: {max_depth: 10}}
      - {tool: list_components, args: {max_depth: 11}, error: -32602}
      - {tool: list_components, args: {max_depth: 0}, error: -32602}

  - id: arguments/zero-scale
    title: A scale of zero would flatten the entity
    rule: TOOL-3
    steps: [*cube, {tool: transform_component, args: {id: $cube.id, scale: [1, 0, 1]}, error: -32602}]

  - id: arguments/unknown-keys-ignored
    title: A key that the tool does not know is ignored
    rule: TOOL-3
    steps: [{tool: create_component, args: {<<: *size, colour: 7}, expect: {bbox_mm: {max: [10, 10, 10]}}}]

  - id: ids/integers-out
    title: Ids come back as integers
    rule: TOOL-4
    steps:
      - {<<: *cube, expect: {id: {$type: integer}}}
      - {tool: find_components, args: {name: $tag}, expect: {components: [{id: $cube.id}]}}

  - id: ids/string-in
    title: An id is taken as a decimal string, as the Python client sends it
    rule: TOOL-4
    steps: [*cube, {tool: get_component_info, args: {id: $cube.id.text}, expect: {id: $cube.id}}]

  - id: ids/unknown
    title: An id that no entity has
    rule: TOOL-4
    steps: [{tool: delete_component, args: {id: $unknown_id}, error: -32602}]

  - id: ids/digits-then-letters
    title: An id with letters after it is not read as far as it goes
    rule: TOOL-4
    steps: [*cube, {tool: delete_component, args: {id: "${cube.id}x"}, error: -32602}]

  - id: ids/fraction
    title: A fraction is not rounded to an id
    rule: TOOL-4
    steps: [*cube, {tool: get_component_info, args: {id: =$cube.id + 0.5}, error: -32602}]

  - id: ids/beyond-32-bits
    title: An id does not wrap around at 32 bits
    rule: TOOL-4
    steps: [*cube, {tool: get_component_info, args: {id: =$cube.id + 2^32}, error: -32602}]

  - id: ids/not-reused
    title: A deleted entity's id does not come to mean a new one
    rule: TOOL-4
    steps:
      - *cube
      - {tool: delete_component, args: {id: $cube.id}}
      - {tool: create_component, args: *size, expect: {id: {$not: $cube.id}}}
      - {tool: get_component_info, args: {id: $cube.id}, error: -32602}

  - id: version/suits-the-client
    title: get_version names the version of the handshake, and a range that holds the client's
    rule: TOOL-12
    steps:
      - {connect: auth, as: hello}
      - tool: get_version
        expect: {ruby_version: $hello.server_version, min_compatible_python: {$any_of: [0.3.0, $version]}}

  - id: version/range-for-an-old-client
    title: A 0.3 client is told a maximum too
    rule: TOOL-12
    needs: [operations]
    steps:
      - connect: raw
      - {call: hello, args: {client_version: 0.3.0}}
      - tool: get_version
        expect: {ruby_version: 0.3.0, min_compatible_python: 0.3.0, max_compatible_python: {$starts_with: "0."}}

  - id: call/edge-recipes-not-offered
    title: Without recipes, chamfer and fillet point to the MCP server
    rule: TOOL-15
    needs: [no_recipes]
    steps:
      - *cube
      - {tool: chamfer_edges, args: {entity_id: $cube.id, distance: 1}, error: &pointer {code: -32601, message: {$contains: MCP}}}
      - {tool: fillet_edges, args: {entity_id: $cube.id, radius: 1}, error: *pointer}

  - id: call/joint-recipes-not-offered
    title: Without recipes, the joints point to the MCP server
    rule: TOOL-15
    needs: [no_recipes]
    steps:
      - {tool: create_mortise_tenon, error: *pointer}
      - {tool: create_dovetail, error: *pointer}
      - {tool: create_finger_joint, error: *pointer}
