# frozen_string_literal: true

module Geom
  # A rectangle on a page, where Y runs down.
  class Bounds2d
    # Takes what `set!` takes.
    def initialize(*arguments)
      set!(*arguments)
    end

    # @param arguments [Array] other bounds, two corners, or x, y, width and height; whole or spread out
    # @return [self]
    def set!(*arguments)
      list = SketchrigHost::Coerce.spread(arguments)
      list = SketchrigHost::Coerce.array(list.is_a?(Bounds2d) ? list.to_a : list)
      list = [list.first(2), Point2d.new(list.first(2)) + list.last(2)] if list.size == 4
      SketchrigHost::Coerce.wrong_count(list.size, '1, 2 or 4') unless list.size == 2
      @corners = list.map { |corner| Point2d.new(corner) }
      self
    end

    # @return [Point2d]
    def upper_left
      @corners[0].clone
    end

    # @return [Point2d]
    def lower_right
      @corners[1].clone
    end

    # @return [Float]
    def width
      lower_right.x - upper_left.x
    end

    # @return [Float]
    def height
      lower_right.y - upper_left.y
    end

    # @return [Array(Point2d, Point2d)]
    def to_a
      [upper_left, lower_right]
    end

    # @return [Boolean]
    def ==(other)
      other.is_a?(Bounds2d) && to_a == other.to_a
    end
  end
end
