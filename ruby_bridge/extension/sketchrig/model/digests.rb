# frozen_string_literal: true

module Sketchrig
  # A digest of each aspect of an entity. The simulator writes the same lines. Each definition is read once.
  class Digests
    STEPS_PER_MM = 100
    STEPS_PER_UNIT = 1_000_000
    # Keeps round numbers away from the border between two steps, where rounding would decide.
    STEP_SHIFT = 0.381966

    # The lines of one definition or instance, by aspect.
    class Lines
      def initialize
        @lines = {}
      end

      # @param aspect [Symbol]
      # @param key [String] tells the entity from its neighbours
      # @param value [Object]
      # @return [void]
      def add(aspect, key, value = '')
        (@lines[aspect] ||= []) << "#{key}=#{value}".b
      end

      # @return [Hash{Symbol => String}]
      def digests
        @lines.transform_values { |lines| Digest::SHA256.hexdigest(lines.sort.join("\n"))[0, 8] }
      end
    end

    # @param model [Sketchup::Model]
    def initialize(model)
      @untagged = model.layers[0]
      @known = {}.compare_by_identity
    end

    # @param placement [Placement]
    # @return [Hash] the digests of the instance itself, and of its definition at every depth
    def of(placement)
      own = Lines.new
      own.add(:geometry, '', instance_key(placement.instance, placement.to_world))
      add_instance(own, '', placement.instance)
      { own: own.digests, inside: inside(placement.definition) }
    end

    private

    def inside(definition)
      @known[definition] ||= begin
        lines = Lines.new
        corners = Hash.new { |keys, vertex| keys[vertex] = point_key(vertex.position) }.compare_by_identity
        add_definition(lines, definition)
        definition.entities.each { |entity| add_member(lines, entity, corners) }
        corners.each { |vertex, key| add_attributes(lines, key, vertex) }
        lines.digests
      end
    end

    def add_definition(lines, definition)
      # SketchUp numbers a name that is taken, and every group.
      name = definition.name.sub(/[#0-9]+\z/, '')
      lines.add(:definition_names, '', name) if !definition.group? || (name == definition.name && name != 'Group')
      behavior = definition.behavior
      settings = [definition.description, behavior.is2d?, behavior.cuts_opening?, behavior.always_face_camera?,
                  behavior.no_scale_mask?]
      lines.add(:settings, '', settings) unless settings == ['', false, false, false, 0]
      add_paint(lines, :paint, '', definition.material)
      add_attributes(lines, '', definition)
    end

    def add_member(lines, entity, corners)
      case entity
      when Sketchup::Edge then add_edge(lines, entity, corners)
      when Sketchup::Face then add_face(lines, entity, corners)
      when Sketchup::Group, Sketchup::ComponentInstance then add_nested(lines, entity)
      else lines.add(*annotation(entity))
      end
    end

    def add_edge(lines, edge, corners)
      key = "edge #{[corners[edge.start], corners[edge.end]].sort.join(' ')}"
      lines.add(:geometry, key, !edge.curve.nil?)
      lines.add(:soft_edges, key, "#{edge.soft?} #{edge.smooth?}") if edge.soft? || edge.smooth?
      add_properties(lines, key, edge, :paint)
    end

    # Its key is the outer loop in its own direction, from its least corner.
    def add_face(lines, face, corners)
      outer = face.outer_loop.vertices.map { |vertex| corners[vertex] }
      key = "face #{outer.rotate(outer.index(outer.min)).join(' ')}"
      lines.add(:geometry, key, face.loops.size - 1)
      add_paint(lines, :back_paint, key, face.back_material)
      { true => face.material, false => face.back_material }.each do |front, material|
        next unless material&.texture && face.texture_positioned?(front)

        lines.add(:texture_positions, key, face.uv_tile_at(face.vertices[0].position, front).to_a.map(&:to_a))
      end
      add_properties(lines, key, face, :face_paint)
    end

    def add_nested(lines, instance)
      key = instance_key(instance, Units.affine(instance.transformation))
      lines.add(:geometry, key)
      inside(instance.definition).each { |aspect, digest| lines.add(aspect, key, digest) }
      add_instance(lines, key, instance)
    end

    def add_instance(lines, key, instance)
      lines.add(:names, key, instance.name) unless instance.name.empty?
      lines.add(:locked, key) if instance.locked?
      lines.add(:settings, key, 'glued') if instance.glued_to
      add_properties(lines, key, instance, :paint)
    end

    def add_properties(lines, key, element, paint)
      add_paint(lines, paint, key, element.material)
      lines.add(:tags, key, element.layer.name) unless element.layer == @untagged
      lines.add(:hidden, key) if element.hidden?
      shadows = [element.casts_shadows?, element.receives_shadows?]
      lines.add(:shadows, key, shadows) unless shadows.all?
      add_attributes(lines, key, element)
    end

    # A request finds a material in any case.
    def add_paint(lines, aspect, key, material)
      lines.add(aspect, key, material.name.downcase(:ascii)) if material
    end

    # A mark is on the entity itself or a definition, and both have an empty key.
    def add_attributes(lines, key, entity)
      entity.attribute_dictionaries&.each do |dictionary|
        next if key.empty? && dictionary.name == Scene::MARK

        lines.add(:attributes, key, [dictionary.name, dictionary.keys, dictionary.values].inspect)
      end
    end

    # @return [Array] the aspect, key and value of what is neither geometry nor an instance
    def annotation(entity)
      case entity
      when Sketchup::Text then [:text, entity.point.to_a, entity.text]
      when Sketchup::Dimension then [:dimensions, entity.typename, entity.text]
      when Sketchup::ConstructionPoint, Sketchup::ConstructionLine then [:guides, point_key(entity.position)]
      when Sketchup::SectionPlane then [:section_planes, entity.get_plane]
      when Sketchup::Image then [:images, point_key(entity.origin)]
      else [:other, entity.typename]
      end
    end

    def instance_key(instance, affine)
      axes = affine.rows.transpose.map { |column| steps(column, STEPS_PER_UNIT) }
      [instance.is_a?(Sketchup::Group) ? 'group' : 'component', *axes, steps(affine.offset, STEPS_PER_MM)].join(' ')
    end

    def point_key(point)
      steps(Units.position(point), STEPS_PER_MM)
    end

    def steps(numbers, per_unit)
      numbers.map { |number| ((number * per_unit) + STEP_SHIFT).floor }.join(',')
    end
  end
end
