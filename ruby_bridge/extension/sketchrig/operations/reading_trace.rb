# frozen_string_literal: true

module Sketchrig
  # `execute_trace` with no edit in it. It takes no place on the undo stack, so it pauses as often as it needs to.
  class ReadingTrace
    # @param plan [Plan] complete
    # @param document [Document]
    def initialize(plan, document)
      @plan = plan
      @document = document
      @watch = Watch.new(document)
      restart
    end

    # Rows from before and after an edit must not mix, so then it starts again, without pausing.
    # @return [Array<String>, nil] each operation's result as JSON, once all is done
    def resume(deadline)
      if @watch.interrupted?
        restart
        deadline = Float::INFINITY
      end
      until @waiting.empty?
        @waiting.shift if read(*@waiting.first, deadline)
        return if !@waiting.empty? && Clock.now >= deadline
      end
      @plan.refusal ? raise(@plan.refusal) : @results.to_a
    end

    # @return [Array<String>]
    def cancel
      resume(Float::INFINITY)
    end

    private

    def restart
      @bench = Workbench.new(@document.model)
      @bench.scene.index.prepare(@plan.entity_ids)
      @results = Results.new(@bench)
      @waiting = @plan.deferred.dup
      @found = nil
    end

    # @return [Boolean] whether the operation is done
    def read(operation, index, deadline)
      Results.blaming(operation, index) do
        @found ||= operation.perform(@bench)
        next false if @found.is_a?(Batch) && !@found.advance(deadline)

        @results.add(operation, index, @found)
        @found = nil
        true
      end
    end
  end
end
