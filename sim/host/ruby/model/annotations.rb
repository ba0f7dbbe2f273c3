# frozen_string_literal: true

require File.join(__dir__, 'guides')

module SketchrigHost
  # Where an annotation points: a position, and perhaps the entity or instance path that it follows.
  Anchor = Struct.new(:point, :path) do
    # @param value [Object] a point, an entity with a position, or a pair of an entity or path and a point
    # @param error [Class] what a malformed pair raises
    # @return [Anchor]
    def self.from(value, error)
      case value
      when Sketchup::Vertex, Sketchup::ConstructionPoint then new(value.position, [value])
      when Sketchup::InputPoint then new(value.position, value.vertex && [value.vertex])
      else value.is_a?(Array) && !value[0].is_a?(Numeric) ? from_pair(value, error) : new(Coerce.point(value))
      end
    end

    # @param pair [Array]
    # @param error [Class]
    # @return [Anchor]
    def self.from_pair(pair, error)
      raise error, 'Expected an entity or instance path, and a point' unless pair.size == 2

      target = Args.typed(pair[0], Sketchup::Entity, Sketchup::InstancePath, Array)
      point = Coerce.point(Args.typed(pair[1], Geom::Point3d, Array))
      return new(nearest_on(target, point), [target]) if target.is_a?(Sketchup::Entity)
      raise ArgumentError, 'Invalid instance path' unless Sketchup::InstancePath.new(target.to_a).valid?

      new(point, target.to_a)
    end

    # @param entity [Sketchup::Entity]
    # @param point [Geom::Point3d]
    # @return [Geom::Point3d]
    def self.nearest_on(entity, point)
      return point.project_to_line(entity.line) if entity.is_a?(Sketchup::Edge)

      entity.is_a?(Sketchup::ConstructionLine) ? point.project_to_line([entity.position, entity.direction]) : point
    end

    # @param annotation [Sketchup::Drawingelement]
    # @param index [Integer]
    # @return [void]
    def store(annotation, index)
      local = path && point.transform(Sketchup::InstancePath.new(path).transformation.inverse)
      annotation.__send__(:store_property, "anchor#{index}", path && [path.map(&:persistent_id), Coerce.xyz(local)])
    end
  end

  # Reading and changing the anchors of text and dimensions.
  module Anchored
    include Marker

    # @param annotation [Class]
    # @return [void]
    def self.included(annotation)
      annotation.define_singleton_method(:anchor) { |value, error| Anchor.from(value, error) }
      annotation.private_class_method :anchor
    end

    private

    # @param index [Integer]
    # @return [Anchor]
    def anchor_at(index)
      ids, local = property("anchor#{index}")
      path = ids && model.find_entity_by_persistent_id(ids)
      return Anchor.new(point_at(index)) unless path&.all?

      local = path.last.position if path.last.is_a?(Sketchup::Vertex) && path.size == 1
      Anchor.new(Coerce.point(local).transform(Sketchup::InstancePath.new(path).transformation), path)
    end

    # @param index [Integer]
    # @return [Array(Sketchup::InstancePath, Geom::Point3d), nil]
    def attachment(index)
      anchor = anchor_at(index)
      [Sketchup::InstancePath.new(anchor.path), anchor.point] if anchor.path
    end

    # @param index [Integer]
    # @param value [Object]
    # @return [void]
    def attach(index, value)
      anchor = Anchor.from(value, ArgumentError)
      document.step('Attach') do
        reshape(points: { index => anchor.point })
        anchor.store(self, index)
      end
    end
  end
end

