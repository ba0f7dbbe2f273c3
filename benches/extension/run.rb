# frozen_string_literal: true

# Times an extension on the Ruby host. With no arguments it is ours. Otherwise they go to `sketchrig ruby`,
# and must start a bridge that allows eval_ruby and print `listening on HOST:PORT`.
#
#   SKETCHRIG=target/release/sketchrig ruby benches/extension/run.rb

require 'fileutils'
require 'tmpdir'
require_relative 'client'

# The rows of the speed table.
class ExtensionBench
  SKETCHRIG = ENV.fetch('SKETCHRIG', 'sketchrig')
  OURS = %w[--bridge-port 0 --pref Sketchrig.trust_local=true].freeze
  READ = Client.tool('get_model_info')
  OBJECTS = 900
  FLAT = File.expand_path('../../corpora/projects/imported_flat', __dir__)
  # Seconds to sample each row.
  SAMPLE = 2.0

  # @return [void]
  def self.run(arguments)
    Dir.mktmpdir do |folder|
      ENV['SKETCHRIG_SECRET_FILE'] = File.join(folder, 'secret')
      command = [SKETCHRIG, 'ruby', '--serve', '--load', File.join(__dir__, 'tick_probe.rb')]
      IO.popen(command + (arguments.empty? ? OURS : arguments)) do |host|
        new(host.gets[/listening on (\S+)/, 1], folder).run
      ensure
        Process.kill('KILL', host.pid)
      end
    end
  end

  def initialize(address, folder)
    @address = address
    @folder = folder
  end

  # @return [void]
  def run
    ticks('idle, no client') { sleep SAMPLE }
    Client.open(@address) do |client|
      ours = client.offers?('traces')
      ticks('idle, one client') { sleep SAMPLE }
      calls(client)
      ticks('at the full 50 reads') { 5.times { client.call(padded(50)) } }
      ticks('under a flood of reads') { flood(READ, ours ? 10_000 : 250) }
      ours ? apply : one_call_each(client)
      ticks('under a flood of edits') { flood(cube(0), ours ? 500 : 250) }
    end
  end

  private

  def calls(client)
    random = Random.new(1)
    lone = Array.new(31) { sleep(0.03 + random.rand(0.1)) && seconds { client.call(READ) } }
    row('a lone call, median', lone.sort[15] * 1000, 'ms')
    row('calls back to back, mean', 1000 / rate(1) { client.call(READ) }, 'ms')
    row('pipelined calls', rate(1000) { client.pipeline(READ, 1000) }, '/s')
  end

  def apply
    FileUtils.cp_r(FLAT, flat = File.join(@folder, 'flat'))
    apply_once('the flat', flat)
    evaluate('Sketchup.file_new')
    File.write(File.join(@folder, 'design_model.json'), JSON.generate(design))
    ['the first time', 'again, unchanged'].each { |run| apply_once("#{OBJECTS} objects, #{run}", @folder) }
  end

  def apply_once(name, project)
    counts = -> { JSON.parse(evaluate('[SketchrigHost.undo_places, SketchrigHost.id_searches]')) }
    before = counts.call
    command = [SKETCHRIG, 'apply', project, '--bridge', @address]
    ticks('during that') { row("apply #{name}", seconds { system(*command, out: File::NULL, exception: true) }, 's') }
    puts format('it took %d undo places, and searched for %d ids', *counts.call.zip(before).map { _1 - _2 })
  end

  # A third walls, and the rest furniture of several kinds.
  def design
    walls = Array.new(OBJECTS / 3) do |index|
      ["wall_#{index}", { path: [spot(index, -3000), spot(index, -2000)], height: 2400, thickness: 100 }]
    end
    kinds = %w[desk dining_chair bookshelf sofa_modern_2seat floor_lamp].cycle
    items = Array.new(OBJECTS - walls.size) do |index|
      ["item_#{index}", { type: kinds.peek, component_ref: kinds.next, position: spot(index, 0), rotation: index % 90 }]
    end
    { version: '1.0', project_name: 'Bench', walls: walls.to_h, components: items.to_h }
  end

  def spot(index, shift)
    [(index % 30) * 8000, ((index / 30) * 8000) + shift, 0]
  end

  # Every call costs the same tick, so a sample of 30 stands for them all.
  def one_call_each(client)
    time = seconds { 30.times { |index| client.call(cube(index)) } }
    row("#{OBJECTS} objects at one call each, from 30", time * OBJECTS / 30, 's')
  end

  def cube(index)
    Client.tool('create_component', type: 'cube', position: spot(index, 0), dimensions: [100, 100, 100])
  end

  # White space costs the reads without costing the parser much.
  def padded(reads)
    body = READ.byteslice(4..).ljust((reads * 65_536) - 4)
    [body.bytesize, body].pack('Na*')
  end

  def flood(frame, count)
    Array.new(4) { Thread.new { Client.open(@address) { |client| client.pipeline(frame, count) } } }.each(&:join)
  end

  def ticks(name)
    evaluate('TickProbe.take')
    yield
    JSON.parse(evaluate('TickProbe.take')).drop(1).group_by(&:last).each do |edited, samples|
      clock, processor = samples.transpose.first(2).map { |durations| spread(durations.sort) }
      puts "ticks #{name}, #{samples.size} #{edited ? 'with' : 'without'} edits: #{clock}; Ruby alone: #{processor}"
    end
  end

  def spread(sorted)
    format('median %.3f, 99%% %.3f, longest %.3f ms', *[0.5, 0.99, 1].map { sorted[(sorted.size * _1).ceil - 1] })
  end

  def evaluate(code)
    Client.open(@address) { |client| client.call(Client.tool('eval_ruby', code: code)) }.dig('content', 0, 'text')
  end

  def rate(calls, &work)
    times = []
    total = 0
    total += (times << seconds(&work)).last while total < SAMPLE
    times.size * calls / total
  end

  def seconds
    started = Process.clock_gettime(Process::CLOCK_MONOTONIC)
    yield
    Process.clock_gettime(Process::CLOCK_MONOTONIC) - started
  end

  def row(name, value, unit)
    puts format('%-44s %.3f %s', name, value, unit)
  end
end

ExtensionBench.run(ARGV)
