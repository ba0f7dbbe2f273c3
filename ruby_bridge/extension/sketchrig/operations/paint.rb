# frozen_string_literal: true

module Sketchrig
  # `set_material`.
  class Paint < Handler
    # @return [Array<Placement>]
    def set_material(payload) # rubocop:disable Naming/AccessorMethodName -- the operation's name
      placements = bench.editable(payload[:entity_ids])
      material = resources.material('material_id', payload[:material_id])
      placements.map { |placement| paint(placement.again, material) }
    end

    # Makes all of an entity show the material: it is painted, with the fronts of its own faces and whatever
    # inside has other paint. The rest inherits, and so may stay shared.
    # @param placement [Placement]
    # @param material [Sketchup::Material]
    # @return [Placement]
    def paint(placement, material)
      @material = material
      @covered = {}.compare_by_identity
      # The painted form of each nested component, so that parts that were alike stay alike.
      @copies = {}.compare_by_identity
      coat(placement.instance)
      if !scene.contents(placement.definition).faces.all?(&:material) || !covered?(placement.definition)
        repaint(scene.walkable(placement).instance).faces.each { |face| coat(face) }
        scene.forget
      end
      placement.again
    end

    private

    # Replaces other paint inside an instance, at any depth, and returns its contents, now its own.
    def repaint(instance)
      instance.make_unique
      inside = Contents.new(instance.definition)
      (inside.faces + inside.children).each { |entity| replace_paint(entity) }
      inside.children.each { |child| repaint_part(child) }
      inside
    end

    def repaint_part(part)
      shared = part.definition
      if @copies.key?(shared)
        part.definition = @copies[shared]
      elsif !covered?(shared)
        repaint(part)
        @copies[shared] = part.definition unless part.is_a?(Sketchup::Group)
      end
    end

    # Whether nothing in a definition has other paint.
    def covered?(definition)
      @covered.fetch(definition) do
        inside = scene.contents(definition)
        @covered[definition] = inside.faces.none? { |face| other?(face.material) || other?(face.back_material) } &&
                               inside.children.all? { |child| !other?(child.material) && covered?(child.definition) }
      end
    end

    def replace_paint(entity)
      entity.material = @material if other?(entity.material)
      entity.back_material = @material if entity.is_a?(Sketchup::Face) && other?(entity.back_material)
    end

    def other?(paint)
      paint && paint != @material
    end

    def coat(entity)
      entity.material = @material unless entity.material == @material
    end
  end
end
