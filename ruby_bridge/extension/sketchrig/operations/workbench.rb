# frozen_string_literal: true

module Sketchrig
  # What the operations of one request work with: the model, and the results that `"@name"` refers to.
  class Workbench
    # @return [Scene]
    attr_reader :scene
    # @return [Resources]
    attr_reader :resources
    # @return [Hash{String => Array<Integer>}] the entity ids of each earlier operation
    attr_reader :results
    # @return [Array<Sketchup::Entity>] made ahead of their turn in a trace, and so not yet there to clean up
    attr_accessor :unborn

    def initialize(model)
      @scene = Scene.new(model)
      @resources = Resources.new(model)
      @results = {}
      @unborn = []
    end

    # @return [Sketchup::Model]
    def model
      scene.model
    end

    # @param references [Array<Integer, String>]
    # @return [Array<Placement>] for reading
    def listed(field, references)
      scene.index.prepare(references.grep(Integer))
      found = references.flat_map do |reference|
        ids = reference.is_a?(Integer) ? [reference] : results[reference]
        raise Failure.invalid(field, "\"@#{reference}\" is no earlier operation of this trace") unless ids

        ids.map { |id| scene.find(field, id) }
      end
      found.empty? ? raise(Failure.invalid(field, 'names no entity')) : found
    end

    # @return [Array<Placement>] of `entity_ids`: distinct, unlocked, and none inside another
    def editable(references)
      apart('entity_ids', listed('entity_ids', references)).each { |placement| placement.unlocked('entity_ids') }
    end

    # @return [Placement]
    def single(field, reference)
      found = listed(field, [reference])
      found.size == 1 ? found[0] : raise(Failure.invalid(field, "stands for #{found.size} entities, but takes one"))
    end

    # @return [Array<Placement>]
    def apart(field, placements)
      named = Set.new
      repeated = placements.find { |placement| !named.add?(placement.instance) }
      raise Failure.invalid(field, "#{repeated.id} is named twice") if repeated

      inner = placements.find { |placement| placement.parent.path.any? { |outer| named.include?(outer.instance) } }
      inner ? raise(Failure.invalid(field, "#{inner.id} is inside another entity that is named")) : placements
    end
  end
end
