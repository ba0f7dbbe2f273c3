# frozen_string_literal: true

require 'minitest/mock'
require_relative 'helper'

# What the user does in SketchUp while the bridge serves.
class UserTest < BridgeTest
  SHIFT = Geom::Transformation.translation([5, 0, 0])

  def setup
    super
    @settings = Settings.new(Settings::DEFAULTS.merge('trust_local' => true))
    user_draws('mine')
    @mine = model.entities[0]
  end

  def test_no_edit_lands_in_a_gesture
    edits = [-> { execute(box('a')) }, -> { sliced(boxes(2)) }, -> { tool('create_layer', name: 'New') },
             -> { tool('undo') }, -> { tool('eval_ruby', code: 'Sketchup.active_model.layers.add("New")') },
             -> { execute(op('picture', 'capture_design', section_z: 1)) }]
    %i[move scale rotate].each do |name|
      gesture = SketchrigHost.begin_gesture(name, @mine, SHIFT)
      assert_equal [:gesture_in_progress] * 6, edits.map { blocker(&_1) }, name
      assert gesture.finish
    end
  end

  def test_reads_and_pictures_go_on_during_a_gesture
    gesture = SketchrigHost.begin_gesture(:move, @mine, SHIFT)
    assert_equal 1, sliced([op('all', 'query_entities')])['results'][0]['total']
    assert_equal 1, JSON.parse(tool('list_components'))['total']
    assert_equal 8, execute(op('picture', 'capture_design', width: 8, height: 8)).dig(:capture, :width)
    assert gesture.finish
  end

  def test_an_idle_move_tool_blocks_nothing_but_rotate_blocks_until_another_is_chosen
    SketchrigHost.begin_gesture(:move, @mine, SHIFT).finish
    execute(box('a'))
    SketchrigHost.begin_gesture(:rotate).finish
    assert_equal(:gesture_in_progress, blocker { execute(box('b')) })
    SketchrigHost.choose_tool(:scale)
    execute(box('c'))
    assert_equal %w[a c mine], names
  end

  def test_a_gesture_is_safe_during_and_after_an_orbit
    %i[move rotate].each do |name|
      gesture = SketchrigHost.begin_gesture(name, @mine, SHIFT)
      kinds = [SketchrigHost.orbit { blocker { execute(box('a')) } }, blocker { execute(box('a')) }]
      assert_equal [[:gesture_in_progress] * 2, true], [kinds, gesture.finish]
    end
  end

  def test_a_gesture_that_began_before_the_bridge_is_safe
    SketchrigHost.begin_gesture(:move, @mine, SHIFT)
    @router = Router.new(-> { @settings })
    assert_equal(:gesture_in_progress, blocker { execute(box('a')) })
  end

  def test_a_blocked_trace_can_be_sent_again_with_its_key
    gesture = SketchrigHost.begin_gesture(:move, @mine, SHIFT)
    assert_equal(:gesture_in_progress, blocker { sliced(boxes(1), idempotency_key: 'key') })
    gesture.finish
    assert_equal 'success', sliced(boxes(1), idempotency_key: 'key')['status']
  end

  def test_a_running_trace_waits_for_a_gesture_wherever_it_is
    %i[move scale rotate].product([*0..4], [10, -1]) do |name, moment, width|
      before = names.size
      gesture = finished = nil
      failure = Failure.capture do
        sliced(boxes(4) << box('last', width: width)) do |pause|
          gesture = SketchrigHost.begin_gesture(name, @mine, SHIFT) if pause == moment
          finished = gesture.finish.tap { SketchrigHost.choose_tool(:select) } if pause == moment + 30
        end
      end
      assert_equal [!gesture.nil?, width < 0], [finished == true, !failure.nil?], [name, moment, width].inspect
      assert_equal [before + (failure ? 0 : 5), 0], [names.size, model.entities.count(&:hidden?)]
    end
  end

  def test_a_model_that_is_announced_but_not_replaced_keeps_its_id_and_its_trace
    id = execute(box('a'))[:model_id]
    result = sliced(boxes(4)) do |pause|
      pause < 2 ? SketchrigHost.cancel_file_command(%i[new open][pause]) : SketchrigHost.notify_app(:onOpenModel, nil)
    end
    assert_equal [id, 6, []], [result['model_id'], names.size, SketchrigHost.callback_errors]
  end

  def test_another_model_in_the_same_ruby_object_is_a_switch
    revision
    model.layers[0].stub(:valid?, false) { SketchrigHost.notify_app(:onNewModel, model) }
    assert_equal(:model_switched, blocker { revision })
    model.save(File.join(@folder, 'model.json'))
    Sketchup.stub(:platform, :platform_win) { SketchrigHost.notify_app(:onOpenModel, model) }
    assert_equal(:model_switched, blocker { revision })
  end

  def test_code_that_raises_does_not_abort_an_operation_that_is_not_its_own
    model.start_operation('Another extension', true)
    @mine.name = 'renamed'
    assert_equal 'RuntimeError: no', assert_raises(Failure) { tool('eval_ruby', code: 'raise "no"') }.message
    assert_equal [true, ['renamed'], []], [model.commit_operation, names, model.singleton_methods]
  end
end
