# frozen_string_literal: true

module SketchrigHost
  # For an element whose shape is a few points and vectors, which the model moves with it.
  module Marker
    private

    # @param index [Integer]
    # @return [Geom::Point3d]
    def point_at(index)
      Geom::Point3d.new(record[5][index])
    end

    # @param index [Integer]
    # @return [Geom::Vector3d, nil]
    def vector_at(index)
      record[6][index]&.then { |vector| Geom::Vector3d.new(vector) }
    end

    # @param points [Hash{Integer => Geom::Point3d}]
    # @param vectors [Hash{Integer => Geom::Vector3d}]
    # @return [void]
    def reshape(points: {}, vectors: {})
      shape = record[5, 2].map(&:dup)
      points.each { |index, point| shape[0][index] = Coerce.xyz(point) }
      vectors.each { |index, vector| shape[1][index] = Coerce.vector_xyz(vector) }
      @_document.change(:reshape_marker, @_id, *shape.map { |list| Args.packed(list) })
    end
  end
end

module Sketchup
  # A guide point.
  class ConstructionPoint < Drawingelement
    include SketchrigHost::Marker

    # @return [Geom::Point3d]
    def position
      point_at(0)
    end
  end

  # A guide line, which may be endless either way.
  class ConstructionLine < Drawingelement
    include SketchrigHost::Marker

    stored :stipple, :string, '-'

    %w[start end].each_with_index do |name, index|
      define_method(name) { point_at(index) unless property("endless_#{name}") }
      define_method("#{name}=") do |point|
        document.step('Guide') do
          reshape(points: { index => Coerce.point(point).project_to_line([position, direction]) }) if point
          store_property("endless_#{name}", point.nil?)
        end
      end
    end

    # @return [Geom::Point3d]
    def position
      point_at(0)
    end

    # @param point [Geom::Point3d]
    def position=(point)
      reshape(points: { 0 => point, 1 => point_at(1) + position.vector_to(point) })
    end

    # @return [Geom::Vector3d]
    def direction
      vector_at(0).normalize
    end

    # @param vector [Geom::Vector3d]
    def direction=(vector)
      far = position.offset(Coerce.vector(vector), position.distance(point_at(1)))
      reshape(points: { 1 => far }, vectors: { 0 => vector })
    end

    # @return [ConstructionLine]
    def reverse!
      document.step('Guide') do
        ends = [self.end, start]
        reshape(vectors: { 0 => direction.reverse })
        self.start, self.end = ends
      end
      self
    end
  end

  # A plane that cuts the view. Pictures show the cut of one that is level and faces down.
  class SectionPlane < Drawingelement
    include SketchrigHost::Marker

    stored :name, :string, ''
    stored :symbol, :string, ''

    # @return [Array<Float>]
    def get_plane
      Coerce.plane([point_at(0), vector_at(0).cross(vector_at(1))])
    end

    # @param plane [Array]
    # @return [SectionPlane]
    def set_plane(plane)
      across, along = Geom::Vector3d.new(Coerce.plane(plane).first(3)).axes
      reshape(points: { 0 => ORIGIN.project_to_plane(plane) }, vectors: { 0 => across, 1 => along })
      self
    end

    # @return [SectionPlane]
    def activate
      parent.entities.active_section_plane = self
    end

    # @return [Boolean]
    def active?
      parent.entities.active_section_plane == self
    end
  end
end
