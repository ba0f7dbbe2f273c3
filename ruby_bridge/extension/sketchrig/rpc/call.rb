# frozen_string_literal: true

module Sketchrig
  # One frame's way from its bytes to its reply. It gets an answer, whatever is raised.
  class Call
    # Seconds. A job holds many objects, so Ruby's collections take longer while it runs. It pauses this
    # much early, so that a tick with one in it still fits in a frame.
    COLLECTION_TIME = 0.003

    # @param router [Router]
    # @param connection [Connection]
    # @param frame [String, Failure] a body, or the fault in a header
    def initialize(router, connection, frame)
      @router = router
      @connection = connection
      @frame = frame
      @id = 'null'
      @method = @parser = @job = nil
    end

    # @param deadline [Float] when a job should pause
    # @return [Boolean] whether it has been answered
    def advance(deadline)
      outcome = nil
      failure = Failure.capture { outcome = @job ? resume(deadline) : start(deadline) }
      return false unless failure || outcome

      finish(failure || outcome)
      true
    end

    # Ends a job early, leaving the model whole.
    # @return [void]
    def cancel
      outcome = nil
      finish(Failure.capture { outcome = @job.cancel } || outcome) if @job
    end

    # @return [Boolean] whether it may run now
    def due?
      @connection.serving? && !@connection.backlogged?
    end

    # @return [Boolean] whether it will never run
    def abandoned?
      !@connection.serving?
    end

    private

    def session
      @connection.session
    end

    def start(deadline)
      raise @frame if @frame.is_a?(Failure)

      @parser ||= Parser.new(@frame)
      return unless @parser.advance(deadline - COLLECTION_TIME)

      message = @parser.value
      outcome = session.ready? ? request(message) : handshake(message)
      return outcome unless outcome.respond_to?(:resume)

      @job = outcome
      resume(deadline) if Clock.now < deadline
    end

    def resume(deadline)
      outcome = @job.resume(deadline - COLLECTION_TIME)
      return outcome unless Writer.suits?(outcome)

      @job = Writer.new(outcome)
      resume(deadline)
    end

    def request(message)
      check_envelope(message)
      read_id(message)
      @router.route(session, @method, message['params'])
    end

    def handshake(message)
      read_id(message) if message.is_a?(Hash)
      raise Failure.new(Failure::INVALID_REQUEST, 'the handshake needs an id') unless @id

      check_envelope(message)
      @router.handshake(session, @method, message['params'])
    rescue Failure => e
      raise session.version ? e : e.with(tool: 'hello', params: {})
    end

    def read_id(message)
      @id = (Wire.id(message['id'], @frame) if message.key?('id'))
    end

    def check_envelope(message)
      problem =
        if !message.is_a?(Hash) then 'a request must be one JSON object'
        elsif message['jsonrpc'] != '2.0' then 'jsonrpc must be "2.0"'
        elsif !message['method'].is_a?(String) || message['method'].empty? then 'method must be a non-empty string'
        end
      raise Failure.new(Failure::INVALID_REQUEST, problem) if problem

      @method = message['method']
    end

    def finish(outcome)
      failed = outcome.is_a?(Failure)
      # A message can quote the request, so only the code is logged.
      failed ? Log.warn { "#{label} failed with #{outcome.code}" } : Log.debug { "#{label} done" }
      last = failed && (!session.ready? || @frame.is_a?(Failure) || outcome.code == Failure::PARSE)
      @connection.answer(@frame, @id && Wire.reply(@id, outcome), last: last)
    end

    def label
      "#{session}: #{@method ? Wire.text(@method)[0, 40] : 'a frame'}"
    end
  end
end
