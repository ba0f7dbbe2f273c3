version: 1
profile: operations
shared:
  size: &size {corner: [0, 0, 0], width: 10, depth: 20, height: 30}
  wall: &wall {start: [0, 0, 0], end: [4000, 0, 0], height: 2400, thickness: 100}
  square: &square [[0, 0, 0], [100, 0, 0], [100, 100, 0], [0, 100, 0]]
  # The corner that a plane through [60, 0, 0], [0, 40, 0] and [0, 0, 30] cuts off.
  wedge: &wedge
    vertices: [[0, 0, 0], [60, 0, 0], [0, 40, 0], [0, 0, 30]]
    faces: [{outer: [0, 2, 1]}, {outer: [0, 1, 3]}, {outer: [0, 3, 2]}, {outer: [1, 2, 3]}]
  chair: &chair
    component_id: $tag
    dimensions: {width: 600, depth: 200, height: 90}
    position: [1000, 2000, 50]
    procedural_fallback: [*wedge]
cases:
  - id: box/is-one-top-level-solid
    title: A box is one group with six faces, from its minimum corner
    rule: OP-7
    steps:
      - {op: create_box, args: {corner: [-1, -2, -3], width: 10, depth: 20, height: 30}, as: box}
      - {op: query_entities, args: {entity_ids: $box.entity_ids, recursive: true}, expect: {entities: [{type: group, depth: 0}]}}
      - {measure: $box.id, expect: {faces: 6, closed: true, volume_mm3: 6000, bounds: {min: [-1, -2, -3], max: [9, 18, 27]}}}

  - id: box/on-the-ground
    title: A box at z = 0 goes up, and faces outward
    rule: OP-7
    steps:
      - {op: create_box, args: *size, as: box}
      - {measure: $box.id, expect: {volume_mm3: 6000, bounds: {min: [0, 0, 0], max: [10, 20, 30]}}}

  - id: box/far-from-the-origin
    title: A small box a kilometre away keeps its size
    rule: OP-7
    steps:
      - op: create_box
        args: {corner: [1000000, -1000000, 0], width: 1.5, depth: 2.5, height: 4}
        expect: {spatial_delta: {volume_mm3: 15}}

  - id: box/name-and-attributes
    title: The name, and attributes of each type, are kept
    rule: OP-7
    steps:
      - {value: {notes: {text: "a \"quoted\" 客厅", flag: false, count: -7, ratio: 0.5}, other: {count: 1}}, as: attributes}
      - {op: create_box, args: {<<: *size, name: "${tag} shelf", attributes: $attributes}, as: box}
      - op: query_entities
        args: {entity_ids: $box.entity_ids}
        expect: {entities: [{name: "${tag} shelf", attributes: {$exactly: $attributes}}]}

  - id: box/tag-is-made-once
    title: A missing tag is made, and then reused
    rule: OP-7
    steps:
      - {op: get_scene_info, as: before}
      - {repeat: 2, op: create_box, args: {<<: *size, layer: $tag}}
      - {op: query_entities, args: {layer: $tag}, expect: {total: 2}}
      - {op: get_scene_info, expect: {scene_info: {layers: {$contains: $tag, $length: =$before.scene_info.layers.length + 1}}}}

  - id: box/material-shows-on-its-faces
    title: The group's material, named in lower case, shows on its faces
    rule: OP-7
    steps:
      - {op: create_box, args: {<<: *size, material_id: Orange}, as: box}
      - {op: query_entities, args: {entity_ids: $box.entity_ids}, expect: {entities: [{material_id: orange}]}}
      - {measure: $box.id, expect: {materials: [orange]}}

  - id: box/translucent-material
    title: The last two of eight hexadecimal digits are the opacity
    rule: OP-7
    steps:
      - {op: create_box, args: {<<: *size, material_id: "#10203080"}, as: box}
      - {op: get_geometry, args: {entity_ids: $box.entity_ids}, expect: {bodies: [{colors: {"#10203080": [16, 32, 48, 128]}}]}}

  - id: face/on-the-ground-faces-up
    title: An anticlockwise face at z = 0 faces up, though SketchUp would turn it down
    rule: OP-7
    steps:
      - {op: create_face, args: {vertices: *square}, expect: {spatial_delta: {volume_mm3: 0}}, as: face}
      - {measure: $face.id, expect: {faces: 1, facing: [0, 0, 10000]}}

  - id: face/clockwise-faces-down
    title: A clockwise face above the ground faces down
    rule: OP-7
    steps:
      - {op: create_face, args: {vertices: [[0, 0, 9], [0, 40, 9], [30, 0, 9]]}, as: face}
      - {measure: $face.id, expect: {facing: [0, 0, -600]}}

  - id: face/slanting
    title: A face in no axis plane
    rule: OP-7
    steps:
      - {op: create_face, args: {vertices: [[0, 0, 0], [100, 0, 0], [100, 30, 40], [0, 30, 40]]}, as: face}
      - {measure: $face.id, expect: {faces: 1, area_mm2: =100 * 50}}

  - id: face/concave
    title: An L is one face
    rule: OP-7
    steps:
      - {op: create_face, args: {vertices: [[50, 50, 0], [50, 100, 0], [0, 100, 0], [0, 0, 0], [100, 0, 0], [100, 50, 0]]}, as: face}
      - {measure: $face.id, expect: {faces: 1, facing: [0, 0, =100*100 - 50*50]}}

  - id: face/holes-of-either-winding
    title: Holes are holes whichever way they wind, and are not filled
    rule: OP-7
    steps:
      - op: create_face
        args:
          vertices: *square
          holes: [[[10, 10, 0], [30, 10, 0], [30, 30, 0], [10, 30, 0]], [[60, 60, 0], [60, 70, 0], [70, 70, 0], [70, 60, 0]]]
        as: face
      - {measure: $face.id, expect: {faces: 1, holes: 2, area_mm2: =100^2 - 20^2 - 10^2}}

  - id: face/never-merges
    title: Overlapping faces in one plane stay whole
    rule: OP-7
    steps:
      - {op: create_face, args: {vertices: *square}, as: first}
      - {op: create_face, args: {vertices: [[50, 50, 0], [150, 50, 0], [150, 150, 0], [50, 150, 0]]}, as: second}
      - {measure: [$first.id, $second.id], expect: {bodies: 2, faces: 2, area_mm2: 20000}}

  - id: wall/inner-is-on-the-left
    title: An inner wall along +X lies on the +Y side
    rule: OP-7
    steps: [{op: create_wall, args: {<<: *wall, alignment: inner}, expect: {spatial_delta: {bounding_box: {min: [0, 0, 0], max: [4000, 100, 2400]}}}}]

  - id: wall/outer-is-on-the-right
    title: An outer wall along +X lies on the -Y side
    rule: OP-7
    steps: [{op: create_wall, args: {<<: *wall, alignment: outer}, expect: {spatial_delta: {bounding_box: {min: [0, -100, 0], max: [4000, 0, 2400]}}}}]

  - id: wall/center-straddles
    title: A centred wall has half its thickness on each side
    rule: OP-7
    steps: [{op: create_wall, args: {<<: *wall, alignment: center}, expect: {spatial_delta: {bounding_box: {min: [0, -50, 0], max: [4000, 50, 2400]}}}}]

  - id: wall/left-follows-the-direction
    title: An inner wall that runs towards -Y, on an upper floor, lies on the +X side
    rule: OP-7
    steps:
      - op: create_wall
        args: {start: [0, 3000, 2700], end: [0, 0, 2700], height: 2400, thickness: 120, alignment: inner}
        as: wall
      - {measure: $wall.id, expect: {closed: true, volume_mm3: =3000*120*2400, bounds: {min: [0, 0, 2700], max: [120, 3000, 5100]}}}

  - id: wall/slanting
    title: A slanting wall's thickness is square to its line
    rule: OP-7
    steps:
      - op: create_wall
        args: {start: [0, 0, 0], end: [3000, 4000, 0], height: 100, thickness: 50, alignment: inner}
        expect: {spatial_delta: {bounding_box: {min: [-40, 0, 0], max: [3000, 4030, 100]}}}

  - id: solid/tetrahedron
    title: A solid is built from its faces as given
    rule: OP-7
    steps:
      - {op: create_solid, args: *wedge, expect: {spatial_delta: {volume_mm3: =60*40*30 / 6}}, as: solid}
      - {measure: $solid.id, expect: {faces: 4, closed: true, volume_mm3: =60*40*30 / 6}}

  - id: solid/with-holes
    title: A triangular tube has faces with holes
    rule: OP-7
    steps:
      - op: create_solid
        args:
          vertices:
            - {$repeat: {times: 2, of: [0, 0, =$i * 10]}}
            - {$repeat: {times: 2, of: [100, 0, =$i * 10]}}
            - {$repeat: {times: 2, of: [0, 100, =$i * 10]}}
            - {$repeat: {times: 2, of: [10, 10, =$i * 10]}}
            - {$repeat: {times: 2, of: [50, 10, =$i * 10]}}
            - {$repeat: {times: 2, of: [10, 50, =$i * 10]}}
          faces:
            - {outer: [1, 3, 5], holes: [[7, 11, 9]]}
            - {outer: [0, 4, 2], holes: [[6, 8, 10]]}
            - {outer: [0, 2, 3, 1]}
            - {outer: [2, 4, 5, 3]}
            - {outer: [4, 0, 1, 5]}
            - {outer: [6, 7, 9, 8]}
            - {outer: [8, 9, 11, 10]}
            - {outer: [10, 11, 7, 6]}
        as: tube
      - {measure: $tube.id, expect: {faces: 8, holes: 2, closed: true, volume_mm3: =(100^2 - 40^2) / 2 * 10}}

  - id: solid/with-a-cavity
    title: A cavity's volume is taken off
    rule: OP-7
    steps:
      - op: create_solid
        args:
          vertices: [[0, 0, 0], [60, 0, 0], [0, 60, 0], [0, 0, 60], [5, 5, 5], [11, 5, 5], [5, 11, 5], [5, 5, 11]]
          faces:
            [{outer: [0, 2, 1]}, {outer: [0, 1, 3]}, {outer: [0, 3, 2]}, {outer: [1, 2, 3]},
             {outer: [4, 5, 6]}, {outer: [4, 7, 5]}, {outer: [4, 6, 7]}, {outer: [5, 7, 6]}]
        expect: {spatial_delta: {volume_mm3: =(60^3 - 6^3) / 6}}

  - id: solid/painted-face
    title: A face's own material wins over the group's
    rule: OP-7
    steps:
      - op: create_solid
        args:
          <<: *wedge
          material_id: white
          faces: [{outer: [0, 2, 1], material_id: black}, {outer: [0, 1, 3]}, {outer: [0, 3, 2]}, {outer: [1, 2, 3]}]
        as: solid
      - {measure: $solid.id, expect: {materials: [black, white]}}

  - id: group/keeps-members-in-place
    title: Grouped entities stay where they were, one level down
    rule: OP-7
    steps:
      - {op: create_box, args: {<<: *size, name: "${tag}-a"}, as: a}
      - {op: create_box, args: {<<: *size, corner: [100, 0, 0], name: "${tag}-b"}, as: b}
      - {op: move_entity, args: {entity_ids: $b.entity_ids, delta: [0, 0, 5]}}
      - {op: create_group, args: {entity_ids: [$a.id, $b.id], name: $tag}, expect: {spatial_delta: {volume_mm3: 12000}}, as: group}
      - op: query_entities
        args: {entity_ids: $group.entity_ids, recursive: true}
        expect:
          entities:
            $unordered:
              - {name: $tag, depth: 0}
              - {name: "${tag}-a", depth: 1, bounding_box: {min: [0, 0, 0]}}
              - {name: "${tag}-b", depth: 1, bounding_box: {min: [100, 0, 5]}}

  - id: group/of-a-nested-entity
    title: Only top-level entities can be grouped
    rule: OP-7
    steps:
      - {op: create_box, args: *size, as: box}
      - {op: create_group, args: {entity_ids: $box.entity_ids}, as: group}
      - {op: query_entities, args: {entity_ids: $group.entity_ids, recursive: true}, as: rows}
      - {op: create_group, args: {entity_ids: [$rows.entities.1.entityID]}, error: -32602}

  - id: place/fills-its-dimensions
    title: The shape is scaled to the dimensions, with the middle of its underside at the position
    rule: OP-11
    steps:
      - op: place_component
        args: *chair
        expect: {spatial_delta: {bounding_box: {min: [700, 1900, 50], max: [1300, 2100, 140]}, volume_mm3: =600*200*90 / 6}}
        as: chair
      - {op: query_entities, args: {entity_ids: $chair.entity_ids}, expect: {entities: [{type: component, depth: 0}]}}

  - id: place/turns-on-the-spot
    title: It turns about its own position, not about the origin
    rule: OP-11
    steps:
      - op: place_component
        args: {<<: *chair, rotation: 90}
        expect: {spatial_delta: {bounding_box: {min: [900, 1700, 50], max: [1100, 2300, 140]}}}

  - id: place/turns-anticlockwise
    title: The wedge's square corner swings from the south-west to the south
    rule: OP-11
    steps:
      - op: place_component
        args: {<<: *chair, dimensions: {width: 200, depth: 200, height: 90}, rotation: 45}
        expect: {spatial_delta: {bounding_box: {min: [=1000 - 100*sqrt(2), =2000 - 100*sqrt(2), 50], max: [=1000 + 100*sqrt(2), 2000, 140]}}}

  - id: place/says-it-fell-back
    title: A missing file falls back, and the result says why
    rule: OP-11
    needs: [secret]
    steps:
      - op: place_component
        args: {<<: *chair, skp_path: "${folder}/missing.skp"}
        expect: {placement_info: {fallback_used: true, fallback_reason: {$type: string}, definition_name: {$contains: $tag}}}

  - id: place/falls-back-from-a-bad-file
    title: A file that is no SketchUp model falls back too
    rule: OP-11
    needs: [secret, local]
    steps:
      - {write: bad.skp, args: not a model}
      - op: place_component
        args: {<<: *chair, skp_path: "${folder}/bad.skp"}
        expect: {placement_info: {fallback_used: true, fallback_reason: {$type: string}}}

  - id: place/shares-a-definition
    title: A second instance shares the first one's definition, at its own size
    rule: OP-11
    steps:
      - {op: place_component, args: *chair, as: first}
      - op: place_component
        args: {component_id: $tag, definition_of: $first.id, dimensions: {width: 60, depth: 20, height: 10}, position: [0, 0, 0]}
        expect:
          placement_info: {definition_name: $first.placement_info.definition_name}
          spatial_delta: {bounding_box: {min: [-30, -10, 0], max: [30, 10, 10]}}
      - {measure: $first.id, expect: {volume_mm3: =600*200*90 / 6}}

  - id: place/nothing-to-place
    title: With no file, definition or fallback, it is refused
    rule: OP-11
    steps: [{op: place_component, args: {<<: *chair, procedural_fallback: null}, error: -32602}]

  - id: place/bad-fallback
    title: An open fallback part is refused, and leaves no definition's tag behind
    rule: OP-11
    steps:
      - op: place_component
        args: {<<: *chair, layer: $tag, procedural_fallback: [*wedge, {<<: *wedge, faces: [{outer: [0, 2, 1]}]}]}
        error: {code: -32602, data: {field: {$starts_with: procedural_fallback}}}
