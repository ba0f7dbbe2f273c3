# frozen_string_literal: true

module SketchrigHost
  # A node of the menu tree, as a script sees it.
  class MenuItem
    @roots = {}
    @context_handlers = []

    class << self
      # @return [Array<Proc>]
      attr_reader :context_handlers

      # @param title [String] "Plugins" is the old name of "Extensions"; "Context" is built anew each time
      # @return [MenuItem]
      def root(title)
        name = root_name(title)
        return @roots[name] ||= new(name) unless name == 'Context'

        new(name).tap { |item| context_handlers.each { |handler| handler.call(Sketchup::Menu.new(item)) } }
      end

      # @return [MenuItem] one that an extension has added to
      def existing_root(title)
        known = @roots.keys + ['Context']
        return root(title) if known.include?(root_name(title))

        raise KeyError, "There is no menu #{title.inspect}; a path starts with one of #{known}"
      end

      private

      def root_name(title)
        title.capitalize.sub('Plugins', 'Extensions')
      end
    end

    # @return [String]
    attr_reader :title
    # @return [UI::Command, nil] nil for a submenu
    attr_reader :command
    # @return [Array<MenuItem>]
    attr_reader :children

    def initialize(title, command = nil)
      @title = title
      @command = command
      @children = []
    end

    # @return [MenuItem]
    def child(wanted)
      children.find { |item| item.title == wanted } ||
        raise(KeyError, "The menu #{title.inspect} has no item #{wanted.inspect}; it has #{children.map(&:title)}")
    end

    # @return [Boolean]
    def enabled?
      state.nobits?(MF_GRAYED | MF_DISABLED)
    end

    # @return [Boolean]
    def checked?
      state.anybits?(MF_CHECKED)
    end

    # @return [Object] what the item's block returns
    def invoke
      raise ArgumentError, "#{title.inspect} is a menu; choose one of #{children.map(&:title)}" unless command
      raise ArgumentError, "#{title.inspect} is greyed out" unless enabled?

      command.proc&.call
    end

    private

    def state
      command&.get_validation_proc&.call || MF_ENABLED
    end
  end
end
