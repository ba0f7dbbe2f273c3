# frozen_string_literal: true

module SketchrigHost
  # Fields of the model as the link carries them: as attribute values, and also records and entities.
  module FieldValues
    # A vector without a unit, which must not be taken for one in inches.
    Direction = Struct.new(:vector)

    module_function

    # @param value [Object]
    # @return [Object]
    def dump(value)
      case value
      when Hash then value.transform_values { |part| dump(part) }
      when Array then value.map { |item| dump(item) }
      when Direction then [:direction, *Coerce.vector_xyz(value.vector)]
      when Sketchup::Entity then [:entity, Args.id(value)]
      else AttributeValues.dump(value)
      end
    end

    # @param value [Object]
    # @param document [Document]
    # @return [Object] a fresh copy
    def load(value, document)
      return value.transform_values { |part| load(part, document) } if value.is_a?(Hash)
      return AttributeValues.load(value) unless value.is_a?(Array)

      case value[0]
      when :entity then document.entity(value[1])
      when Symbol then AttributeValues.load(value)
      else value.map { |item| load(item, document) }
      end
    end

    # @param vector [Geom::Vector3d, Array]
    # @return [Direction]
    def direction(vector)
      Direction.new(vector)
    end
  end
end
