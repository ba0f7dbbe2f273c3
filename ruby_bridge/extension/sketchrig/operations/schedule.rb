# frozen_string_literal: true

module Sketchrig
  # Decides which operations of a trace can run at once, on new entities only, and which must wait for
  # the last slice. Running the first kind ahead of the second must not change what the trace does.
  class Schedule
    # So few operations cost less than a tick, so they simply keep their order.
    SHORT_TAIL = 32
    # Nothing may be made ahead of one of these, or listings would show the two in the wrong order.
    MAKERS = %w[create_group place_component copy_entity boolean_operation].freeze

    # @return [Array<Array(Operation, Integer)>] those for the last slice, each with its index
    attr_reader :deferred

    # @param count [Integer] of operations in the trace
    def initialize(count)
      @count = count
      @deferred = []
      @free = Set.new
      @closed = false
    end

    # @return [Boolean] whether it may run now; if not, it joins {#deferred}
    def admit?(operation, index)
      if !@closed && stageable?(operation)
        @free << operation.id
        return true
      end
      @deferred << [operation, index]
      @closed ||= operation.reads? || MAKERS.include?(operation.type) || @count - index <= SHORT_TAIL
      # It may use or delete what is staged, so whatever names that from now on has to come after it.
      @free.clear if cleanup?(operation) || operation.references.any?(String)
      false
    end

    private

    def stageable?(operation)
      return false if operation.reads? || cleanup?(operation)
      return true if operation.type == 'place_component' && @deferred.empty?

      operation.references.all? { |reference| @free.include?(reference) }
    end

    def cleanup?(operation)
      operation.type == 'cleanup_model'
    end
  end
end
