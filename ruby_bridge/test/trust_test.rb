# frozen_string_literal: true

require_relative 'helper'

class TrustTest < BridgeTest
  def teardown
    Bridge.stop
    SketchrigHost.pages.dup.each { |page| page.dialog.close }
    Bridge.settings = Settings.new(Settings::DEFAULTS).tap(&:save)
    super
  end

  # RFC 4231, cases 2 and 6.
  def test_hmac_gives_the_published_values
    assert_equal '5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843',
                 Secret.hmac('Jefe', 'what do ya want for nothing?')
    assert_equal '60e431591ee0b67f0d8a26aacbf5b77f8e0bc6213728c5140546040f0ee37f54',
                 Secret.hmac("\xaa".b * 131, 'Test Using Larger Than Block-Size Key - Hash Key First')
  end

  def test_the_secret_is_private_and_is_not_replaced
    first = File.read(Secret.path)
    Secret.create
    assert_match(/\A\h{64}\z/, first)
    assert_equal first, File.read(Secret.path)
    assert_equal 0, File.stat(Secret.path).mode & 0o077 unless Sketchup.platform == :platform_win
  end

  def test_an_empty_secret_proves_nothing
    File.write(Secret.path, " \n")
    refute Secret.proves?('nonce', Secret.hmac('', 'nonce'))
  end

  def test_a_client_on_another_machine_gets_nothing_without_the_secret
    @settings = Settings.new(Settings::DEFAULTS.merge('trust_local' => true))
    stranger = greeted('203.0.113.7')
    assert_equal Failure::UNAUTHORIZED, assert_raises(Failure) { @router.handshake(stranger, 'tools/call', {}) }.code
    refute_predicate stranger, :ready?
    @router.handshake(stranger, 'auth', proof)
    assert_predicate stranger, :ready?
  end

  def test_eval_needs_the_switch_and_either_the_secret_or_local_trust
    [true, false].product([true, false], [true, false]) do |switch, trusted, authenticated|
      @settings = Settings.new(Settings::DEFAULTS.merge('eval' => switch, 'trust_local' => trusted))
      @session = greeted('127.0.0.1')
      route('auth', proof) if authenticated
      failure = Failure.capture { tool('eval_ruby', code: '1') }
      assert_equal [(Failure::EVAL_DISABLED unless switch && (trusted || authenticated))], [failure&.code]
    end
  end

  def test_a_damaged_preference_falls_to_the_safe_side
    { 'eval' => 'true', 'trust_local' => 1, 'host' => 'a"b', 'port' => 70_000, 'log_level' => 3 }.each do |key, value|
      Sketchup.write_default(Settings::SECTION, key, value)
    end
    assert_equal Settings::DEFAULTS.merge('eval' => false), Settings.load.to_h
  end

  def test_each_risky_setting_is_saved_only_after_a_yes
    { { 'eval' => true } => /run any code as you/, { 'trust_local' => true } => /every program/,
      { 'host' => '0.0.0.0' } => /not encrypted/ }.each do |change, warning|
      [IDNO, IDYES].each do |answer|
        Bridge.settings = Settings.new(Settings::DEFAULTS.merge('eval' => false)).tap(&:save)
        SketchrigHost.answer(answer)
        submit(change)
        assert_match warning, SketchrigHost.prompts.last.text
        assert_equal [answer == IDYES] * 2, [change <= Settings.load.to_h, change <= Bridge.settings.to_h]
      end
    end
  end

  def test_a_risk_is_asked_about_once_and_outside_the_dialogs_callback
    SketchrigHost.answer(IDYES, IDYES)
    SketchrigHost.with_fault('callback_hang') do
      SketchrigHost.with_fault('timer_reentry') { submit('trust_local' => true) }
    end
    assert_equal [1, true], [SketchrigHost.prompts.size, Settings.load['trust_local']]
  end

  def test_a_harmless_change_asks_nothing
    asked = SketchrigHost.prompts.size
    submit('port' => ' 4321 ', 'eval' => false, 'host' => 'localhost')
    assert_equal [asked, 4321, []], [SketchrigHost.prompts.size, Settings.load['port'], SketchrigHost.pages]
  end

  def test_bad_values_go_back_to_the_page
    page = submit('port' => '0', 'host' => '");alert(1)//')
    assert_equal %w[host port], JSON.parse(page.scripts.last[/\AshowProblems\((.*)\)\z/, 1]).keys
    assert_equal Settings::DEFAULTS, Settings.load.to_h
  end

  def test_the_menu_starts_reports_and_stops
    Bridge.settings = Settings.new(Settings::DEFAULTS.merge('port' => 0))
    refute_predicate SketchrigHost.menu_item('Extensions', 'Sketchrig', 'Stop'), :enabled?
    choose('Start')
    choose('Status')
    assert_match(/Listening on 127\.0\.0\.1:\d+\. Clients: 0/, SketchrigHost.prompts.last.text)
    choose('Stop')
    choose('Status')
    assert_includes SketchrigHost.prompts.last.text, 'Stopped.'
  end

  def test_a_port_in_use_is_explained
    TCPServer.open('127.0.0.1', 0) do |other|
      Bridge.settings = Settings.new(Settings::DEFAULTS.merge('port' => other.addr[1]))
      choose('Start')
      assert_match(/Cannot listen on 127.0.0.1:#{other.addr[1]}.*another in Settings/m, SketchrigHost.prompts.last.text)
    end
  end

  def test_the_timer_is_fast_only_while_a_client_is_connected
    Bridge.settings = Settings.new(Settings::DEFAULTS.merge('port' => 0))
    Bridge.start
    interval = -> { Bridge.instance_variable_get(:@interval) }
    assert_equal Limits::TICK_WHEN_IDLE, interval.call
    TCPSocket.open(*Bridge.server.address.split(':')) do
      SketchrigHost.run_until { interval.call == Limits::TICK_WITH_CLIENTS }
    end
    assert(SketchrigHost.run_until { interval.call == Limits::TICK_WHEN_IDLE })
  end

  def test_the_log_shows_text_as_text
    Log.error { "<img src=x onerror=alert(1)>\nforged" }
    choose('Log')
    assert_includes SketchrigHost.pages.last.html, '&lt;img src=x onerror=alert(1)&gt; forged'
  end

  private

  def choose(item)
    capture_stderr { SketchrigHost.choose('Extensions', 'Sketchrig', item) }
  end

  def submit(changes)
    choose('Settings')
    SketchrigHost.pages.last.tap do |page|
      capture_stderr do
        page.call('save', Bridge.settings.to_h.merge(changes))
        SketchrigHost.run_for(0)
      end
    end
  end
end
