# frozen_string_literal: true

require 'minitest'
require 'ripper'

# The Extension Warehouse's technical rules, as far as a program can check them.
class WarehouseTest < Minitest::Test
  ROOT_FILE = Sketchrig::EXTENSION.extension_path
  FOLDER = ROOT_FILE.delete_suffix('.rb')
  SOURCES = [ROOT_FILE, *Dir.glob('**/*.rb', base: FOLDER).map { |name| File.join(FOLDER, name) }].freeze

  def test_there_is_one_root_module
    ours = Object.constants.select { |name| SOURCES.include?(Object.const_source_location(name)[0]) }
    assert_equal [:Sketchrig], ours
  end

  def test_no_class_of_anybody_else_is_patched
    patched = ObjectSpace.each_object(Module).select do |owner|
      (owner.instance_methods(false) + owner.private_instance_methods(false))
        .any? { |name| SOURCES.include?(owner.instance_method(name).source_location&.first) }
    end
    refute_empty patched
    assert_empty patched.map(&:to_s).grep_v(/\A(#<Class:)?Sketchrig\b/)
  end

  def test_nothing_global_threaded_or_noisy_is_used
    tokens = SOURCES.flat_map { |file| Ripper.lex(File.read(file)) }
    assert_empty(tokens.select { |_, kind| kind == :on_gvar })
    banned = %w[Thread Fiber Timeout Gem exit exit! sleep puts print require_relative]
    assert_empty tokens.map { |token| token[2] } & banned
  end

  # Encrypted builds have no .rb files.
  def test_every_file_is_loaded_through_sketchup_without_its_suffix
    assert_empty SOURCES - $LOADED_FEATURES
    assert_empty(SOURCES.select { |file| File.read(file).match?(/require.*\.rb/) })
  end
end
