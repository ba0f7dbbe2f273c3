# frozen_string_literal: true

module Sketchrig
  # Where the extension is running, which every result has to say.
  module Backend
    NAME = defined?(::SketchrigHost) ? 'host' : 'sketchup'

    # @return [Boolean] whether .skp files can be loaded and saved
    def self.skp?
      NAME == 'sketchup'
    end

    # @param settings [Settings]
    # @return [Array<String>]
    def self.capabilities(settings)
      optional = { 'solids' => Sketchup.is_pro?, 'eval' => settings['eval'], 'skp' => skp? }
      %w[tools operations traces auth] + optional.select { |_, offered| offered }.keys
    end
  end
end
