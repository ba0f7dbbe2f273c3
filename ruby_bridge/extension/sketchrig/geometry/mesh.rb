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

    # Yields signed triangles which together cover the faces, less their holes.
    # @yieldparam area [Float]
    # @yieldparam corners [Array<Array<Float>>]
    # @return [void]
    def each_patch
      faces.zip(fronts) do |face, front|
        next if front == Vec::ZERO

        normal = Vec.unit(front)
        face.loops.each do |ring|
          ring.drop(1).each_cons(2) do |b, c|
            yield Vec.dot(Vec.area(vertices, [ring[0], b, c]), normal), vertices.values_at(ring[0], b, c)
          end
        end
      end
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
  end
end
