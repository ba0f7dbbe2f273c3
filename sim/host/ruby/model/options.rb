# frozen_string_literal: true

module SketchrigHost
  # A fixed set of keys with defaults. Values are saved with the model and cannot be undone.
  module Settings
    include Keyed

    # @param key [String]
    # @return [Object]
    def [](key)
      key = Coerce.string(key)
      document.settings.fetch("#{section}.#{key}") { defaults[key] }.dup
    end

    # @return [Array<String>]
    def keys
      defaults.keys
    end

    # @return [Integer]
    def size
      defaults.size
    end
    alias length size

    private

    # @param key [String]
    # @param value [Object]
    # @return [Boolean] whether it changed
    def assign(key, value)
      value = like_default(defaults.fetch(key), value)
      (self[key] != value).tap { |changed| document.store_setting("#{section}.#{key}", value) if changed }
    end

    # @param default [Object]
    # @param value [Object]
    # @return [Object]
    def like_default(default, value)
      case default
      when true, false then true & value
      when Length then Coerce.float(value).to_l
      when Integer then Coerce.integer(value)
      when Float then Coerce.float(value)
      when Sketchup::Color then Coerce.color(value)
      else Args.typed(value, default.class)
      end
    end
  end
end

module Sketchup
  # One group of the model's options. The defaults are those of a template in millimetres.
  class OptionsProvider
    include SketchrigHost::Settings
    include SketchrigHost::Observable
    private_class_method :new

    # @return [String]
    attr_reader :name

    # @param key [String, Integer]
    # @return [Object]
    def [](key)
      key.is_a?(Numeric) ? keys[key]&.then { |name| super(name) } : super
    end

    # @param key [String]
    # @param value [Object]
    def []=(key, value)
      return unless key?(key) && assign(key, value)

      document.observers.notify(self, :onOptionsProviderChanged, self, key)
    end

    # @param key [String]
    # @return [Boolean]
    def key?(key)
      defaults.key?(SketchrigHost::Coerce.string(key))
    end
    alias has_key? key?

    # @return [nil]
    def each_value
      each { |_, value| yield value }
    end

    private

    # @return [Hash{String => Object}]
    attr_reader :defaults
    alias section name

    # @param model [Model]
    # @param name [String]
    # @param defaults [Hash{String => Object}]
    def initialize(model, name, defaults)
      @model = model
      @name = name
      @defaults = defaults
    end

    # @return [SketchrigHost::Document]
    def document
      @model.__send__(:document)
    end
  end

  # The groups of the model's options.
  class OptionsManager
    include SketchrigHost::Collection
    private_class_method :new

    DEFAULTS = {
      'PageOptions' => { 'ShowTransition' => true, 'TransitionTime' => 2.0 },
      'UnitsOptions' => {
        'LengthPrecision' => 1, 'LengthFormat' => 0, 'LengthUnit' => 2, 'LengthSnapEnabled' => true,
        'LengthSnapLength' => 1.mm, 'AnglePrecision' => 1, 'AngleSnapEnabled' => true, 'SnapAngle' => 15.0,
        'SuppressUnitsDisplay' => false, 'ForceInchDisplay' => false, 'AreaUnit' => 2, 'VolumeUnit' => 2,
        'AreaPrecision' => 1, 'VolumePrecision' => 1
      },
      'SlideshowOptions' => { 'LoopSlideshow' => true, 'SlideTime' => 1.0 },
      'NamedOptions' => {}
    }.freeze
    private_constant :DEFAULTS

    # @param key [String, Integer]
    # @return [OptionsProvider, nil]
    def [](key)
      key.is_a?(String) ? items.find { |provider| provider.name == key } : items[SketchrigHost::Coerce.integer(key)]
    end

    # @return [Array<String>]
    def keys
      DEFAULTS.keys
    end

    private

    # @return [Array<OptionsProvider>]
    attr_reader :items

    # @param model [Model]
    def initialize(model)
      @items = DEFAULTS.map { |name, defaults| OptionsProvider.__send__(:new, model, name, defaults) }
    end
  end

  # The style's settings. Only RenderMode changes what `write_image` draws.
  class RenderingOptions < Entity
    include SketchrigHost::Part
    include SketchrigHost::Settings

    ROPAssign = 0
    DEFAULTS = {
      true => %w[DisplayDims DisplaySectionCuts DisplaySketchAxes DisplayText DisplayWatermarks DrawSilhouettes
                 FogUseBkColor MaterialTransparency SectionCutDrawEdges SectionCutFilled ShowViewName Texture],
      false => %w[AmbientOcclusion DisplayColorByLayer DisplayFog DisplayInstanceAxes DisplaySectionPlanes
                  DrawBackEdges DrawDepthQue DrawGround DrawHidden DrawHiddenGeometry DrawHiddenObjects DrawHorizon
                  DrawLineEnds DrawProfilesOnly DrawUnderground ExtendLines HideConstructionGeometry InactiveHidden
                  InstanceHidden JitterEdges ModelTransparency],
      0 => %w[EdgeType TransparencySort], 1 => %w[EdgeColorMode EdgeDisplayMode], 50 => %w[GroundTransparency],
      2 => %w[RenderMode SilhouetteWidth LineExtension], 4 => %w[DepthQueWidth LineEndWidth SectionCutWidth],
      -1.0 => %w[FogEndDist FogStartDist], 0.5 => %w[InactiveFade InstanceFade AmbientOcclusionIntensity],
      10.0 => %w[AmbientOcclusionDistance], Color.new(255, 255, 255) => %w[BackgroundColor FaceFrontColor],
      Color.new(0, 0, 0) => %w[BandColor ConstructionColor ForegroundColor SectionDefaultCutColor],
      Color.new(164, 178, 187) => %w[FaceBackColor FogColor GroundColor HorizonColor SkyColor SectionInactiveColor],
      Color.new(0, 1, 255) => %w[HighlightColor], Color.new(255, 0, 0) => %w[LockedColor],
      Color.new(255, 135, 0) => %w[SectionActiveColor], Color.new(63, 63, 63) => %w[SectionDefaultFillColor]
    }.flat_map { |value, keys| keys.product([value]) }.sort_by(&:first).to_h.freeze
    private_constant :DEFAULTS

    # SketchUp 2024 began to refuse what it ignored before.
    # @param key [String]
    # @param value [Object]
    def []=(key, value)
      raise ArgumentError, "Unknown rendering option #{key}" unless DEFAULTS.key?(Coerce.string(key))

      document.observers.notify(self, :onRenderingOptionsChanged, self, ROPAssign) if assign(key, value)
    rescue ArgumentError
      raise if SketchrigHost.since?(24)
    end

    private

    # @return [String]
    def section
      'RenderingOptions'
    end

    # @return [Hash{String => Object}]
    def defaults
      DEFAULTS
    end
  end

  # The place and time for shadows. They are stored; the sun's path is not worked out.
  class ShadowInfo < Entity
    include SketchrigHost::Part
    include SketchrigHost::Settings

    DEFAULTS = {
      'City' => 'Boulder (CO)', 'Country' => 'USA', 'Dark' => 45, 'DaylightSavings' => false, 'DisplayNorth' => false,
      'DisplayOnAllFaces' => true, 'DisplayOnGroundPlane' => true, 'DisplayShadows' => false,
      'EdgesCastShadows' => false, 'Latitude' => 40.018309, 'Light' => 80, 'Longitude' => -105.242139,
      'NorthAngle' => 0.0, 'ShadowTime' => Time.utc(2021, 11, 8, 13, 30), 'TZOffset' => -7.0,
      'UseSunForAllShading' => false
    }.freeze
    private_constant :DEFAULTS

    # @param key [String]
    # @return [Object]
    def [](key)
      return self['ShadowTime'].utc.yday if key == 'DayOfYear'
      return self['ShadowTime'].to_i if key == 'ShadowTime_time_t'

      Coerce.string(key).start_with?('Sun') ? SketchrigHost.unsupported!("Sketchup::ShadowInfo's #{key}") : super
    end

    # @param key [String]
    # @param value [Object]
    def []=(key, value)
      key, value = 'ShadowTime', Time.at(value) if key == 'ShadowTime_time_t' # rubocop:disable Style/ParallelAssignment

      document.observers.notify(self, :onShadowInfoChanged, self, 0) if DEFAULTS.key?(key) && assign(key, value)
    end

    private

    # @return [String]
    def section
      'ShadowInfo'
    end

    # @return [Hash{String => Object}]
    def defaults
      DEFAULTS
    end
  end
end
