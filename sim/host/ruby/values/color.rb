# frozen_string_literal: true

require_relative 'color_names'

module Sketchup
  # Red, green, blue and alpha, from 0 to 255.
  class Color
    Coerce = SketchrigHost::Coerce
    BY_NAME = SketchrigHost::COLOR_NAMES.transform_keys(&:downcase).freeze
    private_constant :Coerce, :BY_NAME

    # @return [Array<String>]
    def self.names
      SketchrigHost::COLOR_NAMES.keys.map(&:dup)
    end

    # @return [Integer]
    attr_reader :red, :green, :blue, :alpha

    # Takes three or four channels (a Float up to 1.0 is a fraction), a name, "#rrggbb", 0xBBGGRR or a Color.
    def initialize(*arguments)
      list = channels(arguments.empty? ? 0 : Coerce.spread(arguments))
      raise ArgumentError, 'A color takes three or four channels' unless list.size.between?(3, 4)

      @red, @green, @blue, @alpha = (list + [255]).first(4).map { |value| byte(scaled(value)) }
    end

    %i[red green blue].each do |name|
      define_method("#{name}=") { |value| instance_variable_set("@#{name}", byte(value)) }
    end

    # @param value [Integer, Float] 0 to 255, or 0.0 to 1.0
    def alpha=(value)
      @alpha = byte(value.is_a?(Float) ? value * 255 : value)
    end

    # @param weight [Float] this colour's share
    # @return [Color]
    def blend(color, weight)
      share = Coerce.float(weight)
      mixed = to_a.zip(Coerce.color(color).to_a).map { |mine, theirs| theirs + ((mine - theirs) * share) }
      Color.new(mixed.map { |value| value.to_i.clamp(0, 255) })
    end

    # @return [Boolean]
    def ==(other)
      other.is_a?(Color) && to_a == other.to_a
    end

    # @return [Array<Integer>]
    def to_a
      [red, green, blue, alpha]
    end

    # @return [Integer] 0xBBGGRR
    def to_i
      red | (green << 8) | (blue << 16)
    end

    # @return [String]
    def to_s
      format('Color(%3d, %3d, %3d, %3d)', *to_a)
    end
    alias inspect to_s

    private

    def channels(value)
      case value
      when Array, Color then value.to_a
      when Integer then [0, 8, 16].map { |shift| (value >> shift) & 255 }
      when String then named(value)
      else Coerce.wrong_type(value, Color)
      end
    end

    def named(name)
      digits = BY_NAME[name.downcase] || name[/\A#(\h{6})\z/, 1]
      raise ArgumentError, "Cannot find color named #{name}" unless digits

      [digits].pack('H*').bytes
    end

    def scaled(value)
      value.is_a?(Float) && value <= 1.0 ? value * 255 : value
    end

    def byte(value)
      whole = Coerce.integer(value)
      raise ArgumentError, 'Color values must be from 0 to 255' unless whole.between?(0, 255)

      whole
    end
  end
end
