# frozen_string_literal: true

module Sketchrig
  # `execute_trace`, in slices. New entities are made first, out of sight. Existing ones change only in
  # one last slice, so a failure before it has nothing of the user's to put back.
  class Trace
    # Room in a frame for the envelope around the results.
    RESULT_BYTES_MAX = Limits::FRAME_BYTES_MAX - 1024
    # Seconds to check and build one face, roughly.
    TIME_PER_FACE = 0.0001

    # @return [Integer] of the operations, as far as they have been read
    attr_reader :fingerprint

    # @param operations [Array] as they came
    # @return [Integer] what tells them from other operations
    def self.fingerprint(operations)
      operations.reduce(0) { |sum, raw| [sum, raw].hash }
    end

    # @param request [Hash] the params
    def initialize(request, session, document)
      @request = request
      @session = session
      @document = document
      @operations = request[:operations]
      @bench = Workbench.new(document.model)
      @transaction = Transaction.new(document, request[:label] || 'Sketchrig')
      @schedule = Schedule.new(@operations.size)
      @stage = Stage.new(@bench)
      @watch = Watch.new(document)
      @indices = {}
      @results = []
      @taken = @result_bytes = @fingerprint = 0
      @last_slice = @refusal = nil
    end

    # Works until the deadline, and leaves no operation open.
    # @return [Array<String>, nil] each operation's result as JSON, once all is done
    def resume(deadline)
      done = false
      failure = Failure.capture { done = @last_slice ? reveal(deadline) : build(deadline) }
      raise roll_back(failure) if failure

      done ? @transaction.finish : @transaction.commit
      @results if done
    end

    # @return [Array<String>] the results, if the trace is past its last slice
    def cancel
      return resume(Float::INFINITY) if @last_slice

      raise roll_back(Failure.failed('the bridge was stopped before the trace was done'))
    end

    # @return [Boolean] whether every operation has gone into {#fingerprint}
    def read_whole?
      @taken == @operations.size
    end

    private

    def build(deadline)
      refresh if @watch.disturbed?
      until read_whole? || @refusal
        @refusal = Failure.capture { take(@taken) }
        next if @refusal || read_whole? || Clock.now + estimate(@operations[@taken]) < deadline

        @stage.hide
        return false
      end
      run_last_slice
      reveal(deadline)
    end

    # An operation cannot pause, so a long one waits for a tick of its own. It has not been checked yet.
    def estimate(raw)
      payload = raw['payload'] if raw.is_a?(Hash)
      return 0 unless payload.is_a?(Hash)

      [payload, *payload['procedural_fallback']].grep(Hash).sum { |solid| Array(solid['faces']).size } * TIME_PER_FACE
    end

    def refresh
      @bench.scene.forget
      @bench.resources.forget
    end

    def take(index)
      @taken += 1
      @fingerprint = [@fingerprint, @operations[index]].hash
      operation = blaming(index) { parse(@operations[index]) }
      @indices[operation.id] = index
      return unless @schedule.admit?(operation, index)

      used = run(operation, index)
      @stage.add(used + @bench.results[operation.id], index)
    end

    def parse(raw)
      operation = Operation.parse(raw, 'operations', @session)
      problem =
        if @indices.key?(operation.id) then ['operation_id', "#{operation.id.inspect} is used twice in this trace"]
        elsif operation.outside? then ['operation_type', "#{operation.type} cannot be undone; send it by itself"]
        end
      problem ? raise(Failure.invalid(*problem).with(operation_id: operation.id)) : operation
    end

    # Operations deferred ahead of a refused one still run, because the error is that of the first to fail.
    def run_last_slice
      check_unchanged if @watch.edited?
      @last_slice = @transaction.slices
      @schedule.deferred.each do |operation, index|
        reveal(Float::INFINITY) if operation.reads?
        @bench.unborn = @stage.born_after(index) if operation.type == 'cleanup_model'
        run(operation, index)
      end
      raise @refusal if @refusal
    end

    # A client that expects a revision has planned its changes to existing entities from that revision.
    def check_unchanged
      planned = @request[:expected_revision] && @schedule.deferred.any? { |operation, _| operation.edits? }
      raise Failure.blocked(:model_changed, 'the model was edited while the trace ran') if planned || !@stage.intact?
    end

    # @return [Array<Integer>] the staged entities that it named
    def run(operation, index)
      blaming(index, operation.id) do
        @transaction.open if operation.edits?
        used = staged_for(operation, index)
        @stage.show(used)
        outcome = operation.outcome(@bench, operation.perform(@bench))
        @bench.results[operation.id] = outcome[:entity_ids].map(&:to_i)
        keep(index, JSON.generate(outcome))
        used
      end
    end

    def staged_for(operation, index)
      names = operation.references.grep(String)
      # One that ran ahead of its turn is still a later operation.
      names.each { |name| @bench.results.delete(name) if @indices.fetch(name, index) > index }
      operation.type == 'place_component' ? [] : names.flat_map { |name| @bench.results.fetch(name, []) }
    end

    def keep(index, json)
      @results[index] = json
      return if (@result_bytes += json.bytesize + 1) <= RESULT_BYTES_MAX

      raise Failure.failed("the reply of #{@result_bytes} bytes does not fit in a frame; ask for less at a time")
    end

    def blaming(index, id = nil)
      value = nil
      failure = Failure.capture { value = yield }
      failure ? raise(failure.with(operation_id: id, operation_index: index)) : value
    end

    def reveal(deadline)
      return true if @stage.bare? || !@document.open?

      @transaction.open
      @stage.show_until(deadline)
    end

    def roll_back(failure)
      left = @transaction.roll_back
      return failure if left == 0
      return @transaction.irreversible(failure) if @last_slice && left > @last_slice

      Failure.capture { Transaction.run(@document, 'Sketchrig Clean-up') { @stage.erase } }
             .then { |second| second ? @transaction.irreversible(failure) : failure }
    end
  end
end
