# frozen_string_literal: true

module SketchrigHost
  # Ear clipping behind `Geom.tesselate`. Each hole is first joined to the outline by a slit.
  class Tessellator
    Corner = Struct.new(:u, :v, :point)
    FLAT = 1.0e-12

    # @param loops [Array<Array<Array<Float>>>] the outline, then its holes
    def initialize(loops)
      @loops = loops
      @normal = Vec.loop_normal(loops[0])
    end

    # @return [Array<Array<Array<Float>>>] wound as the outline is
    def triangles
      return [] if Vec.length(@normal) <= Vec::ZERO_LENGTH

      ring, *holes = @loops.each_with_index.map { |points, index| corners(points, anticlockwise: index == 0) }
      holes.sort_by! { |hole| hole.map(&:u).max }
      ring = join(ring, holes.pop, holes) until holes.empty?
      clip(ring).map { |triangle| triangle.map(&:point) }
    end

    private

    def corners(points, anticlockwise:)
      x, y, = Vec.axes(@normal)
      points = points.reverse if (Vec.dot(Vec.loop_normal(points), @normal) > 0) != anticlockwise
      distinct = points.zip(points.rotate).reject { |a, b| Vec.distance(a, b) < Vec::TOLERANCE }
      distinct.map { |point, _| Corner.new(Vec.dot(point, x), Vec.dot(point, y), point) }
    end

    def join(ring, hole, others)
      return ring if hole.size < 3

      hole = hole.rotate(hole.index(hole.max_by(&:u)))
      at = slit_end(ring, hole[0], [ring, hole, *others].flat_map { |corners| corners.zip(corners.rotate) })
      at ? ring[0..at] + hole + [hole[0]] + ring[at..] : ring
    end

    def slit_end(ring, from, sides)
      nearest = ring.each_index.sort_by { |i| Math.hypot(ring[i].u - from.u, ring[i].v - from.v) }
      nearest.find { |i| opens_to?(*around(ring, i), from) && sides.none? { |a, b| crosses?(from, ring[i], a, b) } }
    end

    def clip(ring)
      triangles = []
      while ring.size >= 3
        at = ring.each_index.find { |i| ear?(ring, i) }
        break unless at

        triangles << around(ring, at)
        ring.delete_at(at)
      end
      triangles
    end

    def ear?(ring, index)
      a, b, c = triangle = around(ring, index)
      turn(a, b, c) > FLAT && ring.none? do |corner|
        !triangle.include?(corner) && [[a, b], [b, c], [c, a]].all? { |from, to| turn(from, to, corner) >= -FLAT }
      end
    end

    def around(ring, index)
      [ring[index - 1], ring[index], ring[(index + 1) % ring.size]]
    end

    def opens_to?(before, corner, after, target)
      left = [turn(before, corner, target) > 0, turn(corner, after, target) > 0]
      turn(before, corner, after) > 0 ? left.all? : left.any?
    end

    def crosses?(a, b, c, d)
      return false if [a, b].include?(c) || [a, b].include?(d)

      turn(a, b, c) * turn(a, b, d) <= 0 && turn(c, d, a) * turn(c, d, b) < 0
    end

    def turn(a, b, c)
      ((b.u - a.u) * (c.v - a.v)) - ((b.v - a.v) * (c.u - a.u))
    end
  end
end
