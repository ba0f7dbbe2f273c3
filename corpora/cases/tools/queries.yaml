version: 1
profile: tools
shared:
  brick: &brick
    {tool: create_component, args: {type: cube, position: [1, 2, 3], dimensions: [40, 20, 10], name: $tag}, as: brick}
  five: &five {repeat: 5, tool: create_component, args: {type: cube, dimensions: [10, 10, 10], name: "${tag}-${i}"}}
  # outer holds middle, which holds leaf; outer is then moved 1000 along X.
  nest: &nest
    trace:
      - {id: leaf, op: create_box, args: {corner: [0, 0, 0], width: 10, depth: 20, height: 30, name: "${tag}-leaf"}}
      - {id: middle, op: create_group, args: {entity_ids: ["@leaf"], name: "${tag}-middle"}}
      - {id: outer, op: create_group, args: {entity_ids: ["@middle"], name: "${tag}-outer"}}
      - {op: move_entity, args: {entity_ids: ["@outer"], delta: [1000, 0, 0]}}
    as: nest
cases:
  - id: list/row
    title: A row gives the id, name, type, layer, depth and box
    rule: TOOL-10
    steps:
      - *brick
      - tool: get_component_info
        args: {id: $brick.id}
        expect: {id: $brick.id, name: $tag, type: group, layer: {$type: string}, depth: 0, bbox_mm: {min: [1, 2, 3], max: [41, 22, 13]}}

  - id: list/empty-model
    title: An empty model gives an empty page
    rule: TOOL-10
    needs: [empty]
    steps: [{tool: list_components, expect: {components: [], total: 0, offset: 0, truncated: false}}]

  - id: list/total-counts-everything
    title: The total counts rows beyond the page
    rule: TOOL-10
    steps:
      - {tool: list_components, args: {limit: 1}, as: before}
      - *five
      - {tool: list_components, args: {limit: 2}, expect: {components: {$length: 2}, total: =$before.total + 5, truncated: true}}

  - id: list/fifty-by-default
    title: A page holds 50 rows unless told otherwise
    rule: TOOL-10
    needs: [empty]
    steps:
      - pipeline: [{repeat: 51, tool: create_component, args: {type: cube, dimensions: [1, 1, 1]}}]
      - {tool: list_components, expect: {components: {$length: 50}, total: 51, truncated: true}}

  - id: list/pages-join-up
    title: Pages follow one another without a gap or a repeat
    rule: TOOL-10
    steps:
      - *five
      - {tool: find_components, args: {name: $tag}, as: all}
      - tool: find_components
        args: {name: $tag, limit: 2, offset: 2}
        expect: {components: [$all.components.2, $all.components.3], total: 5, offset: 2, truncated: true}

  - id: list/last-page-full
    title: A full page that reaches the end is not truncated
    rule: TOOL-10
    steps: [*five, {tool: find_components, args: {name: $tag, limit: 2, offset: 3}, expect: {components: {$length: 2}, truncated: false}}]

  - id: list/offset-past-the-end
    title: An offset past the end gives an empty page
    rule: TOOL-10
    steps: [*brick, {tool: find_components, args: {name: $tag, offset: 9}, expect: {components: [], total: 1, truncated: false}}]

  - id: list/concise
    title: Concise rows have no box
    rule: TOOL-10
    steps:
      - *brick
      - tool: find_components
        args: {name: $tag, response_format: concise}
        expect: {components: [{id: $brick.id, name: $tag, bbox_mm: {$absent: true}}]}

  - id: list/top-level-only
    title: Without `recursive`, nested groups are left out
    rule: TOOL-10
    needs: [empty]
    steps: [*nest, {tool: list_components, expect: {components: [{name: "${tag}-outer"}]}}]

  - id: list/depth-first
    title: Each parent is followed by all that it holds, before its sibling
    rule: TOOL-10
    needs: [empty]
    steps:
      - *nest
      - *nest
      - tool: list_components
        args: {recursive: true}
        expect: {components: [{depth: 0}, {depth: 1}, {depth: 2}, {depth: 0}, {depth: 1}, {depth: 2}]}

  - id: list/depth-is-inclusive
    title: A depth of 1 gives depths 0 and 1
    rule: TOOL-10
    steps: [*nest, {tool: find_components, args: {name: $tag, max_depth: 1}, expect: {components: [{depth: 0}, {depth: 1}]}}]

  - id: list/nested-in-world-coordinates
    title: A nested entity's box is where it is in the world
    rule: TOOL-10
    steps:
      - *nest
      - {tool: find_components, args: {name: "${tag}-leaf"}, expect: {components: [&leaf {depth: 2, bbox_mm: {min: [1000, 0, 0], max: [1010, 20, 30]}}]}, as: found}
      - {tool: get_component_info, args: {id: $found.components.0.id}, expect: *leaf}

  - id: find/part-of-a-name-in-any-case
    title: The name filter is a substring, in any case
    rule: TOOL-10
    steps:
      - {tool: create_component, args: {type: cube, dimensions: [1, 1, 1], name: "${tag} Table LEG 1"}, as: leg}
      - {tool: create_component, args: {type: cube, dimensions: [1, 1, 1], name: "${tag} Table top"}}
      - {tool: find_components, args: {name: "${tag} TABLE leg"}, expect: {components: [{id: $leg.id}]}}

  - id: find/name-is-no-pattern
    title: A dot or a star in the filter means itself
    rule: TOOL-10
    steps: [*five, {tool: find_components, args: {name: "${tag}.*"}, expect: {total: 0}}]

  - id: find/filters-combine
    title: A row must pass the name and the type
    rule: TOOL-10
    steps:
      - *brick
      - {tool: find_components, args: {name: $tag, type: group}, expect: {total: 1}}
      - {tool: find_components, args: {name: $tag, type: component}, expect: {total: 0}}

  - id: find/layer-is-exact
    title: The layer filter takes the whole name
    rule: TOOL-10
    steps:
      - *brick
      - {op: create_box, args: {corner: [0, 0, 0], width: 1, depth: 1, height: 1, layer: "${tag}-walls"}, as: box}
      - {tool: find_components, args: {layer: "${tag}-walls"}, expect: {components: [{id: $box.id.number, layer: "${tag}-walls"}]}}
      - {tool: find_components, args: {layer: $tag}, expect: {total: 0}}

  - id: info/shape
    title: The model's summary is in millimetres
    rule: TOOL-11
    steps:
      - tool: get_model_info
        expect: {path: {$type: string}, title: {$type: string}, units: mm, entity_count: {$type: integer}, layers: {$each: {$type: string}}}

  - id: info/count-follows-edits
    title: A new group adds one to the count of top-level entities
    rule: TOOL-11
    steps:
      - {tool: get_model_info, as: before}
      - *brick
      - {tool: get_model_info, expect: {entity_count: =$before.entity_count + 1}}

  - id: info/empty-model-has-no-box
    title: An empty model's box is null, not SketchUp's 1e30
    rule: TOOL-11
    needs: [empty]
    steps: [{tool: get_model_info, expect: {entity_count: 0, bounding_box_mm: null}}]

  - id: info/box-holds-everything
    title: The model's box is the union of its entities' boxes
    rule: TOOL-11
    needs: [empty]
    steps:
      - *brick
      - {tool: create_component, args: {type: cube, position: [-50, 10, 100], dimensions: [5, 5, 5]}}
      - {tool: get_model_info, expect: {bounding_box_mm: {min: [-50, 2, 3], max: [41, 22, 105]}}}

  - id: layers/default
    title: Every model has the default layer
    rule: TOOL-11
    steps:
      - tool: list_layers
        expect: {layers: {$contains: {name: Layer0, visible: {$type: boolean}, color: {$type: string}, id: {$type: integer}}}}

  - id: layers/create
    title: A new layer is visible, and both listings show it
    rule: TOOL-11
    steps:
      - {tool: create_layer, args: {name: "${tag} 家具"}, expect: {name: "${tag} 家具", visible: true}, as: layer}
      - {tool: list_layers, expect: {layers: {$contains: {id: $layer.id, name: $layer.name}}}}
      - {tool: get_model_info, expect: {layers: {$contains: $layer.name}}}

  - id: layers/create-twice
    title: Making a layer that exists gives that layer
    rule: TOOL-11
    steps:
      - {tool: create_layer, args: {name: $tag}, as: layer}
      - {tool: create_layer, args: {name: $tag}, expect: {id: $layer.id}, model: restored}

  - id: selection/empty
    title: Making an entity does not select it
    rule: TOOL-11
    needs: [empty]
    steps: [*brick, {tool: get_selection, expect: {entities: []}}]

  - id: selection/group
    title: A selected group is given as a row
    rule: TOOL-11
    needs: [empty]
    steps:
      - *brick
      - {tool: eval_ruby, args: {code: "m = Sketchup.active_model; m.selection.add(m.find_entity_by_id(${brick.id}))"}}
      - {tool: get_selection, expect: {entities: [{id: $brick.id, type: group, depth: 0, bbox_mm: $brick.bbox_mm}]}}

  - id: selection/edge
    title: A selected edge is given by its id and type
    rule: TOOL-11
    needs: [empty]
    steps:
      - tool: eval_ruby
        args: {code: "m = Sketchup.active_model; e = m.entities.add_line([0, 0, 0], [1, 0, 0]); m.selection.add(e); e.entityID"}
        as: edge
      - {tool: get_selection, expect: {entities: [{id: $edge.number, type: edge}]}}
