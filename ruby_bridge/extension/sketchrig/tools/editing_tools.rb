# frozen_string_literal: true

module Sketchrig
  # Tools that edit. Each takes Arguments, and returns its result.
  class EditingTools < Handler
    NO_BOX = Box.new(Vec::ZERO, Vec::ZERO)

    # @return [Hash]
    def create_component(arguments)
      primitive = Primitive.new(arguments)
      options = { name: arguments.optional('name', Schema::NAME), smooth_angle: primitive.smooth_angle }
      ListingTools.describe(Create.new(bench).group_of(primitive.mesh, options))
    end

    # @return [Hash]
    def delete_component(arguments)
      Edit.new(bench).erase([editable(arguments).instance])
      { ok: true }
    end

    # @return [Hash]
    def transform_component(arguments)
      placement = editable(arguments)
      position, degrees, factors = %w[position rotation scale].map do |key|
        arguments.optional(key, Schema::POINT)&.then { |values| Check.point(key, values) }
      end
      scaling = factors && Transform.scaling('scale', factors)
      placement = adjust(placement, 'rotation') { |box| turn(degrees).about(box.center) } if degrees
      placement = adjust(placement, 'scale') { |box| scaling.about(box.center) } if scaling
      placement = adjust(placement, 'position') { |box| Affine.translation(Vec.sub(position, box.min)) } if position
      ListingTools.describe(placement)
    end

    # @return [Hash]
    def set_material(arguments) # rubocop:disable Naming/AccessorMethodName -- the tool's name
      entity = scene.index[arguments.get('id', Schema::ID)]
      unless entity.is_a?(Sketchup::Face) || entity.is_a?(Sketchup::Edge)
        return ListingTools.describe(Paint.new(bench).paint(editable(arguments), material(arguments)))
      end

      entity.material = material(arguments)
      { id: entity.entityID, name: nil, type: entity.typename.downcase, bbox_mm: Units.box(entity.bounds)&.to_h }
    end

    # @return [Hash]
    def boolean_operation(arguments)
      payload = { operation: arguments.get('operation', Payloads::BOOLEAN_KIND),
                  target_id: arguments.get('target_id', Schema::ID), tool_id: arguments.get('tool_id', Schema::ID),
                  delete_originals: arguments.optional('delete_originals', Schema::BOOLEAN, false) }
      solids = Solids.new(bench)
      result = solids.group_for(payload)
      found = Soundness.new(bench).check_result(result)
      found = { volume_mm3: scene.volume(result), **found } unless found.empty?
      ListingTools.describe(result).merge!(found).tap { solids.unless_empty(result) }
    end

    # @return [Hash]
    def create_layer(arguments)
      layer = resources.layer(arguments.get('name', Schema::NAME))
      { id: layer.entityID, name: layer.name, visible: layer.visible? }
    end

    private

    def editable(arguments)
      scene.find('id', arguments.get('id', Schema::ID)).unlocked('id')
    end

    def adjust(placement, field)
      Transform.new(bench).apply(placement, field, yield(placement.loose_box || NO_BOX))
    end

    # About X, then Y, then Z.
    def turn(degrees)
      Vec::AXES.zip(degrees).map { |axis, angle| Affine.rotation(axis, angle) }.reverse.reduce(:*)
    end

    # Operations take #rrggbbaa too, but clients of this tool rely on its being refused.
    def material(arguments)
      name = arguments.get('material', Schema::NAME)
      if name.start_with?('#') && name.bytesize != 7 && !resources.existing_material(name)
        raise Failure.invalid('material', "#{name.inspect} is not #rrggbb")
      end

      resources.material('material', name)
    end
  end
end
