# frozen_string_literal: true

module Sketchrig
  # Entities by id, for one request. `Model#find_entity_by_id` searches the model each time, so it is the last resort.
  class Index
    # SketchUp's ids are C ints, and it raises for a greater number.
    ID_MAX = (2**31) - 1
    # For more ids than this, one pass over the instances is the quicker.
    SEARCHES_MAX = 4

    # @param model [Sketchup::Model]
    def initialize(model)
      @model = model
      @entities = {}
    end

    # @param entity [Sketchup::Entity]
    # @return [Sketchup::Entity]
    def add(entity)
      @entities[entity.entityID] = entity
    end

    # @param id [Integer]
    # @return [Sketchup::Entity, nil]
    def [](id)
      known(id) || search(id)
    end

    # Finds many groups and instances at once, ahead of their use.
    # @param ids [Array<Integer>]
    # @return [void]
    def prepare(ids)
      add_top_level if many_unknown?(ids)
      @model.definitions.each { |definition| definition.instances.each { add(_1) } } if many_unknown?(ids)
    end

    # An undo may have brought one back as another object, so an erased one is looked for again.
    # @param ids [Array<Integer>] of groups and instances
    # @return [Array<Sketchup::Entity>] those that are at the top level now
    def top_level(ids)
      add_top_level unless ids.all? { |id| known(id) }
      ids.filter_map { |id| known(id) }.select { |entity| entity.parent.is_a?(Sketchup::Model) }
    end

    private

    def known(id)
      entity = @entities[id]
      entity if entity&.valid?
    end

    def search(id)
      found = @model.find_entity_by_id(id) if id <= ID_MAX
      add(found) if found&.valid?
    end

    def many_unknown?(ids)
      ids.count { |id| !known(id) } > SEARCHES_MAX
    end

    def add_top_level
      @model.entities.each { |entity| add(entity) if Scene.instance?(entity) }
    end
  end
end
