# frozen_string_literal: true

module Sketchrig
  # Arithmetic on `[x, y, z]` arrays. SketchUp's own points would apply its tolerance, in inches.
  module Vec
    # Millimetres. Closer points merge; it is SketchUp's 0.001 inch.
    TOLERANCE = 0.0254
    ZERO = [0.0, 0.0, 0.0].freeze
    AXES = [[1.0, 0.0, 0.0].freeze, [0.0, 1.0, 0.0].freeze, [0.0, 0.0, 1.0].freeze].freeze

    module_function

    # @return [Array<Float>]
    def add(a, b)
      [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
    end

    # @return [Array<Float>]
    def sub(a, b)
      [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
    end

    # @return [Array<Float>]
    def scale(a, factor)
      [a[0] * factor, a[1] * factor, a[2] * factor]
    end

    # @return [Float]
    def dot(a, b)
      (a[0] * b[0]) + (a[1] * b[1]) + (a[2] * b[2])
    end

    # @return [Array<Float>]
    def cross(a, b)
      ax, ay, az = a
      bx, by, bz = b
      [(ay * bz) - (az * by), (az * bx) - (ax * bz), (ax * by) - (ay * bx)]
    end

    # @return [Float]
    def length(a)
      Math.sqrt(dot(a, a))
    end

    # @return [Array<Float>]
    def unit(a)
      size = length(a)
      [a[0] / size, a[1] / size, a[2] / size]
    end

    # @param ring [Array<Integer>] a loop, as indices into `vertices`
    # @return [Array<Float>] its normal, as long as its area is large
    def area(vertices, ring)
      origin = vertices[ring[0]]
      sum = ZERO
      spoke = sub(vertices[ring[1]], origin)
      2.upto(ring.size - 1) do |corner|
        following = sub(vertices[ring[corner]], origin)
        sum = add(sum, cross(spoke, following))
        spoke = following
      end
      scale(sum, 0.5)
    end
  end
end
