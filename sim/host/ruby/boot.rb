# frozen_string_literal: true

# The first file that the child process runs. Ruby starts without RubyGems, which alone takes
# longer to load than this whole facade; host/requiring.rb brings it in when a script needs it.

if RUBY_VERSION < '2.7'
  abort "Sketchrig needs Ruby 2.7 or later, and this is #{RUBY_VERSION}. Set SKETCHRIG_RUBY to a newer one."
end

# Nearly all that is made while the facade loads is kept.
GC.disable
# Ruby has read these, and they are not meant for the programs that a script starts.
ENV.delete_if { |name, _| name.start_with?('RUBY_GC_HEAP_INIT_SLOTS', 'RUBY_GC_HEAP_FREE_SLOTS') }
require 'socket.so'

# The headless host's own namespace. Nothing in it exists in SketchUp.
module SketchrigHost
  FACADE = __dir__

  class << self
    # @return [Hash{String => Object}] what the host was started with
    attr_reader :options
    # @return [Link]
    attr_reader :link

    # @param address [String] a socket file, or a loopback port
    # @param token [String] proves that this is the process that was started
    # @return [IO] a connection to the parent
    def connect(address, token)
      socket = address.match?(/\A\d+\z/) ? TCPSocket.new('127.0.0.1', address.to_i) : UNIXSocket.new(address)
      socket.setsockopt(:TCP, :NODELAY, true) if socket.is_a?(TCPSocket)
      socket.binmode.tap { socket.write(token) }
    end
  end

  token, address = ENV.delete('SKETCHRIG_DOOR').split(' ', 2)
  # The options come once the other files are in place; see Lifeline.
  parent = connect(address, token)
  @options = Marshal.load(parent.read(parent.read(4).unpack1('V'))) # rubocop:disable Security/MarshalLoad

  require_relative 'host/link'
  require_relative 'host/lifeline'
  require_relative 'host/backtrace'
  Lifeline.watch(parent)
  @link = Link.new(connect(address, token))
end

require_relative 'host/platform'
require_relative 'host/streams'
require_relative 'values'
require_relative 'application'
require_relative 'model'
require_relative 'user'
require_relative 'host/api'
require_relative 'host/requiring'
require_relative 'host/faults'
require_relative 'host/gesture'
require_relative 'host/main'

SketchrigHost::Api.complete
SketchrigHost::Platform.install
GC.enable
SketchrigHost::Main.run
