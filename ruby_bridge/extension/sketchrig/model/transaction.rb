# frozen_string_literal: true

module Sketchrig
  # One edit, made in one or more slices. Each slice is a SketchUp operation that opens and closes within
  # a tick. A slice joins the undo step of the one before, but only if nobody else has edited since.
  # Either way it takes a place of its own on the undo stack.
  class Transaction
    # As {#run}, unless the user is partway through a gesture.
    # @return [Object] the block's value
    def self.run(document, label, &work)
      document.require_no_gesture
      new(document, label).run(&work)
    end

    # @return [Integer] how many slices have changed the model
    attr_reader :slices

    def initialize(document, label)
      @document = document
      @model = document.model
      @label = label
      @slices = @buried = 0
      @open = @chained = false
      @mark = @count_before = nil
    end

    # Runs the block as a single slice, which is aborted if the block raises.
    # @return [Object] the block's value
    def run
      value = nil
      failure = Failure.capture do
        open
        value = yield
        finish
      end
      return value unless failure

      raise roll_back == 0 ? failure : irreversible(failure)
    end

    # Starts a slice, unless one is open.
    # @return [void]
    def open
      return if @open

      start(on_top?)
      return unless @chained && !on_top?

      # Starting closed an operation that someone had left open, and this slice has joined theirs.
      @document.own { @model.commit_operation }
      start(false)
    end

    # Ends the open slice, if there is one.
    # @return [void]
    def commit
      return unless @open

      steps = @document.own { @model.commit_operation }
      @open = false
      return if steps == 0

      @slices += 1
      # With more than one, another extension has answered with a step that may not be part of ours.
      @mark = (@document.interruptions if steps == 1)
    end

    # @return [void]
    def finish
      commit
      @document.edited if @slices > 0
    end

    # Takes back as much as can be without touching anybody else's step. Aborting a chained slice would
    # revert whatever step lies below it, so such a slice is committed, and undone only if it is on top.
    # @return [Integer] how many slices remain, counted from the first
    def roll_back
      failure = Failure.capture do
        next if !@document.open? || (@open && !@chained && abort)

        commit
        undo if on_top?
      end
      @mark = nil
      @slices += 1 if failure && @open
      @document.open? ? @slices : 0
    end

    # @param cause [Failure]
    # @return [Failure] for when {#roll_back} has left something
    def irreversible(cause)
      @document.edited
      Failure.blocked(:rollback_failed, "the edit failed (#{cause.message}), and so did its rollback").with(cause.data)
    end

    private

    def start(chained)
      @model.start_operation(@label, true, false, chained)
      @open = true
      @chained = chained
      return if chained

      @buried = @slices
      @count_before = @model.entities.size
    end

    def abort
      return false unless @document.aborting { @model.abort_operation }

      @open = false
      @slices += 1 unless restored?
      true
    end

    # An undo starts with the newest slice, and stops short if older ones have lost their places.
    def undo
      return if @document.own { Sketchup.undo } == 0

      @slices = restored? ? @buried : [@slices - 1, @buried + 1].max
    end

    # SketchUp's word that it has aborted or undone something does not say how much.
    def restored?
      @model.entities.size == @count_before
    end

    # `Sketchup.undo` acts on the active model, whichever that is.
    def on_top?
      @mark == @document.interruptions && @document.active?
    end
  end
end
