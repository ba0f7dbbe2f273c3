# frozen_string_literal: true

module Sketchrig
  # `execute_trace`, in slices. New entities are made first, out of sight. Existing ones change only in
  # one last slice, so a failure before it has nothing of the user's to put back.
  #
  # Each slice pushes one of the user's steps towards the end of the undo stack. So there are only so many, and a
  # slice outlasts its tick if it must, to do its share of the work that is left.
  class Trace
    # One place is kept for the clean-up.
    SLICES_MAX = Limits::TRACE_UNDO_PLACES_MAX - 1
    # Two are kept for the last slice, and for showing what was made.
    STAGING_SLICES_MAX = SLICES_MAX - 2

    # @param plan [Plan] complete
    # @param request [Hash] the params
    # @param document [Document]
    def initialize(plan, request, document)
      @plan = plan
      @request = request
      @document = document
      @bench = Workbench.new(document.model)
      @bench.scene.index.prepare(plan.entity_ids)
      @transaction = Transaction.new(document, request[:label] || 'Sketchrig')
      @stage = Stage.new(@bench)
      @watch = Watch.new(document)
      @results = Results.new(@bench)
      @cost_left = plan.cost
      @pauses = 0
      @last_slice = @failure = nil
    end

    # Works until the deadline, and leaves no operation open. During a gesture it can only wait, since taking its
    # work back would disturb the gesture as much as going on.
    # @return [Array<String>, nil] each operation's result as JSON, once all is done
    def resume(deadline)
      tool = @document.tool_in_use
      Sketchup.status_text = 'Sketchrig is waiting. Choose another tool to let it finish.' if tool == 'Rotate'
      slice(deadline) unless tool
    end

    # @return [Array<String>] the results, if the trace is past its last slice
    def cancel
      return slice(Float::INFINITY) if @last_slice

      raise roll_back(Failure.failed('the bridge was stopped before the trace was done'))
    end

    private

    def slice(deadline)
      done = false
      failure = Failure.capture { done = @last_slice ? reveal(deadline) : build(deadline) }
      raise roll_back(failure) if failure

      done ? @transaction.finish : @transaction.commit
      @pauses += 1
      @results.to_a if done
    end

    def build(deadline)
      refresh if @watch.disturbed?
      if @plan.staged.empty? || stage_share(deadline)
        run_last_slice
        return reveal(deadline)
      end
      @stage.hide
      false
    end

    def refresh
      @bench.scene.forget
      @bench.resources.forget
    end

    # @return [Boolean] whether this slice goes on to be the last
    def stage_share(deadline)
      slices = STAGING_SLICES_MAX - @pauses
      left_at_most = @cost_left * (slices - 1) / slices
      until @plan.staged.empty?
        @failure = Failure.capture { stage(*@plan.staged.shift) }
        return true if @failure
        return false if @cost_left <= left_at_most && pause?(deadline)
      end
      true
    end

    def stage(operation, index)
      @cost_left -= operation.cost
      used = run(operation, index)
      @stage.add(used + @bench.results[operation.id], index)
    end

    # An operation cannot pause, so a long one waits for a tick of its own.
    def pause?(deadline)
      upcoming, = @plan.staged.first || @plan.deferred.first
      return false if upcoming.nil? && @stage.bare?

      Clock.now + ((upcoming&.cost || 0) * Plan::TIME_PER_FACE) >= deadline
    end

    # Operations deferred ahead of a failed one still run, because the error is that of the first to fail.
    def run_last_slice
      failure = @failure || @plan.refusal
      due = @plan.deferred.take_while { |_, index| failure.nil? || index < failure.data[:operation_index] }
      check_unchanged(due) if @watch.edited?
      @last_slice = @transaction.slices
      due.each do |operation, index|
        reveal(Float::INFINITY) if operation.reads?
        @bench.unborn = @stage.born_after(index) if operation.type == 'cleanup_model'
        run(operation, index)
      end
      raise failure if failure
    end

    # A client that expects a revision has planned its changes to existing entities from that revision.
    def check_unchanged(due)
      planned = @request[:expected_revision] && due.any? { |operation, _| operation.edits? }
      raise Failure.blocked(:model_changed, 'the model was edited while the trace ran') if planned || !@stage.intact?
    end

    # @return [Array<Integer>] the staged entities that it named
    def run(operation, index)
      Results.blaming(operation, index) do
        @transaction.open if operation.edits?
        used = staged_for(operation, index)
        @stage.show(used)
        @results.add(operation, index, operation.perform(@bench))
        used
      end
    end

    def staged_for(operation, index)
      names = operation.references.grep(String)
      # One that ran ahead of its turn is still a later operation.
      names.each { |name| @bench.results.delete(name) if @plan.indices.fetch(name, index) > index }
      operation.type == 'place_component' ? [] : names.flat_map { |name| @bench.results.fetch(name, []) }
    end

    def reveal(deadline)
      return true if @stage.bare? || !@document.open?

      @transaction.open
      @stage.show_until(deadline, SLICES_MAX - @pauses)
    end

    def roll_back(failure)
      left = @transaction.roll_back
      return failure unless @document.open?
      return @transaction.irreversible(failure) if @last_slice && left > @last_slice
      return failure if (left == 0 && !@stage.remains?) || clean_up

      @transaction.irreversible(failure)
    end

    # @return [Boolean] whether nothing is left
    def clean_up
      Failure.capture { Transaction.new(@document, 'Sketchrig Clean-up').run { @stage.erase } }.nil? && !@stage.remains?
    end
  end
end
