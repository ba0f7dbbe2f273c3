# frozen_string_literal: true

module Sketchrig
  # The latest events, kept in memory. Arguments and evaluated code never reach it.
  module Log
    LEVELS = %w[debug info warn error].freeze
    LINES_MAX = 1000
    LINE_LENGTH_MAX = 500

    @lines = []
    @threshold = LEVELS.index('info')

    class << self
      # @return [Array<String>] oldest first
      attr_reader :lines

      # @param name [String] one of LEVELS
      def level=(name)
        @threshold = LEVELS.index(name)
      end

      # Each takes the text as a block, so that a quiet level costs nothing.
      LEVELS.each_with_index do |name, rank|
        define_method(name) { |&text| add(name, text.call) if rank >= @threshold }
      end

      private

      def add(level, text)
        @lines.shift if @lines.size >= LINES_MAX
        line = Wire.text(text[0, LINE_LENGTH_MAX]).gsub(/[[:cntrl:]]/, ' ')
        @lines << "#{Time.now.strftime('%H:%M:%S')} #{level.ljust(5)} #{line}"
      end
    end
  end
end
