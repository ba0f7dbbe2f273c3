# frozen_string_literal: true

module SketchrigHost
  # The one Ruby object of each entity that Ruby has been given, by id.
  # They are in pages, because every collection of garbage would read the whole of one Hash, after any addition.
  class EntityObjects
    PAGE_BITS = 8
    PLACE_MASK = (1 << PAGE_BITS) - 1

    # @param document [Document]
    def initialize(document)
      @document = document
      @pages = {}
      @classes = Hash.new { |classes, kind| classes[kind] = Sketchup.const_get(Handle::CLASSES[kind]) }
    end

    # @param id [Integer]
    # @return [Sketchup::Entity, nil]
    def [](id)
      page = @pages[id >> PAGE_BITS]
      page && page[id & PLACE_MASK]
    end

    # @param id [Integer]
    # @param entity [Sketchup::Entity, Sketchup::Model]
    # @return [void]
    def []=(id, entity)
      (@pages[id >> PAGE_BITS] ||= Array.new(PLACE_MASK + 1))[id & PLACE_MASK] = entity
    end

    # @param handle [Integer] an entity's id and, in its low bits, its class
    # @return [Sketchup::Entity] which is made if need be
    def of(handle)
      id = handle >> Handle::CLASS_BITS
      page = @pages[id >> PAGE_BITS] ||= Array.new(PLACE_MASK + 1)
      page[id & PLACE_MASK] ||= @classes[handle - (id << Handle::CLASS_BITS)].__send__(:new, @document, id)
    end

    # @param id [Integer]
    # @return [Sketchup::Entity, nil]
    def delete(id)
      entity = self[id] or return
      self[id] = nil
      @pages.delete(id >> PAGE_BITS) unless @pages[id >> PAGE_BITS].any?
      entity
    end

    # @return [Array<Sketchup::Entity, Sketchup::Model>]
    def to_a
      @pages.each_value.flat_map(&:compact)
    end
  end
end
