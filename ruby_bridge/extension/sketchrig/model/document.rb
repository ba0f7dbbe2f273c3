# frozen_string_literal: true

module Sketchrig
  # An open model, with an identity and a revision. It observes the model, to learn of others' edits.
  class Document < Sketchup::ModelObserver
    # Hears of each new or opened model, in case SketchUp reuses the Ruby object for it.
    class Registry < Sketchup::AppObserver
      def initialize
        super
        @documents = {}.compare_by_identity
        Sketchup.add_observer(self)
      end

      # @return [Document, nil] nil while no model is open, as can happen on macOS
      def active
        model = Sketchup.active_model
        @documents[model] ||= Document.new(model) if model
      end

      # @return [void]
      def onNewModel(model)
        @documents.delete(model)&.retire
        @documents.select! { |known, _| known.valid? }
      end
      alias onOpenModel onNewModel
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
      @retired = false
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

    # @return [void]
    def edited
      @revision += 1
    end

    # @return [void]
    def retire
      @retired = true
      model.remove_observer(self)
    end

    # @return [void]
    def onTransactionCommit(_model)
      return @own_events += 1 if @own_events

      @interruptions += 1
      edited
    end

    # @return [void]
    def onTransactionUndo(model)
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
