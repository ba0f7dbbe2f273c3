# frozen_string_literal: true

module Sketchrig
  # Checks on values. Each returns the value, or raises a Failure that names the field and the amount.
  module Check
    # A transform that shrinks a direction this much has flattened it.
    SCALE_MIN = 1e-9
    FAR = Limits::COORDINATE_MM_MAX

    module_function

    # @return [Float]
    def size(field, millimetres)
      return millimetres if millimetres > Vec::TOLERANCE && millimetres <= FAR

      raise Failure.invalid(field, "is #{plain(millimetres)} mm, but must be above #{Vec::TOLERANCE} and at most " \
                                   "#{plain(FAR)} mm")
    end

    # @return [Float]
    def coordinate(field, value)
      return value if value.abs <= FAR

      raise Failure.invalid(field, "reaches #{plain(value)}; keep within #{plain(FAR)} of zero")
    end

    # @return [Array<Float>]
    def point(field, values)
      values.each { |value| coordinate(field, value) }
    end

    # That what an operation would make lies within the limit on coordinates. Rounding must not decide
    # for what lies right at the limit, so it may pass it by the tolerance.
    # @return [Box, nil]
    def reach(field, box)
      box&.tap { point(field, (box.min + box.max).reject { |value| value.abs <= FAR + Vec::TOLERANCE }) }
    end

    # @return [Box]
    def bounds(field, box)
      point(field, box.min + box.max)
      axis = box.size.index(&:negative?)
      return box unless axis

      raise Failure.invalid(field, "is inverted: min exceeds max by #{plain(-box.size[axis])} mm on #{'XYZ'[axis]}; " \
                                   'swap them')
    end

    # @return [Numeric]
    def within(field, value, least, most)
      return value if value.between?(least, most)

      raise Failure.invalid(field, "is #{plain(value)}, but must be #{plain(least)} to #{plain(most)}")
    end

    # @return [String, nil]
    def name(field, text)
      text == '' ? raise(Failure.invalid(field, 'must not be empty')) : text
    end

    # The largest entry of the inverse says how far the most flattened direction was scaled.
    # @return [Affine]
    def invertible(field, affine)
      inverse = affine.inverse
      least = inverse ? 1 / inverse.rows.flatten.map(&:abs).max : 0
      return affine if least > SCALE_MIN

      raise Failure.invalid(field, "is singular: it scales a direction by #{plain(least)}, which flattens the geometry")
    end

    # @param solid [Hash] `vertices`, `faces` and `smooth_angle`; it keeps the `mesh`, so a trace can check it early
    # @param prefix [String] the path to it within the payload
    # @return [Mesh]
    def solid(solid, prefix = '')
      return solid[:mesh] if solid[:mesh]

      within("#{prefix}smooth_angle", solid[:smooth_angle], 0, 180) if solid[:smooth_angle]
      faces = solid[:faces].map { |face| Mesh::Face.new(face[:outer], face[:holes], face[:material_id]) }
      solid[:mesh] = Mesh.new(solid[:vertices], faces).tap { |mesh| SolidRules.new(mesh, prefix).check }
    end

    # @return [String] a measurement rounded to four places, for a message
    def amount(value)
      plain(value.round(4))
    end

    # @return [String] without a needless ".0"
    def plain(number)
      number.to_s.delete_suffix('.0')
    end
  end
end
