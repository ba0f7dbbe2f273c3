# frozen_string_literal: true

module Sketchrig
  # What the bridge knows of one client: its version, its trust, and the model that its ids belong to.
  class Session
    OLDEST_VERSION = [0, 3, 0].freeze
    NEWEST_SERIES = [0, 4].freeze

    # @return [Array<Integer>, nil] known once `hello` has succeeded
    attr_reader :version

    # @param documents [Document::Registry]
    def initialize(client_id, loopback, documents)
      @client_id = client_id
      @loopback = loopback
      @documents = documents
      @nonce = Secret.random_hex(16)
      @authenticated = false
      @version = @model_id = nil
    end

    # @return [Boolean] whether the handshake is complete; for a client on another machine it includes `auth`
    def ready?
      !@version.nil? && (@loopback || @authenticated)
    end

    # @return [Boolean]
    def authenticated?
      @authenticated
    end

    # @return [Hash] the result of `hello`
    def hello(params, capabilities)
      version = accepted(text(params, 'client_version'))
      @model_id = @documents.active&.id
      @version = version
      { server_version: version.join('.'), client_id: @client_id, backend: Backend::NAME, capabilities: capabilities,
        model_id: @model_id, nonce: @nonce }
    end

    # @return [Hash] the result of `auth`
    def auth(params)
      unless Secret.proves?(@nonce, text(params, 'proof'))
        raise Failure.new(Failure::UNAUTHORIZED,
                          'the proof is wrong; check that client and bridge read the same secret file')
      end
      @authenticated = true
      { authenticated: true }
    end

    # @param expected [String, nil] the id that the request says the model has
    # @return [Document] the open model, if it is the one that this client's ids belong to
    def document(expected = nil)
      document = @documents.active || raise(Failure.blocked(:no_model, 'SketchUp has no model open'))
      known = [@model_id, expected].compact
      @model_id = document.id
      return document if known.all?(document.id)

      raise Failure.blocked(:model_switched, 'another model has been opened, so this request did not run')
                   .with(model_id: document.id)
    end

    # @return [String]
    def to_s
      "client #{@client_id}"
    end

    private

    def text(params, key)
      raise Failure.invalid('params', 'expected an object') unless params.is_a?(Hash)

      params[key].is_a?(String) ? Wire.text(params[key]) : raise(Failure.invalid(key, 'must be a string'))
    end

    def accepted(asked)
      version = /\A(\d+)\.(\d+)\.(\d+)\z/.match(asked)&.captures&.map(&:to_i)
      return version if version && (version <=> OLDEST_VERSION) >= 0 && (version.first(2) <=> NEWEST_SERIES) <= 0

      raise Failure.new(Failure::VERSION_MISMATCH, "client version #{asked.inspect} is not accepted; use one from " \
                                                   "#{OLDEST_VERSION.join('.')} to #{NEWEST_SERIES.join('.')}.x")
    end
  end
end
