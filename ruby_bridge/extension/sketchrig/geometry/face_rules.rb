# frozen_string_literal: true

module Sketchrig
  # What the bridge accepts as a face. The rules and their order are those of `sketchrig_geometry::validate`.
  class FaceRules
    # A broken rule. `vertex` decides which field is at fault.
    class Flaw < StandardError
      # @return [Integer, nil]
      attr_reader :vertex

      def initialize(message, vertex = nil)
        super(message)
        @vertex = vertex
      end
    end

    # Points are sorted along this unit vector, which no building's rows follow, to find close pairs.
    SKEW = Vec.unit([1.0, Math.sqrt(2), Math::E]).freeze

    # @return [Mesh] the face, with its holes wound against its outline
    # @raise [Failure]
    def self.polygon(outer, holes)
      mesh = Shapes.polygon(outer, holes)
      face = mesh.faces[0]
      rules = new(mesh.vertices) do |vertex|
        hole = face.holes.index { |ring| ring.include?(vertex) }
        hole ? "vertex #{vertex - face.holes[hole][0]} of hole #{hole}" : "vertex #{vertex}"
      end
      rules.check_all(face)
      face.holes.each { |ring| ring.reverse! if Vec.dot(Vec.area(mesh.vertices, ring), mesh.fronts[0]) > 0 }
      mesh
    rescue Flaw => e
      in_hole = e.vertex ? e.vertex >= outer.size : outer.size >= 3
      raise Failure.invalid(in_hole ? 'holes' : 'vertices', e.message)
    end

    # @yieldparam vertex [Integer]
    # @yieldreturn [String] how messages name it
    def initialize(vertices, &name)
      @vertices = vertices
      @name = name
    end

    # @return [void]
    def check_all(face)
      check_coordinates
      check_counts(face)
      check_distinct
      check_shape(face)
    end

    # @return [void]
    def check_coordinates
      vertex = @vertices.index { |x, y, z| [x.abs, y.abs, z.abs].max > Limits::COORDINATE_MM_MAX }
      return unless vertex

      raise Flaw.new("#{@name[vertex]} is at #{@vertices[vertex]}; coordinates must be finite and within " \
                     "#{Check.amount(Limits::COORDINATE_MM_MAX)} mm of zero", vertex)
    end

    # @return [void]
    def check_counts(face)
      face.loops.each_with_index do |ring, position|
        raise Flaw, "#{loop_name(position)} has too few vertices, #{ring.size}; give at least 3" if ring.size < 3
      end
    end

    # @return [void]
    def check_distinct
      later, earlier = first_close_pair(@vertices.size)
      return unless later

      raise Flaw.new("#{@name[later]} is a duplicate of #{@name[earlier]}: they are " \
                     "#{Check.amount(gap(later, earlier))} mm apart, and points closer than #{Vec::TOLERANCE} mm " \
                     'merge; list the point once (loops close by themselves)', later)
    end

    # For loops of three or more distinct vertices.
    # @return [void]
    def check_shape(face)
      normal, corners = widest_triangle(face.outer, 0)
      face.holes.each_with_index { |hole, index| widest_triangle(hole, index + 1) }
      return if face.outer.size == 3 && face.holes.empty?

      face.loops.each { |ring| check_planar(ring, normal, corners) }
      Outline.new(@vertices, face, normal, @name).check
    end

    private

    def loop_name(position)
      position == 0 ? 'the face' : "hole #{position - 1}"
    end

    def gap(one, other)
      Vec.length(Vec.sub(@vertices[one], @vertices[other]))
    end

    # Among three points in one place, {#close_pairs} may pass over the first pair, so the search goes on before it.
    def first_close_pair(count)
      pair = close_pairs(count).min
      pair && (first_close_pair(pair[0]) || pair)
    end

    # Of each vertex, the first close one after it along SKEW: enough to find a fault, and never quadratic in them.
    def close_pairs(count)
      heights = @vertices.first(count).map { |vertex| Vec.dot(vertex, SKEW) }
      order = heights.each_index.sort_by { |vertex| heights[vertex] }
      order.each_with_index.filter_map do |vertex, place|
        while (other = order[place += 1]) && heights[other] - heights[vertex] < Vec::TOLERANCE
          break [vertex, other].minmax.reverse if gap(vertex, other) < Vec::TOLERANCE
        end
      end
    end

    # Unlike the loop's own normal, this triangle's is sound even if the loop crosses itself.
    def widest_triangle(ring, position)
      origin = @vertices[ring[0]]
      spokes = ring.map { |vertex| Vec.sub(@vertices[vertex], origin) }
      far, length_squared = longest(spokes)
      spans = spokes.map { |spoke| Vec.cross(spokes[far], spoke) }
      wide, span_squared = longest(spans)
      width = Math.sqrt(span_squared / length_squared)
      return [Vec.unit(spans[wide]), ring.values_at(0, far, wide)] if width >= Vec::TOLERANCE

      raise collinear(position, width, ring[0], ring[far])
    end

    def longest(vectors)
      squares = vectors.map { |vector| Vec.dot(vector, vector) }
      [squares.index(squares.max), squares.max]
    end

    def collinear(position, width, from, to)
      Flaw.new("#{loop_name(position)} is collinear and has no area: every vertex is within #{Check.amount(width)} " \
               "mm of the line through #{@name[from]} and #{@name[to]}; move one at least #{Vec::TOLERANCE} mm off " \
               'that line', from)
    end

    def check_planar(ring, normal, corners)
      level = Vec.dot(normal, @vertices[corners[0]])
      distances = ring.map { |vertex| (Vec.dot(normal, @vertices[vertex]) - level).abs }
      return if distances.max <= Vec::TOLERANCE

      vertex = ring[distances.index(distances.max)]
      a, b, c = corners.map(&@name)
      raise Flaw.new("the face is non-coplanar: #{@name[vertex]} is #{Check.amount(distances.max)} mm off the plane " \
                     "of #{a}, #{b} and #{c} (at most #{Vec::TOLERANCE} mm); move it onto the plane, or split the " \
                     'face into triangles', vertex)
    end
  end
end
