# frozen_string_literal: true

module Sketchup
  # An entity that can be seen.
  class Drawingelement < Entity
    stored :casts_shadows?, :boolean, true
    stored :receives_shadows?, :boolean, true

    # @return [Geom::BoundingBox]
    def bounds
      Args.box(@_document.bounds[@_id])
    end

    # @return [nil]
    def erase!
      parent.entities.erase_entities(self)
    end

    # @return [Boolean]
    def hidden?
      flag?(:hidden)
    end

    # @param hidden [Boolean]
    def hidden=(hidden)
      store(:hidden, true & hidden)
    end

    # @return [Boolean]
    def visible?
      !flag?(:hidden)
    end

    # @param visible [Boolean]
    def visible=(visible)
      store(:hidden, !visible)
    end

    # @return [Layer]
    def layer
      linked(TAG) || model.layers[0]
    end

    # @param layer [Layer, String, nil]
    def layer=(layer)
      store(:tag, Args.id(model.layers.__send__(:resolve, layer)))
    end

    # @return [Material, nil]
    def material
      linked(MATERIAL)
    end

    # @param material [Material, String, Color, Array, Integer, nil]
    def material=(material)
      paint(:material, material)
    end

    private

    # @param side [Symbol]
    # @param material [Object]
    # @return [void]
    def paint(side, material)
      document.step('Material') { store(side, Args.id(model.materials.__send__(:resolve, material))) }
    end
  end
end
