# frozen_string_literal: true

# SketchUp's unit conversions: `5.mm` is a Length in inches, and `to_mm` turns inches back.
class Numeric
  { cm: 2.54, m: 0.0254, km: 0.0000254 }.each do |unit, per_inch|
    define_method(unit) { Length.new(to_f / per_inch) }
    define_method("to_#{unit}") { to_f * per_inch }
  end

  { inch: 1.0, feet: 12.0, yard: 36.0, mile: 63_360.0 }.each do |unit, inches|
    define_method(unit) { Length.new(to_f * inches) }
    define_method("to_#{unit}") { to_f / inches }
  end

  # @return [Length]
  def mm
    Length.new(to_f / 25.4)
  end

  # @return [Float]
  def to_mm
    to_f * 25.4
  end

  # @return [Length]
  def to_l
    Length.new(to_f)
  end

  # SketchUp's factor has 15 digits, so `90.degrees` is a hair over half of pi (Trimble's tests).
  # @return [Float] these degrees in radians
  def degrees
    to_f * 0.0174532925199433
  end

  # @return [Float] these radians in degrees
  def radians
    to_f * 180.0 / Math::PI
  end
end

# SketchUp's length parser.
class String
  # @return [Length] a bare number is in the model's units
  def to_l
    inches = SketchrigHost::Units.current.parse(self)
    raise ArgumentError, "Cannot convert #{inspect} to Length" unless inches

    Length.new(inches)
  end
end
