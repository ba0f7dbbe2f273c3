# frozen_string_literal: true

module Sketchrig
  # A long read, whose rows can be made a few at a time.
  class Batch
    # @param items [Array]
    # @param key [Symbol] under which the rows go
    # @param rest [Hash] the result's other keys
    # @yieldreturn [Hash, nil] an item's row
    def initialize(items, key, rest = {}, &row)
      @items = items
      @key = key
      @rest = rest
      @row = row
      @rows = []
    end

    # @return [Boolean] whether every row is made
    def advance(deadline)
      while @rows.size < @items.size
        @rows << @row.call(@items[@rows.size])
        break if Clock.now >= deadline
      end
      @rows.size == @items.size
    end

    # @return [Hash]
    def to_h
      advance(Float::INFINITY)
      { @key => @rows.compact }.merge(@rest)
    end
  end
end
