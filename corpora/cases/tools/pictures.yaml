version: 1
profile: tools
shared:
  shot: &shot {max_size: 128, view_preset: current, style: default}
  # 400 wide, 200 deep and 100 high, so each side has its own proportions.
  slab: &slab {tool: create_component, args: {type: cube, dimensions: [400, 200, 100]}, as: slab}
cases:
  - id: screenshot/is-an-opaque-png
    title: The picture is a PNG of the size stated, without transparency
    rule: TOOL-13
    steps:
      - {tool: get_viewport_screenshot, args: *shot, as: shot}
      - {value: $shot.png_base64, expect: {$png: {width: $shot.width, height: $shot.height, opaque: true}}}

  - id: screenshot/longer-side
    title: The longer side is max_size
    rule: TOOL-13
    steps:
      - tool: get_viewport_screenshot
        args: {<<: *shot, max_size: 201}
        expect: {$any_of: [{width: 201, height: {$at_most: 201}}, {height: 201, width: {$at_most: 201}}]}

  - id: screenshot/size-limits
    title: max_size is from 64 to 4096
    rule: TOOL-13
    steps:
      - {tool: get_viewport_screenshot, args: {<<: *shot, max_size: 64}}
      - {tool: get_viewport_screenshot, args: {<<: *shot, max_size: 63}, error: -32602}
      - {tool: get_viewport_screenshot, args: {<<: *shot, max_size: 4097}, error: -32602}

  - id: screenshot/says-what-it-used
    title: The result names the preset and the style
    rule: TOOL-13
    steps:
      - tool: get_viewport_screenshot
        args: {max_size: 64, view_preset: left, style: hidden_line}
        expect: {preset_used: left, style_used: hidden_line}
        model: unchanged

  - id: screenshot/unknown-preset
    title: An unknown preset is refused
    rule: TOOL-13
    steps: [{tool: get_viewport_screenshot, args: {<<: *shot, view_preset: north}, error: -32602}]

  - id: screenshot/empty-model
    title: An empty model can be pictured from a preset
    rule: TOOL-13
    needs: [empty]
    steps: [{tool: get_viewport_screenshot, args: {<<: *shot, view_preset: iso, zoom_extents: true}, expect: {png_base64: {$png: {opaque: true}}}}]

  - id: screenshot/shows-the-paint
    title: A red slab seen from above is red
    rule: TOOL-13
    needs: [empty]
    steps:
      - *slab
      - {tool: set_material, args: {id: $slab.id, material: red}}
      - tool: get_viewport_screenshot
        args: {max_size: 128, view_preset: top, style: shaded}
        expect: {png_base64: {$png: {centre: {red: {$above: 120}, green: {$below: 70}, blue: {$below: 70}}}}}

  - id: screenshot/nearer-hides-farther
    title: Front and back each show the slab that is nearer
    rule: TOOL-13
    needs: [empty]
    steps:
      - *slab
      - {tool: create_component, args: {type: cube, position: [0, 300, 0], dimensions: [400, 200, 100]}, as: far}
      - {tool: set_material, args: {id: $slab.id, material: red}}
      - {tool: set_material, args: {id: $far.id, material: blue}}
      - tool: get_viewport_screenshot
        args: {max_size: 128, view_preset: front, style: shaded}
        expect: {png_base64: {$png: {centre: {red: {$above: 90}, blue: {$below: 70}}}}}
      - tool: get_viewport_screenshot
        args: {max_size: 128, view_preset: back, style: shaded}
        expect: {png_base64: {$png: {centre: {blue: {$above: 90}, red: {$below: 70}}}}}

  - id: screenshot/hidden-line-has-no-paint
    title: The hidden-line style leaves faces blank
    rule: TOOL-13
    needs: [empty]
    steps:
      - *slab
      - {tool: set_material, args: {id: $slab.id, material: red}}
      - tool: get_viewport_screenshot
        args: {max_size: 128, view_preset: top, style: hidden_line}
        expect: {png_base64: {$png: {centre: {green: {$above: 150}}, subject: {aspect: {$above: 1.8, $below: 2.2}}}}}

  - id: screenshot/restores-the-view
    title: After a preset and a style, the user's view looks as it did
    rule: TOOL-13
    needs: [empty]
    steps:
      - *slab
      - {tool: get_viewport_screenshot, args: {<<: *shot, view_preset: iso, restore_view: false}}
      - {tool: get_viewport_screenshot, args: *shot, as: before}
      - {tool: get_viewport_screenshot, args: {max_size: 64, view_preset: bottom, style: wireframe, zoom_extents: true}}
      - {tool: get_viewport_screenshot, args: *shot, expect: {png_base64: $before.png_base64}}

  - id: screenshot/may-keep-the-view
    title: With restore_view false, the camera stays at the preset
    rule: TOOL-13
    needs: [empty]
    steps:
      - *slab
      - {tool: get_viewport_screenshot, args: {<<: *shot, view_preset: top, restore_view: false}, as: top}
      - {tool: get_viewport_screenshot, args: *shot, expect: {png_base64: $top.png_base64}}

  - id: export/obj
    title: An OBJ file has vertices and faces
    rule: TOOL-14
    steps:
      - *slab
      - {tool: export, args: {format: obj}, expect: {format: obj, path: {$ends_with: .obj}}, as: export, model: unchanged}
      - {file: $export.path, expect: {text: {$all: [{$contains: "\nv "}, {$contains: "\nf "}]}}}

  - id: export/stl
    title: An STL file holds at least a box's twelve triangles
    rule: TOOL-14
    steps:
      - *slab
      - {tool: export, args: {format: stl}, as: export}
      - {file: $export.path, expect: {bytes: {$at_least: =84 + 12 * 50}}}

  - id: export/dae
    title: A DAE file is COLLADA with geometry in it
    rule: TOOL-14
    steps:
      - *slab
      - {tool: export, args: {format: dae}, as: export}
      - {file: $export.path, expect: {text: {$all: [{$contains: <COLLADA}, {$contains: <triangles}]}}}

  - id: export/png
    title: A PNG has the size asked for, and a transparent background
    rule: TOOL-14
    needs: [empty]
    steps:
      - {tool: export, args: {format: png, width: 96, height: 40}, as: export}
      - {file: $export.path, expect: {base64: {$png: {width: 96, height: 40, opaque: false}}}}

  - id: export/jpg-is-jpeg
    title: jpg is called jpeg, in the result and the path
    rule: TOOL-14
    steps:
      - {tool: export, args: {format: jpg, width: 64, height: 64}, expect: {format: jpeg, path: {$ends_with: .jpeg}}, as: export}
      - {file: $export.path, expect: {hex: {$starts_with: ffd8ff}}}

  - id: export/by-its-mcp-name
    title: export_scene is the same tool
    rule: TOOL-14
    steps: [*slab, {tool: export_scene, args: {format: stl}, expect: {format: stl}}]

  - id: export/never-overwrites
    title: Two exports in the same second are two files
    rule: TOOL-14
    steps:
      - *slab
      - pipeline:
          - {tool: export, args: {format: stl}, as: first}
          - {tool: export, args: {format: stl}, expect: {path: {$not: $first.path}}}

  - id: export/unknown-format
    title: An unknown format is refused
    rule: TOOL-14
    steps: [{tool: export, args: {format: ../step}, error: -32602}]

  - id: export/image-too-large
    title: A side of 16,001 pixels is refused
    rule: TOOL-14
    steps: [{tool: export, args: {format: png, width: 16001, height: 1}, error: -32602}]

  - id: export/skp-not-offered
    title: A bridge that cannot write .skp says so
    rule: TOOL-14
    needs: [operations, no_skp]
    steps: [*slab, {tool: export, args: {format: skp}, error: {message: {$contains: skp}}}]
