# frozen_string_literal: true

module Sketchup
  # The drawing axes. They guide the user's tools, and move nothing.
  class Axes < Entity
    include SketchrigHost::Part

    %i[origin xaxis yaxis zaxis].each_with_index { |name, index| define_method(name) { to_a[index] } }

    # @return [Array(Geom::Point3d, Geom::Vector3d, Geom::Vector3d, Geom::Vector3d)]
    def to_a
      (field(*place) || model.axes.__send__(:field, :document, :axes)).values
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

      x, y, z = vectors.map { |vector| FieldValues.direction(vector.normalize) }
      set_field(place, { origin: Coerce.point(origin), x: x, y: y, z: z })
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

    private

    # @return [Array<Symbol>]
    def place
      @_owner.is_a?(Page) ? %i[axes] : %i[document axes]
    end
  end
end
