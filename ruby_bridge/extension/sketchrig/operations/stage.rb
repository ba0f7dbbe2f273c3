# frozen_string_literal: true

module Sketchrig
  # The top-level entities that a trace has made so far. They are hidden while it pauses, and shown when it is done.
  class Stage
    def initialize(bench)
      @bench = bench
      @births = {}
      @shown = []
      @hidden = {}
    end

    # @param ids [Array<Integer>] that the operation at `index` returned or used
    # @return [void]
    def add(ids, index)
      ids.each { |id| @births[id] ||= index }
      @shown.concat(ids)
    end

    # @return [void]
    def hide
      top_level(@shown.uniq).each do |entity|
        entity.hidden = true
        @hidden[entity.entityID] = entity
      end
      @shown.clear
    end

    # An entity must be shown before it is grouped, copied or read, or its state would be passed on.
    # @param ids [Array<Integer>]
    # @return [void]
    def show(ids)
      ids.each { |id| @hidden.delete(id)&.then { |entity| entity.hidden = false if entity.valid? } }
    end

    # @param slices [Integer] how many, this one included, may still be spent on it
    # @return [Boolean] whether everything is shown
    def show_until(deadline, slices)
      left_at_most = @hidden.size * (slices - 1) / slices
      @hidden.each_key do |id|
        show([id])
        break if @hidden.size <= left_at_most && Clock.now >= deadline
      end
      bare?
    end

    # @return [Boolean] whether nothing is hidden
    def bare?
      @hidden.empty?
    end

    # @return [Boolean] false if someone has erased any of it
    def intact?
      @hidden.each_value.all?(&:valid?)
    end

    # @return [Array<Sketchup::Entity>] made by operations after the one at `index`
    def born_after(index)
      top_level(@births.select { |_, birth| birth > index }.keys)
    end

    # @return [Boolean] whether any of it is in the model
    def remains?
      !born_after(-1).empty?
    end

    # @return [void]
    def erase
      left = born_after(-1)
      @bench.model.entities.erase_entities(left) unless left.empty?
      @bench.resources.remove_unused
    end

    private

    def top_level(ids)
      @bench.scene.index.top_level(ids)
    end
  end
end
