# frozen_string_literal: true

module Sketchrig
  # The rules for a face that apply in its plane: no edges meet, and each hole lies on the face.
  # Points in the plane are Complex numbers, whose arithmetic Ruby does natively.
  class Outline
    # Millimetres. Closer than this, things touch and only rounding parts them.
    TOUCH = 1e-6
    # `loop` is 0 for the outline, then 1 for the first hole.
    Edge = Struct.new(:vertices, :from, :to, :loop, :index) do
      # @return [Complex] a point, measured along this edge (0 to 1) and to its left (in edge lengths)
      def locate(point)
        (point - from) / (to - from)
      end

      # @return [Float]
      def length
        (to - from).abs
      end
    end

    def initialize(vertices, face, normal, name)
      @vertices = vertices
      @face = face
      @name = name
      across = Vec.unit(Vec.cross(normal, Vec::AXES.min_by { |axis| Vec.dot(axis, normal).abs }))
      up = Vec.cross(normal, across)
      @rings = face.loops.map do |ring|
        ring.map { |vertex| Complex(Vec.dot(across, vertices[vertex]), Vec.dot(up, vertices[vertex])) }
      end
    end

    # @return [void]
    # @raise [FaceRules::Flaw]
    def check
      return if @face.holes.empty? && convex?(@rings[0])

      earlier, later = first_meeting
      raise meeting_flaw(earlier, later) if later

      check_nesting
    end

    private

    # Whether the loop turns one way at every corner and goes round once.
    def convex?(ring)
      runs = ring.each_index.map { |corner| ring[corner] - ring[corner - 1] }
      turns = runs.each_index.map { |corner| (runs[corner - 1].conj * runs[corner]).imag }
      (turns.min > TOUCH || turns.max < -TOUCH) &&
        runs.each_index.one? { |corner| runs[corner - 1].imag <= 0 && runs[corner].imag > 0 }
    end

    def edges
      count = -1
      @face.loops.zip(@rings).each_with_index.flat_map do |(vertices, points), loop|
        vertices.zip(vertices.rotate, points, points.rotate).map do |first, second, from, to|
          Edge.new([first, second], from, to, loop, count += 1)
        end
      end
    end

    def first_meeting
      first = nil
      each_close_pair { |pair| first = pair if (first.nil? || pair[1].index < first[1].index) && meeting(*pair) }
      first
    end

    # Sweeps along the face, so that each edge is tried against its neighbours only.
    def each_close_pair
      open = []
      spans(edges).sort_by(&:first).each do |low, high, near, far, edge|
        open.reject! { |end_of_span, _| end_of_span < low - TOUCH }
        open.each do |_, other_near, other_far, other|
          yield [other, edge].sort_by(&:index) if other_near <= far && other_far >= near
        end
        open << [high, near - TOUCH, far + TOUCH, edge]
      end
    end

    # Each edge behind its extents: first along the axis on which the edges overlap least, then across it.
    def spans(all)
      extents = %i[real imag].map { |axis| all.map { |edge| [edge.from, edge.to].map(&axis).minmax } }
      along, across = extents.sort_by do |list|
        list.sum { |low, high| high - low } / (list.map(&:last).max - list.map(&:first).min)
      end
      along.zip(across, all).map { |first, second, edge| [*first, *second, edge] }
    end

    # @return [Float, nil] how far along `edge` it crosses or touches `other`, anywhere but at a shared vertex
    def meeting(other, edge)
      start, finish = sides(other, edge)
      return start / (start - finish) if straddle?(start, finish) && straddle?(*sides(edge, other))

      touch(edge, other, 0) || (0.0 if touch(other, edge, 0)) || touch(edge, other, 1) || (1.0 if touch(other, edge, 1))
    end

    def sides(line, edge)
      [line.locate(edge.from).imag * line.length, line.locate(edge.to).imag * line.length]
    end

    # Rounding puts the ends of collinear edges on either side of each other's line.
    def straddle?(start, finish)
      start * finish < 0 && [start.abs, finish.abs].max > TOUCH
    end

    def touch(line, edge, which)
      return if line.vertices.include?(edge.vertices[which])

      place = line.locate(which == 0 ? edge.from : edge.to)
      along = place.real.clamp(0.0, 1.0)
      along if (place - along).abs * line.length < TOUCH
    end

    def meeting_flaw(earlier, later)
      from, to = @vertices.values_at(*later.vertices)
      place = Vec.add(from, Vec.scale(Vec.sub(to, from), meeting(earlier, later))).map { |value| value.round(4) }
      first, second = [earlier, later].map { |edge| edge.vertices.map(&@name).join(' to ') }
      what, fix = if earlier.loop == later.loop
                    ['the loop is self-crossing', 'list its vertices in order around the outline']
                  else
                    ['a hole crosses or touches another loop', 'keep each hole clear of the other loops']
                  end
      FaceRules::Flaw.new("#{what}: the edge from #{first} meets the edge from #{second} at #{place}; #{fix}",
                          later.vertices[0])
    end

    # No edges meet by now, so one vertex of a hole shows where all of it lies.
    def check_nesting
      outline, *holes = @rings
      stray = holes.index { |hole| !inside?(hole[0], outline) }
      raise nesting_flaw(stray, 'outside the face') if stray

      by_position = holes.each_index.sort_by { |hole| holes[hole][0].real }
      holes.each_with_index do |ring, hole|
        inner = level_with(ring, by_position).select { |other| other != hole && inside?(holes[other][0], ring) }.min
        raise nesting_flaw(inner, "inside hole #{hole}") if inner
      end
    end

    def level_with(ring, sorted)
      first, last = ring.map(&:real).minmax.map do |limit|
        sorted.bsearch_index { |hole| @rings[hole + 1][0].real >= limit } || sorted.size
      end
      sorted[first...last]
    end

    def inside?(point, ring)
      ring.each_index.count do |corner|
        from = ring[corner - 1] - point
        to = ring[corner] - point
        (from.imag > 0) != (to.imag > 0) && ((from.conj * to).imag > 0) == (to.imag > 0)
      end.odd?
    end

    def nesting_flaw(hole, place)
      vertex = @face.holes[hole][0]
      FaceRules::Flaw.new("hole #{hole} lies #{place}, as #{@name[vertex]} shows; move it onto the face, or remove it",
                          vertex)
    end
  end
end
