# frozen_string_literal: true

module Sketchrig
  # `boolean_operation`, the one operation that needs SketchUp Pro's solid tools.
  class Solids < Handler
    # @return [Array<Placement, Hash>] the result unless it is empty, and any warnings
    def boolean_operation(payload)
      unless_empty(group_for(payload)).flat_map { |result| [result, Soundness.new(bench).check_result(result)] }
    end

    # SketchUp would remove an empty group only at some later edit, and it could be used until then.
    # @return [Array<Placement>]
    def unless_empty(result)
      return [result] if result.definition.entities.any?

      result.instance.erase!
      []
    end

    # @return [Placement] of the new group, which may be empty
    def group_for(payload)
      raise Failure.new(Failure::NOT_FOUND, 'booleans need the solid tools of SketchUp Pro') unless Sketchup.is_pro?

      name = Check.name('name', payload[:name]) || payload[:operation].capitalize
      operands = operands_of(payload)
      result = combine(payload[:operation], *operands)
      result.material = nil
      Edit.new(bench).erase(operands.map(&:instance)) if payload[:delete_originals]
      Create.new(bench).describe(Placement.new(result, scene.root), name: name)
    end

    private

    def operands_of(payload)
      operands = %w[target_id tool_id].map do |field|
        operand = bench.single(field, payload[field.to_sym])
        payload[:delete_originals] ? operand.unlocked(field) : operand
      end
      bench.apart('tool_id', operands).zip(%w[target tool]) do |operand, role|
        next if operand.instance.manifold?

        raise Failure.failed("the #{role} #{operand.id} is not a solid: it needs two faces on every edge, and no " \
                             'groups inside')
      end
      operands
    end

    # The tools consume both operands, and want them side by side, so they are given top-level copies.
    def combine(kind, *operands)
      return model.entities.add_group if kind == 'intersection' && !overlap?(*operands)

      target, tool = copies = operands.map { |operand| stand_in(operand) }
      spares = copies.grep(Sketchup::ComponentInstance).map(&:definition) - operands.map(&:definition)
      result = case kind
               when 'union' then target.union(tool)
               when 'intersection' then target.intersect(tool)
               # The receiver is the cutter, whatever the reference's summary says.
               else tool.subtract(target)
               end
      raise Failure.failed("SketchUp's solid tools could not make this #{kind}") unless result

      clear_away(copies, spares)
      result
    end

    def overlap?(target, tool)
      scene.tight_box(target).meets?(scene.tight_box(tool), -Vec::TOLERANCE)
    end

    # Its faces carry the material that they show, so that the result keeps it.
    def stand_in(operand)
      copy = model.entities.add_instance(operand.definition, Units.transformation(operand.to_world))
      material = operand.material
      return copy unless material

      copy.make_unique
      copy.definition.entities.grep(Sketchup::Face).each { |face| face.material ||= material }
      copy
    end

    def clear_away(copies, spare_definitions)
      copies.select(&:valid?).each(&:erase!)
      spare_definitions.select(&:valid?).each { |definition| resources.discard(definition) }
    end
  end
end
