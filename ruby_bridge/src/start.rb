# frozen_string_literal: true

unless Sketchrig::Bridge.start
  warn "error: #{Sketchrig::Bridge.problem}; choose another port, or 0 for a free one"
  exit 2
end
$stdout.puts "listening on #{Sketchrig::Bridge.server.address}"
$stdout.flush
