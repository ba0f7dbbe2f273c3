# frozen_string_literal: true

module Sketchrig
  # The shape that `create_component` asks for.
  class Primitive
    TYPE = Schema.one_of('cube', 'cylinder', 'cone', 'sphere')
    SEGMENTS = Schema.integer(3, Limits::SEGMENTS_MAX)
    CUBE_SIDE_MIN = 0.1
    CURVED_SIZE_MIN = 1.0
    POLE_EDGE_MIN = 0.04
    # Facets that meet at less than this look like one curved surface.
    SEAM_DEGREES = 25.0

    # @param arguments [Arguments]
    def initialize(arguments)
      @type = arguments.get('type', TYPE)
      @corner = Check.point('position', arguments.optional('position', Schema::POINT, Vec::ZERO))
      @size = arguments.get('dimensions', Schema::POINT)
      flat = @size.find { |side| side <= 0 }
      raise Failure.invalid('dimensions', "has #{Check.plain(flat)}; all must be above 0") if flat

      @segments = arguments.optional('segments', SEGMENTS, @type == 'sphere' ? 16 : 24)
    end

    # @return [Mesh]
    def mesh
      shape.tap { |mesh| Check.reach('dimensions', Box.around(mesh.vertices)) }
    end

    # @return [Float, nil]
    def smooth_angle
      SEAM_DEGREES unless @type == 'cube'
    end

    private

    def shape
      return Shapes.cuboid(Box.new(@corner, Vec.add(@corner, @size.map { side(_1, CUBE_SIDE_MIN) }))) if @type == 'cube'

      diameter = side(@size[0], CURVED_SIZE_MIN)
      half_step = Math.sin(Math::PI / @segments)
      if @type == 'sphere'
        check_edges(diameter * half_step * half_step, POLE_EDGE_MIN)
        Shapes.sphere(@corner, diameter, @segments)
      else
        check_edges(diameter * half_step, Vec::TOLERANCE)
        Shapes.public_send(@type, @corner, diameter, side(@size[2], CURVED_SIZE_MIN), @segments)
      end
    end

    def side(millimetres, least)
      Check.within('dimensions', millimetres, least, Limits::COORDINATE_MM_MAX)
    end

    def check_edges(shortest, least)
      return if shortest >= least

      raise Failure.invalid('dimensions', "#{@segments} segments on a diameter of #{Check.plain(@size[0])} mm make " \
                                          "edges of #{Check.amount(shortest)} mm, under the least of #{least}; use " \
                                          'fewer segments or a larger size')
    end
  end
end
