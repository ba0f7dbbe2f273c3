# frozen_string_literal: true

module SketchrigHost
  # What every object with an id in the Rust model is made of. All of it is private, so that a
  # script finds no method here that SketchUp lacks.
  module Handle
    # The places in a record. What follows NAME depends on the class; sim/host/src/session/records.rs writes it.
    PARENT = 0
    FLAGS = 1
    TAG = 2
    MATERIAL = 3
    NAME = 4
    FLAG_BITS = { hidden: 1, soft: 2, smooth: 4, locked: 8 }.freeze
    # State that only Ruby interprets lives in this attribute dictionary, a name that no script can use.
    PROPERTIES = ''

    private

    # @param document [Document]
    # @param id [Integer]
    def initialize(document, id)
      @_document = document
      @_id = id
    end

    # @return [Document]
    def document
      @_document.open? ? @_document : @_document.model
    end

    # @return [Integer]
    def live_id
      document && @_id
    end

    # @return [void]
    def mark_deleted
      @_document = Document::Gone.new(self.class.name.split('::').last)
    end

    # @return [Array]
    def record
      @_document.records[@_id]
    end

    # @param place [Integer]
    # @return [Sketchup::Entity, nil]
    def linked(place)
      @_document.entity(record[place])
    end

    # @param name [Symbol]
    # @return [Boolean]
    def flag?(name)
      record[FLAGS].anybits?(FLAG_BITS[name])
    end

    # @param field [Symbol]
    # @param value [Object]
    # @return [void]
    def store(field, value)
      @_document.store(@_id, field, value)
    end

    # @param key [String]
    # @param default [Object]
    # @return [Object]
    def property(key, default = nil)
      value = @_document.attributes[@_id].dig(PROPERTIES, key)
      value.nil? ? default : AttributeValues.load(value)
    end

    # @param key [String]
    # @param value [Object]
    # @return [void]
    def store_property(key, value)
      store_attribute(PROPERTIES, key, value)
    end

    # @param name [String]
    # @param key [String, nil] nil only creates the dictionary
    # @param value [Object]
    # @return [void]
    def store_attribute(name, key, value)
      value = AttributeValues.dump(value)
      if (cached = @_document.attributes.fetch(@_id, nil))
        dictionary = (cached[name] ||= {})
        dictionary[key] = value if key
      end
      @_document.post(:set_attribute, @_id, name, key, value)
    end

    # @param name [String]
    # @param key [String, nil] nil deletes the dictionary
    # @return [void]
    def drop_attribute(name, key)
      cached = @_document.attributes[@_id]
      key ? cached[name].delete(key) : cached.delete(name)
      @_document.post(:delete_attribute, @_id, name, key)
    end
  end

  # For an object that is a part or an aspect of another, and lives as long as that does.
  module Part
    # @return [Boolean]
    def valid?
      @_owner.valid?
    end

    # @return [Sketchup::Entity, Sketchup::Model]
    def parent
      document && @_owner
    end

    private

    # @param owner [Sketchup::Entity, Sketchup::Model]
    def initialize(owner)
      @_owner = owner
    end

    # @return [Document]
    def document
      valid? ? @_owner.__send__(:document) : raise(TypeError, "reference to deleted #{self.class.name[/\w+\z/]}")
    end

    # @return [Integer]
    def live_id
      raise TypeError, "#{self.class} is not a drawing element"
    end

    # @param arguments [Array]
    # @return [Object]
    def property(*arguments)
      @_owner.__send__(:property, *arguments)
    end

    # @param key [String]
    # @param value [Object]
    # @return [void]
    def store_property(key, value)
      @_owner.__send__(:store_property, key, value)
    end
  end

  # Declares a reader and a writer for state that is stored, saved and undone, but changes no geometry.
  module Properties
    private

    # @param reader [Symbol]
    # @param type [Symbol] :boolean, or the method of Coerce that checks a value
    # @param default [Object]
    # @return [void]
    def stored(reader, type, default = nil)
      key = reader.to_s.delete_suffix('?')
      define_method(reader) { property(key, default.dup) }
      define_method("#{key}=") do |value|
        store_property(key, type == :boolean ? true & value : Coerce.public_send(type, value))
      end
    end
  end

  # Enumerable over pairs, for a class that defines `keys` and `[]`.
  module Keyed
    include Enumerable

    # @return [nil]
    def each
      keys.each { |key| yield [key, self[key]] }
      nil
    end
    alias each_pair each

    # @return [nil]
    def each_key(&block)
      keys.each(&block)
      nil
    end
  end

  # Enumerable over a snapshot, for a class that defines the private method `items`.
  module Collection
    include Enumerable

    # @return [self]
    def each(&block)
      raise LocalJumpError, 'no block given' unless block

      items.each(&block)
      self
    end

    # @return [Array]
    def to_a
      items.dup
    end

    # @return [Integer]
    def size
      items.size
    end

    # @return [Integer]
    def length
      size
    end
  end
end
