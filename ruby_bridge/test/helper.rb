# frozen_string_literal: true

require 'testup/testcase'
require 'tmpdir'

# Runs on the headless host, with the built .rbz loaded. Time is the test's to move.
class BridgeTest < TestUp::TestCase
  include Sketchrig
  REAL_CLOCK = Clock.method(:now)

  attr_accessor :time, :time_per_look

  def setup
    @folder = Dir.mktmpdir
    @secret_before = ENV.fetch('SKETCHRIG_SECRET_FILE', nil)
    ENV['SKETCHRIG_SECRET_FILE'] = File.join(@folder, 'secret')
    Secret.create
    open_new_model
    @settings = Settings.new(Settings::DEFAULTS)
    @router = Router.new(-> { @settings })
    @time = @time_per_look = 0.0
    test = self
    replace_clock { test.time += test.time_per_look }
  end

  def teardown
    replace_clock(&REAL_CLOCK)
    SketchrigHost.app_observers.clear
    SketchrigHost.undo_limit = 1000
    ENV['SKETCHRIG_SECRET_FILE'] = @secret_before
    FileUtils.remove_entry(@folder)
  end

  private

  def replace_clock(&now)
    Clock.singleton_class.remove_method(:now)
    Clock.define_singleton_method(:now, &now)
  end

  def model
    Sketchup.active_model
  end

  def names
    model.entities.map(&:name).sort
  end

  def session
    @session ||= greeted('127.0.0.1')
  end

  def greeted(peer)
    @router.open_session(peer).tap do |fresh|
      @nonce = @router.handshake(fresh, 'hello', { 'client_version' => '0.4.0' })[:nonce]
    end
  end

  def proof
    { 'proof' => Secret.hmac(File.read(Secret.path), @nonce) }
  end

  def route(method, params)
    @router.route(session, method, JSON.parse(JSON.generate(params)))
  end

  def tool(name, arguments = {})
    route('tools/call', { name: name, arguments: arguments })[:content][0][:text]
  end

  def op(id, type, payload = {})
    { operation_id: id, operation_type: type, payload: payload }
  end

  def box(name, **more)
    op(name, 'create_box', { corner: [0, 0, 0], width: 10, depth: 20, height: 30, name: name }.merge(more))
  end

  def boxes(count, **more)
    Array.new(count) { |index| box("b#{index}", **more) }
  end

  # @return [#resume] a job whose operations are read and checked, and of which none has run
  def planned(operations, **more)
    route('execute_trace', { operations: operations }.merge(more)).tap do |job|
      job.resume(-1) until operations.empty? || job.instance_variable_get(:@plan)&.complete?
    end
  end

  # With its deadline always past, a trace pauses wherever it can.
  def sliced(operations, **more)
    job = planned(operations, **more)
    0.step do |pause|
      reply = job.resume(-1)
      return JSON.parse(reply) if reply

      yield pause if block_given?
    end
  end

  def execute(operation)
    route('execute_operation', operation).resume(Float::INFINITY)
  end

  def revision
    execute(op('info', 'get_scene_info'))[:model_revision]
  end

  def user_draws(name)
    model.start_operation('User', true)
    model.entities.add_group.tap { |group| group.entities.add_line([0, 0, 0], [1, 1, 1]) }.name = name
    model.commit_operation
  end

  def blocker(&block)
    assert_raises(Failure, &block).data.dig(:blocker, :kind)
  end
end
