# frozen_string_literal: true

module Sketchrig
  # A job that writes a result as JSON, and can pause between the rows of its lists.
  class Writer
    # So much is written whatever the time, so that a short reply never waits for another tick.
    PIECE_BYTES = 16 << 10

    # @return [Boolean] whether it is a result with rows
    def self.suits?(outcome)
      outcome.is_a?(Hash) && outcome.any? { |_, value| value.is_a?(Array) && value.size > 1 }
    end

    # @param result [Hash]
    def initialize(result)
      @members = result.to_a
      @rows = nil
      @text = +'{'
    end

    # @return [String, nil] the JSON, once it is whole
    def resume(deadline)
      least = @text.bytesize + PIECE_BYTES
      until @members.empty? && @rows.nil?
        return if @text.bytesize >= least && Clock.now >= deadline

        @rows ? write_row : write_member(*@members.shift)
      end
      @text << '}'
    rescue JSON::JSONError, EncodingError => e
      raise Wire.unwritable(e)
    end

    # @return [String]
    def cancel
      resume(Float::INFINITY)
    end

    private

    def write_member(key, value)
      @text << ',' if @text.bytesize > 1
      @text << JSON.generate(key.to_s) << ':'
      return @text << JSON.generate(value) unless value.is_a?(Array) && !value.empty?

      @text << '['
      @rows = value.dup
    end

    def write_row
      @text << JSON.generate(@rows.shift) << (@rows.empty? ? ']' : ',')
      @rows = nil if @rows.empty?
    end
  end
end
