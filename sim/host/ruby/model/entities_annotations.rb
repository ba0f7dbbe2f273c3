# frozen_string_literal: true

module Sketchup
  # Guides, text, dimensions, section planes and images.
  class Entities
    # @param position [Geom::Point3d]
    # @return [ConstructionPoint]
    def add_cpoint(position)
      marker(:ConstructionPoint, [position])
    end

    # @param start [Geom::Point3d]
    # @param toward [Geom::Point3d, Geom::Vector3d] a vector makes the line endless
    # @param stipple [String]
    # @return [ConstructionLine]
    def add_cline(start, toward, stipple = '-')
      endless = toward.is_a?(Geom::Vector3d)
      direction = endless ? toward : Coerce.point(start).vector_to(Coerce.point(toward))
      raise ArgumentError, 'Cannot create unit vector from zero length vector' unless direction.valid?

      marker(:ConstructionLine, [start, endless ? start : toward], [direction]) do |line|
        line.stipple = stipple
        line.start = line.end = nil if endless
      end
    end

    # @param plane [Array] a plane, or a point and a normal
    # @return [SectionPlane]
    def add_section_plane(*plane)
      marker(:SectionPlane, []) { |section| section.set_plane(plane.size == 1 ? plane[0] : plane) }
    end

    # @return [SectionPlane, nil]
    def active_section_plane
      parent.__send__(:property, 'section')&.then { |section| model.find_entity_by_persistent_id(section) }
    end

    # @param section [SectionPlane, nil]
    def active_section_plane=(section)
      own_ids([Args.typed(section, SectionPlane)]) unless section.nil?
      parent.__send__(:store_property, 'section', section&.persistent_id)
      document.observers.notify(self, :onActiveSectionPlaneChanged, self)
    end

    # @param string [String]
    # @param anchor [Geom::Point3d, Array] a point, or an instance path and a point
    # @param rest [Array<Geom::Vector3d>] the leader
    # @return [Text]
    def add_text(string, anchor, *rest)
      string = Args.text(string)
      anchor = Text.__send__(:anchor, anchor, TypeError)
      marker(:Text, [anchor.point], rest.first(1).map { |leader| Coerce.vector(leader) }) do |text|
        text.text = string
        anchor.store(text, 0)
      end
    end

    # @param start [Geom::Point3d, Vertex, ConstructionPoint, Array]
    # @param finish [Geom::Point3d, Vertex, ConstructionPoint, Array]
    # @param offset [Geom::Vector3d]
    # @param rest [Array<Geom::Vector3d>]
    # @return [DimensionLinear]
    def add_dimension_linear(start, finish, offset, *rest)
      anchors = [start, finish].map { |anchor| DimensionLinear.__send__(:anchor, anchor, ArgumentError) }
      raise ArgumentError, 'The start and end points must differ' if anchors[0].point == anchors[1].point

      marker(:DimensionLinear, anchors.map(&:point), [offset, *rest].map { |item| Coerce.vector(item) }) do |dimension|
        anchors.each_with_index { |anchor, index| anchor.store(dimension, index) }
      end
    end

    # @param arc [ArcCurve]
    # @param leader_break_point [Geom::Point3d]
    # @return [DimensionRadial]
    def add_dimension_radial(arc, leader_break_point)
      Args.typed(arc, ArcCurve)
      marker(:DimensionRadial, [leader_break_point]) { |dimension| dimension.arc_curve = arc }
    end

    # @param path [String]
    # @param origin [Geom::Point3d]
    # @param width [Length]
    # @param height [Length] zero keeps the picture's proportions
    # @return [Image]
    def add_image(path, origin, width, height = 0.0)
      sizes = [Coerce.float(width), Coerce.float(height)]
      document.step('Image') { Image.__send__(:insert, self, Coerce.string(path), Coerce.point(origin), sizes) }
    end

    private

    # @param class_name [Symbol]
    # @param points [Array<Geom::Point3d>]
    # @param vectors [Array<Geom::Vector3d>]
    # @return [Drawingelement]
    def marker(class_name, points, vectors = [], &finish)
      shape = [Args.packed(points), Args.packed(vectors.map(&:to_a))]
      document.step(class_name.to_s) do
        create(:add_marker, SketchrigHost::Document::CLASSES.index(class_name), *shape).tap do |made|
          finish&.call(made)
        end
      end
    end
  end
end
