# frozen_string_literal: true

module Sketchrig
  # What the operations of a trace have returned, as JSON and in the trace's order.
  class Results
    # Room in a frame for the envelope around them.
    BYTES_MAX = Limits::FRAME_BYTES_MAX - 1024

    # Names the operation in whatever the block raises.
    # @return [Object] the block's value
    def self.blaming(operation, index)
      value = nil
      failure = Failure.capture { value = yield }
      failure ? raise(failure.with(operation_id: operation.id, operation_index: index)) : value
    end

    # @param bench [Workbench]
    def initialize(bench)
      @bench = bench
      @texts = []
      @bytes = 0
    end

    # @param done [Object] from {Operation#perform}
    # @return [void]
    def add(operation, index, done)
      outcome = operation.outcome(@bench, done)
      @bench.results[operation.id] = outcome[:entity_ids].map(&:to_i)
      @texts[index] = JSON.generate(outcome)
      return if (@bytes += @texts[index].bytesize + 1) <= BYTES_MAX

      raise Failure.failed("the reply of #{@bytes} bytes does not fit in a frame; ask for less at a time")
    end

    # @return [Array<String>]
    def to_a
      @texts
    end
  end
end
