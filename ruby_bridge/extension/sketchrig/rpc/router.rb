# frozen_string_literal: true

module Sketchrig
  # Sends each method to what serves it. The answer is a result, or a job: an object whose `resume(deadline)`
  # returns the result in the end, and whose `cancel` ends it early.
  class Router
    # @param settings [Proc] gives the current Settings
    def initialize(settings)
      @settings = settings
      @documents = Document::Registry.new
      @replies = Replies.new
      @last_client_id = -1
    end

    # @param peer [String] the client's IP address
    # @return [Session]
    def open_session(peer)
      loopback = peer.start_with?('127.', '::ffff:127.') || peer == '::1'
      Session.new(@last_client_id += 1, loopback, @documents)
    end

    # @return [Hash]
    def handshake(session, method, params)
      return session.auth(params) if session.version && method == 'auth'
      raise Failure.new(Failure::UNAUTHORIZED, 'a client on another machine must send auth next') if session.version
      raise Failure.new(Failure::INVALID_REQUEST, 'the first request is hello') unless method == 'hello'

      session.hello(params, Backend.capabilities(@settings.call))
    end

    # @return [Hash, #resume]
    def route(session, method, params)
      case method
      when 'tools/call' then ToolCall.new(session, @settings.call).run(params)
      when 'execute_operation' then OperationJob.new(session, params, @documents)
      when 'execute_trace' then TraceJob.new(session, params, @documents, @replies)
      when 'auth' then session.auth(params)
      when 'hello' then raise Failure.new(Failure::NOT_FOUND, 'hello is only the first request')
      else raise Failure.new(Failure::NOT_FOUND, "there is no method #{method.inspect}")
      end
    end
  end
end
