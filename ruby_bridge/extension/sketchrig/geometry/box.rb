# frozen_string_literal: true

module Sketchrig
  # An axis-aligned box around at least one point.
  class Box
    # @return [Box, nil] nil if there are no points
    def self.around(points)
      new(*points.transpose.map(&:minmax).transpose) unless points.empty?
    end

    # @param boxes [Array<Box, nil>]
    # @return [Box, nil]
    def self.union(boxes)
      boxes.size == 1 ? boxes[0] : around(boxes.compact.flat_map(&:ends))
    end

    # @return [Array<Float>]
    attr_reader :min, :max

    def initialize(min, max)
      @min = min
      @max = max
    end

    # @return [Array(Array<Float>, Array<Float>)]
    def ends
      [@min, @max]
    end

    # @return [Array<Float>]
    def center
      Vec.scale(Vec.add(min, max), 0.5)
    end

    # @return [Array<Float>]
    def size
      Vec.sub(max, min)
    end

    # @return [Array<Array<Float>>] bits 0, 1 and 2 of the index pick the maximum on X, Y and Z
    def corners
      pair = ends
      Array.new(8) { |index| [pair[index[0]][0], pair[index[1]][1], pair[index[2]][2]] }
    end

    # @param reach [Float] the widest gap that counts as meeting; negative asks for an overlap
    # @return [Boolean]
    def meets?(other, reach = Vec::TOLERANCE)
      (0..2).all? { |axis| min[axis] <= other.max[axis] + reach && other.min[axis] <= max[axis] + reach }
    end

    # @param affine [Affine]
    # @return [Box] around the transformed corners
    def transformed(affine)
      affine.identity? ? self : Box.around(corners.map { |corner| affine.apply(corner) })
    end

    # @return [Hash]
    def to_h
      { min: min, max: max }
    end
  end
end
