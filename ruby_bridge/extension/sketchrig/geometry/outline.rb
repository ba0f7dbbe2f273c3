# frozen_string_literal: true

module Sketchrig
  # The rules for a face that apply in its plane: no edges meet, and each hole lies on the face.
  # Points in the plane are Complex numbers, whose arithmetic Ruby does natively.
  class Outline
    # Millimetres. Closer than this, things touch and only rounding parts them.
    TOUCH = 1e-6
    # `loop` is 0 for the outline, then 1 for the first hole.
    Edge = Struct.new(:vertices, :from, :to, :loop) do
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

      check_nesting unless @face.holes.empty?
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
      @face.loops.zip(@rings).each_with_index.flat_map do |(vertices, points), loop|
        vertices.zip(vertices.rotate, points, points.rotate).map do |first, second, from, to|
          Edge.new([first, second], from, to, loop)
        end
      end
    end

    # @return [Array(Edge, Edge), nil] an earlier edge and a later one: the least later, then the least earlier
    def first_meeting
      all = edges
      first = nil
      Overlaps.each_pair(rectangles(all.map { |edge| [edge.from, edge.to] })) do |earlier, later|
        next if first && ([later, earlier] <=> first) >= 0

        first = [later, earlier] if meeting(all[earlier], all[later])
      end
      first && all.values_at(*first.reverse)
    end

    # One around each list of points.
    def rectangles(lists)
      lists.map.with_index do |points, number|
        left, right = points.map(&:real).minmax
        bottom, top = points.map(&:imag).minmax
        [left - TOUCH, right + TOUCH, bottom - TOUCH, top + TOUCH, number]
      end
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
      stray = (holes.each_index.to_a - holes_within(outline, holes.each_index)).min
      raise nesting_flaw(stray, 'outside the face') if stray

      neighbours(holes).each_with_index do |others, hole|
        inner = holes_within(holes[hole], others).min unless others.empty?
        raise nesting_flaw(inner, "inside hole #{hole}") if inner
      end
    end

    def neighbours(holes)
      near = holes.map { [] }
      Overlaps.each_pair(rectangles(holes)) do |one, other|
        near[one] << other
        near[other] << one
      end
      near.map(&:uniq)
    end

    # By the even-odd rule. Each edge of `ring` is tried against the holes that are level with it.
    def holes_within(ring, holes)
      starts = holes.map { |hole| [@rings[hole + 1][0], hole] }.sort_by { |point, _| point.imag }
      inside = Hash.new(false)
      ring.zip(ring.rotate) do |ends|
        low, high = ends.minmax_by(&:imag)
        level_with(low, high, starts).each do |point, hole|
          inside[hole] ^= ((low - point).conj * (high - point)).imag > 0
        end
      end
      inside.select { |_, odd| odd }.keys
    end

    def level_with(low, high, starts)
      first, last = [low.imag, high.imag].map do |level|
        starts.bsearch_index { |point, _| point.imag >= level } || starts.size
      end
      starts[first...last]
    end

    def nesting_flaw(hole, place)
      vertex = @face.holes[hole][0]
      FaceRules::Flaw.new("hole #{hole} lies #{place}, as #{@name[vertex]} shows; move it onto the face, or remove it",
                          vertex)
    end
  end
end
