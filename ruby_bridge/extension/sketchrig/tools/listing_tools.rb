# frozen_string_literal: true

module Sketchrig
  # Tools that read the model. Each takes Arguments, and returns its result.
  class ListingTools < Handler
    MAX_DEPTH = Schema.integer(1, 10)
    LIMIT = Schema.integer(1, 500)
    OFFSET = Schema.integer(0, (2**63) - 1)
    DETAIL = Schema.one_of('detailed', 'concise')

    # @param placement [Placement]
    # @return [Hash] how every tool describes a group or instance
    def self.describe(placement)
      { id: placement.id, name: placement.instance.name, type: placement.type, bbox_mm: placement.loose_box&.to_h }
    end

    # @return [Hash]
    def get_model_info(_arguments)
      { path: model.path, title: model.title, units: 'mm', bounding_box_mm: Units.box(model.bounds)&.to_h,
        entity_count: model.entities.size, layers: model.layers.map(&:name) }
    end

    # @return [Hash]
    def list_components(arguments)
      page(arguments, arguments.optional('recursive', Schema::BOOLEAN, false)) { true }
    end

    # @return [Hash]
    def find_components(arguments)
      name = arguments.optional('name', Schema::NAME)&.downcase
      layer = arguments.optional('layer', Schema::NAME)
      type = arguments.optional('type', Payloads::ENTITY_TYPE)
      page(arguments, true) do |placement|
        (type.nil? || placement.type == type) && (layer.nil? || placement.instance.layer.name == layer) &&
          (name.nil? || placement.instance.name.downcase.include?(name))
      end
    end

    # @return [Hash]
    def get_component_info(arguments)
      row(scene.find('id', arguments.get('id', Schema::ID)))
    end

    # What is selected is in the open context, whose coordinates are the world's.
    # @return [Hash]
    def get_selection(_arguments)
      entities = model.selection.map do |entity|
        next row(Placement.new(entity, scene.root)) if Scene.instance?(entity)

        { id: entity.entityID, type: entity.typename.downcase }
      end
      { entities: entities }
    end

    # @return [Hash]
    def list_layers(_arguments)
      { layers: model.layers.map { { name: _1.name, visible: _1.visible?, color: _1.color.to_s, id: _1.entityID } } }
    end

    private

    def page(arguments, recursive, &keep)
      depth_max = arguments.optional('max_depth', MAX_DEPTH, 3)
      limit = arguments.optional('limit', LIMIT, 50)
      offset = arguments.optional('offset', OFFSET, 0)
      concise = arguments.optional('response_format', DETAIL) == 'concise'
      found = down_to(recursive ? depth_max : 0).select(&keep)
      rows = found.drop([offset, found.size].min).first(limit).map { |placement| row(placement) }
      rows.each { |it| it.delete(:bbox_mm) } if concise
      { components: rows, total: found.size, offset: offset, truncated: offset + rows.size < found.size }
    end

    def down_to(depth)
      found = []
      scene.walk(depth > 0 ? scene.walkable(scene.root) : scene.root) { |it| (found << it) && it.level <= depth }
      found.drop(1)
    end

    def row(placement)
      ListingTools.describe(placement).merge!(layer: placement.instance.layer.name, depth: placement.level - 1)
    end
  end
end
