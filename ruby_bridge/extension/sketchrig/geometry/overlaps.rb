# frozen_string_literal: true

module Sketchrig
  # Finds the rectangles that overlap, without trying each against all the others.
  # A rectangle is `[left, right, bottom, top, number]`.
  module Overlaps
    # Fewer rectangles than this are swept more quickly than they are halved.
    FEW = 400

    class << self
      # @param rectangles [Array<Array<Numeric>>]
      # @yieldparam lesser [Integer] the number of one rectangle; a pair may come more than once
      # @yieldparam greater [Integer]
      # @return [void]
      def each_pair(rectangles, &block)
        return if rectangles.size < 2

        along, across = [0, 2].sort_by { |axis| crowding(rectangles, axis) }
        parts = halves(rectangles, across) || halves(rectangles, along)
        return parts.each { |part| each_pair(part, &block) } if parts

        sweep(rectangles.sort_by { _1[along] }, along, across, &block)
      end

      private

      # How many rectangles a line through them meets, on average.
      def crowding(rectangles, axis)
        span = rectangles.map { _1[axis + 1] }.max - rectangles.map { _1[axis] }.min
        rectangles.sum { _1[axis + 1] - _1[axis] } / span
      end

      # In a grid, a sweep would try each against a whole row. What lies on the dividing line is in both halves.
      def halves(rectangles, axis)
        return if rectangles.size < FEW

        middle = rectangles.map { _1[axis] }.sort![rectangles.size / 2]
        parts = [rectangles.select { _1[axis] < middle }, rectangles.select { _1[axis + 1] >= middle }]
        parts if parts.all? { |part| part.size <= rectangles.size * 0.6 }
      end

      def sweep(sorted, along, across)
        sorted.each_with_index do |one, place|
          reach = one[along + 1]
          near, far = one[across, 2]
          while (other = sorted[place += 1]) && other[along] <= reach
            yield(*[one[4], other[4]].minmax) if other[across] <= far && other[across + 1] >= near
          end
        end
      end
    end
  end
end
