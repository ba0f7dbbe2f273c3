# frozen_string_literal: true

module Sketchup
  # The model's one style.
  class Style < Entity
    include SketchrigHost::Part

    { name: 'Default Style', description: '' }.each do |name, default|
      define_method(name) { property("style_#{name}", default.dup) }
      define_method("#{name}=") { |value| store_property("style_#{name}", Args.text(value)) }
    end
  end

  # The styles of a model. Style files cannot be loaded, so there is always exactly one.
  class Styles < Entity
    include SketchrigHost::Part
    include SketchrigHost::Collection

    # @param key [Integer, String]
    # @return [Style, nil]
    def [](key)
      key.is_a?(String) ? find { |style| style.name == key } : items[Coerce.integer(key)]
    end

    # @return [Style]
    def selected_style
      items[0]
    end
    alias active_style selected_style

    # @param style [Style]
    def selected_style=(style)
      Args.typed(style, Style)
    end

    # @return [true]
    def purge_unused
      document && true
    end

    private

    # @return [Array<Style>]
    def items
      @items ||= [Style.__send__(:new, self)]
    end
  end

  # A dash pattern for tags.
  class LineStyle < Entity
    include SketchrigHost::Part

    # @return [String]
    def name
      @_name.dup
    end

    private

    # @param owner [LineStyles]
    # @param name [String]
    def initialize(owner, name)
      super(owner)
      @_name = name
    end
  end

  # The dash patterns that SketchUp ships.
  class LineStyles < Entity
    include SketchrigHost::Part
    include SketchrigHost::Collection

    NAMES = ['Solid Basic', 'Short dash', 'Dash', 'Dot', 'Dash dot', 'Dash double-dot', 'Dash triple-dot',
             'Double-dash dot', 'Double-dash double-dot', 'Double-dash triple-dot', 'Long-dash dash',
             'Long-dash double-dash'].freeze
    private_constant :NAMES

    # @param key [Integer, String]
    # @return [LineStyle, nil]
    def [](key)
      key.is_a?(String) ? find { |style| style.name == key } : items[Coerce.integer(key)]
    end
    alias at []

    # @return [Array<String>]
    def names
      map(&:name)
    end

    private

    # @return [Array<LineStyle>]
    def items
      @items ||= NAMES.map { |name| LineStyle.__send__(:new, self, name) }
    end
  end
end
