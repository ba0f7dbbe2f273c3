# frozen_string_literal: true

require 'minitest/mock'
require_relative 'helper'

class TraceTest < BridgeTest
  def test_slices_stay_out_of_sight_and_make_one_undo_step
    user_draws('mine')
    seen = []
    sliced(boxes(4)) { seen << [model.entities.size, model.entities.reject(&:hidden?).size] }
    assert_equal [[2, 1], [3, 1], [4, 1]], seen.first(3)
    assert_empty model.entities.select(&:hidden?)
    Sketchup.undo
    assert_equal ['mine'], names
  end

  def test_no_operation_is_open_between_slices
    sliced(boxes(4)) { model.abort_operation }
    assert_equal %w[b0 b1 b2 b3], names
  end

  def test_a_late_failure_leaves_no_entity_tag_material_step_or_revision
    user_draws('mine')
    before = revision
    failure = assert_raises(Failure) { sliced(boxes(3, layer: 'New', material_id: 'red') << box('bad', width: -1)) }
    assert_equal [3, 'completed', before], failure.data.values_at(:operation_index, :rollback_status, :model_revision)
    assert_equal [['mine'], 1, 0], [names, model.layers.size, model.materials.size]
    Sketchup.undo
    assert_empty names
  end

  def test_a_failure_keeps_what_the_user_drew_between_any_two_slices
    4.times do |moment|
      open_new_model
      @session = nil
      doomed = execute(box('kept'))[:entity_ids]
      trace = boxes(4, layer: 'New') + [op('cut', 'delete_entity', entity_ids: doomed), box('bad', width: -1)]
      assert_raises(Failure) { sliced(trace) { |pause| user_draws('mine') if pause == moment } }
      assert_equal [%w[kept mine], 1], [names, model.layers.size], "after pause #{moment}"
    end
  end

  def test_a_failure_keeps_a_new_material_that_the_user_has_taken_up
    user_draws('mine')
    mine = model.entities[0]
    trace = [box('a', material_id: 'red'), box('b', material_id: 'blue'), box('bad', width: -1)]
    assert_raises(Failure) { sliced(trace) { |pause| mine.material = model.materials['red'] if pause == 1 } }
    assert_equal [['red'], 'red'], [model.materials.map(&:name), mine.material.name]
  end

  def test_a_slice_never_joins_the_users_step
    sliced(boxes(4)) { |pause| user_draws('mine') if pause == 1 }
    Sketchup.undo
    assert_equal %w[b0 b1 mine], names
  end

  def test_an_operation_that_someone_left_open_survives_a_failure
    assert_raises(Failure) do
      sliced(boxes(2) << box('bad', width: -1)) do |pause|
        next unless pause == 1

        model.start_operation('Tool', true)
        model.entities.add_group.tap { |group| group.entities.add_line([0, 0, 0], [1, 0, 0]) }.name = 'mine'
      end
    end
    assert_equal ['mine'], names
  end

  def test_an_undo_by_the_user_ends_the_trace
    user_draws('mine')
    assert_equal(:model_changed, blocker { sliced(boxes(4)) { |pause| Sketchup.undo if pause == 1 } })
    assert_equal ['mine'], names
  end

  def test_a_plan_for_an_older_revision_changes_nothing_that_exists
    old = execute(box('old'))[:entity_ids]
    trace = boxes(3) << op('cut', 'delete_entity', entity_ids: old)
    kind = blocker { sliced(trace, expected_revision: revision) { |pause| user_draws('mine') if pause == 0 } }
    assert_equal [:model_changed, %w[mine old]], [kind, names]
  end

  def test_switching_models_ends_the_trace_and_leaves_the_new_one_alone
    kind = blocker do
      sliced(boxes(4)) do
        open_new_model
        user_draws('mine')
      end
    end
    assert_equal [:model_switched, ['mine']], [kind, names]
  end

  def test_opening_a_group_ends_the_trace_and_blocks_edits
    user_draws('mine')
    mine = model.entities[0]
    assert_equal(:edit_context_open, blocker { sliced(boxes(4)) { model.active_path = [mine] } })
    assert_equal ['mine'], names
    assert_equal(:edit_context_open, blocker { execute(box('a')) })
    assert_equal '{"entities":[]}', tool('get_selection')
  end

  def test_existing_entities_change_only_in_the_last_slice
    execute(box('old', attributes: { sketchrig: { project: 'p' } }))
    trace = [op('clean', 'cleanup_model', project: 'p')] + boxes(40, attributes: { sketchrig: { project: 'p' } })
    result = sliced(trace) { assert(names.include?('old') || names.size == 40) }
    assert_equal [1, 40], [result['results'][0].dig('cleanup_info', 'deleted_count'), names.size]
  end

  def test_a_deferred_operation_cannot_name_a_later_one
    trace = [op('early', 'move_entity', entity_ids: ['@b0'], delta: [1, 0, 0])] + boxes(40) + [box('bad', width: -1)]
    assert_equal [0, 'entity_ids'], assert_raises(Failure) { sliced(trace) }.data.values_at(:operation_index, :field)
    assert_empty names
  end

  def test_stopping_the_bridge_takes_a_trace_back
    job = planned(boxes(3))
    assert_nil job.resume(-1)
    assert_raises(Failure) { job.cancel }
    assert_empty names
  end

  def test_a_sliced_trace_does_what_its_operations_do_one_by_one
    12.times do |seed|
      outcomes = %i[one_by_one sliced].map do |way|
        open_new_model
        @session = nil
        send(way, random_operations(Random.new(seed), Array.new(3) { execute(box("old#{_1}"))[:entity_ids][0] }))
        rows = execute(op('all', 'query_entities', recursive: true, measure: true, limit: 1000))[:entities]
        rows.map { |row| row.values_at(:name, :depth, :hidden, :bounding_box) << row[:measures][:materials] }
            .map { |row| row.inspect.gsub(/-?\d+\.\d+(e-\d+)?/) { |number| number.to_f.round(6) + 0.0 } }.sort
      end
      assert_equal(*outcomes, "seed #{seed}")
    end
  end

  def test_the_model_is_not_searched_for_each_entity
    ids = sliced(boxes(60))['results'].flat_map { |result| result['entity_ids'] }
    execute(op('group', 'create_group', entity_ids: ids.first(30)))
    moves = ids.map { |id| op("m#{id}", 'move_entity', entity_ids: [id], delta: [1, 0, 0]) }
    copies = Array.new(30) { |index| op("c#{index}", 'copy_entity', entity_ids: ["@b#{index}"], delta: [1, 0, 0]) }
    before = SketchrigHost.id_searches
    sliced(boxes(30) + copies + moves)
    assert_raises(Failure) { sliced(boxes(30) << box('bad', width: -1)) { user_draws('mine') } }
    execute(op('cut', 'delete_entity', entity_ids: ids))
    assert_equal before, SketchrigHost.id_searches
  end

  def test_the_oldest_idempotency_key_is_forgotten_past_the_limit
    sliced([box('first')], idempotency_key: 'first')
    (Limits::IDEMPOTENCY_KEYS_MAX - 1).times { |key| sliced([], idempotency_key: key.to_s) }
    sliced([box('first')], idempotency_key: 'first')
    assert_equal 1, names.size
    sliced([], idempotency_key: 'one more')
    sliced([box('first')], idempotency_key: 'first')
    assert_equal 2, names.size
  end

  def test_the_revision_follows_the_users_edits_and_undos
    revisions = [revision]
    [-> { user_draws('mine') }, -> { Sketchup.undo }, -> { Sketchup.redo }].each do |step|
      step.call
      revisions << revision
    end
    assert_equal revisions.uniq.sort, revisions
  end

  def test_a_read_that_the_user_interrupts_starts_again
    sliced(boxes(3))
    job = route('execute_operation', op('all', 'query_entities'))
    assert_nil job.resume(-1)
    model.entities[0].erase!
    assert_equal(%w[b1 b2], job.resume(-1)[:entities].map { |row| row[:name] })
  end

  def test_a_refused_abort_is_made_up_for_by_an_undo_or_else_reported
    fail_late = -> { assert_raises(Failure) { execute(box('a', material_id: 'no such thing')) } }
    model.stub(:abort_operation, false) do
      assert_equal ['completed', []], [fail_late.call.data[:rollback_status], names]
      failure = Sketchup.stub(:undo, nil) { fail_late.call }
      assert_equal [Failure::ROLLBACK_FAILED, 'failed'], [failure.code, failure.data[:rollback_status]]
    end
  end

  private

  def one_by_one(operations)
    made = {}
    operations.each do |operation|
      payload = operation[:payload].dup
      payload[:entity_ids] &&= payload[:entity_ids].flat_map { |id| made.fetch(id, id) }
      made["@#{operation[:operation_id]}"] = execute(operation.merge(payload: payload))[:entity_ids]
    end
  end

  def random_operations(random, alive)
    Array.new(70) do |index|
      id = "n#{index}"
      next box(id, corner: [index, 0, 0]).tap { alive << "@#{id}" } if alive.size < 2 || random.rand < 0.4

      random_edit(random, id, alive)
    end
  end

  def random_edit(random, id, alive)
    one = [alive.sample(random: random)]
    case random.rand(5)
    when 0 then op(id, 'move_entity', entity_ids: one, delta: [0, random.rand(99), 0])
    when 1 then op(id, 'set_material', entity_ids: one, material_id: %w[red blue].sample(random: random))
    when 2 then op(id, 'copy_entity', entity_ids: one, delta: [0, 0, 50]).tap { alive << "@#{id}" }
    when 3 then op(id, 'delete_entity', entity_ids: [alive.delete(one[0])])
    else op(id, 'create_group', entity_ids: [alive.delete(one[0])], name: id).tap { alive << "@#{id}" }
    end
  end
end
