# frozen_string_literal: true

module Sketchrig
  # The error of a reply.
  class Failure < StandardError
    PARSE = -32_700
    INVALID_REQUEST = -32_600
    NOT_FOUND = -32_601
    INVALID_PARAMS = -32_602
    FAILED = -32_603
    SCREENSHOT = -32_000
    VERSION_MISMATCH = -32_001
    ROLLBACK_FAILED = -32_002
    UNAUTHORIZED = -32_003
    CONFLICT = -32_006
    EVAL_DISABLED = -32_010

    BLOCKERS = {
      no_model: [FAILED, 'Open a model in SketchUp, then try again.'],
      model_switched: [CONFLICT, 'Check that the right model is open and look up ids again, then repeat the request.'],
      model_changed: [CONFLICT, 'Read the model again, then repeat the request.'],
      edit_context_open: [CONFLICT, 'Close the group that is open for editing, then try again.'],
      gesture_in_progress: [CONFLICT, 'Finish with that tool in SketchUp and choose the Select tool, then try again.'],
      rollback_failed: [ROLLBACK_FAILED, 'Look at the model, and undo what the failed edit left.']
    }.freeze

    class << self
      # @return [Failure] for a bad argument or field
      def invalid(field, problem)
        new(INVALID_PARAMS, "#{field}: #{problem}", field: field)
      end

      # @return [Failure]
      def failed(message)
        new(FAILED, message)
      end

      # @param kind [Symbol] a key of BLOCKERS
      # @return [Failure] for a state that a person has to change
      def blocked(kind, message)
        code, next_step = BLOCKERS.fetch(kind)
        new(code, "#{message}. #{next_step}", blocker: { kind: kind, message: message, next_step: next_step })
      end

      # Every request gets an answer, so this catches what a plain `rescue` misses, such as `exit`.
      # @return [Failure, nil] whatever the block raised
      def capture
        yield
        nil
      rescue Exception => e # rubocop:disable Lint/RescueException
        e.is_a?(Failure) ? e : failed("#{e.class}: #{describe(e)}").tap { |it| it.set_backtrace(e.backtrace) }
      end

      private

      def describe(error)
        Wire.text(error.message.to_s)
      rescue StandardError, ScriptError, SystemStackError
        '(its message cannot be read)'
      end
    end

    # @return [Integer]
    attr_reader :code
    # @return [Hash{Symbol => Object}]
    attr_reader :data

    def initialize(code, message, data = {})
      super(message)
      @code = code
      @data = data
    end

    # Adds the keys that `data` does not have yet.
    # @return [self]
    def with(more)
      @data = more.merge(data)
      self
    end

    # @return [Hash]
    def to_h
      { code: code, message: Wire.text(message), data: data }
    end
  end
end
