# frozen_string_literal: true

module Sketchrig
  # Splits received bytes into frames: a 4-byte big-endian length, then the body.
  class Inbox
    HEADER_BYTES = 4
    # Every read lands here first, so that reading makes no garbage.
    SCRATCH = String.new(capacity: Limits::READ_BYTES_MAX)

    def initialize
      @bytes = String.new
      @start = 0
      @broken = false
    end

    # @param bytes [String] binary
    # @return [void]
    def <<(bytes)
      @bytes = @bytes.byteslice(@start..) if @start > 0
      @start = 0
      @bytes << bytes
    end

    # @param cap [Integer] the longest body allowed
    # @return [String, Failure, nil] the next body, the fault in its header, or nil if it is not all here
    def take(cap)
      length = next_length
      return unless length
      return refuse(length, cap) if length == 0 || length > cap
      return if available < length

      body = @bytes.byteslice(@start + HEADER_BYTES, length)
      @start += HEADER_BYTES + length
      body
    end

    # @return [Boolean] whether a whole frame is waiting
    def frame?
      length = next_length
      !length.nil? && (available >= length || length > Limits::FRAME_BYTES_MAX)
    end

    # @return [Boolean] true after a bad header, past which no frame can be found
    def broken?
      @broken
    end

    private

    def available
      @bytes.bytesize - @start - HEADER_BYTES
    end

    def next_length
      @bytes.byteslice(@start, HEADER_BYTES).unpack1('N') unless @broken || available < 0
    end

    def refuse(length, cap)
      @broken = true
      Failure.new(Failure::INVALID_REQUEST, "a frame must hold 1 to #{cap} bytes, but its header says #{length}")
    end
  end
end
