# frozen_string_literal: true

module SketchrigHost
  # Checks the arguments that name parts of the model, and puts values in the form that the link carries.
  module Args
    module_function

    # @param entity [Sketchup::Entity, nil]
    # @return [Integer, nil]
    def id(entity)
      entity&.__send__(:live_id)
    end

    # @param value [Object]
    # @param types [Array<Class>]
    # @return [Object] `value`, which is of one of the types and not deleted
    def typed(value, *types)
      unless types.any? { |type| value.is_a?(type) }
        raise TypeError, "wrong argument type (expected #{types.join(' or ')})"
      end
      raise TypeError, "reference to deleted #{value.class.name.split('::').last}" if deleted?(value)

      value
    end

    # @param value [Object]
    # @return [Boolean]
    def deleted?(value)
      value.is_a?(Sketchup::Entity) && value.deleted?
    end

    # @param arguments [Array] entities, or collections of them
    # @param type [Class]
    # @return [Array<Sketchup::Entity>]
    def entities(arguments, type = Sketchup::Entity)
      arguments.flat_map { |item| item.is_a?(Enumerable) ? entities(item.to_a, type) : typed(item, type) }
    end

    # @param arguments [Array] points, or one Array of them
    # @return [Array]
    def spread(arguments)
      first = arguments[0]
      arguments.size == 1 && first.is_a?(Array) && !first[0].is_a?(Numeric) ? first : arguments
    end

    # @param points [Array<Geom::Point3d, Array, Sketchup::Vertex>]
    # @return [String] the coordinates as doubles
    def packed(points)
      points.flat_map { |point| Coerce.xyz(point) }.pack('E*')
    end

    # @param value [Geom::Transformation, Geom::Point3d, Geom::Vector3d, Array]
    # @param since [Array<Integer>, nil] the version from which SketchUp refuses a singular matrix here
    # @return [Array<Float>]
    def matrix(value, since = nil)
      matrix = Coerce.transformation(value).to_a
      if since && SketchrigHost.since?(*since) && determinant(matrix).zero?
        raise ArgumentError, 'Transformation is not invertible'
      end

      matrix
    end

    # @param matrix [Array<Float>]
    # @return [Float]
    def determinant(matrix)
      a, b, c, _, d, e, f, _, g, h, i = matrix
      (a * ((e * i) - (f * h))) - (b * ((d * i) - (f * g))) + (c * ((d * h) - (e * g)))
    end

    # @param value [String]
    # @return [String]
    def text(value)
      utf8(Coerce.string(value))
    end

    # @param value [Object] a dictionary's name or key
    # @return [String]
    def key(value)
      utf8(value.to_s)
    end

    # @param string [String]
    # @return [String] a plain, valid UTF-8 copy
    def utf8(string)
      copy = String.new(string)
      copy.force_encoding(Encoding::UTF_8) if copy.encoding == Encoding::BINARY
      copy.encode!(Encoding::UTF_8, invalid: :replace, undef: :replace) unless copy.encoding == Encoding::UTF_8
      copy.scrub!
    end

    # @param corners [Array<Float>, nil]
    # @return [Geom::BoundingBox]
    def box(corners)
      box = Geom::BoundingBox.new
      corners ? box.add(corners[0, 3], corners[3, 3]) : box
    end

    # @param items [Array]
    # @param index [Numeric]
    # @return [Object]
    def fetch(items, index)
      items.fetch(Coerce.integer(index)) { raise IndexError, 'index out of range' }
    end
  end
end
