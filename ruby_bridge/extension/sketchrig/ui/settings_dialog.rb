# frozen_string_literal: true

module Sketchrig
  # The settings window. Its page only shows and collects values; every check and confirmation is here.
  class SettingsDialog
    # On Windows, `__dir__` can come with the wrong encoding.
    PAGE = File.join(__dir__.dup.force_encoding(Encoding::UTF_8), 'settings.html')

    # @return [void]
    def self.show
      @current&.visible? ? @current.bring_to_front : @current = new.open
    end

    # @return [UI::HtmlDialog]
    def open
      @dialog = UI::HtmlDialog.new(dialog_title: 'Sketchrig Settings', preferences_key: 'Sketchrig.settings',
                                   style: UI::HtmlDialog::STYLE_DIALOG, width: 460, height: 600)
      @dialog.set_file(PAGE)
      @dialog.add_action_callback('ready') { tell('showSettings', Bridge.settings.to_h) }
      @dialog.add_action_callback('save') { |_context, form| soon { save(form) } }
      @dialog.add_action_callback('cancel') { @dialog.close }
      @dialog.center
      @dialog.show
      @dialog
    end

    private

    # A message box inside a dialog's callback can hang SketchUp on Windows. A timer that shows one fires again
    # while it is open, unless it has been stopped.
    def soon
      timer = UI.start_timer(0, false) do
        UI.stop_timer(timer)
        yield
      end
    end

    def save(form)
      values = typed(form)
      problems = values.to_h { |key, value| [key, Settings.problem(key, value)] }.compact
      problems = apply(Settings.new(values)) if problems.empty?
      problems.empty? ? @dialog.close : tell('showProblems', problems)
    end

    # Port 0, which picks any free port, is for scripts: a user's clients could not find it.
    def typed(form)
      values = Settings::DEFAULTS.keys.to_h { |key| [key, (form[key] if form.is_a?(Hash))] }
      values.merge('host' => values['host'].to_s.strip, 'port' => values['port'].to_s.strip[/\A[1-9]\d*\z/]&.to_i)
    end

    # @return [Hash{String => String}] what went wrong
    def apply(changed)
      return { 'form' => 'Nothing was saved.' } unless confirmed?(changed.risks_since(Bridge.settings))

      stored = changed.save
      running = Bridge.server
      Bridge.settings = changed
      return { 'form' => "Saved, but the bridge has stopped. #{Bridge.problem}" } if running && !Bridge.server

      stored ? {} : { 'form' => 'SketchUp could not store the settings, so they last only until it quits.' }
    end

    def confirmed?(risks)
      risks.empty? || UI.messagebox("#{risks.join("\n\n")}\n\nDo you accept this risk?", MB_YESNO) == IDYES
    end

    def tell(function, value)
      @dialog.execute_script("#{function}(#{JSON.generate(value, ascii_only: true)})")
    end
  end
end
