# frozen_string_literal: true

module SketchrigHost
  # SketchUp's support folders, and how its loader finds files in them.
  module Folders
    ENCRYPTED = %w[.rbe .rbs].freeze

    @plugins = [*SketchrigHost.options['plugins_dir']]

    class << self
      # @return [void]
      def add_plugins(folder)
        @plugins |= [folder]
        $LOAD_PATH.push(folder) unless $LOAD_PATH.include?(folder)
      end

      # `require` knows the suffix in lower case only, and Windows and macOS mind neither.
      # @param path [String] absolute
      # @return [void]
      def require_file(path)
        path.end_with?('.rb') ? require(path) : load(path)
      end

      # @param name [String] such as "Plugins", or "Plugins/shapes/icon.png"
      # @return [Array<String>] where it may be
      def support(name)
        top, *rest = name.split('/').reject(&:empty?)
        roots = { 'plugins' => @plugins, 'tools' => ["#{__dir__}/tools"] }.fetch(top.to_s.downcase, [])
        roots.map { |root| File.join(root, *rest) }
      end

      # @param path [String] with or without its suffix
      # @return [String, nil] the Ruby file that `Sketchup.require` would load
      def script(path)
        stem = Coerce.string(path.respond_to?(:to_path) ? path.to_path : path).sub(/\.rb[es]?\z/, '')
        places = [*$LOAD_PATH, Dir.pwd].map { |folder| File.expand_path(stem, folder) }.uniq
        found = places.find { |place| File.file?("#{place}.rb") }
        return "#{found}.rb" if found

        locked = places.product(ENCRYPTED).map(&:join).find { |file| File.file?(file) }
        SketchrigHost.unsupported!("Loading an encrypted file (#{locked})") if locked
      end
    end
  end
end
