# frozen_string_literal: true

module Sketchrig
  # One client's socket: frames in, replies out. A fault on it closes it and touches nothing else.
  class Connection
    # Closing a socket with unread bytes resets it, and can take the last reply with it. So a client
    # that is being sent away has this many seconds to hang up first.
    FAREWELL = 1
    FAULTS = [SystemCallError, IOError].freeze

    # @return [Session]
    attr_reader :session

    # @param socket [TCPSocket]
    # @param session [Session]
    def initialize(socket, session)
      socket.setsockopt(Socket::SOL_SOCKET, Socket::SO_KEEPALIVE, true)
      socket.setsockopt(Socket::IPPROTO_TCP, Socket::TCP_NODELAY, true)
      @socket = socket
      @session = session
      @inbox = Inbox.new
      @outbox = Outbox.new(socket)
      @state = :open
      @since = Clock.now
      @ended = false
      @unanswered = @unanswered_bytes = @reads = 0
      Log.info { "#{session} connected" }
    end

    # @return [void]
    def begin_tick
      @reads = 0
      flush
    end

    # @return [Boolean] whether this tick may read more from it
    def readable?
      return false if @ended || closed? || @reads >= Limits::READS_PER_TICK_MAX

      !serving? || room?
    end

    # @return [Boolean] whether bytes came
    def read
      @reads += 1
      bytes = @socket.read_nonblock(Limits::READ_BYTES_MAX, Inbox::SCRATCH, exception: false)
      @ended = true if bytes.nil?
      return false unless bytes.is_a?(String)

      @inbox << bytes if serving?
      true
    rescue *FAULTS => e
      close(e.message)
      false
    end

    # Each frame taken must be given to {#answer}.
    # @return [String, Failure, nil] a body, or the fault in a header
    def next_frame
      return unless serving? && room?

      frame = @inbox.take(session.ready? ? Limits::FRAME_BYTES_MAX : Limits::HANDSHAKE_FRAME_BYTES_MAX)
      return unless frame

      @unanswered += 1
      @unanswered_bytes += frame.bytesize if frame.is_a?(String)
      frame
    end

    # @param frame [String, Failure] from {#next_frame}
    # @param reply [String, nil] nil for a notification
    # @param last [Boolean] whether the connection ends with this reply
    # @return [void]
    def answer(frame, reply, last:)
      @unanswered -= 1
      @unanswered_bytes -= frame.bytesize if frame.is_a?(String)
      return unless serving?

      @outbox << reply if reply
      @state = :leaving if last
    end

    # Writes what the socket will take, and ends a connection that has nothing left to say.
    # @return [void]
    def flush
      return if closed?
      return wind_up if @outbox.write

      close('it takes none of its replies') if @outbox.stalled?
    rescue *FAULTS => e
      close(e.message)
    end

    # @return [void]
    def drop_if_overdue
      if @state == :farewell
        close if Clock.now - @since >= FAREWELL
      elsif !session.ready? && Clock.now - @since >= Limits::HANDSHAKE_TIME_MAX
        close('it did not complete the handshake')
      end
    end

    # @return [void]
    def close(reason = nil)
      return if closed?

      @state = :closed
      reason ? Log.warn { "#{session} dropped: #{reason}" } : Log.info { "#{session} left" }
      @socket.close
    rescue *FAULTS
      nil
    end

    # @return [Boolean] whether its requests still run
    def serving?
      @state == :open
    end

    # @return [Boolean] whether it takes up one of the places
    def client?
      @state == :open || @state == :leaving
    end

    # @return [Boolean]
    def closed?
      @state == :closed
    end

    # @return [Boolean] whether its requests have to wait until it has read more
    def backlogged?
      @outbox.bytesize >= Limits::WRITE_BACKLOG_BYTES_MAX
    end

    private

    def room?
      @unanswered < Limits::QUEUED_FRAMES_MAX && @unanswered_bytes < Limits::FRAME_BYTES_MAX && !@inbox.broken?
    end

    def wind_up
      if @ended
        close unless serving? && (@unanswered > 0 || @inbox.frame?)
      elsif @state == :leaving
        @socket.shutdown(Socket::SHUT_WR)
        @state = :farewell
        @since = Clock.now
      end
    end
  end
end
