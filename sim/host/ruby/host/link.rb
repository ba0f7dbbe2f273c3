# frozen_string_literal: true

module SketchrigHost
  # The private connection to the Rust model. A frame is a length and a marshalled Array: whether a
  # reply is wanted, then commands. Commands that need no answer wait here and travel together.
  class Link
    QUEUE_MAX = 256
    # A reply that comes within this many reads is caught without putting the thread to sleep.
    SPINS = 200
    # After spinning has failed this often in a row the cores are busy, so it is only tried rarely.
    PATIENCE = 4
    RETRY_EVERY = 64
    CHUNK_BYTES = 1 << 16

    # @param address [String, Integer] a socket file, or a loopback port
    # @param token [String] proves that this is the process which the parent started
    # @return [Link]
    def self.connect(address, token)
      socket = address.is_a?(Integer) ? TCPSocket.new('127.0.0.1', address) : UNIXSocket.new(address)
      socket.setsockopt(:TCP, :NODELAY, true) if address.is_a?(Integer)
      socket.binmode.write(token)
      new(socket)
    end

    # @param socket [IO]
    def initialize(socket)
      @socket = socket
      @lock = Mutex.new
      @queue = [false]
      @chunk = String.new(capacity: CHUNK_BYTES)
      @received = String.new
      @misses = 0
      @unanswered = 0
    end

    # @param command [Array]
    # @return [void]
    def post(command)
      @lock.synchronize { transmit(false) } if (@queue << command).size > QUEUE_MAX
    end

    # Yields the reply, after any to earlier calls that a timeout cut short.
    # @param command [Array]
    # @yieldparam reply [Array]
    # @return [Array] the reply
    def call(command, &each_reply)
      @lock.synchronize do
        @queue << command
        transmit(true)
        reply = nil
        reply = receive.tap(&each_reply) while @unanswered.positive?
        reply
      end
    end

    private

    # @param wants_reply [Boolean]
    # @return [void]
    def transmit(wants_reply)
      batch = @queue
      @queue = [false]
      batch[0] = wants_reply
      body = Marshal.dump(batch)
      @socket.write([body.bytesize, body].pack('Va*'))
      @unanswered += 1 if wants_reply
    rescue Errno::EPIPE, Errno::ECONNRESET
      Lifeline.abandon
    end

    # @return [Array]
    def receive
      @received << (spin || @socket.readpartial(CHUNK_BYTES, @chunk)) while @received.bytesize < 4
      size = @received.unpack1('V')
      @received << @socket.readpartial(CHUNK_BYTES, @chunk) while @received.bytesize < size + 4
      frame = @received
      @received = frame.byteslice(size + 4, frame.bytesize)
      @unanswered -= 1
      Marshal.load(frame.byteslice(4, size)) # rubocop:disable Security/MarshalLoad
    rescue EOFError, Errno::ECONNRESET
      Lifeline.abandon
    end

    # @return [String, nil] bytes, if they came soon
    def spin
      @misses += 1
      return if @misses > PATIENCE && @misses % RETRY_EVERY != 0

      SPINS.times do
        next unless @socket.read_nonblock(CHUNK_BYTES, @chunk, exception: false).is_a?(String)

        @misses = 0
        return @chunk
      end
      nil
    end
  end
end
