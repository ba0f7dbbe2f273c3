# frozen_string_literal: true

# A user's work, right where cases build, and a dump of all of it.
module UsersModel
  class << self
    def build
      model.start_operation('Kitchen')
      block(model.entities, 4)
      kitchen = group(model.entities, 'Kitchen', layer: model.layers.add('Walls'), material: 'red')
      group(kitchen.entities, 'Union')
      group(model.entities, 'Difference', hidden: true)
      group(model.entities, 'Survey', locked: true)
      add_chairs
      model.commit_operation
      model.selection.add(kitchen)
      model.active_view.camera = Sketchup::Camera.new([30, -40, 0], [0, 0, 0], [0, 0, 1])
      model.save('kitchen.json')
    end

    def dump
      camera = model.active_view.camera
      [
        describe(model.entities), model.definitions.map { |it| [it.name, describe(it.entities)] },
        model.layers.map(&:name), model.materials.map(&:name), model.selection.map(&:entityID),
        [camera.eye, camera.target, camera.up].map(&:to_a), model.rendering_options['RenderMode']
      ].inspect
    end

    private

    def model
      Sketchup.active_model
    end

    def block(entities, side)
      entities.add_face([0, 0, 0], [side, 0, 0], [side, side, 0], [0, side, 0]).pushpull(-side)
    end

    def group(entities, name, properties = {})
      entities.add_group.tap do |group|
        block(group.entities, 3)
        { name: name, **properties }.each { |key, value| group.public_send("#{key}=", value) }
      end
    end

    def add_chairs
      chair = model.definitions.add('Chair')
      block(chair.entities, 2)
      12.times do |index|
        instance = model.entities.add_instance(chair, Geom::Transformation.translation([index, 0, 0]))
        instance.set_attribute('sketchrig', 'project', 'their flat')
      end
    end

    def describe(entities)
      entities.map do |it|
        shape = it.respond_to?(:vertices) ? it.vertices.map { |vertex| vertex.position.to_a } : placing(it)
        [it.entityID, it.typename, it.layer.name, it.material&.name, it.hidden?, shape]
      end
    end

    def placing(instance)
      [instance.name, instance.locked?, instance.transformation.to_a, instance.attribute_dictionaries&.map(&:to_a)]
    end
  end

  build
end
