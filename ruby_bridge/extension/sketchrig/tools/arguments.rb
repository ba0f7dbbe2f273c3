# frozen_string_literal: true

module Sketchrig
  # A tool's arguments. Unknown keys are ignored; null is never a valid value.
  class Arguments
    # @param given [Hash{String => Object}]
    def initialize(given)
      @given = given
    end

    # @param reader [Proc] from Schema
    # @return [Object]
    def get(key, reader)
      raise Failure.invalid(key, 'is required') unless @given.key?(key)

      reader.call(@given[key])
    rescue Schema::Mismatch => e
      raise Failure.invalid(key, e.message)
    end

    # @return [Object]
    def optional(key, reader, default = nil)
      @given.key?(key) ? get(key, reader) : default
    end
  end
end
