# frozen_string_literal: true

require 'json'

module SketchrigHost
  # The browser's side of an HtmlDialog. No JavaScript runs: a script calls what the page would call.
  class DialogBrowser
    class << self
      # @return [Boolean] whether an action callback is running
      attr_accessor :calling
    end

    # @return [UI::HtmlDialog]
    attr_reader :dialog
    # @return [String]
    attr_reader :title
    # @return [Hash{String => Proc}]
    attr_reader :callbacks
    # @return [Array<String>] what Ruby has passed to `execute_script`
    attr_reader :scripts
    # @return [String, nil] whichever the dialog was given
    attr_accessor :html, :file, :url

    def initialize(dialog, title)
      @dialog = dialog
      @title = title
      @callbacks = {}
      @scripts = []
    end

    # Does what `sketchup.name(...)` does in the page. Arguments travel as JSON, as they do there.
    # @return [Object] what the callback returns
    def call(name, *arguments)
      outer = DialogBrowser.calling
      callback = callbacks.fetch(name.to_s) do
        raise KeyError, "The dialog has no callback #{name.to_s.inspect}; it has #{callbacks.keys}"
      end
      DialogBrowser.calling = true
      callback.call(dialog, *JSON.parse(JSON.generate(arguments)))
    ensure
      DialogBrowser.calling = outer
    end
  end
end
