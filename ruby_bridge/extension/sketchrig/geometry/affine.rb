# frozen_string_literal: true

module Sketchrig
  # An affine map, in millimetres. `a * b` applies b first.
  class Affine
    # @return [Array<Array<Float>>] of the linear part
    attr_reader :rows
    # @return [Array<Float>]
    attr_reader :offset

    def initialize(rows, offset = Vec::ZERO)
      @rows = rows
      @offset = offset
    end

    IDENTITY = new(Vec::AXES).freeze

    class << self
      # @param terms [Array<Float>] 16, by columns
      # @return [Affine]
      def from_columns(terms)
        new(Array.new(3) { |row| terms.values_at(row, row + 4, row + 8) }, terms[12, 3])
      end

      # @return [Affine]
      def translation(delta)
        new(Vec::AXES, delta)
      end

      # @return [Affine]
      def scaling(factors)
        new(Vec::AXES.zip(factors).map { |axis, factor| Vec.scale(axis, factor) })
      end

      # Quarter turns come out exact, so that flush faces stay flush.
      # @return [Affine] right-handed about an axis through the origin
      def rotation(axis, degrees)
        unit = Vec.unit(axis)
        radians = degrees.remainder(360) * Math::PI / 180
        columns = Vec::AXES.map do |vector|
          along = Vec.scale(unit, Vec.dot(unit, vector))
          across = Vec.scale(Vec.sub(vector, along), Math.cos(radians))
          Vec.add(Vec.add(along, across), Vec.scale(Vec.cross(unit, vector), Math.sin(radians)))
        end
        new(columns.transpose.map { |row| row.map { |term| (term - term.round).abs < 1e-15 ? term.round.to_f : term } })
      end
    end

    # @return [Array<Float>]
    def apply(point)
      [Vec.dot(rows[0], point) + offset[0], Vec.dot(rows[1], point) + offset[1], Vec.dot(rows[2], point) + offset[2]]
    end

    # @return [Affine]
    def *(other)
      return other if identity?
      return self if other.identity?

      columns = other.rows.transpose
      Affine.new(rows.map { |row| columns.map { |column| Vec.dot(row, column) } }, apply(other.offset))
    end

    # @return [Affine] the same map, done about `center` instead of the origin
    def about(center)
      Affine.translation(center) * self * Affine.translation(Vec.scale(center, -1.0))
    end

    # @return [Affine, nil] nil if it flattens space
    def inverse
      volume = determinant
      inverted = cofactors.transpose.map { |row| row.map { _1 / volume } }
      Affine.new(inverted, inverted.map { |row| -Vec.dot(row, offset) }) if inverted.flatten.all?(&:finite?)
    end

    # @return [Array<Array<Float>>] the rows of the map that area vectors follow
    def cofactors
      a, b, c = rows
      [Vec.cross(b, c), Vec.cross(c, a), Vec.cross(a, b)]
    end

    # @return [Float] how volumes grow; negative if it mirrors
    def determinant
      Vec.dot(rows[0], Vec.cross(rows[1], rows[2]))
    end

    # @return [Boolean]
    def identity?
      offset == Vec::ZERO && rows == Vec::AXES
    end

    # @return [Boolean] whether it keeps every length
    def rigid?
      squared = Affine.new(rows.transpose) * Affine.new(rows)
      squared.rows.flatten.zip(Vec::AXES.flatten).all? { |term, unit| (term - unit).abs <= 1e-9 }
    end

    # @return [Boolean] whether each world axis follows a single local one, so that boxes stay tight
    def keeps_axes?
      rows.all? { |row| row.count { |term| term.abs > 1e-14 } <= 1 }
    end
  end
end
