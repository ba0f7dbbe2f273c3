# frozen_string_literal: true

module Sketchrig
  # What a reply must say of geometry that is no sound solid.
  class Soundness < Handler
    OPEN = 'the result would have gaps in its surface, so nothing was changed; move an operand a little, or make ' \
           'its finest detail larger'
    NOT_SOLID = 'The result is not a solid: parts of it meet only along an edge, which has more than two faces. ' \
                'Booleans, chamfers, fillets and joints will refuse it. For a solid, undo, and move an operand so ' \
                'that the parts overlap or stand apart.'
    FLAWED = 'The result is not a sound solid, so chamfers, fillets and joints will refuse it. Undo, and move an ' \
             'operand a little. Its first flaw:'
    PARTIAL_VOLUME = 'volume_mm3 leaves out a body that is not a solid: it has a gap, an inner or stray face, or ' \
                     'reversed faces.'

    # @param result [Placement] of a boolean
    # @return [Hash] `warnings`, if it is no sound solid
    # @raise [Failure] if it encloses nothing
    def check_result(result)
      mesh = within_limit(scene.world_mesh(result))
      flaw = Failure.capture { SolidRules.new(mesh, '').check } unless mesh.faces.empty?
      flaw ? { warnings: [warning(mesh, flaw)] } : {}
    end

    # @param placements [Array<Placement>]
    # @return [Hash] `warnings`, if their volume leaves something out
    def check_volume(placements)
      return {} if placements.none? { |placement| partial?(placement) }

      { warnings: [{ kind: 'partial_volume', message: PARTIAL_VOLUME }] }
    end

    private

    def warning(mesh, flaw)
      counts = mesh.edge_face_counts
      raise Failure.failed(OPEN) if counts.each_value.any?(&:odd?)

      crowded = counts.select { |_, count| count > 2 }.flat_map { |edge, _| edge.divmod(mesh.vertices.size) }
      return { kind: 'flawed_solid', message: "#{FLAWED} #{flaw.message}" } if crowded.empty?

      { kind: 'not_solid', message: NOT_SOLID, bounding_box: Box.around(crowded.map { mesh.vertices[_1] }).to_h }
    end

    # What an edit makes may pass the limit by rounding.
    def within_limit(mesh)
      Mesh.new(mesh.vertices.map { |vertex| vertex.map { _1.clamp(-Check::FAR, Check::FAR) } }, mesh.faces)
    end

    def partial?(placement)
      scene.contents(placement.definition).unmeasured? || scene.children(placement).any? { |child| partial?(child) }
    end
  end
end
