# frozen_string_literal: true

require_relative 'helper'

class JsonTest < BridgeTest
  PADDING = ' ' * Parser::PIECE_BYTES
  SCALARS = [nil, true, 0, -1.5e-7, 2**70, '', 'é客', '"],{\\', '//', "\n"].freeze

  def test_a_long_frame_is_parsed_in_pieces_to_the_same_value
    random = Random.new(1)
    12.times do |round|
      value = { 'id' => 'x' * 20_000, 'params' => Array.new(300) { random_value(random, 5) } }
      text = round.even? ? JSON.generate(value) : JSON.pretty_generate(value)
      parser = Parser.new(text.b)
      pauses = 0.step.find { parser.advance(-1) }
      assert_equal value, parser.value
      assert_operator pauses, :>=, (text.bytesize - 20_000) / Parser::PIECE_BYTES
    end
  end

  def test_a_long_frame_is_refused_exactly_when_a_short_one_is
    random = Random.new(2)
    texts = ['[1,]', '[,1]', '[1,,2]', '{"a":1,}', '{,"a":1}', '{1:2}', '{"a" 1}', '[1 2]', '[1}', '[[1},2]', '[1]]',
             '[1,/*,*/2]', '[1/**/]', '["\\x",1]', '["\\x"]', '[NaN]', "[\"\xFF\",1]", "[\"\xFF\"]", "[\f1]", '[01]',
             '{"a":1,"a":2,"a":3}', '7', '', '[[],{}]',
             *[100, 101].product(['', ',1']).map { |deep, more| "#{'[' * deep}#{']' * (deep - 1)}#{more}]" }]
    texts += Array.new(1500) { damaged(JSON.generate([random_value(random, 3), random_value(random, 2)]).b, random) }
    texts.map(&:b).each do |text|
      assert_equal outcome(text), outcome(text + PADDING), text.inspect
    end
  end

  def test_a_long_result_is_written_in_pieces_to_the_same_text
    random = Random.new(3)
    result = { none: [], rows: Array.new(2000) { random_value(random, 3) }, total: 2, last: [nil, 'é'] }
    writer = Writer.new(result)
    2.times { assert_nil writer.resume(-1) }
    assert_equal JSON.generate(result), writer.resume(Float::INFINITY)
  end

  private

  def outcome(text)
    parser = Parser.new(text.dup)
    Failure.capture { parser.advance(Float::INFINITY) }&.code || [parser.value]
  end

  def damaged(text, random)
    text.tap { text[random.rand(text.size), random.rand(2)] = ['', *'[]{},:"\\ 1'.chars].sample(random: random) }
  end

  def random_value(random, depth)
    return SCALARS.sample(random: random) if depth == 0 || random.rand < 0.2

    items = Array.new(random.rand(5)) { random_value(random, depth - 1) }
    random.rand < 0.5 ? items : items.each_with_index.to_h { |item, index| ["k]#{index}", item] }
  end
end
