# frozen_string_literal: true

module SketchrigHost
  # Standard input, as the parent process holds it. It brings the options and then stays open and
  # silent, so its end means that the parent is gone, however that came about.
  module Lifeline
    class << self
      # @param parent [IO]
      # @return [void]
      def watch(parent)
        Thread.new do
          parent.read
          abandon
        end
      end

      # Ends the process at once, tidying what the parent no longer can.
      # @return [void]
      def abandon
        require 'fileutils'
        FileUtils.rm_rf(SketchrigHost.options.fetch('scratch'))
      ensure
        exit!(1)
      end
    end
  end
end
