# frozen_string_literal: true

module Sketchrig
  # Frames replies, and writes them as fast as the socket takes them.
  class Outbox
    # @param socket [TCPSocket]
    def initialize(socket)
      @socket = socket
      # Two buffers, because Ruby takes the tail of a string for free but copies it on the next append.
      @sending = String.new
      @waiting = String.new
      @progress = nil
    end

    # @param body [String]
    # @return [void]
    def <<(body)
      [body.bytesize, body].pack('Na*', buffer: @waiting)
    end

    # @return [Integer] not yet written
    def bytesize
      @sending.bytesize + @waiting.bytesize
    end

    # @return [Boolean] whether all has been written
    def write
      until bytesize == 0
        swap if @sending.empty?
        written = @socket.write_nonblock(@sending, exception: false)
        return blocked if written == :wait_writable

        @sending = @sending.byteslice(written..)
        @progress = nil
      end
      true
    end

    # Only an attempt to write starts the clock, so SketchUp's own pauses are not held against a client.
    # @return [Boolean]
    def stalled?
      !@progress.nil? && Clock.now - @progress >= Limits::WRITE_STALL_MAX
    end

    private

    def swap
      @sending = @waiting
      @waiting = String.new
    end

    def blocked
      @progress ||= Clock.now
      false
    end
  end
end
