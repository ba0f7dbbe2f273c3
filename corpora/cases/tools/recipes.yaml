version: 1
profile: tools
needs: [recipes, solids]
shared:
  cube: &cube {tool: create_component, args: {type: cube, dimensions: [100, 100, 100], name: $tag}, as: body}
  # A triangle with 60° corners and sides of 100 √3, drawn out to 300.
  prism: &prism {tool: create_component, args: {type: cylinder, dimensions: [200, 200, 300], segments: 3}, as: body}
  # A slice 1 mm thick from the middle, whose volume is the area of the section.
  slice: &slice
    steps:
      - {tool: create_component, args: {type: cube, position: [-50, -50, 150], dimensions: [300, 300, 1]}, as: knife}
      - {tool: boolean_operation, args: {operation: intersection, target_id: $cut.id, tool_id: $knife.id}, as: slice}
  first: &first {tool: create_component, args: {type: cube, position: [0, 0, 10], dimensions: [200, 120, 60], name: "${tag}-1"}, as: first}
  along_x: &along_x {tool: create_component, args: {type: cube, position: [200, 0, 10], dimensions: [200, 120, 60], name: "${tag}-2"}, as: second}
  tenon: &tenon
    steps:
      - {tool: create_mortise_tenon, args: &tenon_args {mortise_id: $first.id, tenon_id: $second.id, width: 40, height: 20, depth: 15}, as: joint}
      - {value: [$joint.mortise.id, $joint.tenon.id], as: boards}
  dovetail: &dovetail
    steps:
      - {tool: create_dovetail, args: {tail_id: $first.id, pin_id: $second.id, width: 90, height: 60, depth: 15}, as: joint}
      - {value: [$joint.tail.id, $joint.pin.id], as: boards}
  fingers: &fingers
    steps:
      - {tool: create_finger_joint, args: {board1_id: $first.id, board2_id: $second.id, width: 100, height: 60, depth: 10}, as: joint}
      - {value: [$joint.board1.id, $joint.board2.id], as: boards}
  # Both boards are solids that are no longer plain boxes; they share no volume, and together have no void.
  mates: &mates
    steps:
      - {measure: $boards.0, expect: &shaped {bodies: 1, shells: 1, closed: true, faces: {$above: 6}}}
      - {measure: $boards.1, expect: *shaped}
      - {tool: boolean_operation, args: {operation: intersection, target_id: $boards.0, tool_id: $boards.1}, expect: {bbox_mm: null}}
      - {tool: boolean_operation, args: {operation: union, target_id: $boards.0, tool_id: $boards.1}, as: whole}
      - {measure: $whole.id, expect: {shells: 1, voids: 0, holes: {$at_most: 1}}}
  nothing_lost: &nothing_lost {measure: $whole.id, expect: {faces: 6, volume_mm3: =2 * 200*120*60}}
