version: 1
profile: tools
shared:
  shot: &shot {max_size: 128, view_preset: current, style: default}
  # 400 wide, 200 deep and 100 high, so each side has its own proportions.
  slab: &slab {tool: create_component, args: {type: cube, dimensions: [400, 200, 100]}, as: slab}
cases:
  - id: screenshot/unknown-preset
    title: An unknown preset is refused
    rule: TOOL-13
    steps: [{tool: get_viewport_screenshot, args: {<<: *shot, view_preset: north}, error: -32602}]

  - id: export/unknown-format
    title: An unknown format is refused
    rule: TOOL-14
    steps: [{tool: export, args: {format: ../step}, error: -32602}]

  - id: export/image-too-large
    title: A side of 16,385 pixels is refused
    rule: TOOL-14
    steps: [{tool: export, args: {format: png, width: 16385, height: 1}, error: -32602}]
