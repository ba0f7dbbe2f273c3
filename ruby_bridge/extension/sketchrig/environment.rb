# frozen_string_literal: true

module Sketchrig
  # Environment variables as UTF-8. On Windows, up to SketchUp 2023, they hold it under another encoding's label.
  module Environment
    class << self
      # @param name [String]
      # @return [String, nil] nil if it is unset or empty
      def [](name)
        value = ENV.fetch(name, '')
        utf8(value) unless value.empty?
      end

      # On Windows, Ruby prefers HOME, which other programs set and our client does not read.
      # @return [String]
      def home
        (self['USERPROFILE'] if Sketchup.platform == :platform_win) || utf8(Dir.home)
      end

      private

      # Bytes that are not UTF-8 keep their label, which may then be the true one.
      def utf8(text)
        relabelled = text.dup.force_encoding(Encoding::UTF_8)
        relabelled.valid_encoding? ? relabelled : text
      end
    end
  end
end
