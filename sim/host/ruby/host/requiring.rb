# frozen_string_literal: true

# SketchUp's Ruby has RubyGems loaded. Here it arrives when something first needs it.
unless defined?(Gem)
  autoload :Gem, 'rubygems'
  autoload :RbConfig, 'rbconfig'
  autoload :Monitor, 'monitor'
end
# SketchUp loads it at start-up.
autoload :Set, 'set'

# Loading, with two additions: late RubyGems, and the API's gaps filled in for late facade classes.
module Kernel
  alias sketchrig_require require

  private

  # @param feature [String]
  # @return [Boolean]
  def require(feature)
    loaded = sketchrig_require(feature)
    SketchrigHost::Api.complete if loaded && $LOADED_FEATURES.last.start_with?(SketchrigHost::FACADE)
    loaded
  rescue LoadError => e
    raise unless e.path == feature.to_s && Object.autoload?(:Gem)

    sketchrig_require('rubygems')
    require(feature)
  end

  unless private_method_defined?(:gem)
    # @param arguments [Array<String>] a gem's name and version requirements
    # @return [Boolean]
    def gem(*arguments)
      Kernel.remove_method(:gem)
      require 'rubygems'
      gem(*arguments)
    end
  end
end
