# frozen_string_literal: true

require_relative 'helper'

# The limits that are too large to reach in a conformance case.
class LimitsTest < BridgeTest
  def test_a_picture_may_take_32_mib
    assert_equal 32 << 20, capture_of(32 << 20).dig(:capture, :png_base64).unpack1('m0').bytesize
    assert_equal(-32_000, assert_raises(Failure) { capture_of((32 << 20) + 1) }.code)
  end

  def test_replies_are_remembered_within_64_mib
    replies = Replies.new
    replies.remember('old', 0, 'x')
    replies.remember('large', 0, 'x' * ((64 << 20) - 1))
    assert_equal 'x', replies.recall('old', 0)
    replies.remember('new', 0, 'y')
    assert_equal([nil, 'y'], %w[old new].map { |key| replies.recall(key, 0) })
  end

  def test_a_reply_may_fill_a_frame
    room = (64 << 20) - '{"jsonrpc":"2.0","id":1,"result":}'.size
    assert_equal 64 << 20, Wire.reply('1', '1' * room).bytesize
    assert_equal(-32_603, JSON.parse(Wire.reply('1', '1' * (room + 1))).dig('error', 'code'))
  end

  def test_the_log_keeps_1000_lines_of_500_characters
    Log.error { 'oldest' }
    999.times { Log.error { 'x' * 501 } }
    assert_match(/oldest\z/, Log.lines.first)
    Log.error { 'newest' }
    assert_equal [1000, 500], [Log.lines.size, Log.lines.first.count('x')]
  ensure
    Log.lines.clear
  end

  private

  def capture_of(bytes)
    view = model.active_view
    view.define_singleton_method(:write_image) { |filename:, **| File.open(filename, 'w') { _1.truncate(bytes) } }
    execute(op('picture', 'capture_design'))
  ensure
    view.singleton_class.remove_method(:write_image)
  end
end
