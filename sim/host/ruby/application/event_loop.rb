# frozen_string_literal: true

module SketchrigHost
  # SketchUp's message loop, as far as Ruby sees it: timers and queued actions, on the real clock.
  class EventLoop
    Timer = Struct.new(:id, :due, :interval, :repeat, :block)
    # Seconds. A repeating timer of 0 would otherwise spin.
    LEAST_INTERVAL = 0.001
    # Seconds. Hooks and conditions are looked at this often, however far off the next timer is.
    LONGEST_SLEEP = 0.05

    # @return [Array<Proc>] called before each turn
    attr_reader :hooks

    def initialize
      @timers = {}
      @last_id = 0
      @posted = []
      @hooks = []
      @running = []
      @quit = false
    end

    # @return [Integer] the timer's id
    def start_timer(seconds, repeat, block)
      interval = rounded(repeat ? [seconds, LEAST_INTERVAL].max : seconds)
      @last_id += 1
      @timers[@last_id] = Timer.new(@last_id, now + interval, interval, repeat, block)
      @last_id
    end

    # @return [void]
    def stop_timer(id)
      @timers.delete(id)
    end

    # Runs the block on the next turn.
    # @return [void]
    def post(&block)
      @posted << block
    end

    # @return [void]
    def quit
      @quit = true
    end

    # @return [Boolean] whether nothing more can happen by itself
    def finished?
      @quit || (@timers.empty? && @posted.empty?)
    end

    # @return [Boolean] whether a timer was ever started
    def timed?
      @last_id > 0
    end

    # Turns until the block is true or the time is up.
    # @param seconds [Numeric]
    # @return [Object] the block's last value
    def run(seconds)
      Reentry.install if SketchrigHost.fault('timer_reentry')
      deadline = now + seconds
      loop do
        turn
        outcome = yield
        return outcome if outcome || @quit || now >= deadline

        pause_until(deadline)
      end
    end

    # Fires timers inside the Ruby that is running, as SketchUp 2024 can (observed by others). The
    # running timer is among them, even if it does not repeat (documented).
    # @return [void]
    def reenter
      return unless @running.size == 1

      @timers.each_value.select { |timer| timer.equal?(@running[0]) || timer.due <= now }.each { |timer| fire(timer) }
    end

    private

    def now
      Process.clock_gettime(Process::CLOCK_MONOTONIC)
    end

    def turn
      @hooks.each(&:call)
      return if stalled?

      @posted.shift(@posted.size).each { |action| SketchrigHost.guarded(&action) }
      time = now
      @timers.each_value.select { |timer| timer.due <= time }.sort_by! { |timer| [timer.due, timer.id] }
             .each { |timer| fire(timer) }
    end

    def fire(timer)
      return unless @timers.key?(timer.id)

      timer.due = timer.repeat ? now + timer.interval : Float::INFINITY
      @running.push(timer)
      SketchrigHost.guarded(&timer.block)
      @running.pop
      @timers.delete(timer.id) unless timer.repeat
    end

    def pause_until(deadline)
      next_event = @posted.empty? ? @timers.each_value.map(&:due).min : now
      wait = [next_event || deadline, deadline].min - now
      wait = LEAST_INTERVAL if stalled?
      sleep([wait, LONGEST_SLEEP].min) if wait > 0
    end

    # A modal window holds every timer on macOS (observed by others).
    def stalled?
      stall = SketchrigHost.fault('modal_stall')
      return false unless stall

      @first_turn ||= now
      free = stall.fetch('every_ms', 500)
      ((now - @first_turn) * 1000) % (free + stall.fetch('for_ms', 200)) >= free
    end

    # Windows rounds timers up to its scheduler's tick (assumed).
    def rounded(seconds)
      coarse = SketchrigHost.fault('coarse_timers')
      return seconds unless coarse

      step = coarse.fetch('step_ms', 15.6) / 1000.0
      [(seconds / step).ceil, 1].max * step
    end
  end
end
