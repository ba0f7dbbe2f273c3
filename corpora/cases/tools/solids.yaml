version: 1
profile: tools
needs: [solids]
shared:
  block: &block {tool: create_component, args: {type: cube, dimensions: [100, 100, 100], name: $tag}, as: block}
  # It shares 40 x 30 x 20 with the block.
  corner: &corner {tool: create_component, args: {type: cube, position: [60, 70, 80], dimensions: [50, 50, 50], name: $tag}, as: other}
  beside: &beside {tool: create_component, args: {type: cube, position: [100, 0, 0], dimensions: [50, 100, 100]}, as: other}
  apart: &apart {tool: create_component, args: {type: cube, position: [200, 0, 0], dimensions: [10, 10, 10]}, as: other}
  inside: &inside {tool: create_component, args: {type: cube, position: [40, 40, 40], dimensions: [20, 20, 20]}, as: other}
  operands: &operands {target_id: $block.id, tool_id: $other.id}
  union: &union {tool: boolean_operation, args: {<<: *operands, operation: union}, as: result}
  difference: &difference {tool: boolean_operation, args: {<<: *operands, operation: difference}, as: result}
  intersection: &intersection {tool: boolean_operation, args: {<<: *operands, operation: intersection}, as: result}
cases:
  - id: boolean/union
    title: A union counts the shared part once
    rule: SOLID-1
    steps:
      - *block
      - *corner
      - {<<: *union, expect: {name: Union, type: group, bbox_mm: {min: [0, 0, 0], max: [110, 120, 130]}}}
      - {measure: $result.id, expect: {closed: true, volume_mm3: =100^3 + 50^3 - 40*30*20}}

  - id: boolean/difference
    title: A difference is the target minus the tool, not the reverse
    rule: SOLID-1
    steps:
      - *block
      - *corner
      - {<<: *difference, expect: {name: Difference, bbox_mm: {min: [0, 0, 0], max: [100, 100, 100]}}}
      - {measure: $result.id, expect: {closed: true, faces: 9, volume_mm3: =100^3 - 40*30*20}}

  - id: boolean/intersection
    title: An intersection is the shared part
    rule: SOLID-1
    steps:
      - *block
      - *corner
      - {<<: *intersection, expect: {name: Intersection, bbox_mm: {min: [60, 70, 80], max: [100, 100, 100]}}}
      - {measure: $result.id, expect: {closed: true, faces: 6, volume_mm3: =40*30*20}}

  - id: boolean/operands-survive
    title: The operands keep their ids and shapes, and no copy is left behind
    rule: SOLID-1
    steps:
      - *block
      - *corner
      - {tool: get_model_info, as: before}
      - *difference
      - {tool: get_model_info, expect: {entity_count: =$before.entity_count + 1}}
      - {measure: [$block.id, $other.id], expect: {faces: 12, volume_mm3: =100^3 + 50^3}}

  - id: boolean/operands-deleted
    title: With delete_originals, only the result is left
    rule: SOLID-1
    steps:
      - *block
      - *corner
      - {tool: boolean_operation, args: {<<: *operands, operation: union, delete_originals: true}, as: result}
      - {tool: get_component_info, args: {id: $block.id}, error: -32602}
      - {tool: get_component_info, args: {id: $other.id}, error: -32602}
      - {tool: get_component_info, args: {id: $result.id}, expect: {depth: 0}}

  - id: boolean/moved-operands
    title: Operands count where their transformations put them
    rule: SOLID-1
    steps:
      - *block
      - *apart
      - {tool: transform_component, args: {id: $block.id, position: [1000, 0, 0]}}
      - {tool: transform_component, args: {id: $other.id, scale: [2, 3, 4], position: [1090, 90, 90]}}
      - {<<: *intersection, expect: {bbox_mm: {min: [1090, 90, 90], max: [1100, 100, 100]}}}

  - id: boolean/mirrored-operand
    title: A mirrored tool still cuts, and does not add
    rule: SOLID-1
    steps:
      - *block
      - *corner
      - {tool: transform_component, args: {id: $other.id, scale: [-1, 1, 1]}}
      - *difference
      - {measure: $result.id, expect: {closed: true, volume_mm3: =100^3 - 40*30*20}}

  - id: boolean/result-as-operand
    title: A result can be cut again
    rule: SOLID-1
    steps:
      - *block
      - *corner
      - {<<: *difference, as: block}
      - {tool: create_component, args: {type: cube, position: [-5, -5, -5], dimensions: [15, 15, 15]}, as: other}
      - *difference
      - {measure: $result.id, expect: {closed: true, faces: 12, volume_mm3: =100^3 - 40*30*20 - 10^3}}

  - id: boolean/touching-union
    title: Boxes that share a whole side become one box
    rule: SOLID-2
    steps: [*block, *beside, *union, {measure: $result.id, expect: {closed: true, shells: 1, volume_mm3: =150*100*100, area_mm2: =2*100*100 + 4*150*100}}]

  - id: boolean/touching-difference
    title: A tool that only touches removes nothing
    rule: SOLID-2
    steps: [*block, *beside, *difference, {measure: $result.id, expect: {closed: true, faces: 6, volume_mm3: =100^3}}]

  - id: boolean/touching-intersection
    title: Boxes that only touch share nothing
    rule: SOLID-2
    steps: [*block, *beside, {<<: *intersection, expect: {bbox_mm: null}}]

  - id: boolean/coplanar-difference
    title: A tool flush with four sides shortens the block, and leaves no skin
    rule: SOLID-2
    steps:
      - *block
      - {tool: create_component, args: {type: cube, position: [70, 0, 0], dimensions: [30, 100, 100]}, as: other}
      - *difference
      - {measure: $result.id, expect: {faces: 6, area_mm2: =2*100*100 + 4*70*100, bounds: {max: [70, 100, 100]}}}

  - id: boolean/rotated-flush
    title: Flush faces off the axes leave no skin either
    rule: SOLID-2
    steps:
      - *block
      - {tool: create_component, args: {type: cube, position: [70, 0, 0], dimensions: [30, 100, 100]}, as: other}
      - {op: rotate_entity, args: {entity_ids: [$block.id, $other.id], center: [3, 5, 7], axis: [1, 2, 3], angle: 37}}
      - *difference
      - {measure: $result.id, expect: {closed: true, faces: 6, volume_mm3: =70*100*100, area_mm2: =2*100*100 + 4*70*100}}

  - id: boolean/nested-difference
    title: A tool wholly inside leaves a cavity
    rule: SOLID-2
    steps: [*block, *inside, *difference, {measure: $result.id, expect: {closed: true, voids: 1, volume_mm3: =100^3 - 20^3}}]

  - id: boolean/nested-union
    title: A tool wholly inside adds nothing
    rule: SOLID-2
    steps: [*block, *inside, *union, {measure: $result.id, expect: {faces: 6, volume_mm3: =100^3}}]

  - id: boolean/swallowed-target
    title: A target wholly inside the tool leaves nothing
    rule: SOLID-2
    steps:
      - *block
      - *inside
      - {tool: boolean_operation, args: {operation: difference, target_id: $other.id, tool_id: $block.id}, expect: {bbox_mm: null}}

  - id: boolean/identical-operands
    title: Two equal boxes in one place unite as one
    rule: SOLID-2
    steps: [*block, {<<: *block, as: other}, *union, {measure: $result.id, expect: {faces: 6, volume_mm3: =100^3}}]

  - id: boolean/disjoint-union
    title: Boxes that are apart make one group of two shells
    rule: SOLID-2
    steps: [*block, *apart, *union, {measure: $result.id, expect: {bodies: 1, shells: 2, volume_mm3: =100^3 + 10^3}}]

  - id: boolean/disjoint-intersection
    title: Boxes that are apart share nothing
    rule: SOLID-2
    steps: [*block, *apart, {<<: *intersection, expect: {bbox_mm: null}}]

  - id: boolean/cut-in-two
    title: A slot right through leaves two pieces
    rule: SOLID-2
    steps:
      - *block
      - {tool: create_component, args: {type: cube, position: [45, -10, -10], dimensions: [10, 120, 120]}, as: other}
      - *difference
      - {measure: $result.id, expect: {shells: 2, faces: 12, volume_mm3: =90*100*100}}

  - id: boolean/edge-contact-says-so
    title: Boxes that meet only along an edge unite, and the reply says where that is no solid
    rule: SOLID-2
    steps:
      - *block
      - {tool: create_component, args: {type: cube, position: [100, 100, 0], dimensions: [10, 10, 100]}, as: other}
      - <<: *union
        expect:
          volume_mm3: =100^3 + 10*10*100
          warnings: [{kind: not_solid, message: {$contains: not a solid}, bounding_box: {min: [100, 100, 0], max: [100, 100, 100]}}]

  - id: boolean/edge-contact-keeps-its-volume
    title: Two pockets that touch at a corner leave no solid, but every reply has its true volume
    rule: OP-2
    steps:
      - {op: create_box, args: {corner: [0, 0, 0], width: 200, depth: 100, height: 18}, as: block}
      - {op: create_box, args: {corner: [10, 10, 12], width: 10, depth: 10, height: 6}, as: other}
      - {op: boolean_operation, args: {<<: *operands, operation: difference}, expect: {warnings: {$absent: true}}, as: block}
      - {op: create_box, args: {corner: [20, 20, 12], width: 10, depth: 10, height: 6}, as: other}
      - op: boolean_operation
        args: {<<: *operands, operation: difference}
        expect:
          spatial_delta: &left {volume_mm3: =200*100*18 - 2 * 10*10*6}
          warnings: [{kind: not_solid, bounding_box: {min: [20, 20, 12], max: [20, 20, 18]}}]
        as: result
      - {op: move_entity, args: {entity_ids: $result.entity_ids, delta: [0, 0, 50]}, expect: {spatial_delta: *left}}
      - {op: query_entities, args: {entity_ids: $result.entity_ids, measure: true}, expect: {entities: [{measures: *left}]}}

  - id: boolean/crowded-corners
    title: A cone that grazes a cylinder leaves only sound faces
    rule: SOLID-4
    steps:
      - {tool: create_component, args: {type: cylinder, position: [0, 2, 0], dimensions: [20, 20, 18]}, as: block}
      - {tool: transform_component, args: {id: $block.id, rotation: [0.5, 0.1, 0]}}
      - {tool: create_component, args: {type: cone, dimensions: [8, 8, 10]}, as: other}
      - {tool: transform_component, args: {id: $other.id, rotation: [0.1, 1, 5]}}
      - {<<: *union, expect: {warnings: {$absent: true}}}
      - {op: get_geometry, args: {entity_ids: [$result.id]}, as: read}
      - {op: create_solid, args: {vertices: $read.bodies.0.mesh.vertices, faces: $read.bodies.0.mesh.faces}}

  - id: boolean/open-tool
    title: A lone face cannot cut
    rule: SOLID-3
    steps:
      - *block
      - {op: create_face, args: {vertices: [[-10, -10, 50], [200, -10, 50], [-10, 200, 50]]}, as: other}
      - {<<: *difference, error: -32603}

  - id: boolean/open-target-keeps-operands
    title: A failed boolean deletes nothing, even with delete_originals
    rule: SOLID-3
    steps:
      - tool: eval_ruby
        args: {code: "g = Sketchup.active_model.entities.add_group; g.entities.add_face([0, 0, 1], [9, 0, 1], [0, 9, 1]); g.entityID"}
        as: sheet
      - *block
      - {tool: boolean_operation, args: {operation: union, target_id: $sheet, tool_id: $block.id, delete_originals: true}, error: -32603}

  - id: boolean/group-of-groups
    title: A group that holds another is not a solid
    rule: SOLID-3
    steps:
      - *corner
      - {op: create_group, args: {entity_ids: [$other.id]}, as: other}
      - *block
      - {<<: *union, error: -32603}

  - id: boolean/square-hole
    title: A cube with a square hole through it has ten faces
    rule: SOLID-4
    steps:
      - *block
      - {tool: create_component, args: {type: cube, position: [40, 40, -10], dimensions: [20, 20, 120]}, as: other}
      - *difference
      - {measure: $result.id, expect: {closed: true, faces: 10, holes: 2, volume_mm3: =100^3 - 20*20*100}}

  - id: boolean/round-hole
    title: A drilled hole has one face for each segment
    rule: SOLID-4
    steps:
      - *block
      - {tool: create_component, args: {type: cylinder, position: [30, 30, -10], dimensions: [40, 40, 120]}, as: other}
      - *difference
      - {measure: $result.id, expect: {closed: true, faces: =6 + 24, holes: 2, volume_mm3: =100^3 - 12 * 20^2 * sin(15) * 100}}

  - id: boolean/coplanar-faces-merge
    title: An L made of two boxes has eight faces
    rule: SOLID-4
    steps:
      - *block
      - {tool: create_component, args: {type: cube, position: [50, 0, 0], dimensions: [150, 40, 100]}, as: other}
      - *union
      - {measure: $result.id, expect: {closed: true, faces: 8}}

  - id: boolean/keeps-materials
    title: Faces from each operand keep their paint
    rule: SOLID-4
    steps:
      - *block
      - *corner
      - {tool: set_material, args: {id: $block.id, material: red}}
      - {tool: set_material, args: {id: $other.id, material: blue}}
      - *union
      - {measure: $result.id, expect: {materials: [blue, red]}}
