# frozen_string_literal: true

module UI
  # A row of commands. A script presses one with `UI.toolbar(name).first.proc.call`.
  class Toolbar
    include Enumerable

    # @return [String]
    attr_reader :name

    # @param name [String]
    def initialize(name)
      @name = SketchrigHost::Coerce.string(name)
      @items = []
      @state = TB_NEVER_SHOWN
      UI.__send__(:toolbars)[@name] = self
    end

    # @param command [Command]
    # @return [self]
    def add_item(command)
      SketchrigHost::Coerce.wrong_type(command, Command) unless command.is_a?(Command)
      @items << command
      self
    end

    # @return [self]
    def add_separator
      @items << '|'
      self
    end

    # @return [void]
    def each(&block)
      @items.each(&block)
    end

    # @return [Integer]
    def size
      @items.size
    end
    alias length size

    { show: TB_VISIBLE, restore: TB_VISIBLE, hide: TB_HIDDEN }.each do |action, state|
      define_method(action) do
        @state = state
        nil
      end
    end

    # @return [Integer]
    def get_last_state
      @state
    end

    # @return [Boolean]
    def visible?
      @state == TB_VISIBLE
    end
  end
end
