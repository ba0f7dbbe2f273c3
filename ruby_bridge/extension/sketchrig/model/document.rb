# frozen_string_literal: true

module Sketchrig
  # An open model, with an identity and a revision. It observes the model, to learn of others' edits.
  class Document < Sketchup::ModelObserver
    # Hears of each new or opened model, in case SketchUp reuses the Ruby object for it. It observes each model
    # from the start, so as to know the state of its tools.
    class Registry < Sketchup::AppObserver
      def initialize
        super
        @documents = {}.compare_by_identity
        Sketchup.add_observer(self)
        active
      end

      # @return [Document, nil] nil while no model is open, as can happen on macOS
      def active
        model = Sketchup.active_model
        @documents[model] ||= Document.new(model) if model
      end

      # These also come after Cancel, for a model that was open already, and with nil.
      # @return [void]
      def onNewModel(_model)
        @documents.each_value.select(&:replaced?).each { |document| @documents.delete(document.model).retire }
        active
      end
      alias onOpenModel onNewModel

      # @return [Boolean] so as to hear of the model that SketchUp starts with
      def expectsStartupModelNotifications # rubocop:disable Naming/MethodName
        true
      end

      # @return [void]
      def onActivateModel(_model)
        active
      end
    end

    # @return [Sketchup::Model]
    attr_reader :model
    # @return [String]
    attr_reader :id
    # @return [Integer] rises with each edit, undo and redo, whoever makes it
    attr_reader :revision
    # @return [Integer] how often someone else may have changed the top of the undo stack
    attr_reader :interruptions
    # @return [Integer] how often someone else has undone or redone a step
    attr_reader :rewinds

    def initialize(model)
      super()
      @model = model
      @id = Secret.random_hex(8)
      @revision = @interruptions = @rewinds = 0
      @own_events = nil
      @retired = @aborting = false
      @untagged = model.layers[0]
      @gestures = Gestures.new(model.tools)
      model.add_observer(self)
    end

    # @return [Boolean] whether its entities still exist
    def open?
      !@retired && model.valid?
    end

    # @return [Boolean]
    def active?
      !@retired && model.equal?(Sketchup.active_model)
    end

    # To be asked when a new or opened model is announced. Nobody can delete Untagged, so it goes only with its
    # model. Windows reuses the model's object, and offers Cancel only for a model with unsaved changes.
    # @return [Boolean]
    def replaced?
      return true unless model.valid? && @untagged.valid? && @untagged == model.layers[0]

      Sketchup.platform == :platform_win && !model.modified?
    end

    # @return [String, nil] the name of the tool whose gesture an edit could disturb
    def tool_in_use
      @gestures.tool_in_use if active?
    end

    # @return [void]
    def require_no_gesture
      tool = tool_in_use
      raise Failure.blocked(:gesture_in_progress, "the #{tool} tool is in use, and an edit would disturb it") if tool
    end

    # While a group is open, SketchUp reports and takes some coordinates in the world's frame and others not.
    # @return [void]
    def require_top_level
      raise Failure.blocked(:edit_context_open, 'a group or component is open for editing') if model.active_path
    end

    # Runs a commit or an undo of the bridge's own.
    # @return [Integer] how many steps were committed or undone meanwhile
    def own
      @own_events = 0
      yield
      @own_events
    ensure
      @own_events = nil
    end

    # Runs an abort of the bridge's own, which SketchUp reports as an undo.
    # @return [Object] the block's value
    def aborting
      @aborting = true
      yield
    ensure
      @aborting = false
    end

    # @return [void]
    def edited
      @revision += 1
    end

    # @return [void]
    def retire
      @retired = true
      return unless model.valid?

      model.remove_observer(self)
      @gestures.retire
    end

    # @return [void]
    def onTransactionCommit(_model)
      return @own_events += 1 if @own_events

      @interruptions += 1
      edited
    end

    # @return [void]
    def onTransactionUndo(model)
      return if @aborting

      @rewinds += 1 unless @own_events
      onTransactionCommit(model)
    end
    alias onTransactionRedo onTransactionUndo

    # Opening a group is a step on the undo stack, though no edit.
    # @return [void]
    def onActivePathChanged(_model)
      @interruptions += 1
    end
  end
end
