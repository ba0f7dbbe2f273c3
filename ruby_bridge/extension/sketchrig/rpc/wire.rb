# frozen_string_literal: true

module Sketchrig
  # JSON text in and out.
  module Wire
    STRING = /"(?:[^"\\]++|\\.)*+"/.freeze
    BAD_ESCAPE = %r{(?<!\\)(?:\\\\)*+\\[^"\\/bfnrtu]}.freeze
    RAW_ID = /"id"\s*:\s*(#{STRING}|[-+.\deE]+)/.freeze

    class << self
      # @param body [String] a frame's bytes, or a part of them
      # @param depth [Integer] how many arrays and objects lie around it
      # @return [Object]
      # @raise [Failure] unless it is JSON
      def parse(body, depth = 0)
        text = body.force_encoding(Encoding::UTF_8)
        not_json('it is not UTF-8') unless text.valid_encoding?
        message = JSON.parse(text, max_nesting: Limits::JSON_DEPTH_MAX - depth)
        check_strictly(text)
        message
      rescue JSON::NestingError
        too_deep
      rescue JSON::ParserError, EncodingError => e
        not_json(text(e.message)[0, 100])
      end

      # @param id [Object] as parsed from `body`
      # @return [String] JSON
      def id(id, body)
        id.is_a?(Integer) ? id.to_s : JSON.generate(id)
      rescue JSON::GeneratorError, EncodingError
        # Ruby can read 1e999 and half a surrogate pair, but cannot write them.
        body[RAW_ID, 1] || 'null'
      end

      # @param id [String] JSON
      # @param outcome [Failure, Hash, String] a String is JSON already
      # @return [String] the reply, or an error in its place if it cannot be sent
      def reply(id, outcome)
        body = envelope(id, outcome)
        return body if body.bytesize <= Limits::FRAME_BYTES_MAX

        problem = "the reply of #{body.bytesize} bytes does not fit in a frame; ask for less at a time"
        envelope(id.bytesize < Limits::FRAME_BYTES_MAX - 1024 ? id : 'null', Failure.failed(problem))
      rescue JSON::JSONError, EncodingError => e
        envelope(id, unwritable(e))
      end

      # @param error [Exception] from JSON's generator
      # @return [Failure]
      def unwritable(error)
        Failure.failed("the reply cannot be written as JSON: #{error.message}")
      end

      # @return [String] valid UTF-8, whatever the string was
      def text(string)
        return string.dup.force_encoding(Encoding::UTF_8).scrub if string.encoding == Encoding::BINARY

        string.encode(Encoding::UTF_8, invalid: :replace, undef: :replace).scrub
      end

      # @raise [Failure]
      def not_json(reason)
        raise Failure.new(Failure::PARSE, "not JSON: #{reason}")
      end

      # @raise [Failure]
      def too_deep
        not_json("nested deeper than #{Limits::JSON_DEPTH_MAX}")
      end

      private

      def envelope(id, outcome)
        return %({"jsonrpc":"2.0","id":#{id},"error":#{JSON.generate(outcome.to_h)}}) if outcome.is_a?(Failure)

        %({"jsonrpc":"2.0","id":#{id},"result":#{outcome.is_a?(String) ? outcome : JSON.generate(outcome)}})
      end

      # Ruby's parser also takes comments and unknown escapes.
      def check_strictly(text)
        not_json('it has an unknown escape') if text.include?('\\') && BAD_ESCAPE.match?(text)
        return unless text.include?('/*') || text.include?('//')

        not_json('it has a comment') if text.gsub(STRING, '').include?('/')
      end
    end
  end
end
