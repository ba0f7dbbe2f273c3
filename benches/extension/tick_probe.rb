# frozen_string_literal: true

# Times every timer callback on the host, whichever extension it belongs to.
module TickProbe
  @ticks = []
  @edited = false

  class << self
    # @return [Boolean] whether the running callback has started an operation
    attr_accessor :edited

    # Ruby's processor time leaves out the model's own work, but also that of other programs.
    # @return [Array(Float, Float)] milliseconds on the clock, and of Ruby's processor time
    def now
      [Process::CLOCK_MONOTONIC, Process::CLOCK_THREAD_CPUTIME_ID].map { Process.clock_gettime(_1, :float_millisecond) }
    end

    # @return [String] JSON: for each callback since the last call, its two durations and whether it edited
    def take
      @ticks.shift(@ticks.size).to_s
    end

    # @return [void]
    def time
      started = now
      @edited = false
      yield
    ensure
      @ticks << (now.zip(started).map { |later, earlier| later - earlier } << @edited)
    end
  end

  # @return [Integer]
  def start_timer(*arguments, &block)
    super(*arguments) { TickProbe.time(&block) }
  end

  # Notes which callbacks edit.
  module Operations
    # @return [Boolean]
    def start_operation(*)
      TickProbe.edited = true
      super
    end
  end

  UI.singleton_class.prepend(self)
  Sketchup::Model.prepend(Operations)
end
