# frozen_string_literal: true

require 'json'

# What designers do to built objects. Each edit returns a check, written without the bridge's means,
# that its work is still in the model.
module HandEdits
  # A built object and some of its parts, chosen at random.
  class Target
    attr_reader :object, :holder, :face, :edge

    def initialize(object, random)
      @object = object
      @holder = object.definition.entities.grep(Sketchup::Group).sample(random: random) || object
      @face = inside.grep(Sketchup::Face).sample(random: random)
      @edge = face.edges.sample(random: random)
    end

    def inside
      holder.definition.entities
    end

    def definition
      object.definition
    end

    def corner
      edge.start.position
    end

    # From the top level to `corner`.
    def anchor
      path = Sketchup::InstancePath.new([object, holder].uniq << edge.start)
      [path, corner.transform(path.transformation)]
    end

    # For an edit whose work does not depend on the object.
    def replaceable
      tap { @replaceable = true }
    end

    def placed?
      @replaceable || (object.valid? && holder.valid?)
    end
  end

  class << self
    def names
      EDITS.keys.to_json
    end

    def reset
      model.pages.to_a.each { |page| model.pages.erase(page) }
      model.entities.clear!
      model.definitions.purge_unused
      @checks = []
      ''
    end

    def perform(name, object_name, seed)
      object = model.entities.find { |entity| entity.respond_to?(:definition) && entity.name == object_name }
      return 'false' unless object

      target = Target.new(object, Random.new(seed))
      model.start_operation(name)
      check = instance_exec(target, &EDITS.fetch(name))
      model.commit_operation
      @checks << [name, object_name, -> { target.placed? && check.call }]
      'true'
    end

    # The edits whose work is gone, each with its object's name.
    def lost
      @checks.reject { |*, check| check.call }.map { |check| check.first(2) }.to_json
    end

    private

    def model
      Sketchup.active_model
    end

    def made(entity)
      -> { entity.valid? }
    end

    def set(entity, property, value)
      entity.public_send("#{property}=", value)
      made(entity)
    end

    def noted(entity)
      entity.set_attribute('quote', 'price', 120)
      made(entity)
    end

    def picture
      image = Sketchup::ImageRep.new.set_data(1, 1, 24, 0, 'abc')
      File.expand_path('picture.png').tap { |path| image.save_file(path) }
    end

    def moved(object, transformation)
      made(object.transform!(transformation))
    end

    def half_turn(center)
      Geom::Transformation.rotation(center, Z_AXIS, Math::PI)
    end

    # As the Move tool copies it.
    def copied(object)
      copy = model.entities.add_instance(object.definition, object.transformation)
      %i[layer material].each { |property| set(copy, property, object.public_send(property)) }
      copy.name = object.name
      object.attribute_dictionary('sketchrig').each { |key, value| copy.set_attribute('sketchrig', key, value) }
      copy
    end

    def grouped_and_copied(object)
      group = model.entities.add_group(object)
      group.entities.add_cpoint(ORIGIN)
      copy = group.copy.transform!([500, 0, 0])
      -> { copy.definition.entities.size == 2 }
    end

    def glued(object)
      socket = model.definitions.add('Socket')
      socket.entities.add_line(ORIGIN, [1, 0, 0])
      socket.behavior.is2d = true
      instance = model.entities.add_instance(socket, IDENTITY)
      instance.glued_to = object
      -> { instance.glued_to == object }
    end
  end

  EDITS = {
    'text' => ->(it) { made(it.inside.add_text('socket here', it.corner)) },
    'dimension' => ->(it) { made(it.inside.add_dimension_linear(it.corner, it.edge.end.position, [1, 2, 3])) },
    'guide line' => ->(it) { made(it.inside.add_cline(it.corner, it.edge.end.position)) },
    'guide point' => ->(it) { made(it.inside.add_cpoint(it.corner)) },
    'section plane' => ->(it) { made(it.inside.add_section_plane(it.corner, Z_AXIS)) },
    'image' => ->(it) { made(it.inside.add_image(picture, it.corner, 0.01)) },
    'line' => ->(it) { made(it.inside.add_line(it.corner, it.corner.offset([0.3, 0.2, 0.1]))) },
    'attribute' => ->(it) { noted(it.object) },
    'attribute in the mark' => ->(it) { it.object.set_attribute('sketchrig', 'mine', 1) && made(it.object) },
    'attribute of a definition' => ->(it) { noted(it.definition) },
    'attribute of a face' => ->(it) { noted(it.face) },
    'attribute of an edge' => ->(it) { noted(it.edge) },
    'attribute of a vertex' => ->(it) { noted(it.edge.start) },
    'front paint' => ->(it) { set(it.face, :material, 'red') },
    'paint that it shows already' => ->(it) { set(it.face, :material, it.object.material || 'blue') },
    'back paint' => ->(it) { set(it.face, :back_material, 'red') },
    'edge paint' => ->(it) { set(it.edge, :material, 'red') },
    'paint on the whole' => ->(it) { set(it.holder, :material, 'red') },
    'tag of a face' => ->(it) { set(it.face, :layer, model.layers.add('Mine')) },
    'tag' => ->(it) { set(it.holder, :layer, model.layers.add('Mine')) },
    'hidden face' => ->(it) { set(it.face, :hidden, true) },
    'hidden edge' => ->(it) { set(it.edge, :hidden, true) },
    'hidden' => ->(it) { set(it.object, :hidden, true) },
    'soft edge' => ->(it) { set(it.edge, :soft, !it.edge.soft?) },
    'smooth edge' => ->(it) { set(it.edge, :smooth, !it.edge.smooth?) },
    'no shadow' => ->(it) { set(it.object, :casts_shadows, false) },
    'no shadow on a face' => ->(it) { set(it.face, :receives_shadows, false) },
    'name' => ->(it) { set(it.holder, :name, 'mine') },
    'name of a definition' => ->(it) { set(it.definition, :name, 'My own') },
    'description' => ->(it) { set(it.definition, :description, 'oak') },
    'behaviour' => ->(it) { set(it.definition.behavior, :always_face_camera, true) },
    'reversed face' => ->(it) { made(it.face.reverse!) },
    'corner moved by 0.05 mm' => ->(it) { it.inside.transform_entities([0.002, 0, 0], it.edge.start) && -> { true } },
    'moved by 0.05 mm' => ->(it) { moved(it.object, [0, 0.002, 0]) },
    'half turn' => ->(it) { moved(it.object, half_turn(it.object.bounds.center)) },
    'copy in place' => ->(it) { made(copied(it.object)) },
    'another instance' => ->(it) { made(model.entities.add_instance(it.replaceable.definition, IDENTITY)) },
    'alone in a group' => ->(it) { made(model.entities.add_group(it.object)) },
    'copies of its group' => ->(it) { grouped_and_copied(it.object) },
    'label outside' => ->(it) { model.entities.add_text('here', it.anchor, [1, 1, 1]).method(:attached_to) },
    'dimension outside' => lambda { |it|
      dimension = model.entities.add_dimension_linear(it.anchor, [-9, -9, -9], [0, 0, 1])
      -> { dimension.start_attached_to }
    },
    'something glued on' => ->(it) { glued(it.object) },
    'hidden in a scene' => ->(it) { model.pages.add.set_drawingelement_visibility(it.object, false) && -> { true } }
  }.freeze
end
