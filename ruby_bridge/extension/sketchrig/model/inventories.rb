# frozen_string_literal: true

module Sketchrig
  # All that would go with an entity: its contents, its other placements, and what refers to it.
  # One of these serves one request, and reads each part of the model once.
  class Inventories
    # @param model [Sketchup::Model]
    def initialize(model)
      @model = model
      @digests = Digests.new(model)
      @attached = {}.compare_by_identity
    end

    # @param placement [Placement]
    # @return [Hash]
    def of(placement)
      holder = placement.parent
      holders = holder.path
      @digests.of(placement).merge!(
        holder_id: holder.instance&.entityID&.to_s, holder_size: holders.empty? ? 0 : holder.definition.entities.size,
        in_copies: holders.any? { |outer| outer.definition.count_instances > 1 },
        attached: attached(placement, [@model, *holders.map(&:definition)])
      )
    end

    private

    # What refers to an entity stands beside it, or further out.
    def attached(placement, holders)
      holders.flat_map do |holder|
        (@attached[holder] ||= attachments(holder)).values_at(placement.instance, placement.definition)
      end.flatten.compact.uniq.sort
    end

    # @return [Hash{Sketchup::Entity => Array<String>}] by the entity that is referred to, and by its definition
    def attachments(holder)
      found = {}.compare_by_identity
      note = ->(kind, targets) { targets.each { |target| found[target] = found[target].to_a | [kind] } }
      holder.entities.each do |entity|
        kind, paths = references(entity)
        paths&.each { |path| note.call(kind, [*path, path[0].parent] - [holder]) }
      end
      holder.pages.each { |page| note.call('scene', page.hidden_entities.to_a) } if holder.equal?(@model)
      found
    end

    # @return [Array(String, Array<Array<Sketchup::Entity>>), nil]
    def references(entity)
      case entity
      when Sketchup::Edge, Sketchup::Face then nil
      when Sketchup::Group, Sketchup::ComponentInstance then ['glue', paths(entity.glued_to)]
      when Sketchup::Text then ['text', paths(entity.attached_to&.first)]
      when Sketchup::DimensionRadial then ['dimension', paths(entity.arc_curve)]
      when Sketchup::DimensionLinear
        ['dimension', paths(entity.start_attached_to&.first, entity.end_attached_to&.first)]
      end
    end

    def paths(*targets)
      targets.compact.map { |target| target.is_a?(Sketchup::InstancePath) ? target.to_a : [target] }.reject(&:empty?)
    end
  end
end
