# frozen_string_literal: true

module Sketchrig
  # One occurrence of a group or instance, or the model itself. What it reads from SketchUp, it reads once.
  class Placement
    # @return [Sketchup::Group, Sketchup::ComponentInstance, nil] nil for the model
    attr_reader :instance
    # @return [Placement, nil]
    attr_reader :parent
    # @return [Integer] how many instances lead here: 1 at the top level
    attr_reader :level

    # @return [Placement]
    def self.root(model)
      new(nil, nil, model, Affine::IDENTITY)
    end

    def initialize(instance, parent, definition = nil, to_world = nil)
      @instance = instance
      @parent = parent
      @definition = definition
      @to_world = to_world
      @level = parent ? parent.level + 1 : 0
    end

    # @return [Sketchup::ComponentDefinition, Sketchup::Model] whose `entities` it shows
    def definition
      @definition ||= instance.definition
    end

    # @return [Affine] from the definition's coordinates
    def to_world
      @to_world ||= parent.to_world * Units.affine(instance.transformation)
    end

    # @return [Integer]
    def id
      instance.entityID
    end

    # @return [Boolean]
    def group?
      instance.is_a?(Sketchup::Group)
    end

    # @return [String]
    def type
      group? ? 'group' : 'component'
    end

    # @return [Array<Placement>] from the top level down to this one
    def path
      parent ? parent.path << self : []
    end

    # @return [Sketchup::Material, nil] what unpainted faces inside show
    def material
      instance && (instance.material || parent.material)
    end

    # @return [Boolean] false if this or anything around it is hidden, or on a hidden tag
    def visible?
      instance.nil? || (!instance.hidden? && instance.layer.visible? && parent.visible?)
    end

    # @return [String, nil] the project whose mark it carries
    def owner
      instance.get_attribute(Scene::MARK, 'project')
    end

    # @return [Box, nil] SketchUp's own box, carried into the world
    def loose_box
      Units.box(instance.bounds)&.transformed(parent.to_world)
    end

    # @return [self]
    # @raise [Failure] if it, or one around it, is locked
    def unlocked(field)
      locked = path.find { |step| step.instance.locked? }
      locked ? raise(Failure.invalid(field, "#{locked.id} is locked; unlock it first")) : self
    end

    # @return [Placement] of the same instance, once its definition or transformation has changed
    def again
      Placement.new(instance, parent)
    end
  end
end
