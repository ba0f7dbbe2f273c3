# frozen_string_literal: true

module SketchrigHost
  # What `Sketchup.send_action` can queue.
  module Actions
    # The direction from the target to the eye, and up.
    VIEWS = {
      'viewTop:' => [[0, 0, 1], [0, 1, 0]], 'viewBottom:' => [[0, 0, -1], [0, 1, 0]],
      'viewFront:' => [[0, -1, 0], [0, 0, 1]], 'viewBack:' => [[0, 1, 0], [0, 0, 1]],
      'viewLeft:' => [[-1, 0, 0], [0, 0, 1]], 'viewRight:' => [[1, 0, 0], [0, 0, 1]],
      'viewIso:' => [[1, -1, 1], [0, 0, 1]]
    }.freeze
    TOOLS = { 'selectSelectionTool:' => :select, 'selectMoveTool:' => :move, 'selectRotateTool:' => :rotate,
              'selectScaleTool:' => :scale }.freeze
    # The others only change the active tool or a window, which nothing on the host can see.
    INVISIBLE = /\A(select\w+Tool|showRubyPanel):\z/.freeze

    module_function

    # @param action [String, Integer]
    # @return [Proc]
    def find(action)
      case action
      when 'editUndo:', CMD_UNDO then -> { Sketchup.undo }
      when 'editRedo:', CMD_REDO then -> { Sketchup.redo }
      when 'newDocument:' then -> { Sketchup.file_new }
      when 'viewZoomExtents:' then -> { Sketchup.active_model.active_view.zoom_extents }
      when *VIEWS.keys then -> { look(*VIEWS[action]) }
      when *TOOLS.keys then -> { SketchrigHost.choose_tool(TOOLS[action]) }
      when INVISIBLE then -> {}
      else SketchrigHost.unsupported!("Sketchup.send_action(#{action.inspect})")
      end
    end

    # @return [void]
    def look(direction, up)
      camera = Sketchup.active_model.active_view.camera
      camera.set(camera.target.offset(direction, camera.eye.distance(camera.target)), camera.target, up)
    end
  end
end
