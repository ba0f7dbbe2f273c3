# frozen_string_literal: true

module Sketchrig
  # Readers of JSON values. Each is a lambda that returns the value as the bridge uses it, or raises Mismatch.
  module Schema
    # Gathers the path to the value on its way out, so that good values pay nothing for it.
    class Mismatch < StandardError
      # @return [self]
      def under(step)
        @path = "#{step}#{path}"
        self
      end

      # @return [String, nil]
      attr_reader :path

      # @return [Failure]
      def failure
        Failure.invalid(Wire.text(path.delete_prefix('.')), message)
      end
    end

    # A member of an object that may be left out.
    Optional = Struct.new(:reader, :default)

    module_function

    # @param values [Object] should be a JSON object
    # @param field [String] its own name
    # @return [Hash{Symbol => Object}]
    # @raise [Failure]
    def read(reader, values, field)
      raise Failure.invalid(field, 'expected an object') unless values.is_a?(Hash)

      reader.call(values)
    rescue Mismatch => e
      raise e.failure
    end

    # @raise [Mismatch]
    def expected(what, value)
      shown = { Hash => 'an object', Array => 'an array', NilClass => 'null' }[value.class] || value.inspect[0, 60]
      raise Mismatch, "expected #{what}, but got #{shown}"
    end

    # @return [Optional]
    def optional(reader, default = nil)
      Optional.new(reader, default)
    end

    # @return [Proc]
    def integer(least, most)
      lambda do |value|
        value.is_a?(Integer) && value.between?(least, most) ? value : expected("an integer, #{least} to #{most}", value)
      end
    end

    # @return [Proc]
    def one_of(*names)
      ->(value) { names.include?(value) ? value : expected("one of #{names.join(', ')}", value) }
    end

    # @param size [Integer, nil] how many items there must be
    # @return [Proc]
    def list(item, size = nil)
      lambda do |values|
        expected('an array', values) unless values.is_a?(Array)
        raise Mismatch, "expected #{size} numbers, but got #{values.size}" if size && values.size != size

        index = -1
        values.map { |value| item.call(value).tap { index += 1 } }
      rescue Mismatch => e
        raise index ? e.under("[#{index + 1}]") : e
      end
    end

    # @return [Proc] for an object with keys of the client's choosing
    def table(item)
      lambda do |values|
        expected('an object', values) unless values.is_a?(Hash)
        values.to_h { |key, value| member(key) { [TEXT.call(key), item.call(value)] } }
      end
    end

    # Members are read in the order sent. An unknown one is refused, and a null one counts as absent.
    # @param members [Hash{Symbol => Proc, Optional}]
    # @return [Proc]
    def object(**members)
      known = members.to_h { |key, kind| [key.to_s, [key, kind.is_a?(Optional) ? kind.reader : kind]] }
      lambda do |values|
        expected('an object', values) unless values.is_a?(Hash)
        given = {}
        values.each do |name, value|
          key, reader = known[name]
          member(name) { given[key] = reader ? reader.call(value) : unknown(members) } unless value.nil?
        end
        members.each { |key, kind| given[key] = absent(key, kind) unless given.key?(key) }
        given
      end
    end

    # @return [Object] the block's value
    def member(name)
      yield
    rescue Mismatch => e
      raise e.under(".#{name}")
    end

    # @return [Object] the default
    def absent(key, kind)
      kind.is_a?(Optional) ? kind.default : raise(Mismatch.new('is required').under(".#{key}"))
    end

    # @raise [Mismatch]
    def unknown(members)
      raise Mismatch, "is an unknown field#{"; expected one of #{members.keys.join(', ')}" unless members.empty?}"
    end

    ANY = ->(value) { value }
    BOOLEAN = ->(value) { [true, false].include?(value) ? value : expected('true or false', value) }
    TEXT = ->(value) { value.is_a?(String) && value.valid_encoding? ? value : expected('a string', value) }
    NAME = ->(value) { TEXT.call(value).empty? ? raise(Mismatch, 'must not be empty') : value }
    NUMBER = lambda do |value|
      number = value.is_a?(Numeric) ? value.to_f : expected('a number', value)
      number.finite? ? number : raise(Mismatch, 'the number is infinite; give a finite one')
    end
    COUNT = integer(0, (2**64) - 1)
    INDEX = integer(0, (2**32) - 1)
    POINT = list(NUMBER, 3)
    ID = lambda do |value|
      id = value.is_a?(String) && TEXT.call(value).match?(/\A\d{1,20}\z/) ? value.to_i : value
      id.is_a?(Integer) && id >= 0 ? id : expected('an entity id, as an integer or a string of digits', value)
    end
    # An Integer is an id; a String names an earlier operation of the trace.
    ENTITY = ->(value) { value.is_a?(String) && value.start_with?('@') ? TEXT.call(value)[1..] : ID.call(value) }
  end
end
