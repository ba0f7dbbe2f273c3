version: 1
profile: operations
shared:
  size: &size {corner: [0, 0, 0], width: 10, depth: 20, height: 30}
  box: &box {op: create_box, args: *size, as: box}
  remember: &remember {inspect: model, as: before}
  as_before: &as_before {inspect: model, expect: {contents: $before.contents}}
cases:
  - id: op/result
    title: A result has every stated key, with ids as strings
    rule: OP-1
    steps:
      - <<: *box
        with: {operation_id: first box}
        expect:
          operation_id: first box
          status: success
          entity_ids: [{$type: string}]
          spatial_delta: {$type: object}
          model_revision: {$type: integer}
          elapsed_ms: {$at_least: 0}

  - id: op/names-its-backend-and-model
    title: A result names the backend and the model of the handshake
    rule: OP-1
    steps:
      - {connect: auth, as: hello}
      - {op: get_scene_info, expect: {backend: $hello.backend, model_id: $hello.model_id}}

  - id: op/id-is-only-a-label
    title: The same operation id twice is two operations
    rule: OP-1
    steps: [*box, {op: create_box, args: *size, expect: {entity_ids: {$not: $box.entity_ids}}}]

  - id: op/ids-serve-tools-too
    title: Operations and tools use the same entity ids
    rule: OP-1
    steps:
      - *box
      - {tool: get_component_info, args: {id: $box.id}, expect: {id: $box.id.number}}
      - {op: move_entity, args: {entity_ids: [$box.id.number], delta: [1, 0, 0]}, expect: {entity_ids: $box.entity_ids}}

  - id: op/delta-in-millimetres
    title: The box and the volume are in millimetres
    rule: OP-2
    steps:
      - op: create_box
        args: {corner: [254, 0, -127], width: 10, depth: 20, height: 30}
        expect: {spatial_delta: {bounding_box: {min: [254, 0, -127], max: [264, 20, -97]}, volume_mm3: 6000}}

  - id: op/volume-is-not-the-boxes
    title: A slanting wall's volume is its own, not that of its bounding box
    rule: OP-2
    steps:
      - op: create_wall
        args: {start: [0, 0, 0], end: [3000, 4000, 0], height: 2000, thickness: 100, alignment: center}
        expect: {spatial_delta: {volume_mm3: =5000 * 100 * 2000}}

  - id: op/box-is-tight
    title: After an oblique turn the box is around the vertices, not around the old box
    rule: OP-2
    steps:
      - {op: create_face, args: {vertices: [[0, 0, 0], [100, 0, 0], [0, 100, 0]]}, as: face}
      - op: rotate_entity
        args: {entity_ids: $face.entity_ids, center: [0, 0, 0], axis: [0, 0, 1], angle: 45}
        expect: {spatial_delta: {bounding_box: {min: [=-100*sin(45), 0, 0], max: [=100*sin(45), =100*sin(45), 0]}}}

  - id: op/delta-of-several
    title: Several entities give the union of their boxes and the sum of their volumes
    rule: OP-2
    steps:
      - *box
      - {op: create_box, args: {corner: [100, 0, 0], width: 5, depth: 5, height: 40}, as: post}
      - op: move_entity
        args: {entity_ids: [$box.id, $post.id], delta: [0, 0, 1]}
        expect: {spatial_delta: {bounding_box: {min: [0, 0, 1], max: [105, 20, 41]}, volume_mm3: =6000 + 1000}}

  - id: op/delta-of-nothing
    title: With no entities the box is null and the volume 0
    rule: OP-2
    steps:
      - *box
      - {op: delete_entity, args: {entity_ids: $box.entity_ids}, expect: {entity_ids: [], spatial_delta: {bounding_box: null, volume_mm3: 0}}}

  - id: op/error-data
    title: An error names the operation, the revision and the state of the rollback
    rule: OP-3
    steps:
      - *box
      - op: create_box
        args: {<<: *size, width: -1}
        with: {operation_id: bad box}
        error: {data: {operation_id: bad box, model_revision: $box.model_revision, rollback_status: completed}}

  - id: op/error-without-an-id
    title: If the operation id is unreadable, it is null in the error
    rule: OP-3
    steps:
      - call: execute_operation
        args: {operation_id: [1], operation_type: get_scene_info, payload: {}}
        error: {code: -32602, data: {operation_id: null, rollback_status: completed}}

  - id: op/error-data-of-unknown-type
    title: An unknown type's error has the same data
    rule: OP-3
    steps: [{op: no_such_operation, error: {data: {operation_id: no_such_operation, model_revision: {$type: integer}, rollback_status: completed}}}]

  - id: op/unknown-type
    title: An unknown operation type
    rule: OP-4
    steps: [{op: no_such_operation, error: -32601}]

  - id: op/type-missing
    title: No operation type
    rule: OP-4
    steps: [{call: execute_operation, args: {operation_id: a, payload: {}}, error: {code: -32602, data: {field: operation_type}}}]

  - id: op/payload-is-a-list
    title: A payload that is not an object
    rule: OP-4
    steps: [{op: create_box, args: [[0, 0, 0], 10, 10, 10], error: {code: -32602, data: {field: {$starts_with: payload}}}}]

  - id: op/field-missing
    title: A missing field is named
    rule: OP-4
    steps: [{op: create_box, args: {corner: [0, 0, 0], width: 10, depth: 10}, error: {code: -32602, data: {field: height}}}]

  - id: op/field-unknown
    title: A misspelt field is refused, not ignored
    rule: OP-4
    steps: [{op: create_box, args: {<<: *size, nmae: shelf}, error: {code: -32602, data: {field: nmae}}}]

  - id: op/field-mistyped
    title: A length with a unit is not a number
    rule: OP-4
    steps: [{op: create_box, args: {<<: *size, depth: 20mm}, error: {code: -32602, data: {field: depth}}}]

  - id: op/point-of-two
    title: A point has three coordinates
    rule: OP-4
    steps: [{op: create_box, args: {<<: *size, corner: [0, 0]}, error: {code: -32602, data: {field: {$starts_with: corner}}}}]

  - id: op/required-field-null
    title: Null does not stand for a required field
    rule: OP-4
    steps: [{op: create_box, args: {<<: *size, width: null}, error: {code: -32602, data: {field: width}}}]

  - id: op/optional-field-null
    title: A null optional field counts as absent
    rule: OP-4
    steps: [{op: create_box, args: {<<: *size, layer: null, material_id: null, attributes: null}, expect: {spatial_delta: {volume_mm3: 6000}}}]

  - id: op/empty-name
    title: A name cannot be empty
    rule: OP-4
    steps: [{op: create_box, args: {<<: *size, name: ""}, error: {code: -32602, data: {field: name}}}]

  - id: op/attribute-is-an-object
    title: An object as an attribute's value, which SketchUp would lose, is refused
    rule: OP-4
    steps: [{op: create_box, args: {<<: *size, attributes: {notes: {size: {a: 1}}}}, error: {code: -32602, data: {field: {$starts_with: attributes}}}}]

  - id: op/attribute-beyond-32-bits
    title: An integer attribute must fit 32 bits
    rule: OP-4
    steps: [{op: create_box, args: {<<: *size, attributes: {notes: {count: =2^31}}}, error: {code: -32602, data: {field: {$starts_with: attributes}}}}]

  - id: rollback/no-tag-left
    title: A box with a new tag and an unknown material leaves no tag
    rule: OP-5
    steps: [{op: create_box, args: {<<: *size, layer: $tag, material_id: no such material}, error: -32602}]

  - id: rollback/no-material-left
    title: A refused wall leaves no material
    rule: OP-5
    steps:
      - op: create_wall
        args: {start: [0, 0, 0], end: [0, 0, 0], height: 10, thickness: 10, alignment: center, material_id: "#a1b2c3"}
        error: -32602

  - id: rollback/delete-is-all-or-nothing
    title: One unknown id among good ones deletes none
    rule: OP-5
    steps: [*box, {op: delete_entity, args: {entity_ids: [$box.id, $unknown_id]}, error: -32602}]

  - id: rollback/even-when-not-asked
    title: A failure is rolled back though rollback_on_failure is false
    rule: OP-5
    steps:
      - *box
      - op: move_entity
        args: {entity_ids: [$box.id, $unknown_id], delta: [5, 0, 0]}
        with: {rollback_on_failure: false}
        error: {data: {rollback_status: completed}}

  - id: rollback/leaves-no-undo-step
    title: After a refusal, undo takes back the edit before it
    rule: OP-5
    steps: [*remember, *box, {op: create_box, args: {<<: *size, height: 0}, error: -32602}, {tool: undo}, *as_before]

  - id: rollback/failed-boolean
    title: A boolean that fails leaves no copies of its operands
    rule: OP-5
    steps:
      - *box
      - {op: create_face, args: {vertices: [[0, 0, 5], [50, 0, 5], [0, 50, 5]]}, as: face}
      - {op: boolean_operation, args: {operation: union, target_id: $box.id, tool_id: $face.id}, error: -32603}

  - id: revision/rises-with-each-edit
    title: Creating, moving and deleting each raise the revision
    rule: OP-6
    steps:
      - {op: get_scene_info, as: last}
      - {op: create_box, args: *size, expect: &risen {model_revision: {$above: $last.model_revision}}, as: last}
      - {op: move_entity, args: {entity_ids: $last.entity_ids, delta: [1, 0, 0]}, expect: *risen, as: last}
      - {op: delete_entity, args: {entity_ids: $last.entity_ids}, expect: *risen}

  - id: revision/reading-leaves-it
    title: Reads report the revision of the last edit
    rule: OP-6
    steps:
      - *box
      - {op: get_geometry, args: {entity_ids: $box.entity_ids}, expect: &same {model_revision: $box.model_revision}}
      - {op: query_entities, args: {entity_ids: $box.entity_ids, measure: true}, expect: *same}
      - {client: b, op: get_scene_info, expect: *same}

  - id: revision/camera-leaves-it
    title: Moving the camera is no edit
    rule: OP-6
    steps: [*box, {op: set_camera_view, args: {view_preset: top}, model: unchanged}]

  - id: revision/rises-with-a-tool
    title: An edit by a tool raises the revision too
    rule: OP-6
    steps:
      - {op: get_scene_info, as: last}
      - {tool: create_component, args: {type: cube, dimensions: [1, 1, 1]}}
      - {op: get_scene_info, expect: *risen}

  - id: revision/rises-with-undo
    title: An undo raises the revision; it does not go back
    rule: OP-6
    steps: [{op: create_box, args: *size, as: last}, {tool: undo}, {op: get_scene_info, expect: *risen}]

  - id: revision/rises-with-ruby
    title: An edit made behind the bridge's back raises the revision
    rule: OP-6
    steps:
      - {op: create_box, args: *size, as: last}
      - {tool: eval_ruby, args: {code: "Sketchup.active_model.find_entity_by_id(${last.id}).name = 'renamed'"}}
      - {op: get_scene_info, expect: *risen}

  - id: undo/operation-with-tag-and-material
    title: One undo takes back a box together with its new tag and material
    rule: OP-6
    steps:
      - *box
      - *remember
      - {op: create_box, args: {<<: *size, layer: $tag, material_id: "#c3b2a1", attributes: {notes: {a: 1}}}}
      - tool: undo
      - *as_before

  - id: undo/operation-on-several
    title: Moving two entities is one step
    rule: OP-6
    steps:
      - *box
      - {<<: *box, as: twin}
      - *remember
      - {op: move_entity, args: {entity_ids: [$box.id, $twin.id], delta: [0, 7, 0]}}
      - tool: undo
      - *as_before
