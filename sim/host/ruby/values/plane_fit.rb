# frozen_string_literal: true

module SketchrigHost
  # The least-squares plane of a set of points.
  module PlaneFit
    # Each squaring doubles the lead of the wanted direction over the others.
    SQUARINGS = 48

    module_function

    # @param points [Array<Array<Float>>] three or more
    # @return [Array<Float>] facing the side from which they run anticlockwise; the ground if they are in line
    def through(points)
      center = Vec.scale(points.reduce { |sum, point| Vec.add(sum, point) }, 1.0 / points.size)
      winding = Vec.loop_normal(points)
      normal = points.size == 3 ? winding : flattest(points.map { |point| Vec.sub(point, center) })
      return [0.0, 0.0, 1.0, 0.0] if Vec.length(normal) <= Vec::ZERO_LENGTH

      Coerce.plane_through(center, Vec.dot(normal, winding) < 0 ? Vec.scale(normal, -1.0) : normal)
    end

    # The covariance's least eigenvector is the greatest of its adjugate.
    # @return [Array<Float>]
    def flattest(offsets)
      x, y, z = Array.new(3) { |i| Array.new(3) { |j| offsets.sum { |offset| offset[i] * offset[j] } } }
      matrix = [Vec.cross(y, z), Vec.cross(z, x), Vec.cross(x, y)]
      SQUARINGS.times { matrix = squared(matrix) }
      matrix.max_by { |row| Vec.length(row) }
    end

    # @return [Array<Array<Float>>] of a symmetric matrix, scaled to stay in range
    def squared(matrix)
      size = matrix.flatten.map(&:abs).max
      rows = size == 0 ? matrix : matrix.map { |row| Vec.scale(row, 1.0 / size) }
      rows.map { |a| rows.map { |b| Vec.dot(a, b) } }
    end
  end
end
