# frozen_string_literal: true

module Sketchrig
  # The first reply to each idempotency key.
  class Replies
    def initialize
      @by_key = {}
      @bytes = 0
    end

    # @param fingerprint [Integer] of the operations
    # @return [String, Failure, nil] nil if the key is new
    def recall(key, fingerprint)
      first, reply = @by_key[key]
      return reply if reply.nil? || first == fingerprint

      Failure.invalid('idempotency_key', 'was used for other operations')
    end

    # @param reply [String, Failure]
    # @return [void]
    def remember(key, fingerprint, reply)
      size = reply.is_a?(Failure) ? reply.message.bytesize : reply.bytesize
      @by_key[key] = [fingerprint, reply, size]
      @bytes += size
      while @by_key.size > Limits::IDEMPOTENCY_KEYS_MAX || @bytes > Limits::IDEMPOTENCY_REPLY_BYTES_MAX
        @bytes -= @by_key.shift.last.last
      end
    end
  end
end
