version: 1
profile: mcp
needs: [tools]
shared:
  cube: &cube {mcp: create_component, args: {name: $tag}, as: cube}
  boards: &boards
    steps:
      - {mcp: create_component, args: {dimensions: [200, 120, 60]}, as: first}
      - {mcp: create_component, args: {position: [200, 0, 0], dimensions: [200, 120, 60]}, as: second}
  mate: &mate
    steps:
      - {measure: $pair.0, expect: {bodies: 1, closed: true, faces: {$above: 6}}}
      - {mcp: boolean_operation, args: {operation: intersection, target_id: $pair.0.text, tool_id: $pair.1.text}, expect: {bbox_mm: null}}
      - {mcp: boolean_operation, args: {target_id: $pair.0.text, tool_id: $pair.1.text}, as: whole}
      - {measure: $whole.id, expect: {faces: 6, volume_mm3: =400*120*60}}
cases:
  - id: mcp/lists-the-scene-tools
    title: All 22 tools of sketchup-mcp2 are there, under its names
    rule: MCP-1
    steps:
      - {mcp_call: tools/list, as: list}
      - value:
          [create_component, delete_component, transform_component, set_material, boolean_operation, chamfer_edge,
           fillet_edge, create_mortise_tenon, create_dovetail, create_finger_joint, export_scene,
           get_viewport_screenshot, get_model_info, list_components, find_components, get_component_info,
           get_selection, list_layers, create_layer, undo, eval_ruby, get_version]
        as: names
      - {repeat: 22, value: $list.tools, expect: {$contains: {name: $names.$i}}}

  - id: mcp/tools-are-described
    title: Each tool has a description, a schema and annotations, and only readers say they only read
    rule: MCP-1
    steps:
      - mcp_call: tools/list
        expect:
          tools:
            $each: {description: {$length: {$above: 10}}, inputSchema: {type: object}, annotations: {readOnlyHint: {$type: boolean}}}
            $all:
              - $contains: {name: plan_project_execution, annotations: {readOnlyHint: true}}
              - $contains: {name: execute_project_model, annotations: {readOnlyHint: false}}
              - $contains: {name: delete_component, annotations: {destructiveHint: true}}

  - id: mcp/names-itself
    title: The server gives its own name and its capabilities
    rule: MCP-1
    steps:
      - mcp_call: ping
      - {value: $server, expect: {serverInfo: {name: sketchrig}, capabilities: {tools: {}, prompts: {}, resources: {}}}}

  - id: mcp/prompt
    title: The modelling prompt speaks of millimetres
    rule: MCP-1
    steps:
      - mcp_call: prompts/get
        args: {name: sketchup_modeling_strategy}
        expect: {messages: {$contains: {content: {text: {$any_of: [{$contains: millimet}, {$contains: " mm"}]}}}}}

  - id: mcp/resources
    title: The design file can be read as a resource, and a file beside it cannot
    rule: MCP-1
    steps:
      - {write: design_model.json, args: {version: "1.0", project_name: $tag, components: {}}}
      - {write: private.txt, args: not for agents}
      - {mcp_call: resources/list, expect: {resources: [{name: design_model.json}]}, as: list}
      - {mcp_call: resources/read, args: {uri: $list.resources.0.uri}, expect: {contents: [{text: {$json: {project_name: $tag}}}]}}
      - {mcp_call: resources/read, args: {uri: "${list.resources.0.uri}/../private.txt"}, error: {}}

  - id: mcp/create-with-defaults
    title: With no arguments but a name, a 100 mm cube appears on the bridge
    rule: MCP-2
    steps:
      - {<<: *cube, expect: {bbox_mm: {min: [0, 0, 0], max: [100, 100, 100]}}}
      - {tool: get_component_info, args: {id: $cube.id}, expect: {name: $tag}}

  - id: mcp/ids-as-strings
    title: Move, find and delete take the id as a string
    rule: MCP-2
    steps:
      - *cube
      - {mcp: transform_component, args: {id: $cube.id.text, position: [5, 6, 7]}}
      - {mcp: find_components, args: {name: $tag}, expect: {components: [{bbox_mm: {min: [5, 6, 7]}}]}}
      - {mcp: delete_component, args: {id: $cube.id.text}, expect: {ok: true}}
      - {tool: find_components, args: {name: $tag}, expect: {total: 0}}

  - id: mcp/text-and-structure-agree
    title: A result comes as text and as structured content
    rule: MCP-2
    steps:
      - {mcp_call: tools/call, args: {name: get_model_info, arguments: {}}, expect: {structuredContent: {units: mm}}, as: reply}
      - {value: $reply.content.0.text, expect: {$json: $reply.structuredContent}}

  - id: mcp/picture-inline
    title: A screenshot comes as an image, with no structured content to hide it
    rule: MCP-2
    steps:
      - mcp_call: tools/call
        args: {name: get_viewport_screenshot, arguments: {max_size: 64}}
        expect:
          content:
            - {type: image, mimeType: image/png, data: {$png: {opaque: true}}}
            - {type: text, text: {$json: {png_base64: {$absent: true}, preset_used: current}}}
          structuredContent: {$absent: true}

  - id: mcp/long-result-is-cut
    title: A long result says what was cut, and the rest can be read
    rule: MCP-2
    needs: [eval]
    steps:
      - mcp: eval_ruby
        args: {code: '"x" * 30_000 + "end"'}
        expect: {result: {$length: {$below: 24000}}, cut: {parts: [{path: /result, total: 30003}]}}
        as: long
      - {mcp: get_rest, args: {cursor: $long.cut.parts.0.cursor}, expect: {text: {$contains: xend}, remaining: 0}}

  - id: mcp/eval-is-authenticated
    title: The server authenticates by itself, so eval_ruby works
    rule: MCP-2
    needs: [eval]
    steps: [{mcp: eval_ruby, args: {code: 6 * 7}, expect: {result: "42"}}]

  - id: mcp/chamfer
    title: A chamfer with the default distance has clean corners, and is one undo step
    rule: MCP-3
    steps:
      - *cube
      - {mcp: chamfer_edge, args: {id: $cube.id.text}, expect: {name: $tag, edges_chamfered: 12}, as: cut}
      - {measure: $cut.id, expect: {faces: 18, volume_mm3: =100^3 - 12 * 5^2 / 2 * 100 + 8 * 0.75 * 5^3}}
      - mcp: undo
      - {measure: $cube.id, expect: {faces: 6}}

  - id: mcp/fillet
    title: A fillet in one segment is a chamfer of its radius
    rule: MCP-3
    steps:
      - *cube
      - {mcp: fillet_edge, args: {id: $cube.id.text, radius: 10, segments: 1}, expect: {edges_filleted: 12}, as: cut}
      - {measure: $cut.id, expect: {closed: true, volume_mm3: {$above: =100^3 - 12 * 50 * 100, $below: =100^3 - 12 * 50 * 80}}}

  - id: mcp/mortise-and-tenon
    title: The server's mortise and tenon mate
    rule: MCP-3
    needs: [solids]
    steps:
      - *boards
      - {mcp: create_mortise_tenon, args: {mortise_id: $first.id.text, tenon_id: $second.id.text}, as: joint}
      - {value: [$joint.mortise.id, $joint.tenon.id], as: pair}
      - *mate

  - id: mcp/dovetail
    title: The server's dovetail mates
    rule: MCP-3
    needs: [solids]
    steps:
      - *boards
      - {mcp: create_dovetail, args: {tail_id: $first.id.text, pin_id: $second.id.text, width: 100}, as: joint}
      - {value: [$joint.tail.id, $joint.pin.id], as: pair}
      - *mate

  - id: mcp/finger-joint
    title: The server's finger joint mates
    rule: MCP-3
    needs: [solids]
    steps:
      - *boards
      - {mcp: create_finger_joint, args: {board1_id: $first.id.text, board2_id: $second.id.text}, as: joint}
      - {value: [$joint.board1.id, $joint.board2.id], as: pair}
      - *mate

  - id: mcp/bridge-error
    title: A bridge's refusal is an error, with its code and a next call
    rule: MCP-4
    steps:
      - mcp: delete_component
        args: {id: $unknown_id.text}
        error: {message: {$contains: "-32602"}, data: {error: {code: -32602}, next: {$length: {$above: 0}}}}

  - id: mcp/bad-argument
    title: A bad argument is named, and never reaches the model
    rule: MCP-4
    steps: [{mcp: create_component, args: {dimensions: [10, 10]}, error: {data: {field: {$starts_with: dimensions}}}, model: unchanged}]

  - id: mcp/unknown-tool
    title: An unknown tool is a protocol error, and the server carries on
    rule: MCP-4
    steps: [{mcp: no_such_tool, error: -32602}, {mcp: list_layers}]

  - id: mcp/closed-eval-gate
    title: A closed eval gate is a plain sentence for the user
    rule: MCP-4
    setup: {eval: false}
    steps: [{mcp: eval_ruby, args: {code: "1"}, error: {message: {$starts_with: eval_ruby is disabled.}}}]

  - id: mcp/blocker-no-model
    title: With no model open, the agent is told to have one opened
    rule: MCP-4
    steps: [{fault: no_model}, {mcp: list_components, error: {data: {blocker: {kind: no_model, next_step: {$type: string}}}}}]

  - id: mcp/blocker-model-switched
    title: After the model is switched, an old id is not used in the new model
    rule: MCP-4
    steps:
      - *cube
      - fault: switch_model
      - {mcp: delete_component, args: {id: $cube.id.text}, error: {data: {blocker: {kind: model_switched}}}}
      - {mcp: list_components, expect: {total: 0}}

  - id: mcp/blocker-connection-lost
    title: An edit whose reply was cut is not sent again, and its outcome is called unknown
    rule: MCP-4
    steps:
      - fault: cut_reply
      - {mcp: create_component, error: {data: {blocker: {kind: connection_lost, outcome_unknown: true}}}}
      - {mcp: list_components, expect: {total: 1}}

  - id: mcp/blocker-busy
    title: SketchUp behind a dialog is a blocker, not silence
    rule: MCP-4
    server: {bridge_timeout_ms: 100}
    steps:
      - mcp_call: ping
      - fault: {fault: modal_dialog, on: create_component}
      - {mcp: create_component, error: {data: {blocker: {kind: busy}}}}

  - id: mcp/read-is-retried
    title: A read whose reply was cut is sent again, unseen
    rule: MCP-4
    steps: [{fault: {fault: cut_reply, on: list_layers}}, {mcp: list_layers, expect: {layers: {$type: array}}}]

  - id: mcp/no-bridge-for-a-scene-tool
    title: With no bridge, a scene tool says how to start one
    rule: MCP-6
    server: {offline: true}
    steps: [{mcp: get_model_info, error: {data: {blocker: {kind: unreachable, next_step: {$contains: sketchrig sim}}}}}]

  - id: mcp/no-bridge-for-get-version
    title: With no bridge, get_version still answers
    rule: MCP-6
    server: {offline: true}
    steps: [{mcp: get_version, expect: {compatible: false, ruby_version: null, error: {$type: string}}}]
