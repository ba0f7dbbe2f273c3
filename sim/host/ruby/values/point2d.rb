# frozen_string_literal: true

module Geom
  # A position in a plane.
  class Point2d
    include SketchrigHost::PointTuple
    include SketchrigHost::PlanarTuple

    Coerce = SketchrigHost::Coerce
    private_constant :Coerce

    # @return [self]
    def set!(x, y = ABSENT)
      assign(Coerce.xy(ABSENT.equal?(y) ? x : [x, y], Point2d))
    end

    # @return [Point2d]
    def +(vector)
      offset(vector)
    end

    # @return [Vector2d, Point2d] a vector from a point, or a point if `other` is a vector
    def -(other)
      other.is_a?(Vector2d) ? offset(other.reverse) : vector_to(other).reverse!
    end

    # @return [Vector2d]
    def vector_to(point)
      Vector2d.new(Coerce.xy(point, Point2d).zip(@coordinates).map { |to, from| to - from })
    end

    # @return [Length]
    def distance(point)
      vector_to(point).length
    end

    # @return [self]
    def offset!(vector, distance = ABSENT)
      step = Vector2d.new(vector)
      step.length = distance unless ABSENT.equal?(distance)
      assign(@coordinates.zip(step.to_a).map(&:sum))
    end

    # @return [Point2d]
    def transform(transformation)
      dup.transform!(transformation)
    end

    # @return [self]
    def transform!(transformation)
      assign(Transformation2d.new(transformation) * @coordinates)
    end

    private

    def base_type
      Point2d
    end
  end
end
