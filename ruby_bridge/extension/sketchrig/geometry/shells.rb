# frozen_string_literal: true

module Sketchrig
  # The last rule for a solid: each shell encloses a volume, which is negative only for a cavity.
  class Shells
    # Millimetres from a face to a point that is off every surface, even where shells touch.
    STEP = 1e-3

    # @param pairs [Array<Array(Integer, Integer)>] the two faces of each edge
    def initialize(mesh, pairs)
      @mesh = mesh
      leaders = mesh.faces.each_index.to_a
      pairs.each { |one, other| leaders[leader(leaders, one)] = leader(leaders, other) }
      @shells = mesh.faces.each_index.group_by { |face| leader(leaders, face) }.values
    end

    # @return [void]
    # @raise [FaceRules::Flaw]
    def check
      @shells.each do |faces|
        volume = @mesh.volume(faces)
        if volume.abs <= faces.sum { |face| Vec.length(@mesh.fronts[face]) } * Outline::TOUCH
          raise FaceRules::Flaw, "the shell with face #{faces[0]} is flat: it encloses no volume; give it a thickness"
        end

        cavity = @shells.size > 1 && depth(faces, volume) > 0
        raise inside_out(faces[0], volume, cavity) if (volume < 0) != cavity
      end
    end

    private

    def leader(leaders, face)
      face = leaders[face] = leaders[leaders[face]] until leaders[face] == face
      face
    end

    # How often the other shells wind around this one: 1 within their material, 0 in the air.
    def depth(shell, volume)
      probe = just_within(shell[0], volume)
      spot = Box.new(probe, probe)
      others = @shells.zip(boxes).select { |other, box| !other.equal?(shell) && box.meets?(spot, 0) }
      rings = others.flat_map { |other, _| other.flat_map { |face| @mesh.faces[face].loops } }
      (rings.sum { |ring| solid_angle(ring, probe) } / (4 * Math::PI)).round
    end

    def boxes
      @boxes ||= @shells.map do |faces|
        Box.around(faces.flat_map { |face| @mesh.faces[face].outer }.map { |vertex| @mesh.vertices[vertex] })
      end
    end

    # The faces of a cavity have what it encloses in front of them.
    def just_within(face, shell_volume)
      from, to = @mesh.vertices.values_at(*@mesh.faces[face].outer.first(2))
      normal = Vec.unit(@mesh.fronts[face])
      inward = Vec.sub(Vec.unit(Vec.cross(normal, Vec.sub(to, from))), Vec.scale(normal, shell_volume < 0 ? -0.1 : 0.1))
      Vec.add(Vec.scale(Vec.add(from, to), 0.5), Vec.scale(inward, STEP))
    end

    # By Van Oosterom and Strackee's formula, over a fan.
    def solid_angle(ring, eye)
      a, *rim = ring.map { |vertex| Vec.unit(Vec.sub(@mesh.vertices[vertex], eye)) }
      rim.each_cons(2).sum do |b, c|
        2 * Math.atan2(Vec.dot(a, Vec.cross(b, c)), 1 + Vec.dot(a, b) + Vec.dot(b, c) + Vec.dot(c, a))
      end
    end

    def inside_out(face, volume, cavity)
      FaceRules::Flaw.new("the solid is inside-out: the shell with face #{face} " \
                          "#{'lies within the solid, as a cavity, but ' if cavity}encloses #{Check.amount(volume)} " \
                          'mm3; reverse its faces, so that each runs anticlockwise as seen from the air')
    end
  end
end
