# frozen_string_literal: true

module SketchrigHost
  # Rotations, as the images of the three axes.
  module Rotation
    WORLD = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]].freeze

    module_function

    # @param axis [Array<Float>] a unit vector
    # @param angle [Float] radians
    # @return [Array<Array<Float>>]
    def axes(axis, angle)
      WORLD.map { |vector| turn(vector, axis, angle) }
    end

    # Turns `from` towards `to` about one axis, and blends the lengths of their axes.
    # @param share [Float] 0 gives `from`
    # @return [Array<Array<Float>>]
    def between(from, to, share)
      axis, angle = axis_and_angle(from.map { |v| Vec.unit(v) }, to.map { |v| Vec.unit(v) })
      from.zip(to).map do |start, finish|
        size = Vec.length(start) + ((Vec.length(finish) - Vec.length(start)) * share)
        Vec.scale(turn(Vec.unit(start), axis, angle * share), size)
      end
    end

    # Rodrigues' formula.
    # @return [Array<Float>]
    def turn(vector, axis, angle)
      parallel = Vec.scale(axis, Vec.dot(axis, vector))
      Vec.along(Vec.along(parallel, Vec.sub(vector, parallel), Math.cos(angle)), Vec.cross(axis, vector),
                Math.sin(angle))
    end

    # @return [Array(Array<Float>, Float)] the rotation that takes one orthonormal frame to another
    def axis_and_angle(from, to)
      pairs = from.zip(to)
      twice_sine = pairs.map { |a, b| Vec.cross(a, b) }.reduce { |sum, term| Vec.add(sum, term) }
      twice_cosine = pairs.sum { |a, b| Vec.dot(a, b) } - 1
      angle = Math.atan2(Vec.length(twice_sine), twice_cosine)
      return [Vec.unit(twice_sine), angle] if Vec.length(twice_sine) > 1.0e-9

      # After a half turn, each axis plus its image lies along the axis of rotation.
      [Vec.unit(pairs.map { |a, b| Vec.add(a, b) }.max_by { |sum| Vec.length(sum) }), angle]
    end
  end
end
