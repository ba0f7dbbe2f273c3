# frozen_string_literal: true

module Sketchrig
  # Tools that make a picture or a file. Each takes Arguments, and returns its result.
  class ViewingTools < Handler
    MAX_SIZE = Schema.integer(64, 4096)
    SIDE = Schema.integer(1, Limits::IMAGE_SIDE_MAX)

    # @return [Hash]
    def get_viewport_screenshot(arguments)
      size = arguments.get('max_size', MAX_SIZE)
      request = { view_preset: arguments.get('view_preset', Payloads::PRESET),
                  style: arguments.get('style', Payloads::STYLE),
                  zoom_extents: arguments.optional('zoom_extents', Schema::BOOLEAN, false),
                  keep_view: !arguments.optional('restore_view', Schema::BOOLEAN, true) }
      capture = Viewing.new(bench).capture_design(request.merge(viewport_scaled_to(size)))[:capture]
      capture.slice(:png_base64, :width, :height).merge(preset_used: request[:view_preset], style_used: request[:style])
    end

    # @return [Hash]
    def export(arguments)
      request = { format: arguments.get('format', Payloads::FORMAT), width: 1920, height: 1080 }
      if %w[png jpg jpeg].include?(request[:format])
        %i[width height].each { |key| request[key] = arguments.optional(key.to_s, SIDE, request[key]) }
      end
      Files.new(bench).export_model(request)[:file]
    end
    alias export_scene export

    private

    def viewport_scaled_to(size)
      sides = { width: model.active_view.vpwidth, height: model.active_view.vpheight }
      raise Failure.failed("SketchUp's window has no size; restore it") if sides.values.min <= 0

      sides.transform_values { |side| [(side * size).fdiv(sides.values.max).round, 1].max }
    end
  end
end
