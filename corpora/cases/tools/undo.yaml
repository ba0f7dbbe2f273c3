version: 1
profile: tools
needs: [scratch]
shared:
  brick: &brick {tool: create_component, args: {type: cube, dimensions: [40, 20, 10], name: $tag}, as: brick}
  remember: &remember {inspect: model, as: before}
  undo: &undo {tool: undo, expect: {ok: true}}
  as_before: &as_before {inspect: model, expect: {contents: $before.contents}}
cases:
  - id: undo/create
    title: One undo takes back a creation, and no more
    rule: TOOL-5
    steps: [*brick, *remember, {tool: create_component, args: {type: cylinder, dimensions: [50, 50, 50]}}, *undo, *as_before]

  - id: undo/transform
    title: A turn, a scale and a move in one call are one step
    rule: TOOL-5
    steps:
      - *brick
      - *remember
      - {tool: transform_component, args: {id: $brick.id, rotation: [10, 20, 30], scale: [2, 2, 2], position: [9, 9, 9]}}
      - *undo
      - *as_before

  - id: undo/delete
    title: A deleted entity comes back whole
    rule: TOOL-5
    steps:
      - *brick
      - {tool: delete_component, args: {id: $brick.id}}
      - *undo
      - {tool: find_components, args: {name: $tag}, expect: {components: [{bbox_mm: $brick.bbox_mm}]}}

  - id: undo/material
    title: Undoing a paint also removes the material that it made
    rule: TOOL-5
    steps:
      - *brick
      - *remember
      - {tool: set_material, args: {id: $brick.id, material: "#0a1b2c"}}
      - *undo
      - *as_before
      - {measure: $brick.id, expect: {materials: []}}

  - id: undo/layer
    title: Making a layer is a step
    rule: TOOL-5
    steps: [*brick, *remember, {tool: create_layer, args: {name: $tag}}, *undo, *as_before]

  - id: undo/boolean
    title: A boolean that consumes its operands is one step
    rule: TOOL-5
    steps:
      - *brick
      - {tool: create_component, args: {type: cube, position: [5, 5, 5], dimensions: [50, 50, 50], name: $tag}, as: cutter}
      - {tool: boolean_operation, args: {operation: difference, target_id: $brick.id, tool_id: $cutter.id, delete_originals: true}, as: cut}
      - *undo
      - {tool: find_components, args: {name: $tag}, expect: {components: {$unordered: [{bbox_mm: $brick.bbox_mm}, {bbox_mm: $cutter.bbox_mm}]}}}
      - {tool: get_component_info, args: {id: $cut.id}, error: -32602}

  - id: undo/last-first
    title: Steps are undone in reverse order
    rule: TOOL-5
    steps:
      - *brick
      - {tool: transform_component, args: {id: $brick.id, position: [100, 0, 0]}}
      - {tool: transform_component, args: {id: $brick.id, position: [200, 0, 0]}}
      - *undo
      - {tool: get_component_info, args: {id: $brick.id}, expect: {bbox_mm: {min: [100, 0, 0]}}}
      - *undo
      - {tool: get_component_info, args: {id: $brick.id}, expect: {bbox_mm: {min: [0, 0, 0]}}}

  - id: undo/before-the-next-request
    title: A read pipelined behind an undo already sees it
    rule: TOOL-5
    steps:
      - *brick
      - pipeline: [*undo, {tool: find_components, args: {name: $tag}, expect: {total: 0}}]

  - id: undo/failure-is-no-step
    title: A refused edit leaves nothing on the undo stack
    rule: TOOL-5
    steps:
      - *remember
      - *brick
      - {tool: set_material, args: {id: $brick.id, material: no such colour}, error: -32602}
      - *undo
      - *as_before

  - id: undo/reading-is-no-step
    title: Queries and screenshots leave nothing on the undo stack
    rule: TOOL-5
    steps:
      - *remember
      - *brick
      - tool: list_components
      - {tool: get_viewport_screenshot, args: {max_size: 64, view_preset: top, style: wireframe}}
      - *undo
      - *as_before

  - id: undo/nothing-to-undo
    title: On a fresh model, undo succeeds and changes nothing
    rule: TOOL-5
    setup: {}
    steps: [{<<: *undo, model: restored}]