module Sketchup
  # A note with an optional leader.
  class Text < Drawingelement
    include SketchrigHost::Anchored

    stored :text, :string, ''
    stored :arrow_type, :integer, DimensionArrowClosed
    stored :leader_type, :integer, ALeaderView
    stored :line_weight, :integer, 1
    stored :display_leader?, :boolean, true

    # @param string [String]
    # @return [Text]
    def set_text(string)
      tap { self.text = string }
    end

    # @return [Geom::Point3d]
    def point
      anchor_at(0).point
    end

    # @param point [Geom::Point3d]
    def point=(point)
      attach(0, Coerce.point(point))
    end

    # @return [Geom::Vector3d, nil]
    def vector
      vector_at(0)
    end

    # @param vector [Geom::Vector3d]
    def vector=(vector)
      reshape(vectors: { 0 => vector })
    end

    # @return [Boolean]
    def has_leader?
      !vector.nil?
    end

    # @return [Array(InstancePath, Geom::Point3d), nil]
    def attached_to
      attachment(0)
    end

    # @param target [Array(InstancePath, Geom::Point3d)]
    def attached_to=(target)
      attach(0, Args.typed(target, Array))
    end
  end

  # What both kinds of dimension share.
  class Dimension < Drawingelement
    include SketchrigHost::Anchored

    %i[ARROW_NONE ARROW_SLASH ARROW_DOT ARROW_CLOSED ARROW_OPEN].each_with_index { |name, i| const_set(name, i) }

    stored :arrow_type, :integer, ARROW_CLOSED
    stored :has_aligned_text?, :boolean, false

    # @return [String] `<>` stands for the measurement
    def text
      property('text', '<>').gsub('<>') { measurement }
    end

    # @param text [String]
    def text=(text)
      store_property('text', Args.text(text).empty? ? nil : text)
      document.observers.notify(self, :onTextChanged, self)
    end
  end

  # The distance between two points.
  class DimensionLinear < Dimension
    [%i[ALIGNED_TEXT_ABOVE ALIGNED_TEXT_CENTER ALIGNED_TEXT_OUTSIDE],
     %i[TEXT_OUTSIDE_START TEXT_CENTERED TEXT_OUTSIDE_END]].each do |names|
      names.each_with_index { |name, value| const_set(name, value) }
    end

    stored :aligned_text_position, :integer, ALIGNED_TEXT_CENTER
    stored :text_position, :integer, TEXT_CENTERED

    %w[start end].each_with_index do |name, index|
      define_method(name) { anchor_at(index).then { |anchor| [anchor.path&.last, anchor.point] } }
      define_method("#{name}=") { |value| attach(index, value) }
      define_method("#{name}_attached_to") { attachment(index) }
      define_method("#{name}_attached_to=") { |value| attach(index, Args.typed(value, Array)) }
    end

    # @return [Geom::Vector3d]
    def offset_vector
      vector_at(0)
    end

    # @param vector [Geom::Vector3d]
    def offset_vector=(vector)
      reshape(vectors: { 0 => vector })
    end

    # @return [Array<Float>]
    def plane
      Coerce.plane([start[1], start[1].vector_to(self.end[1]).cross(offset_vector)])
    end

    private

    # @return [String]
    def measurement
      start[1].distance(self.end[1]).to_s
    end
  end

  # The radius of an arc, or the diameter of a circle.
  class DimensionRadial < Dimension
    # @return [ArcCurve, nil]
    def arc_curve
      model.find_entity_by_persistent_id(property('arc'))
    end

    # @param arc [ArcCurve]
    def arc_curve=(arc)
      store_property('arc', Args.typed(arc, ArcCurve).persistent_id)
    end

    # @return [Geom::Point3d]
    def leader_break_point
      point_at(0)
    end

    # @param point [Geom::Point3d]
    def leader_break_point=(point)
      reshape(points: { 0 => point })
    end

    # @return [Array<Float>]
    def plane
      Args.typed(arc_curve, ArcCurve).plane
    end

    private

    # @return [String]
    def measurement
      arc = Args.typed(arc_curve, ArcCurve)
      arc.circular? ? "DIA #{(arc.radius * 2).to_l}" : "R#{arc.radius}"
    end
  end
end
