# frozen_string_literal: true

require 'minitest/mock'
require_relative 'helper'

# What the bridge does to the user's undo stack.
class HistoryTest < BridgeTest
  TETRAHEDRON = { vertices: [[0, 0, 0], [9, 0, 0], [0, 9, 0], [0, 0, 9]],
                  faces: [[0, 2, 1], [0, 1, 3], [1, 2, 3], [0, 3, 2]].map { { outer: _1 } } }.freeze

  def test_a_trace_of_any_size_takes_at_most_twenty_places_and_is_one_step
    [1, 16, 17, 18, 19, 20, 21, 150].each do |count|
      old = execute(box('old'))[:entity_ids]
      before = names
      taken = places { sliced(boxes(count) << op('cut', 'delete_entity', entity_ids: old)) }
      assert_operator taken, :<=, 20, "#{count} boxes"
      assert_equal [before.size + count - 1, 0], [names.size, model.entities.count(&:hidden?)]
      Sketchup.undo
      assert_equal before, names
    end
  end

  def test_the_limit_holds_with_the_clean_up_when_the_user_edits_at_every_pause
    drawn = 0
    taken = places do
      assert_raises(Failure) { sliced(boxes(150) << box('bad', width: -1)) { user_draws('mine') && drawn += 1 } }
    end
    assert_operator taken - drawn, :<=, 20
    assert_equal ['mine'] * drawn, names
  end

  def test_slices_share_the_work_evenly
    sizes = [0]
    sliced(boxes(170)) { sizes << model.entities.size }
    assert_equal [10] * 17, sizes.each_cons(2).map { |before, after| after - before }.first(17)
  end

  def test_with_a_hundred_places_a_failed_trace_leaves_the_user_eighty_steps
    SketchrigHost.undo_limit = 100
    80.times { user_draws('mine') }
    failure = assert_raises(Failure) { sliced(boxes(150) << box('bad', width: -1)) }
    assert_equal ['completed', 80], [failure.data[:rollback_status], names.size]
    80.times { Sketchup.undo }
    assert_empty names
  end

  def test_an_undo_that_stops_short_is_made_up_for
    SketchrigHost.undo_limit = 3
    failure = assert_raises(Failure) { sliced(boxes(8, layer: 'New') << box('bad', width: -1)) }
    assert_equal ['completed', [], 1], [failure.data[:rollback_status], names, model.layers.size]
  end

  def test_a_clean_up_that_leaves_something_is_reported
    SketchrigHost.undo_limit = 3
    model.entities.stub(:erase_entities, nil) do
      assert_equal(:rollback_failed, blocker { sliced(boxes(8) << box('bad', width: -1)) })
    end
  end

  def test_an_abort_that_leaves_something_is_reported
    model.stub(:abort_operation, true) do
      assert_equal(:rollback_failed, blocker { execute(box('a', material_id: 'no such thing')) })
    end
  end

  def test_solids_are_checked_before_the_first_slice_and_not_again
    job = planned(Array.new(3) { op("s#{_1}", 'create_solid', TETRAHEDRON) })
    assert_equal 0, SketchrigHost.undo_places
    SolidRules.stub(:new, ->(*) { flunk }) { assert job.resume(Float::INFINITY) }
  end

  def test_a_trace_that_only_reads_pauses_and_starts_again_after_an_edit
    sliced(boxes(3))
    job = planned([op('all', 'query_entities'), op('again', 'query_entities')])
    5.times { assert_nil job.resume(-1) }
    model.entities[0].erase!
    assert_equal([2, 2], JSON.parse(job.resume(-1))['results'].map { |result| result['total'] })
  end

  def test_a_boolean_on_a_painted_component_can_be_undone_and_saved
    target = execute(box('target'))[:entity_ids][0]
    cutter = model.find_entity_by_id(execute(box('tool', corner: [5, 5, 5]))[:entity_ids][0].to_i).to_component
    cutter.material = 'red'
    execute(op('cut', 'boolean_operation', operation: 'difference', target_id: target, tool_id: cutter.entityID))
    assert_equal [cutter.definition], model.definitions.reject(&:group?)
    assert_undo_is_sound
  end

  def test_a_component_placed_and_deleted_in_one_operation_can_be_undone_and_saved
    trace = [chair('first'), op('cut', 'delete_entity', entity_ids: ['@first']), chair('second')]
    route('execute_trace', { operations: trace }).resume(Float::INFINITY)
    assert_equal ['chair'], model.definitions.reject(&:group?).map(&:name)
    assert_undo_is_sound
  end

  def test_a_component_whose_last_part_is_deleted_can_be_undone_and_saved
    part = model.find_entity_by_id(execute(chair('one'))[:entity_ids][0].to_i).definition.entities[0]
    execute(op('cut', 'delete_entity', entity_ids: [part.entityID]))
    assert_equal [0, 0], [model.entities.size, model.definitions.size]
    assert_undo_is_sound
  end

  def test_a_clean_up_of_components_can_be_undone_and_saved
    assert_raises(Failure) { sliced([chair('one'), box('bad', width: -1)]) { user_draws('mine') } }
    assert_empty model.definitions.reject(&:group?)
    assert_undo_is_sound
  end

  def test_a_picture_with_a_section_is_no_edit
    before = revision
    execute(op('picture', 'capture_design', width: 8, height: 8, section_z: 1))
    assert_equal before, revision
  end

  private

  def places
    before = SketchrigHost.undo_places
    yield
    SketchrigHost.undo_places - before
  end

  def chair(id)
    op(id, 'place_component', component_id: 'chair', dimensions: { width: 9, depth: 9, height: 9 },
                              position: [0, 0, 0], procedural_fallback: [TETRAHEDRON])
  end

  def assert_undo_is_sound
    Sketchup.undo
    assert model.save(File.join(@folder, 'model.json'))
  end
end
