# frozen_string_literal: true

module Sketchrig
  # Whether the user may be partway through a Move, Scale or Rotate. An operation would cancel it, and would take a
  # partial rotation into its own undo step.
  class Gestures < Sketchup::ToolsObserver
    # The ids are those in the reference of ToolsObserver.
    NAMES = { 21_048 => 'Move', 21_236 => 'Scale', 21_129 => 'Rotate' }.freeze
    # Orbit, Zoom, Dolly, Pan and Zoom Window only suspend a tool, whose gesture goes on afterwards.
    CAMERA_TOOLS = [10_508, 10_509, 10_523, 10_525, 10_526].freeze

    # @param tools [Sketchup::Tools]
    def initialize(tools)
      super()
      @tools = tools
      @id = tools.active_tool_id
      # SketchUp cannot be asked, so a tool that was chosen before now is in use until it says otherwise.
      @state = :unknown
      tools.add_observer(self)
    end

    # Rotate never reports its state, so it is in use for as long as it is chosen.
    # @return [String, nil] the tool's name
    def tool_in_use
      follow(@tools.active_tool_id)
      name = NAMES[@id]
      name if name == 'Rotate' || @state != 0
    end

    # @return [void]
    def retire
      @tools.remove_observer(self)
    end

    # @return [void]
    def onActiveToolChanged(_tools, _name, id)
      follow(id)
    end

    # @return [void]
    def onToolStateChanged(_tools, _name, id, state)
      follow(id)
      @state = state if id == @id
    end

    private

    def follow(id)
      return if id == @id || CAMERA_TOOLS.include?(id)

      @id = id
      @state = 0
    end
  end
end
