# frozen_string_literal: true

module Sketchrig
  # Sums over everything inside a group or instance, in world coordinates. A hand edit changes at least one.
  class Measures
    # @param start [Placement]
    def initialize(scene, start)
      @volume = @area = 0.0
      @face_count = @edge_count = 0
      @moment = Vec::ZERO
      @materials = []
      @caveats = {}
      scene.walk(start) do |placement|
        add(placement, scene.contents(placement.definition))
        true
      end
    end

    # @return [Hash]
    def to_h
      { volume_mm3: @volume, area_mm2: @area, face_count: @face_count, edge_count: @edge_count,
        centroid: (Vec.scale(@moment, 1 / @area) if @area > 0), materials: @materials.compact.sort, **@caveats }
    end

    private

    def add(placement, contents)
      @face_count += contents.faces.size
      @edge_count += contents.edges.size
      return if contents.faces.empty?

      @volume += contents.volume * placement.to_world.determinant.abs
      @caveats[:volume_is_partial] = true if contents.unmeasured?
      @materials |= contents.mesh.faces.map(&:material_id).uniq.map { |name| name || placement.material&.name }
      add_surface(contents.mesh, placement.to_world)
    end

    def add_surface(mesh, to_world)
      x, y, z = to_world.cofactors
      mesh.sheets.each do |front, centroid|
        area = Vec.length([Vec.dot(x, front), Vec.dot(y, front), Vec.dot(z, front)])
        @area += area
        @moment = Vec.add(@moment, Vec.scale(to_world.apply(centroid), area))
      end
    end
  end
end
