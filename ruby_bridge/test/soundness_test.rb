# frozen_string_literal: true

require_relative 'helper'

# The host's solid tools leave sound results, so these spoil one as SketchUp's own might.
class SoundnessTest < BridgeTest
  def setup
    super
    @ids = [box('a'), box('b', corner: [5, 5, 5])].map { |operation| execute(operation)[:entity_ids][0] }
    @union = Sketchup::Group.instance_method(:union)
  end

  def teardown
    replace_union(@union)
    super
  end

  def test_a_result_with_a_gap_is_refused_and_the_operands_stay
    spoil_results(&:erase!)
    [-> { execute(op('u', 'boolean_operation', request)) }, -> { tool('boolean_operation', request) }].each do |call|
      assert_match(/gaps in its surface/, assert_raises(Failure, &call).message)
      assert_equal %w[a b], names
    end
  end

  def test_a_closed_result_with_a_flaw_says_so_and_has_its_volume
    spoil_results(&:reverse!)
    result = JSON.parse(tool('boolean_operation', request))
    assert_equal(['flawed_solid'], result['warnings'].map { |warning| warning['kind'] })
    assert_in_delta (2 * 10 * 20 * 30) - (5 * 15 * 25), result['volume_mm3'], 1e-6
  end

  private

  def request
    { operation: 'union', target_id: @ids[0], tool_id: @ids[1], delete_originals: true }
  end

  def spoil_results(&spoil)
    union = @union
    replace_union(proc do |other|
      union.bind_call(self, other).tap { |result| spoil.call(result.entities.grep(Sketchup::Face).first) }
    end)
  end

  def replace_union(body)
    @union.owner.remove_method(:union)
    @union.owner.define_method(:union, body)
  end
end
