# frozen_string_literal: true

module Sketchrig
  # Deleting and reshaping.
  class Edit < Handler
    # @return [Array] nothing
    def delete_entity(payload)
      erase(bench.editable(payload[:entity_ids]).map(&:instance))
      []
    end

    # @return [Hash]
    def cleanup_model(payload)
      project = Check.name('project', payload[:project])
      if project.nil? ^ payload[:all_entities]
        raise Failure.invalid('project', 'give either this or all_entities: true')
      end

      doomed = project ? owned_by(project) : unlock(model.entities.to_a - bench.unborn)
      erase(doomed)
      { cleanup_info: { deleted_count: doomed.size } }
    end

    # @return [Placement]
    def reshape_solid(payload)
      mesh = Check.solid(payload)
      placement = bench.single('entity_id', payload[:entity_id]).unlocked('entity_id')
      builder = Builder.new(within(placement, mesh), resources)
      entities = unique_entities(placement)
      entities.erase_entities(entities.grep(Sketchup::Face) + entities.grep(Sketchup::Edge))
      builder.fill(entities, payload[:smooth_angle])
      placement.again
    end

    # Erases entities, the groups and components that this leaves empty, and fallback definitions left unused.
    # @return [void]
    def erase(entities)
      return if entities.empty?

      definitions = entities.flat_map { |entity| components_lost_with(entity) }.uniq
      holders = entities.group_by(&:parent).each { |holder, members| erase_from(holder, members) }.keys
      scene.forget
      definitions.each { |definition| resources.discard(definition) if unused_fallback?(definition) }
      erase(holders.select { |holder| emptied?(holder) }.flat_map(&:instances))
    end

    private

    # SketchUp merges points in a group's own coordinates, however large they are in the world.
    def within(placement, mesh)
      from_world = Transform.from_world(placement)
      local = mesh.transformed(from_world)
      flaw = Failure.capture { SolidRules.new(local, '').check } unless from_world.rigid?
      return local unless flaw

      raise Failure.invalid('entity_id', 'is scaled so that it cannot hold this shape; make a new solid. In its own ' \
                                         "coordinates, #{flaw.message}")
    end

    def erase_from(holder, members)
      return unless holder.valid?

      holder.entities.erase_entities(members.select(&:valid?))
      holder.invalidate_bounds if holder.is_a?(Sketchup::ComponentDefinition)
    end

    def unique_entities(placement)
      placement.instance.make_unique
      scene.forget
      placement.instance.definition.entities
    end

    # The outermost entities that carry the project's mark.
    def owned_by(project)
      owned = {}
      unborn = bench.unborn.to_set
      scene.walk(scene.walkable(scene.root)) do |placement|
        next placement.instance.nil? if placement.instance.nil? || unborn.include?(placement.instance)

        marked = placement.owner == project
        owned[placement.instance] ||= placement.unlocked('project') if marked
        !marked
      end
      owned.keys
    end

    def unlock(entities)
      entities.each { |entity| entity.locked = false if Scene.instance?(entity) && entity.locked? }
    end

    def components_lost_with(entity)
      return [] unless Scene.instance?(entity)

      definition = entity.definition
      return [definition] unless entity.is_a?(Sketchup::Group)
      return [] if definition.count_instances > 1

      scene.contents(definition).children.flat_map { |child| components_lost_with(child) }
    end

    def unused_fallback?(definition)
      definition.valid? && definition.get_attribute(Scene::MARK, Component::FALLBACK_REASON) &&
        definition.count_used_instances == 0 && definition.instances.all? { |it| it.parent.group? }
    end

    def emptied?(holder)
      holder.is_a?(Sketchup::ComponentDefinition) && holder.valid? && holder.entities.none?
    end
  end
end
