# frozen_string_literal: true

module Sketchup
  # A menu, as an extension fills it.
  class Menu
    # @param node [SketchrigHost::MenuItem]
    def initialize(node)
      @node = node
    end

    # @param item [String, UI::Command]
    # @return [Integer] the id that `set_validation_proc` takes
    def add_item(item, _index = nil, &block)
      command = item.is_a?(UI::Command) ? item : UI::Command.new(item, &block)
      (@node.children << SketchrigHost::MenuItem.new(command.menu_text, command)).size
    end

    # @return [Menu]
    def add_submenu(title, _index = nil)
      submenu = SketchrigHost::MenuItem.new(SketchrigHost::Coerce.string(title))
      @node.children << submenu
      Menu.new(submenu)
    end

    # @return [nil] nobody can choose a separator, so none is kept
    def add_separator; end

    # @param id [Integer] from `add_item`
    # @return [Boolean]
    def set_validation_proc(id, &block)
      command = @node.children[SketchrigHost::Coerce.integer(id) - 1]&.command
      command&.set_validation_proc(&block)
      !command.nil?
    end
  end
end
