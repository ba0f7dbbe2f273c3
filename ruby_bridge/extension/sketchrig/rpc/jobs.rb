# frozen_string_literal: true

module Sketchrig
  # What `execute_operation` and `execute_trace` share: the keys of their results and errors.
  class Job
    # @param documents [Document::Registry]
    def initialize(session, params, documents)
      @session = session
      @params = params
      @documents = documents
      @started = Clock.now
    end

    private

    def answering
      result = nil
      failure = Failure.capture { result = yield }
      return result unless failure

      raise failure.with(operation_id: @operation&.id, model_revision: @documents.active&.revision || 0,
                         rollback_status: failure.code == Failure::ROLLBACK_FAILED ? 'failed' : 'completed')
    end

    def closing_keys
      { model_revision: @document.revision, elapsed_ms: ((Clock.now - @started) * 1000).round(3),
        backend: Backend::NAME, model_id: @document.id }
    end
  end

  # `execute_operation`. Only a long read takes more than one tick.
  class OperationJob < Job
    # @return [Hash, nil] the result, once there is one
    def resume(deadline)
      answering do
        next read(deadline) if @batch

        @operation = Operation.parse(@params, 'params', @session)
        @document = @session.document
        @document.require_top_level unless @operation.outside?
        start(deadline)
      end
    end

    # @return [Hash]
    def cancel
      resume(Float::INFINITY)
    end

    private

    def start(deadline)
      @bench = Workbench.new(@document.model)
      if @operation.edits?
        label = @operation.type.split('_').map(&:capitalize).join(' ')
        return Transaction.run(@document, label) { outcome(@operation.perform(@bench)) }.merge!(closing_keys)
      end
      @batch = @operation.cuts_section? ? with_section : @operation.perform(@bench)
      @interruptions = @document.interruptions
      read(deadline)
    end

    def with_section
      @document.require_no_gesture
      @document.aborting { @operation.perform(@bench) }
    end

    # Rows from before and after an edit must not mix, so then the read starts again, without pausing.
    def read(deadline)
      if @document.interruptions != @interruptions || !@document.active?
        @batch = nil
        return resume(Float::INFINITY)
      end
      outcome(@batch).merge!(closing_keys) if !@batch.is_a?(Batch) || @batch.advance(deadline)
    end

    def outcome(done)
      @operation.outcome(@bench, done)
    end
  end

  # `execute_trace`: its checks, and its idempotency key.
  class TraceJob < Job
    # @param replies [Replies]
    def initialize(session, params, documents, replies)
      super(session, params, documents)
      @replies = replies
    end

    # @return [String, nil] the result as JSON, once there is one
    def resume(deadline)
      unless @trace
        return unless answering { planned?(deadline) }

        first = answering { start }
      end
      first || remembering { @trace.resume(deadline) }
    end

    # @return [String]
    def cancel
      @trace ? remembering { @trace.cancel } : answering { raise Failure.failed('the bridge was stopped') }
    end

    private

    # @return [Boolean] whether the plan is complete, and there is time to start
    def planned?(deadline)
      @request ||= read_request
      @plan ||= Plan.new(@request[:operations], @session)
      @plan.complete? || (@plan.advance(deadline) && Clock.now < deadline)
    end

    # @return [String, nil] the first reply, if this trace has run before
    def start
      first = @replies.recall(@request[:idempotency_key], @plan.fingerprint)
      return first.is_a?(Failure) ? raise(first) : first if first

      @document = @session.document(@request[:expected_model_id])
      check_revision(@request[:expected_revision])
      @document.require_top_level
      @document.require_no_gesture if @plan.edits?
      @trace = @plan.edits? ? Trace.new(@plan, @request, @document) : ReadingTrace.new(@plan, @document)
      nil
    end

    def read_request
      request = Schema.read(Payloads::TRACE, @params, 'params')
      Check.name('label', request[:label])
      Check.within('operations', request[:operations].size, 0, Limits::TRACE_OPERATIONS_MAX)
      key = request[:idempotency_key]
      Check.within('idempotency_key', key.bytesize, 1, Limits::IDEMPOTENCY_KEY_BYTES_MAX) if key
      request
    end

    def check_revision(expected)
      return if expected.nil? || expected == @document.revision

      raise Failure.blocked(:model_changed,
                            "the model is at revision #{@document.revision}, not #{expected}, so nothing ran")
    end

    def remembering(&work)
      results = answering(&work)
      remember(%({"status":"success","results":[#{results.join(',')}],#{JSON.generate(closing_keys)[1..]})) if results
    rescue Failure => e
      raise remember(e)
    end

    def remember(reply)
      key = @request[:idempotency_key]
      return reply unless key

      @replies.remember(key, @plan.fingerprint, reply)
      reply
    end
  end
end
