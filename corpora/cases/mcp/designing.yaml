version: 1
profile: mcp
# Designing needs no bridge, so most of these run without one.
server: {offline: true}
shared:
  den: &den
    steps:
      - mcp: init_project
      - mcp: edit_project
        args:
          edits:
            - {op: add, kind: space, id: den, type: bedroom, origin: [0, 0], width: 4m, depth: 3.5m}
            - {op: add, kind: opening, id: door, type: door, host_wall: den_south, offset: 200}
            - {op: add, kind: component, id: bed, component_id: bed_double, place: {relation: against_wall, space_id: den, wall_side: north}}
  move_bed: &move_bed {mcp: edit_project, args: {edits: [{op: move, id: bed, by: [-30 cm, 0]}]}}
cases:
  - id: design/empty-folder-to-scene
    title: From an empty folder to a furnished room on the bridge, through tools alone
    rule: MCP-5
    needs: [traces, empty]
    server: {}
    steps:
      - *den
      - {mcp: validate_design_project, expect: {ok: true, error_count: 0}}
      - {mcp: execute_project_model, expect: {status: success, backend: $bridge.backend, created: 7}}
      - {read: design_model.json, as: file}
      - {measure: $file.components.bed.entity_id, expect: {bounds: {min: [1250, 1500, 0], max: [2750, 3500, 500]}}}

  - id: design/flat-template-builds
    title: The flat template builds, and then needs no change
    rule: MCP-5
    needs: [traces, empty]
    server: {}
    steps:
      - {mcp: init_project, args: {template: flat}}
      - {mcp: execute_project_model, args: {strict: true}, expect: {status: success}, as: run}
      - {op: query_entities, expect: {total: $run.created}}
      - {mcp: execute_project_model, expect: {created: 0, kept: $run.created}}

  - id: design/init-never-replaces
    title: Starting a project twice does not wipe the first
    rule: MCP-5
    steps: [*den, {mcp: init_project, args: {template: bathroom}, error: {}}, {read: design_model.json, expect: {spaces: {den: {}}}}]

  - id: design/lengths-as-people-say-them
    title: Feet and inches, and Chinese, are stored as millimetres
    rule: MCP-5
    steps:
      - mcp: init_project
      - {mcp: edit_project, args: {edits: [{op: add, kind: space, id: den, type: office, origin: [0, 0], width: "6'6\"", depth: 2 米, height: 250 cm}]}}
      - {read: design_model.json, expect: {spaces: {den: {bounds: {max: [=78 * 25.4, 2000, 2500]}}}}}

  - id: design/edits-are-all-or-nothing
    title: If the second edit fails, the first is not saved
    rule: MCP-5
    steps:
      - *den
      - {read: design_model.json, as: file}
      - {mcp: edit_project, args: {edits: [{op: remove, id: bed}, {op: remove, id: no_such_thing}]}, error: {data: {next: {$contains: get_project_state}}}}
      - {read: design_model.json, expect: {$exactly: $file}}

  - id: design/beside
    title: A nightstand goes beside the bed, with its back on the same wall
    rule: MCP-5
    steps:
      - *den
      - mcp: edit_project
        args: {edits: [{op: add, kind: component, id: stand, component_id: nightstand, place: {relation: beside, reference_instance_id: bed, side: east, gap: 50}}]}
      - {read: design_model.json, expect: {components: {stand: {bounds: {min: [2800, 3100, 0], max: [3300, 3500, 600]}}}}}

  - id: design/search-in-chinese
    title: The library is searched in Chinese too
    rule: MCP-5
    steps: [{mcp: search_components, args: {query: 马桶, limit: 1}, expect: {components: [{component_id: toilet_floor_mounted_basic}]}}]

  - id: design/check-finds-a-collision
    title: A wardrobe in the bed is a warning that names both
    rule: MCP-5
    steps:
      - *den
      - {mcp: edit_project, args: {edits: [{op: add, kind: component, id: closet, component_id: wardrobe, at: [2000, 2500]}]}}
      - mcp: validate_design_project
        expect: {ok: true, findings: {$contains: {code: collision, severity: warning, message: {$all: [{$contains: bed}, {$contains: closet}]}, fix: {$type: string}}}}

  - id: design/versions
    title: A saved version can be compared with, and gone back to
    rule: MCP-5
    steps:
      - *den
      - {mcp: save_project_version, args: {version_tag: v1}}
      - *move_bed
      - {mcp: compare_project_versions, args: {base_version: v1}, expect: {differences: {components: {changed: [bed]}}}}
      - {mcp: restore_project_version, args: {version_tag: v1}}
      - {mcp: compare_project_versions, args: {base_version: v1}, expect: {identical: true}}
      - {mcp: list_project_versions, expect: {versions: {$length: 2}}}

  - id: design/version-tag-stays-in-its-folder
    title: A version's tag cannot be a path
    rule: MCP-4
    steps: [*den, {mcp: save_project_version, args: {version_tag: ../out}, error: {}}, {read: out/design_model.json, expect: null}]

  - id: design/mistake-in-the-file
    title: A mistake in the design file is shown with its line and field
    rule: MCP-4
    steps:
      - write: design_model.json
        args: |
          {"version": "1.0", "project_name": "Hall", "components": {},
           "walls": {"w": {"path": [[0, 0, 0], [900, 0, 0]],
                           "height": "tall", "thickness": 100}}}
      - {mcp: get_project_state, error: {data: {line: 3, field: walls.w.height}}}

  - id: design/no-bridge-to-build-on
    title: With no bridge, the plan says what is missing, and a run is blocked
    rule: MCP-6
    steps:
      - *den
      - {mcp: plan_project_execution, expect: {operation_count: {$above: 0}, bridge: {ready: false, missing: {$type: string}}}}
      - {mcp: execute_project_model, error: {data: {blocker: {kind: unreachable}}}}
