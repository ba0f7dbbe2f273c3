# frozen_string_literal: true

module Sketchrig
  # A long read: a walk through the model, depth first, which can pause after any placement.
  class Batch
    # @param starts [Array<Placement>]
    # @param deep [Boolean] whether to go inside groups and instances
    # @param result [Proc] gives what was found, once the walk is over
    # @yieldparam placement [Placement]
    # @yieldparam root [Placement, nil] the start, or the top-level entity, that it is part of
    def initialize(scene, starts, deep, result, &visit)
      @scene = scene
      @deep = deep
      @result = result
      @visit = visit
      steps = starts.flat_map do |start|
        start.instance ? [[start, start]] : [[start, nil], *scene.children(start).map { |top| [top, top] }]
      end
      @stack = steps.reverse
      @uncounted = deep ? steps.filter_map(&:last) : []
      @count = 0
    end

    # @return [Boolean] whether the walk is over
    def advance(deadline)
      until @stack.empty?
        @uncounted.empty? ? step : @count = Scene.within_limit(@count + 1 + @scene.count_inside(@uncounted.shift))
        break if Clock.now >= deadline
      end
      @stack.empty?
    end

    # @return [Hash]
    def to_h
      advance(Float::INFINITY)
      @result.call
    end

    private

    def step
      placement, root = @stack.pop
      @visit.call(placement, root)
      @scene.children(placement).reverse_each { |child| @stack << [child, root] } if @deep && root
    end
  end
end
