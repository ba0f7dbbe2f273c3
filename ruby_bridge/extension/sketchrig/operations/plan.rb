# frozen_string_literal: true

module Sketchrig
  # A trace's operations, read, checked and scheduled. None of that touches the model, so it can pause anywhere
  # without taking a place on the undo stack.
  class Plan
    # Seconds to check, or to build, one face, roughly.
    TIME_PER_FACE = 0.0001

    # @return [Array<Array(Operation, Integer)>] those that can run ahead, on new entities only, each with its index
    attr_reader :staged
    # @return [Failure, nil] of the first operation that cannot be read; it and those after it are left out
    attr_reader :refusal
    # @return [Integer] what tells these operations from others
    attr_reader :fingerprint
    # @return [Hash{String => Integer}] the index of each operation, by its id
    attr_reader :indices
    # @return [Array<Integer>] the existing entities that the operations name
    attr_reader :entity_ids
    # @return [Integer] of the staged operations
    attr_reader :cost

    # @param unread [Array] the operations as they came; it is emptied, so that each can be collected once read
    # @param session [Session]
    def initialize(unread, session)
      @unread = unread
      @session = session
      @schedule = Schedule.new(unread.size)
      @staged = []
      @unchecked = []
      @entity_ids = []
      @indices = {}
      @fingerprint = @cost = 0
      @refusal = nil
      @edits = false
    end

    # @return [Boolean] whether it is complete
    def advance(deadline)
      until complete?
        # A solid that fails here fails again at its turn, since an earlier operation may fail first.
        @unchecked.empty? ? take(@unread.shift) : Failure.capture { Check.solid(@unchecked.pop) }
        # A check cannot pause, so a long one waits for a tick of its own.
        break if Clock.now + (@unchecked.empty? ? 0 : @unchecked.last[:faces].size * TIME_PER_FACE) >= deadline
      end
      complete?
    end

    # @return [Boolean]
    def complete?
      @unread.empty? && @unchecked.empty?
    end

    # @return [Boolean]
    def edits?
      @edits
    end

    # @return [Array<Array(Operation, Integer)>] those for the last slice, each with its index
    def deferred
      @schedule.deferred
    end

    private

    def take(raw)
      @fingerprint = [@fingerprint, raw].hash
      index = @indices.size
      @refusal = Failure.capture { add(parse(raw), index) }&.with(operation_index: index) if @refusal.nil?
    end

    def parse(raw)
      operation = Operation.parse(raw, 'operations', @session)
      problem =
        if @indices.key?(operation.id) then ['operation_id', "#{operation.id.inspect} is used twice in this trace"]
        elsif operation.outside? then ['operation_type', "#{operation.type} cannot be undone; send it by itself"]
        end
      problem ? raise(Failure.invalid(*problem).with(operation_id: operation.id)) : operation
    end

    def add(operation, index)
      @indices[operation.id] = index
      @edits ||= operation.edits?
      @unchecked.concat(operation.solids)
      @entity_ids.concat(operation.references.grep(Integer))
      return unless @schedule.admit?(operation, index)

      @staged << [operation, index]
      @cost += operation.cost
    end
  end
end
