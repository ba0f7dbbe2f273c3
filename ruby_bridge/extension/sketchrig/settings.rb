# frozen_string_literal: true

module Sketchrig
  # What the user has chosen, kept among SketchUp's preferences.
  class Settings
    SECTION = 'Sketchrig'
    DEFAULTS = { 'host' => '127.0.0.1', 'port' => 9876, 'autostart' => false, 'log_level' => 'info',
                 'eval' => true, 'trust_local' => false }.freeze
    SWITCHES = %w[autostart eval trust_local].freeze

    class << self
      # A stored value that makes no sense gives the default, except that a switch is then off.
      # @return [Settings]
      def load
        values = DEFAULTS.to_h do |key, default|
          value = stored(key, default)
          next [key, value] unless problem(key, value)

          Log.warn { "the stored setting #{key} is not valid, and is ignored" }
          [key, SWITCHES.include?(key) ? false : default]
        end
        new(values)
      end

      # Only an address is taken: looking up a name could freeze SketchUp, and could change its meaning later.
      # @return [String, nil] what is wrong with the value
      def problem(key, value)
        case key
        when 'host' then 'Give an IP address, such as 127.0.0.1.' unless address(value)
        when 'port' then 'Give a whole number from 1 to 65535.' unless value.is_a?(Integer) && value.between?(0, 65_535)
        when 'log_level' then "Choose one of #{Log::LEVELS.join(', ')}." unless Log::LEVELS.include?(value)
        else 'Choose on or off.' unless [true, false].include?(value)
        end
      end

      # @return [IPAddr, nil]
      def address(host)
        return IPAddr.new('127.0.0.1') if host == 'localhost'

        IPAddr.new(host) if host.is_a?(String) && host.match?(/\A[\h.:]+\z/)
      rescue IPAddr::Error
        nil
      end

      private

      # SketchUp evaluates what is stored, so a damaged preference can raise anything.
      def stored(key, default)
        value = :unreadable
        Failure.capture { value = Sketchup.read_default(SECTION, key, default) }
        value
      end
    end

    # @param values [Hash{String => Object}] a value for each key of DEFAULTS
    def initialize(values)
      @values = values.freeze
    end

    # @return [Object]
    def [](key)
      @values.fetch(key)
    end

    # @return [Hash{String => Object}]
    def to_h
      @values
    end

    # @return [IPAddr]
    def address
      Settings.address(self['host'])
    end

    # @param before [Settings]
    # @return [Array<String>] what changing to these settings would newly expose the user to
    def risks_since(before)
      [(eval_risk if self['eval'] && !before['eval']),
       (trust_risk if self['trust_local'] && !before['trust_local']),
       (network_risk unless address.loopback? || address == before.address)].compact
    end

    # @return [Boolean] whether SketchUp stored every value
    def save
      @values.map { |key, value| Sketchup.write_default(SECTION, key, value) }.all?
    end

    private

    def eval_risk
      'Ruby evaluation lets a trusted client run any code as you. That code can read, change or delete ' \
        'your files and start other programs.'
    end

    def trust_risk
      'Trusting local clients lets every program and every user on this computer run any Ruby code as you, ' \
        'without proving that it can read your secret file.'
    end

    def network_risk
      "Listening on #{self['host']} opens the bridge to other computers. They must prove that they know your " \
        'secret, but the connection is not encrypted: anyone on the network path can read it or take it over.'
    end
  end
end
