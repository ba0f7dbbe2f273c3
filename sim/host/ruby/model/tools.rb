# frozen_string_literal: true

module Sketchup
  # The stack of active tools. No mouse moves here: a script calls a tool's callbacks itself.
  class Tools
    include SketchrigHost::Observable
    private_class_method :new

    NATIVE = { select: [nil, 21_022, 'SelectionTool'], move: [nil, 21_048, 'MoveTool'],
               rotate: [nil, 21_129, 'RotateTool'], scale: [nil, 21_236, 'ScaleTool'],
               orbit: [nil, 10_508, 'CameraOrbitTool'] }.freeze
    private_constant :NATIVE

    # @return [Model]
    attr_reader :model

    %i[active_tool active_tool_id active_tool_name].each_with_index do |name, place|
      define_method(name) { (@stack.last || NATIVE[:select])[place] }
    end

    # @param tool [Object]
    # @return [Boolean]
    def push_tool(tool)
      tell(:suspend, model.active_view)
      @stack << [tool, @last_id += 1, 'RubyTool']
      tell(:activate)
      announce
    end

    # @return [Boolean]
    def pop_tool
      return false if @stack.empty?

      tell(:deactivate, model.active_view)
      @stack.pop
      tell(:resume, model.active_view)
      announce
    end

    private

    # @param model [Model]
    def initialize(model)
      @model = model
      @stack = []
      @last_id = 50_000
    end

    # @return [SketchrigHost::Document]
    def document
      model.__send__(:document)
    end

    # @param tool [Object, nil]
    # @return [void]
    def select(tool)
      clear
      tool ? push_tool(tool) : announce
    end

    # @param name [Symbol] a key of NATIVE
    # @param suspends [Boolean] whether the active tool only waits, as it does for Orbit
    # @return [void]
    def select_native(name, suspends: false)
      entry = NATIVE.fetch(name) { raise ArgumentError, "There is no tool #{name.inspect}; use one of #{NATIVE.keys}" }
      suspends ? tell(:suspend, model.active_view) : clear
      @stack << entry unless name == :select
      announce
    end

    # @param state [Integer]
    # @return [void]
    def announce_state(state)
      document.observers.notify(self, :onToolStateChanged, self, active_tool_name, active_tool_id, state)
    end

    # @return [void]
    def clear
      tell(:deactivate, model.active_view)
      @stack.clear
    end

    # @param callback [Symbol]
    # @param arguments [Array]
    # @return [void]
    def tell(callback, *arguments)
      active_tool.public_send(callback, *arguments) if active_tool.respond_to?(callback)
    end

    # @return [true]
    def announce
      document.observers.notify(self, :onActiveToolChanged, self, active_tool_name, active_tool_id)
      true
    end
  end

  # A point that a tool has picked. Picking hits faces and the ground; it does not snap.
  class InputPoint
    # @return [Vertex, nil]
    attr_reader :vertex

    # @param source [Geom::Point3d, Vertex, nil]
    def initialize(source = nil)
      @vertex = source if source.is_a?(Vertex)
      @position = source && SketchrigHost::Coerce.xyz(source)
      @path = []
    end

    # @return [Geom::Point3d]
    def position
      Geom::Point3d.new(@position || [0, 0, 0])
    end

    # @return [Boolean]
    def valid?
      !@position.nil?
    end

    # @return [Face, nil]
    def face
      @path.last
    end

    # @return [InstancePath]
    def instance_path
      InstancePath.new(@path)
    end

    # @return [Geom::Transformation]
    def transformation
      instance_path.transformation
    end

    # @param view [View]
    # @param across [Numeric]
    # @param down [Numeric]
    # @return [Boolean] whether the point moved
    def pick(view, across, down, _from = nil)
      before = @position
      ray = SketchrigHost::Args.typed(view, View).pickray(across, down)
      point, path = view.model.raytest(ray)
      initialize(point || Geom.intersect_line_plane(ray, [ORIGIN, Z_AXIS]) || ray[0])
      @path = path || []
      @position != before
    end

    # @return [InputPoint]
    def clear
      tap { initialize }
    end

    # @param other [InputPoint]
    # @return [InputPoint]
    def copy!(other)
      SketchrigHost::Args.typed(other, InputPoint)
      tap { %i[@vertex @position @path].each { |name| instance_variable_set(name, other.instance_variable_get(name)) } }
    end

    # @param other [Object]
    # @return [Boolean]
    def ==(other)
      other.is_a?(InputPoint) && valid? == other.valid? && position == other.position
    end
  end
end