cases:
  - id: chamfer/one-edge
    title: A chamfer's legs are exactly the distance asked for
    rule: RECIPE-1
    steps:
      - *cube
      - {tool: chamfer_edges, args: {entity_id: $body.id, distance: 10, edge_indices: [0]}, expect: {edges_chamfered: 1}, as: cut}
      - {measure: $cut.id, expect: {closed: true, faces: 7, volume_mm3: =100^3 - 10^2 / 2 * 100}}

  - id: chamfer/clean-corners
    title: Three chamfers meet at each corner of a cube, and leave no stub
    rule: RECIPE-1
    steps:
      - *cube
      - {tool: chamfer_edges, args: {entity_id: $body.id, distance: 5}, expect: {edges_chamfered: 12}, as: cut}
      # At each corner the three prisms overlap by 3/4 of a 5 mm cube.
      - {measure: $cut.id, expect: {closed: true, faces: 18, volume_mm3: =100^3 - 12 * 5^2 / 2 * 100 + 8 * 0.75 * 5^3}}

  - id: chamfer/keeps-the-name
    title: The chamfered body keeps its name, and is the only one
    rule: RECIPE-1
    steps:
      - *cube
      - {tool: chamfer_edges, args: {entity_id: $body.id, distance: 5, edge_indices: [3]}, expect: {name: $tag}, as: cut}
      - {tool: find_components, args: {name: $tag}, expect: {components: [{id: $cut.id}]}}

  - id: chamfer/sharp-angle
    title: At 60°, the legs are still measured along the faces
    rule: RECIPE-1
    steps:
      - *prism
      - {tool: chamfer_edges, args: {entity_id: $body.id, distance: 10}, as: cut}
      - *slice
      - {measure: $slice.id, expect: {volume_mm3: =1.5 * 100^2 * sin(120) - 3 * 10^2 / 2 * sin(60)}}

  - id: chamfer/cylinder-rims
    title: A cylinder is chamfered on its two rims, and not along its seams
    rule: RECIPE-1
    steps:
      - {tool: create_component, args: {type: cylinder, dimensions: [100, 100, 100]}, as: body}
      - {tool: chamfer_edges, args: {entity_id: $body.id, distance: 5}, expect: {edges_chamfered: 48}, as: cut}
      # The 24-gon's apothem shrinks from a to a - 5 over each end's last 5 mm.
      - {value: =50 * cos(7.5), as: a}
      - measure: $cut.id
        expect: {closed: true, faces: =2 + 3*24, volume_mm3: =24 * tan(7.5) * ($a^2 * 90 + 2 * 5/3 * ($a^2 + $a*($a - 5) + ($a - 5)^2))}

  - id: chamfer/scaled-body
    title: On a scaled and moved body, the distance is the world's
    rule: RECIPE-1
    steps:
      - {tool: create_component, args: {type: cube, dimensions: [50, 25, 200]}, as: body}
      - {tool: transform_component, args: {id: $body.id, scale: [2, 4, 0.5], position: [500, 0, 0]}}
      - {tool: chamfer_edges, args: {entity_id: $body.id, distance: 5}, as: cut}
      - {measure: $cut.id, expect: {volume_mm3: =100^3 - 12 * 5^2 / 2 * 100 + 8 * 0.75 * 5^3, bounds: {min: [500, 0, 0]}}}

  - id: fillet/one-edge
    title: A fillet is a quarter of a circle of that radius, in that many segments
    rule: RECIPE-1
    steps:
      - *cube
      - {tool: fillet_edges, args: {entity_id: $body.id, radius: 20, segments: 4, edge_indices: [0]}, expect: {edges_filleted: 1}, as: cut}
      - {measure: $cut.id, expect: {closed: true, faces: =6 + 4, volume_mm3: =100^3 - (20^2 - 4 * 20^2 / 2 * sin(90/4)) * 100}}

  - id: fillet/sharp-angle
    title: At 60°, the fillet is still circular and touches both faces
    rule: RECIPE-1
    steps:
      - *prism
      - {tool: fillet_edges, args: {entity_id: $body.id, radius: 10, segments: 4}, as: cut}
      - *slice
      - {measure: $slice.id, expect: {volume_mm3: =1.5 * 100^2 * sin(120) - 3 * (10^2 / tan(30) - 4 * 10^2 / 2 * sin(120/4))}}

  - id: fillet/all-edges
    title: A cube filleted all round is one named solid that fills its box
    rule: RECIPE-1
    steps:
      - *cube
      - {tool: fillet_edges, args: {entity_id: $body.id, radius: 10, segments: 3}, expect: {name: $tag, edges_filleted: 12}, as: cut}
      - {measure: $cut.id, expect: {closed: true, shells: 1, volume_mm3: {$below: =100^3 - 12 * 25 * 80}, bounds: {min: [0, 0, 0], max: [100, 100, 100]}}}

  - id: tenon/sizes
    title: The mortise loses, and the tenon gains, width by height by depth
    rule: RECIPE-2
    steps:
      - *first
      - *along_x
      - *tenon
      - {measure: $boards.0, expect: {volume_mm3: =200*120*60 - 40*20*15}}
      - {measure: $boards.1, expect: {volume_mm3: =200*120*60 + 40*20*15, bounds: {min: [185, 0, 10]}}}

  - id: tenon/mates-along-x
    title: A mortise and tenon along X mate
    rule: RECIPE-2
    steps: [*first, *along_x, *tenon, *mates, *nothing_lost]

  - id: tenon/mates-along-y
    title: A mortise and tenon along Y mate
    rule: RECIPE-2
    steps:
      - *first
      - {tool: create_component, args: {type: cube, position: [0, -120, 10], dimensions: [200, 120, 60]}, as: second}
      - *tenon
      - *mates
      - *nothing_lost

  - id: tenon/mates-at-the-ground
    title: A mortise and tenon mate across z = 0, where SketchUp turns faces down
    rule: RECIPE-2
    steps:
      - {tool: create_component, args: {type: cube, position: [0, 0, -60], dimensions: [200, 120, 60]}, as: first}
      - {tool: create_component, args: {type: cube, dimensions: [200, 120, 60]}, as: second}
      - *tenon
      - *mates
      - *nothing_lost

  - id: tenon/boards-off-centre
    title: A rail that meets a post off its centre gets a mortise where it meets it
    rule: RECIPE-2
    steps:
      - *first
      - {tool: create_component, args: {type: cube, position: [200, 65, 20], dimensions: [300, 50, 30]}, as: second}
      - *tenon
      - *mates
      - {measure: $whole.id, expect: {volume_mm3: =200*120*60 + 300*50*30}}

  - id: tenon/clipped-to-the-overlap
    title: A tenon wider than the sides' overlap is cut down to it
    rule: RECIPE-2
    steps:
      - *first
      - {tool: create_component, args: {type: cube, position: [200, 90, 10], dimensions: [200, 120, 60]}, as: second}
      - *tenon
      - {measure: $boards.1, expect: {closed: true, volume_mm3: =200*120*60 + 30*20*15}}

  - id: dovetail/mates
    title: Tails and pins mate
    rule: RECIPE-2
    steps: [*first, *along_x, *dovetail, *mates, *nothing_lost]

  - id: dovetail/mates-upright
    title: Tails and pins mate along Z
    rule: RECIPE-2
    steps:
      - *first
      - {tool: create_component, args: {type: cube, position: [0, 0, 70], dimensions: [200, 120, 60]}, as: second}
      - *dovetail
      - *mates
      - *nothing_lost

  - id: dovetail/upright-drawer-corner
    title: On a drawer's corner the tails stand one above another, and end flush with the front
    rule: RECIPE-2
    steps:
      - {tool: create_component, args: {type: cube, dimensions: [400, 12, 100]}, as: first}
      - {tool: create_component, args: {type: cube, position: [400, 0, 0], dimensions: [12, 300, 100]}, as: second}
      - {tool: create_dovetail, args: {tail_id: $first.id, pin_id: $second.id, width: 80}, expect: {boolean_cuts: {attempted: 3}}}
      - measure: $first.id
        expect: {closed: true, faces: =6 + 3*4, volume_mm3: =400*12*100 + 3 * (80/5 + 12 * tan(15)) * 12*12, bounds: {max: [412, 12, 100]}}

  - id: fingers/mate
    title: Fingers mate
    rule: RECIPE-2
    steps: [*first, *along_x, *fingers, *mates, *nothing_lost]

  - id: joint/boards-apart
    title: Boards 7 mm apart are cut, the gap is reported, and pushed together they mate
    rule: RECIPE-3
    steps:
      - *first
      - {tool: create_component, args: {type: cube, position: [207, 0, 10], dimensions: [200, 120, 60]}, as: second}
      - *tenon
      - {value: $joint, expect: {gap_mm: 7}}
      - {tool: transform_component, args: {id: $boards.1, position: [185, 0, 10]}}
      - *mates
      - *nothing_lost

  - id: joint/boards-interpenetrate
    title: Boards that overlap by 4 mm are cut, and the gap is negative
    rule: RECIPE-3
    steps:
      - *first
      - {tool: create_component, args: {type: cube, position: [196, 0, 10], dimensions: [200, 120, 60]}, as: second}
      - *tenon
      - {value: $joint, expect: {gap_mm: -4}}

  - id: joint/boards-do-not-face
    title: Boards that lie corner to corner are refused
    rule: RECIPE-3
    steps:
      - *first
      - {tool: create_component, args: {type: cube, position: [300, 200, 10], dimensions: [200, 120, 60]}, as: second}
      - {tool: create_mortise_tenon, args: *tenon_args, error: -32602}

  - id: joint/one-board-twice
    title: A board cannot be joined to itself
    rule: RECIPE-3
    steps: [*first, {tool: create_finger_joint, args: {board1_id: $first.id, board2_id: $first.id}, error: -32602}]

  - id: partial/chamfer-too-large
    title: A chamfer that would swallow faces is an error, not whatever is left
    rule: RECIPE-4
    steps: [*cube, {tool: chamfer_edges, args: {entity_id: $body.id, distance: 110}, error: &refused {code: {$any_of: [-32602, -32603]}}}]

  - id: partial/edge-that-is-not-there
    title: One bad edge index among good ones cuts none
    rule: RECIPE-4
    steps: [*cube, {tool: chamfer_edges, args: {entity_id: $body.id, distance: 5, edge_indices: [0, 12]}, error: -32602}]

  - id: partial/second-board-is-no-solid
    title: If one board cannot be cut, the other is not cut either
    rule: RECIPE-4
    steps:
      - *first
      - {op: create_face, args: {vertices: [[200, 0, 10], [200, 120, 10], [400, 120, 70], [400, 0, 70]]}, as: second}
      - {tool: create_mortise_tenon, args: *tenon_args, error: *refused}

  - id: undo/joint
    title: Cutting both boards of a joint is one step
    rule: TOOL-5
    steps: [*first, *along_x, {inspect: model, as: before}, *fingers, {tool: undo}, {inspect: model, expect: {contents: $before.contents}}]
