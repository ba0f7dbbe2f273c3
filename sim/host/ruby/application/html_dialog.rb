# frozen_string_literal: true

module UI
  # A window with a web page. While it is open, its page is among `SketchrigHost.pages`.
  class HtmlDialog
    STYLE_WINDOW = 0
    STYLE_DIALOG = 1
    STYLE_UTILITY = 2

    # @param properties [Hash]
    def initialize(properties = {})
      SketchrigHost::Coerce.wrong_type(properties, Hash) unless properties.is_a?(Hash)
      given = properties.transform_keys(&:to_sym)
      @page = SketchrigHost::DialogBrowser.new(self, given.fetch(:dialog_title, ''))
      @size = [given.fetch(:width, 250), given.fetch(:height, 250)]
      @position = [given.fetch(:left, 0), given.fetch(:top, 0)]
    end

    %i[html file url].each do |source|
      define_method("set_#{source}") do |value|
        @page.public_send("#{source}=", SketchrigHost::Coerce.string(value))
        nil
      end
    end

    # @return [Boolean]
    def add_action_callback(name, &block)
      @page.callbacks[SketchrigHost::Coerce.string(name)] = block
      true
    end

    # @return [nil]
    def execute_script(script)
      @page.scripts << SketchrigHost::Coerce.string(script) if visible?
      nil
    end

    # @return [nil]
    def show
      SketchrigHost.pages << @page unless visible?
      nil
    end

    # The queued answer is a Proc, which is given the page. The dialog closes when it returns.
    # @return [nil]
    def show_modal
      show
      user = SketchrigHost::Prompts.answers.shift
      SketchrigHost::Prompts.record(:dialog, @page.title)
      user&.call(@page)
      close
    end

    # Closing drops the callbacks (documented).
    # @return [nil]
    def close
      return if !visible? || (@can_close && !@can_close.call)

      SketchrigHost.pages.delete(@page)
      @page.callbacks.clear
      @on_closed&.call
      nil
    end

    # @return [Boolean]
    def visible?
      SketchrigHost.pages.include?(@page)
    end

    # @return [Boolean]
    def set_can_close(&block)
      @can_close = block
      true
    end

    # @return [Boolean]
    def set_on_closed(&block)
      @on_closed = block
      true
    end

    # @return [true]
    def set_size(width, height)
      @size = [width, height]
      true
    end
    alias set_content_size set_size

    # @return [true]
    def set_position(left, top)
      @position = [left, top]
      true
    end

    # @return [Array(Integer, Integer), nil]
    def get_size
      @size.dup if visible?
    end
    alias get_content_size get_size

    # @return [Array(Integer, Integer), nil]
    def get_position
      @position.dup if visible?
    end

    # @return [nil] there is no screen to arrange
    def bring_to_front; end
    alias center bring_to_front
  end
end
