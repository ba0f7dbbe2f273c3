# frozen_string_literal: true

module Sketchrig
  # `tools/call`: the tools of the sketchup-mcp2 client, as adapters over the operations.
  class ToolCall
    EDITS = %w[create_component delete_component transform_component set_material boolean_operation
               create_layer].freeze
    READS = %w[get_model_info list_components find_components get_component_info get_selection list_layers].freeze
    VIEWS = %w[get_viewport_screenshot export export_scene].freeze
    RECIPES = %w[chamfer_edges fillet_edges create_mortise_tenon create_dovetail create_finger_joint].freeze
    # These give the same answer while a group is open for editing.
    ANYWHERE = (%w[create_layer get_selection list_layers] + VIEWS).freeze
    ECHOED_BYTES_MAX = 512

    # @param settings [Settings]
    def initialize(session, settings)
      @session = session
      @settings = settings
      @name = '?'
      @given = {}
    end

    # @return [Hash] the result
    def run(params)
      text = nil
      failure = Failure.capture do
        read(params)
        text = @name == 'eval_ruby' ? evaluate : JSON.generate(call)
      end
      raise failure.with(error_data(failure)) if failure

      { content: [{ type: 'text', text: text }], isError: false, backend: Backend::NAME }
    end

    private

    def read(params)
      raise Failure.invalid('params', 'expected an object') unless params.is_a?(Hash)

      @name = Arguments.new(params).get('name', Schema::NAME)
      given = params['arguments'] || {}
      @given = given.is_a?(Hash) ? given : raise(Failure.invalid('arguments', 'expected an object'))
    end

    def call
      return versions if @name == 'get_version'

      document = @session.document
      return undo if @name == 'undo'

      tools = family.new(Workbench.new(document.model))
      document.require_top_level unless ANYWHERE.include?(@name)
      arguments = Arguments.new(@given)
      return tools.public_send(@name, arguments) unless tools.is_a?(EditingTools)

      Transaction.run(document, @name.split('_').map(&:capitalize).join(' ')) { tools.public_send(@name, arguments) }
    end

    def family
      return ListingTools if READS.include?(@name)
      return EditingTools if EDITS.include?(@name)
      return ViewingTools if VIEWS.include?(@name)
      raise Failure.new(Failure::NOT_FOUND, "there is no tool named #{@name.inspect}") unless RECIPES.include?(@name)

      raise Failure.new(Failure::NOT_FOUND, "#{@name} is provided by the Sketchrig MCP server (`sketchrig mcp`), " \
                                            'which works it out and sends this bridge the finished solid')
    end

    # Unlike `send_action`, which only queues, this has taken effect when it returns.
    def undo
      @session.document.require_no_gesture
      Sketchup.undo
      { ok: true }
    end

    # A 0.3 client wants a range that holds its version; a 0.4 client only a minimum.
    def versions
      spoken = @session.version.join('.')
      { ruby_version: spoken, min_compatible_python: Session::OLDEST_VERSION.join('.'),
        max_compatible_python: (spoken unless @session.version.first(2) == Session::NEWEST_SERIES) }.compact
    end

    def evaluate
      require_eval
      document = @session.document
      code = Arguments.new(@given).get('code', Schema::NAME)
      document.require_no_gesture
      Evaluation.new(document).run(code)
    end

    def require_eval
      next_step =
        if !@settings['eval'] then 'Turn it on in Extensions > Sketchrig > Settings.'
        elsif !@session.authenticated? && !@settings['trust_local']
          'This client has not authenticated; use the Sketchrig MCP server, or turn on "Trust local clients" in ' \
            'Extensions > Sketchrig > Settings.'
        end
      raise Failure.new(Failure::EVAL_DISABLED, "eval_ruby is disabled. #{next_step}") if next_step
    end

    # A backtrace names folders, so only a client that may run Ruby anyway gets one.
    def error_data(failure)
      backtrace = failure.code == Failure::FAILED && @session.authenticated? ? failure.backtrace.to_a.first(3) : []
      { tool: @name, params: echo, timestamp: Time.now.utc.strftime('%Y-%m-%dT%H:%M:%SZ'),
        backtrace: backtrace.map { |line| Wire.text(line) } }
    end

    def echo
      text = JSON.generate(@given, max_nesting: Limits::JSON_DEPTH_MAX - 2)
      return @given if text.bytesize <= ECHOED_BYTES_MAX

      { _truncated: "#{text.byteslice(0, ECHOED_BYTES_MAX).scrub('')}...<truncated>" }
    rescue JSON::JSONError, EncodingError => e
      { _unserializable: Wire.text(e.message) }
    end
  end
end
