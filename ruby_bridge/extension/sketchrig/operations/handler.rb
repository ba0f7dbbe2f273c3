# frozen_string_literal: true

module Sketchrig
  # A family of operations. Each is the public method named after its type, and takes the payload.
  class Handler
    # @param bench [Workbench]
    def initialize(bench)
      @bench = bench
    end

    private

    attr_reader :bench

    def scene
      bench.scene
    end

    def model
      bench.model
    end

    def resources
      bench.resources
    end
  end
end
