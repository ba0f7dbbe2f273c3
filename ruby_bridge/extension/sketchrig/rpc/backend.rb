# frozen_string_literal: true

module Sketchrig
  # Where the extension is running, which every result has to say.
  module Backend
    NAME = defined?(::SketchrigHost) ? 'host' : 'sketchup'

    # @param settings [Settings]
    # @return [Array<String>]
    def self.capabilities(settings)
      optional = { 'solids' => Sketchup.is_pro?, 'eval' => settings['eval'] }
      %w[tools operations traces auth skp] + optional.select { |_, offered| offered }.keys
    end
  end
end
