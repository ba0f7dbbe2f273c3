# frozen_string_literal: true

module Sketchup
  # The drawing axes. They guide the user's tools, and move nothing.
  class Axes < Entity
    include SketchrigHost::Part

    %i[origin xaxis yaxis zaxis].each_with_index { |name, index| define_method(name) { to_a[index] } }

    # @return [Array(Geom::Point3d, Geom::Vector3d, Geom::Vector3d, Geom::Vector3d)]
    def to_a
      property('axes') || [ORIGIN, X_AXIS, Y_AXIS, Z_AXIS].map(&:clone)
    end

    # @return [Array<Geom::Vector3d>]
    def axes
      to_a.drop(1)
    end

    # @param origin [Geom::Point3d]
    # @param xaxis [Geom::Vector3d]
    # @param yaxis [Geom::Vector3d]
    # @param zaxis [Geom::Vector3d]
    # @return [Axes]
    def set(origin, xaxis, yaxis, zaxis)
      vectors = [xaxis, yaxis, zaxis].map { |axis| Coerce.vector(axis) }
      square = vectors.all?(&:valid?) && vectors.combination(2).all? { |one, other| one.perpendicular?(other) }
      raise ArgumentError, 'The axes must be perpendicular to each other' unless square

      store_property('axes', [Coerce.point(origin), *vectors.map(&:normalize)])
      self
    end

    # @return [Array<Float>]
    def sketch_plane
      Coerce.plane([origin, zaxis])
    end

    # @return [Geom::Transformation]
    def transformation
      Geom::Transformation.axes(*to_a)
    end
  end
end
