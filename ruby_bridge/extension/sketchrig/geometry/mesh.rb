# frozen_string_literal: true

module Sketchrig
  # Planar faces over shared vertices, as they cross the wire.
  class Mesh
    # `outer` runs anticlockwise seen from the front, and `holes` the other way.
    Face = Struct.new(:outer, :holes, :material_id) do
      # @return [Array<Array<Integer>>]
      def loops
        holes.empty? ? [outer] : [outer, *holes]
      end

      # @return [Face]
      def flipped
        Face.new(outer.reverse, holes.map(&:reverse), material_id)
      end

      # @return [Hash]
      def to_h
        { outer: outer, holes: (holes unless holes.empty?), material_id: material_id }.compact
      end
    end

    # @param rings [Array<Array<Integer>>] one for each face
    # @return [Mesh] whose faces have no holes
    def self.plain(vertices, rings)
      new(vertices, rings.map { |ring| Face.new(ring, []) })
    end

    # @return [Array<Array<Float>>]
    attr_reader :vertices
    # @return [Array<Face>]
    attr_reader :faces

    def initialize(vertices, faces)
      @vertices = vertices
      @faces = faces
    end

    # @return [Array<Array<Float>>] each face's normal, as long as its outline's area is large
    def fronts
      @fronts ||= faces.map { |face| Vec.area(vertices, face.outer) }
    end

    # @return [Mesh] whose faces still point outward, even if `affine` mirrors
    def transformed(affine)
      return self if affine.identity?

      Mesh.new(vertices.map { |vertex| affine.apply(vertex) }, affine.determinant < 0 ? faces.map(&:flipped) : faces)
    end

    # Measuring from a vertex keeps the digits of a small solid far from the origin.
    # @param among [Enumerable<Integer>] which faces
    # @return [Float] enclosed; negative if inside-out
    def volume(among = faces.each_index)
      apex = vertices[faces[among.first].outer[0]]
      among.sum do |index|
        face = faces[index]
        front = face.holes.reduce(fronts[index]) { |sum, hole| Vec.add(sum, Vec.area(vertices, hole)) }
        Vec.dot(front, Vec.sub(vertices[face.outer[0]], apex))
      end / 3
    end

    # Parallel faces keep their proportions under any affine map, so they are summed once, here.
    # @return [Array<Array(Array<Float>, Array<Float>)>] for each direction, the faces' area vector and centroid
    def sheets
      @sheets ||= faces.zip(fronts).reject { |_, front| front == Vec::ZERO }
                       .group_by { |_, front| direction(front) }
                       .filter_map { |normal, parallel| sheet(normal, parallel) }
    end

    # Yields each side of each loop.
    # @yieldparam from [Integer]
    # @yieldparam to [Integer]
    # @yieldparam face [Integer]
    # @return [void]
    def each_side
      faces.each_with_index do |face, index|
        face.loops.each do |ring|
          from = ring[-1]
          ring.each do |to|
            yield from, to, index
            from = to
          end
        end
      end
    end

    # @return [Hash]
    def to_h
      { vertices: vertices, faces: faces.map(&:to_h) }
    end

    private

    # The same for a face and for its opposite.
    def direction(front)
      normal = Vec.unit(front).map { |term| term.round(12) + 0.0 }
      [normal, normal.map { |term| 0.0 - term }].max
    end

    # Over fans of signed triangles, in which holes count against their face.
    def sheet(normal, parallel)
      total = 0.0
      moment = Vec::ZERO
      parallel.each do |face, front|
        facing = Vec.unit(front)
        face.loops.each do |ring|
          ring.drop(1).each_cons(2) do |b, c|
            total += area = Vec.dot(Vec.area(vertices, [ring[0], b, c]), facing)
            moment = Vec.add(moment, Vec.scale(Vec.add(Vec.add(vertices[ring[0]], vertices[b]), vertices[c]), area / 3))
          end
        end
      end
      [Vec.scale(normal, total), Vec.scale(moment, 1 / total)] if total > 0
    end
  end
end
