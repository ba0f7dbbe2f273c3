# frozen_string_literal: true

module Sketchrig
  # Extensions > Sketchrig.
  module Menu
    LOG_PAGE = '<!DOCTYPE html><meta charset="utf-8"><pre style="white-space: pre-wrap">%s</pre>'

    class << self
      # @return [void]
      def install
        menu = UI.menu('Extensions').add_submenu('Sketchrig')
        menu.set_validation_proc(menu.add_item('Start') { start }) { Bridge.server ? MF_GRAYED : MF_ENABLED }
        menu.set_validation_proc(menu.add_item('Stop') { Bridge.stop }) { Bridge.server ? MF_ENABLED : MF_GRAYED }
        menu.add_separator
        menu.add_item('Status') { UI.messagebox(status) }
        menu.add_item('Settings') { SettingsDialog.show }
        menu.add_item('Log') { show_log }
      end

      # @return [String]
      def status
        server = Bridge.server
        state = server ? "Listening on #{server.address}. Clients: #{server.client_count}." : Bridge.problem
        ["Sketchrig #{EXTENSION.version}\n", state || 'Stopped.', "Ruby evaluation: #{evaluation}.",
         "Secret file: #{Secret.path}"].join("\n")
      end

      private

      def start
        return Sketchup.status_text = "Sketchrig is listening on #{Bridge.server.address}" if Bridge.start

        UI.messagebox("#{Bridge.problem}\n\nStop the program that uses this port, or choose another in Settings.")
      end

      def evaluation
        return 'off' unless Bridge.settings['eval']

        Bridge.settings['trust_local'] ? 'on, for every program on this computer' : 'on, for clients with the secret'
      end

      # Not a message box, which could hold up the bridge's timer while it is read.
      def show_log
        @log&.close
        @log = UI::HtmlDialog.new(dialog_title: 'Sketchrig Log', width: 720, height: 420)
        text = Log.lines.empty? ? 'Nothing has happened yet.' : Log.lines.reverse.join("\n")
        @log.set_html(format(LOG_PAGE, CGI.escapeHTML(text)))
        @log.show
      end
    end
  end
end
