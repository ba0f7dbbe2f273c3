# frozen_string_literal: true

require 'sketchup'
require 'extensions'

# The Sketchrig bridge: lets programs on this computer model in SketchUp.
module Sketchrig
  unless file_loaded?(__FILE__)
    EXTENSION = SketchupExtension.new('Sketchrig', 'sketchrig/main')
    EXTENSION.description = 'Lets agents and scripts model in SketchUp, over a local connection.'
    EXTENSION.version = '0.1.0'
    EXTENSION.creator = 'Sketchrig'
    EXTENSION.copyright = 'The Sketchrig authors, MIT License'
    Sketchup.register_extension(EXTENSION, true)
    file_loaded(__FILE__)
  end
end
