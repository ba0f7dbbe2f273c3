# frozen_string_literal: true

require 'json'
require 'socket'

# Makes things go wrong around the extension, for one conformance case. It changes SketchUp and the
# network as the extension sees them, never the extension. ARGV is the file in which faults are
# ordered, and whether clients are to seem remote.
module FaultInjector
  ORDERS = ARGV.fetch(0)

  # Every client seems to come from an address that is reserved for documentation.
  module RemotePeer
    # @return [Addrinfo]
    def remote_address
      Addrinfo.tcp('192.0.2.1', 50_000)
    end
  end

  # The next abort keeps what was done, and says that it failed.
  module FailingAbort
    # @return [Boolean]
    def abort_operation
      return super unless FaultInjector.abort_fails

      FaultInjector.abort_fails = false
      commit_operation
      raise 'the operation could not be aborted'
    end
  end

  class << self
    # @return [Boolean]
    attr_accessor :abort_fails

    # @return [void]
    def take_order
      return unless File.exist?(ORDERS)

      fault = JSON.parse(File.read(ORDERS))
      File.delete(ORDERS)
      at_once = !fault.key?('on') && fault['skip'].zero?
      stall = at_once && %w[busy modal_dialog].include?(fault['fault']) && fault['ms']
      report(stall || (at_once && !fault.key?('ms') && cause(fault['fault'])))
      sleep(stall / 1000.0) if stall
    end

    private

    # @return [Boolean] whether the host can have this fault
    def cause(name)
      case name
      when 'no_model' then SketchrigHost.model_hidden = true
      when 'switch_model' then Sketchup.file_new
      when 'user_edit' then SketchrigHost.user_edit
      when 'fail_rollback' then self.abort_fails = true
      when 'recover' then SketchrigHost.model_hidden = self.abort_fails = false
      else return false
      end
      true
    end

    def report(done)
      $stdout.puts "fault: #{done ? 'done' : 'unknown'}"
      $stdout.flush
    end
  end

  BasicSocket.prepend(RemotePeer) if ARGV.fetch(1) == 'true'
  Sketchup::Model.prepend(FailingAbort)
  SketchrigHost.between_ticks { take_order }
end
