# frozen_string_literal: true

require 'json'
require 'socket'

# The least client that any bridge answers.
class Client
  # @return [String] a framed request
  def self.frame(method, params)
    body = JSON.generate(jsonrpc: '2.0', id: 1, method: method, params: params)
    [body.bytesize, body].pack('Na*')
  end

  # @return [String] a framed tool call
  def self.tool(name, arguments = {})
    frame('tools/call', name: name, arguments: arguments)
  end

  # @yieldparam client [Client]
  # @return [Object] the block's value
  def self.open(address)
    TCPSocket.open(*address.split(':')) do |socket|
      socket.setsockopt(Socket::IPPROTO_TCP, Socket::TCP_NODELAY, true)
      yield new(socket)
    end
  end

  def initialize(socket)
    @socket = socket
    @hello = call(Client.frame('hello', client_version: '0.3.0'))
  end

  # @return [Boolean]
  def offers?(capability)
    @hello.fetch('capabilities', []).include?(capability)
  end

  # @return [Hash] the result
  def call(frame)
    @socket.write(frame)
    JSON.parse(receive).fetch('result')
  end

  # Sends without waiting for replies.
  # @return [void]
  def pipeline(frame, count)
    writer = Thread.new { @socket.write(frame * count) }
    (count - 1).times { receive }
    JSON.parse(receive).fetch('result')
    writer.join
  end

  private

  def receive
    @socket.read(@socket.read(4).unpack1('N'))
  end
end
