# frozen_string_literal: true

module TestUp
  # The helpers that TestUp gives a test class and its instances.
  module SketchUpTestUtilities
    SKETCHUP_UNIT_TOLERANCE = 1.0e-3
    SKETCHUP_FLOAT_TOLERANCE = 1.0e-10
    # The corners of an empty bounding box, hence the signs.
    SKETCHUP_RANGE_MIN = 1.0e30
    SKETCHUP_RANGE_MAX = -1.0e30
    VERBOSE_SILENT = nil
    VERBOSE_SOME = false
    VERBOSE_ALL = true

    # Empties the open model and keeps it, so that objects taken from it earlier stay usable.
    # @return [Sketchup::Model]
    def start_with_empty_model
      model = Sketchup.active_model || open_new_model
      model.abort_operation
      model.active_path = nil if model.active_path
      model.active_view.camera.aspect_ratio = 0.0
      model.start_operation('Empty Model', true)
      model.entities.clear!
      model.active_layer = model.materials.current = nil
      model.pages.to_a.each { |page| model.pages.erase(page) }
      [model.definitions, model.materials, model.layers, model.styles].each(&:purge_unused)
      model.layers.purge_unused_folders
      model.commit_operation
      model
    end

    # @return [Sketchup::Model] a new, blank one
    def open_new_model
      close_active_model
      Sketchup.file_new unless Sketchup.active_model
      Sketchup.active_model
    end
    alias discard_all_models open_new_model
    alias discard_all_models_and_open_new open_new_model
    alias discard_model_changes open_new_model

    # @return [Sketchup::Model]
    def discard_all_models_and_open(path)
      discard_all_models
      Sketchup.open_file(path, with_status: true)
      Sketchup.active_model
    end

    # @return [void]
    def close_active_model
      Sketchup.active_model&.close(true)
    end

    # @return [false] the host has one model at a time
    def sketchup_mdi?
      false
    end

    # @return [false] the host never warns about a read-only model, so no flag needs changing
    def disable_read_only_flag_for_test_models
      false
    end
    alias restore_read_only_flag_for_test_models disable_read_only_flag_for_test_models

    # @return [StringIO] what the block printed
    def capture_stdout(verbose = $VERBOSE, &block)
      original = $stdout
      ($stdout = StringIO.new).tap { set_verbose_mode(verbose, &block) }
    ensure
      $stdout = original
    end

    # @return [StringIO] what the block warned of
    def capture_stderr(verbose = $VERBOSE, &block)
      original = $stderr
      ($stderr = StringIO.new).tap { set_verbose_mode(verbose, &block) }
    ensure
      $stderr = original
    end

    # @return [Object] the block's value
    def set_verbose_mode(mode)
      original = $VERBOSE
      $VERBOSE = mode
      yield
    ensure
      $VERBOSE = original
    end
  end
end
