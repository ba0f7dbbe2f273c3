# frozen_string_literal: true

module TestUp
  # Makes an observer pass every event to a test class that includes ObserverReceiver.
  module ObserverForwarder
    EVENT = /\Aon[A-Z_]/.freeze

    # @return [void]
    def self.included(observer)
      observer.instance_methods.grep(EVENT).each do |event|
        observer.define_method(event) { |*arguments| @receiver&.add_callback_data(event.to_s, arguments) }
      end
    end

    # @return [void]
    def method_missing(name, *arguments)
      EVENT.match?(name) ? @receiver&.add_callback_data(name.to_s, arguments) : super
    end

    # @return [Boolean]
    def respond_to_missing?(name, include_private)
      EVENT.match?(name) || super
    end

    # @return [nil] tracing is an aid for TestUp's own window
    def _start_notification_trace; end
    alias _stop_notification_trace _start_notification_trace

    private

    def _set_forwarding_receiver(receiver)
      @receiver = receiver
    end
  end

  # Assertions about the events that an ObserverForwarder passed on.
  module ObserverReceiver
    # Where a test class keeps them.
    module Log
      # @return [Hash{String => Array<Array>}, nil] the arguments of each call, by event
      attr_reader :callback_data

      # @return [void]
      def add_callback_data(event, arguments)
        ((@callback_data ||= {})[event] ||= []) << arguments
      end

      # @return [void]
      def reset_callback_data
        @callback_data = nil
      end
    end

    # @return [void]
    def self.included(suite)
      suite.extend(Log)
    end

    %i[callback_data reset_callback_data].each { |name| define_method(name) { self.class.public_send(name) } }

    # @return [void]
    def assert_notifications(*events)
      assert_equal events.sort, callback_data.to_h.keys.sort
    end

    # @return [void]
    def assert_no_notification
      assert_notifications
    end

    # @return [void]
    def assert_notification_count(event, expected)
      assert_equal expected, callback_data.to_h.fetch(event, []).size, "calls of #{event}"
    end

    # @return [void]
    def assert_callback_data(event, index, type, expected)
      argument = callback_data.fetch(event).last[index]
      assert_kind_of type, argument
      assert_equal expected, argument
    end
  end
end
