# frozen_string_literal: true

module Sketchrig
  # What has happened to a model while a job paused.
  class Watch
    def initialize(document)
      @document = document
      @revision = document.revision
      @rewinds = document.rewinds
      @interruptions = document.interruptions
    end

    # @return [Boolean] whether anybody else has done anything since this was last asked
    # @raise [Failure] if a read cannot go on
    def interrupted?
      require_same_model
      @document.require_top_level
      (@document.interruptions != @interruptions).tap { @interruptions = @document.interruptions }
    end

    # @return [Boolean] as {#interrupted?}
    # @raise [Failure] if an edit cannot go on
    def disturbed?
      interrupted?.tap do
        raise Failure.blocked(:model_changed, 'a step was undone or redone meanwhile') if @document.rewinds != @rewinds
      end
    end

    # @return [Boolean] whether anybody else has edited since the job began
    def edited?
      @document.revision != @revision
    end

    private

    def require_same_model
      return if @document.active?
      raise Failure.blocked(:no_model, 'the model was closed meanwhile') unless Sketchup.active_model

      raise Failure.blocked(:model_switched, 'another model was opened meanwhile')
    end
  end
end
