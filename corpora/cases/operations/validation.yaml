version: 1
profile: operations
shared:
  size: &size {corner: [0, 0, 0], width: 10, depth: 20, height: 30}
  box: &box {op: create_box, args: *size, as: box}
  wall: &wall {start: [0, 0, 0], end: [4000, 0, 0], height: 2400, thickness: 100, alignment: center}
  square: &square [[0, 0, 0], [100, 0, 0], [100, 100, 0], [0, 100, 0]]
  corners: &corners [[0, 0, 0], [60, 0, 0], [0, 40, 0], [0, 0, 30]]
  bad_vertices: &bad_vertices {code: -32602, data: {field: {$starts_with: vertices}}}
  bad_holes: &bad_holes {code: -32602, data: {field: {$starts_with: holes}}}
  bad_faces: &bad_faces {code: -32602, data: {field: {$starts_with: faces}}}
cases:
  - id: valid/face-of-two-points
    title: Two points make no face
    rule: VALID-1
    steps: [{op: create_face, args: {vertices: [[0, 0, 0], [10, 0, 0]]}, error: *bad_vertices}]

  - id: valid/face-repeats-a-point
    title: The same point twice in a row
    rule: VALID-1
    steps: [{op: create_face, args: {vertices: [[0, 0, 0], [10, 0, 0], [10, 0, 0], [0, 10, 0]]}, error: *bad_vertices}]

  - id: valid/face-closed-by-hand
    title: A last point that repeats the first is a duplicate
    rule: VALID-1
    steps: [{op: create_face, args: {vertices: [[0, 0, 0], [10, 0, 0], [0, 10, 0], [0, 0, 0]]}, error: *bad_vertices}]

  - id: valid/face-points-that-would-merge
    title: Points 0.02 mm apart are one point, and 0.06 mm apart are two
    rule: VALID-1
    steps:
      - {op: create_face, args: {vertices: [[0, 0, 0], [10, 0, 0], [10, 0.02, 0], [0, 10, 0]]}, error: *bad_vertices}
      - {op: create_face, args: {vertices: [[0, 0, 0], [10, 0, 0], [10, 0.06, 0], [0, 10, 0]]}}

  - id: valid/face-collinear
    title: Points on one line
    rule: VALID-1
    steps: [{op: create_face, args: {vertices: [[0, 0, 0], [10, 10, 10], [30, 30, 30]]}, error: *bad_vertices}]

  - id: valid/face-sliver
    title: A long triangle thinner than the tolerance is collinear
    rule: VALID-1
    steps: [{op: create_face, args: {vertices: [[0, 0, 0], [1000, 0, 0], [500, 0.01, 0]]}, error: *bad_vertices}]

  - id: valid/face-with-a-straight-corner
    title: Three collinear points are fine in a face that has area
    rule: VALID-1
    steps:
      - {op: create_face, args: {vertices: [[0, 0, 0], [50, 0, 0], [100, 0, 0], [0, 100, 0]]}, as: face}
      - {measure: $face.id, expect: {area_mm2: 5000}}

  - id: valid/face-not-flat
    title: One corner is out of the plane, and the message gives an amount
    rule: VALID-1
    steps:
      - op: create_face
        args: {vertices: [[0, 0, 0], [100, 0, 0], [100, 100, 5], [0, 100, 0]]}
        error: {<<: *bad_vertices, message: {$contains: mm}}

  - id: valid/face-nearly-flat
    title: A corner a thousandth of a millimetre out is in the plane
    rule: VALID-1
    steps: [{op: create_face, args: {vertices: [[0, 0, 0], [100, 0, 0], [100, 100, 0.001], [0, 100, 0]]}}]

  - id: valid/face-bow-tie
    title: An outline that crosses itself
    rule: VALID-1
    steps: [{op: create_face, args: {vertices: [[0, 0, 0], [100, 100, 0], [100, 0, 0], [0, 50, 0]]}, error: *bad_vertices}]

  - id: valid/face-touches-itself
    title: A corner that lands on another edge
    rule: VALID-1
    steps: [{op: create_face, args: {vertices: [[0, 0, 0], [100, 0, 0], [100, 100, 0], [50, 0, 0], [0, 100, 0]]}, error: *bad_vertices}]

  - id: valid/hole-outside
    title: A hole beside the face
    rule: VALID-1
    steps: [{op: create_face, args: {vertices: *square, holes: [[[200, 0, 0], [210, 0, 0], [200, 10, 0]]]}, error: *bad_holes}]

  - id: valid/hole-across-the-edge
    title: A hole that crosses the outline
    rule: VALID-1
    steps: [{op: create_face, args: {vertices: *square, holes: [[[90, 40, 0], [110, 50, 0], [90, 60, 0]]]}, error: *bad_holes}]

  - id: valid/hole-off-the-plane
    title: A hole above the face
    rule: VALID-1
    steps: [{op: create_face, args: {vertices: *square, holes: [[[10, 10, 5], [20, 10, 5], [10, 20, 5]]]}, error: -32602}]

  - id: valid/hole-inside-a-hole
    title: A hole inside another hole
    rule: VALID-1
    steps:
      - op: create_face
        args: {vertices: *square, holes: [[[10, 10, 0], [90, 10, 0], [10, 90, 0]], [[20, 20, 0], [30, 20, 0], [20, 30, 0]]]}
        error: *bad_holes

  - id: valid/size-zero
    title: A box of no height
    rule: VALID-2
    steps: [{op: create_box, args: {<<: *size, height: 0}, error: {code: -32602, data: {field: height}}}]

  - id: valid/size-negative
    title: A negative width is refused, and quoted
    rule: VALID-2
    steps: [{op: create_box, args: {<<: *size, width: -75}, error: {code: -32602, message: {$contains: "-75"}, data: {field: width}}}]

  - id: valid/size-at-the-tolerance
    title: A size must be above 0.0254 mm
    rule: VALID-2
    steps:
      - {op: create_box, args: {<<: *size, depth: 0.0254}, error: {code: -32602, data: {field: depth}}}
      - {op: create_box, args: {<<: *size, depth: 0.03}, expect: {spatial_delta: {volume_mm3: =10 * 0.03 * 30}}}

  - id: valid/size-overflows
    title: A number too large for a double is refused, as JSON or as a size
    rule: VALID-2
    steps:
      - model: unchanged
        steps:
          - send:
              - framed:
                  - text: '{"jsonrpc":"2.0","id":1,"method":"execute_operation","params":{"operation_id":"a",'
                  - text: '"operation_type":"create_box","payload":{"name":"${tag}","corner":[0,0,0],"width":1e999,"depth":1,"height":1}}}'
          - receive: {error: {code: {$any_of: [-32602, -32700]}}}

  - id: valid/size-beyond-the-world
    title: A size may be 1,000 km, and no more
    rule: VALID-2
    steps:
      - {op: create_box, args: {<<: *size, width: =10^9 + 1}, error: {code: -32602, data: {field: width}}}
      - {op: create_box, args: {<<: *size, width: =10^9}}

  - id: valid/point-beyond-the-world
    title: A coordinate beyond 1,000 km
    rule: VALID-2
    steps: [{op: create_box, args: {<<: *size, corner: [0, =-2 * 10^9, 0]}, error: {code: -32602, data: {field: {$starts_with: corner}}}}]

  - id: valid/wall-without-thickness
    title: A wall of no thickness
    rule: VALID-2
    steps: [{op: create_wall, args: {<<: *wall, thickness: 0}, error: {code: -32602, data: {field: thickness}}}]

  - id: valid/component-without-depth
    title: A component's dimensions are sizes too
    rule: VALID-2
    steps:
      - op: place_component
        args:
          component_id: $tag
          position: [0, 0, 0]
          dimensions: {width: 10, depth: 0, height: 10}
          procedural_fallback: [{vertices: *corners, faces: [{outer: [0, 2, 1]}, {outer: [0, 1, 3]}, {outer: [0, 3, 2]}, {outer: [1, 2, 3]}]}]
        error: {code: -32602, data: {field: {$starts_with: dimensions}}}

  - id: valid/wall-without-alignment
    title: A wall's alignment is never guessed
    rule: VALID-3
    steps:
      - op: create_wall
        args: {start: [0, 0, 0], end: [4000, 0, 0], height: 2400, thickness: 100}
        error: {code: -32602, data: {field: alignment}}

  - id: valid/wall-with-unknown-alignment
    title: An alignment that is not one of the three
    rule: VALID-3
    steps: [{op: create_wall, args: {<<: *wall, alignment: left}, error: {code: -32602, data: {field: alignment}}}]

  - id: valid/wall-without-length
    title: A wall whose ends would merge
    rule: VALID-3
    steps: [{op: create_wall, args: {<<: *wall, end: [0.01, 0, 0]}, error: {code: -32602, data: {field: {$starts_with: end}}}}]

  - id: valid/wall-on-a-slope
    title: A wall whose ends are at different heights, and by how much
    rule: VALID-3
    steps: [{op: create_wall, args: {<<: *wall, end: [4000, 0, 125]}, error: {code: -32602, message: {$contains: "125"}, data: {field: {$starts_with: end}}}}]

  - id: valid/solid-open
    title: A solid with a face missing
    rule: VALID-4
    steps: [{op: create_solid, args: {vertices: *corners, faces: [{outer: [0, 2, 1]}, {outer: [0, 1, 3]}, {outer: [0, 3, 2]}]}, error: *bad_faces}]

  - id: valid/solid-with-one-face-reversed
    title: A solid whose faces disagree about the outside
    rule: VALID-4
    steps:
      - op: create_solid
        args: {vertices: *corners, faces: [{outer: [0, 1, 2]}, {outer: [0, 1, 3]}, {outer: [0, 3, 2]}, {outer: [1, 2, 3]}]}
        error: *bad_faces

  - id: valid/solid-inside-out
    title: A solid whose faces all point inward
    rule: VALID-4
    steps:
      - op: create_solid
        args: {vertices: *corners, faces: [{outer: [0, 1, 2]}, {outer: [0, 3, 1]}, {outer: [0, 2, 3]}, {outer: [1, 3, 2]}]}
        error: *bad_faces

  - id: valid/solid-of-two-sides
    title: Two faces back to back enclose nothing
    rule: VALID-4
    steps: [{op: create_solid, args: {vertices: *square, faces: [{outer: [0, 1, 2, 3]}, {outer: [3, 2, 1, 0]}]}, error: *bad_faces}]

  - id: valid/solid-without-faces
    title: A solid of no faces
    rule: VALID-4
    steps: [{op: create_solid, args: {vertices: *corners, faces: []}, error: *bad_faces}]

  - id: valid/solid-index-out-of-range
    title: A face names a vertex that is not there
    rule: VALID-4
    steps:
      - op: create_solid
        args: {vertices: *corners, faces: [{outer: [0, 2, 1]}, {outer: [0, 1, 4]}, {outer: [0, 4, 2]}, {outer: [1, 2, 4]}]}
        error: *bad_faces

  - id: valid/solid-negative-index
    title: A negative index does not count from the end
    rule: VALID-4
    steps:
      - op: create_solid
        args: {vertices: *corners, faces: [{outer: [0, 2, 1]}, {outer: [0, 1, -1]}, {outer: [0, -1, 2]}, {outer: [1, 2, -1]}]}
        error: *bad_faces

  - id: valid/solid-four-faces-on-an-edge
    title: Two shells that share an edge are not a solid
    rule: VALID-4
    steps:
      - op: create_solid
        args:
          vertices: [[0, 0, 0], [60, 0, 0], [0, 40, 0], [0, 0, 30], [-60, 0, 0], [0, -40, 0]]
          faces:
            [{outer: [0, 2, 1]}, {outer: [0, 1, 3]}, {outer: [0, 3, 2]}, {outer: [1, 2, 3]},
             {outer: [0, 5, 4]}, {outer: [0, 4, 3]}, {outer: [0, 3, 5]}, {outer: [4, 5, 3]}]
        error: *bad_faces

  - id: valid/solid-with-a-warped-face
    title: A closed pyramid whose base is not flat
    rule: VALID-4
    steps:
      - op: create_solid
        args:
          vertices: [[0, 0, 0], [100, 0, 0], [100, 100, 9], [0, 100, 0], [50, 50, 80]]
          faces: [{outer: [3, 2, 1, 0]}, {outer: [0, 1, 4]}, {outer: [1, 2, 4]}, {outer: [2, 3, 4]}, {outer: [3, 0, 4]}]
        error: *bad_faces

  - id: valid/reshape-to-an-open-solid
    title: A refused reshape leaves the old faces
    rule: VALID-4
    steps: [*box, {op: reshape_solid, args: {entity_id: $box.id, vertices: *corners, faces: [{outer: [0, 2, 1]}]}, error: *bad_faces}]

  - id: valid/scale-by-zero
    title: A factor of zero on one axis
    rule: VALID-5
    steps:
      - *box
      - {op: scale_entity, args: {entity_ids: $box.entity_ids, center: [0, 0, 0], scale: [1, 1, 0]}, error: {code: -32602, data: {field: {$starts_with: scale}}}}

  - id: valid/matrix-of-rank-two
    title: A matrix with no zero column that still flattens
    rule: VALID-5
    steps:
      - *box
      - op: transform_entity
        args: {entity_ids: $box.entity_ids, matrix: [1, 2, 3, 0, 4, 5, 6, 0, 7, 8, 9, 0, 0, 0, 0, 1]}
        error: &bad_matrix {code: -32602, data: {field: {$starts_with: matrix}}}

  - id: valid/matrix-in-rows
    title: A row-major matrix is not affine
    rule: VALID-5
    steps: [*box, {op: transform_entity, args: {entity_ids: $box.entity_ids, matrix: [1, 0, 0, 50, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]}, error: *bad_matrix}]

  - id: valid/rotation-without-an-axis
    title: An axis of no length
    rule: VALID-5
    steps:
      - *box
      - {op: rotate_entity, args: {entity_ids: $box.entity_ids, center: [0, 0, 0], axis: [0, 0, 0], angle: 90}, error: {code: -32602, data: {field: {$starts_with: axis}}}}

  - id: valid/small-scale-is-not-singular
    title: A thousandth on every axis is a small scale, though its determinant is 1e-9
    rule: VALID-5
    steps:
      - {op: create_box, args: {corner: [0, 0, 0], width: 10000, depth: 10000, height: 10000}, as: box}
      - {op: scale_entity, args: {entity_ids: $box.entity_ids, center: [0, 0, 0], scale: 0.001}, expect: {spatial_delta: {volume_mm3: 1000}}}

  - id: valid/bounds-inverted
    title: A minimum above its maximum on one axis
    rule: VALID-6
    steps: [{op: query_entities, args: {bounds: {min: [0, 10, 0], max: [5, 5, 5]}}, error: {code: -32602, data: {field: {$starts_with: bounds}}}}]

  - id: valid/bounds-of-a-point
    title: A minimum equal to its maximum is a point, and is fine
    rule: VALID-6
    steps: [*box, {op: query_entities, args: {entity_ids: $box.entity_ids, bounds: {min: [5, 5, 5], max: [5, 5, 5]}}, expect: {total: 1}}]

  - id: limit/query-rows
    title: A query returns at most 100,000 rows
    rule: VALID-7
    steps:
      - {op: query_entities, args: {project: $tag, limit: 100000}}
      - {op: query_entities, args: {project: $tag, limit: 100001}, error: {code: -32602, data: {field: limit}}}

  - id: limit/image-side
    title: A picture's side is at most 16,000 pixels
    rule: VALID-7
    steps:
      - {op: capture_design, args: {width: 16000, height: 1}}
      - {op: capture_design, args: {width: 16001, height: 1}, error: {code: -32602, data: {field: width}}}

  - id: limit/nesting
    title: Groups nest 64 deep, and no deeper
    rule: VALID-7
    needs: [scratch]
    steps:
      - {<<: *box, as: top}
      - {repeat: 63, op: create_group, args: {entity_ids: $top.entity_ids}, as: top}
      - {op: create_group, args: {entity_ids: $top.entity_ids}, error: -32602}
