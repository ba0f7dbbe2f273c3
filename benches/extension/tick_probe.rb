# frozen_string_literal: true

# Times every timer callback on the host, whichever extension it belongs to.
module TickProbe
  @milliseconds = []

  # @return [Float] seconds
  def self.now
    Process.clock_gettime(Process::CLOCK_MONOTONIC)
  end

  # @return [String] the callbacks' durations since the last call, as JSON
  def self.take
    @milliseconds.shift(@milliseconds.size).to_s
  end

  # @return [void]
  def self.time
    started = now
    yield
  ensure
    @milliseconds << ((now - started) * 1000)
  end

  # @return [Integer]
  def start_timer(*arguments, &block)
    super(*arguments) { TickProbe.time(&block) }
  end

  UI.singleton_class.prepend(self)
end
