# frozen_string_literal: true

# A lambda from top-level entity ids to their bodies, as get_geometry gives them. It only reads,
# and defines nothing in SketchUp's shared interpreter.

require 'json'

mirrors = lambda do |placement|
  x, y, z = placement.to_a.each_slice(4).map { |column| Geom::Vector3d.new(*column.first(3)) }
  x.cross(y).dot(z).negative?
end

mesh_of = lambda do |faces, placement|
  indices = {}
  rows = faces.map do |face|
    outer, *holes = face.loops.partition(&:outer?).flatten.map do |ring|
      corners = ring.vertices.map { |vertex| indices[vertex] ||= indices.size }
      mirrors.call(placement) ? corners.reverse : corners
    end
    { outer: outer, holes: holes, material_id: face.material&.name }
  end
  points = indices.keys.map { |vertex| vertex.position.transform(placement).to_a }
  { vertices: points.map { |point| point.map { |inches| inches.to_f * 25.4 } }, faces: rows }
end

bodies_of = lambda do |instance, parent|
  placement = parent * instance.transformation
  entities = instance.definition.entities
  faces = entities.grep(Sketchup::Face)
  nested = entities.grep(Sketchup::Group) + entities.grep(Sketchup::ComponentInstance)
  own = faces.empty? ? [] : [{ mesh: mesh_of.call(faces, placement) }]
  own + nested.flat_map { |child| bodies_of.call(child, placement) }
end

lambda do |ids|
  instances = ids.map { |id| Sketchup.active_model.find_entity_by_id(id) }
  JSON.generate(instances.flat_map { |instance| bodies_of.call(instance, Geom::Transformation.new) })
end
