# frozen_string_literal: true

module UI
  # A message in the corner of the window. It shows among `SketchrigHost.prompts`, and nobody presses its buttons.
  class Notification
    # @return [String, nil]
    attr_accessor :message, :icon_name, :icon_tooltip
    # @return [String, nil]
    attr_reader :on_accept_title, :on_dismiss_title

    def initialize(_extension, message = nil, icon_name = nil, icon_tooltip = nil)
      @message = message
      @icon_name = icon_name
      @icon_tooltip = icon_tooltip
    end

    # @return [Boolean]
    def on_accept(title)
      @on_accept_title = title
      true
    end

    # @return [Boolean]
    def on_dismiss(title)
      @on_dismiss_title = title
      true
    end

    # @return [Boolean]
    def show
      SketchrigHost::Prompts.record(:notification, message)
      true
    end
  end
end
