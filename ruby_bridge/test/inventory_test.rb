# frozen_string_literal: true

require_relative 'helper'

class InventoryTest < BridgeTest
  def test_a_marked_instance_of_a_file_notes_what_it_held
    route('auth', proof_for_session)
    instance = place(saved_stool)
    noted = JSON.parse(instance.get_attribute('sketchrig', 'loaded'), symbolize_names: true)
    assert_equal noted, inventory(instance).slice(:own, :inside)

    instance.definition.entities.grep(Sketchup::Text)[0].text = 'oak'

    assert_equal [:text], (inventory(instance)[:inside].to_a - noted[:inside].to_a).map(&:first)
  end

  private

  def proof_for_session
    session && proof
  end

  def saved_stool
    stool = model.definitions.add('Stool')
    stool.entities.add_face([0, 0, 0], [9, 0, 0], [0, 9, 0]).pushpull(-9)
    stool.entities.add_text('pine', [1, 1, 1])
    File.join(@folder, 'stool.skp').tap { |path| stool.save_copy(path) }
  end

  def place(path)
    payload = { component_id: 'stool', skp_path: path, position: [0, 0, 0], attributes: { sketchrig: { project: 'a' } },
                dimensions: { width: 300, depth: 300, height: 450 } }
    model.find_entity_by_id(execute(op('place', 'place_component', payload))[:entity_ids][0].to_i)
  end

  def inventory(instance)
    execute(op('read', 'query_entities', entity_ids: [instance.entityID], inventory: true))[:entities][0][:inventory]
  end
end
