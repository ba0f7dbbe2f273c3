# frozen_string_literal: true

module Sketchrig
  # Parses a frame of any size, and can pause. It follows only the brackets that are too far apart for one piece;
  # whatever lies between them goes through {Wire.parse}, many items at a time.
  class Parser
    # So much takes well under a millisecond.
    PIECE_BYTES = 16 << 10
    SPACE = /[ \t\r\n]*+/.freeze
    SCALAR = /#{Wire::STRING}|[^\s"\[\]{},:]++/.freeze
    # An array or object of at most 8 levels. A recursive pattern would take quadratic time on deeper ones.
    NESTED = 8.times.reduce(/(?!)/) { |inner, _| /[\[{](?:[^"\[\]{}]++|#{Wire::STRING}|#{inner})*+[\]}]/ }.freeze
    # Whole items of an array or an object, each with its comma.
    ITEMS = /\A(?:(?:[^"\[\]{},]++|#{Wire::STRING}|#{NESTED})*+,)++/.freeze

    # @return [Object] once {#advance} has returned true
    attr_reader :value

    # @param body [String] a frame's bytes, as binary
    def initialize(body)
      @body = body
      @open = []
      @step = body.bytesize <= PIECE_BYTES ? :whole : :start
    end

    # @return [Boolean] whether all is parsed
    # @raise [Failure] unless it is JSON
    def advance(deadline)
      while @step
        @step = send(@step)
        break if @step && Clock.now >= deadline
      end
      @step.nil?
    end

    private

    # Each step returns the next.
    def whole
      @value = Wire.parse(@body)
      nil
    end

    def start
      @scanner = StringScanner.new(@body)
      take_value { |value| @value = value }
    end

    def items
      run = @scanner.peek(PIECE_BYTES)[ITEMS]
      return item unless run

      in_array = @open.last.is_a?(Array)
      parsed = Wire.parse(in_array ? +"[#{run.chop}]" : +"{#{run.chop}}", @open.size - 1)
      unexpected if parsed.empty?
      in_array ? @open.last.concat(parsed) : @open.last.merge!(parsed)
      @scanner.pos += run.bytesize
      :items
    end

    # The last of its array or object, or one that is too long for a piece.
    def item
      holder = @open.last
      return take_value { |value| holder << value } if holder.is_a?(Array)

      key = Wire.parse(token(Wire::STRING) || unexpected)
      unexpected unless token(/:/)
      take_value { |value| holder[key] = value }
    end

    def take_value
      bracket = token(/[\[{]/)
      unless bracket
        yield Wire.parse(token(SCALAR) || unexpected)
        return :after_value
      end
      Wire.too_deep if @open.size >= Limits::JSON_DEPTH_MAX
      yield @open.push(bracket == '[' ? [] : {}).last
      closed? ? :after_value : :items
    end

    def after_value
      return finish if @open.empty?
      return :items if token(/,/)

      closed? ? :after_value : unexpected
    end

    def finish
      @scanner.skip(SPACE)
      unexpected unless @scanner.eos?
      # As {Wire.parse} leaves it, for {Wire.id}.
      @body.force_encoding(Encoding::UTF_8)
      nil
    end

    def closed?
      token(@open.last.is_a?(Array) ? /\]/ : /\}/) && @open.pop
    end

    def token(pattern)
      @scanner.skip(SPACE)
      @scanner.scan(pattern)
    end

    def unexpected
      Wire.not_json("unexpected text at byte #{@scanner.pos}")
    end
  end
end
