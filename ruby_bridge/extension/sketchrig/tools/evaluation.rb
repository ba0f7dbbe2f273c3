# frozen_string_literal: true

module Sketchrig
  # One `eval_ruby`. An operation that the code leaves open is committed, or aborted if the code raises.
  #
  # SketchUp cannot be asked whose operation is open, nor whether it is transparent, and a blind abort could take
  # somebody else's work. So while the code runs, its calls on this one model object are noted.
  class Evaluation
    WATCHED = %i[start_operation commit_operation abort_operation].freeze

    # @param document [Document]
    def initialize(document)
      @document = document
      @model = document.model
      @revision = document.revision
      @operation = nil
    end

    # @param code [String]
    # @return [String] the last value's `to_s`
    def run(code)
      text = nil
      failure = watching(WATCHED) do
        # A copy of the binding, so that locals do not persist.
        Failure.capture { text = Wire.text(TOPLEVEL_BINDING.dup.eval(code, '(eval)').to_s) }
      end
      aborted = close_operation(failure)
      failure ? raise(explained(failure, aborted)) : text
    end

    private

    def watching(names, &work)
      return yield if names.empty?

      own = @model.singleton_class
      name = names.first
      earlier = own.instance_method(name) if own.method_defined?(name, false)
      ours = intercept(own, name, earlier)
      begin
        watching(names.drop(1), &work)
      ensure
        restore(own, name, earlier) if own.instance_method(name) == ours
      end
    end

    def intercept(own, name, earlier)
      note = method(:note)
      own.remove_method(name) if earlier
      own.define_method(name) do |*arguments|
        note.call(name, arguments) { earlier ? earlier.bind_call(self, *arguments) : super(*arguments) }
      end
      own.instance_method(name)
    end

    def restore(own, name, earlier)
      own.remove_method(name)
      own.define_method(name, earlier) if earlier
    end

    def note(name, arguments, &call)
      result = name == :abort_operation && @operation == :plain ? @document.aborting(&call) : yield
      @operation = ((arguments[3] ? :transparent : :plain) if name == :start_operation)
      result
    end

    # Aborting a transparent operation would also revert the step before it, which may be the user's.
    # @return [Boolean] whether one was aborted
    def close_operation(failure)
      return false unless @operation && @document.open?
      return true if failure && @operation == :plain && @document.aborting { @model.abort_operation }

      @model.commit_operation
      false
    end

    def explained(failure, aborted)
      count = @document.revision - @revision if @document.active?
      message = [failure.message, ('Its open operation was aborted.' if aborted), kept(count)].compact.join("\n")
      Failure.new(failure.code, message, failure.data.merge(operation_aborted: aborted, edits_kept: count))
             .tap { |it| it.set_backtrace(failure.backtrace) }
    end

    def kept(count)
      case count
      when nil then 'It had opened another model, which stays open.'
      when 1 then '1 edit that it had made was kept.'
      when 2.. then "#{count} edits that it had made were kept."
      end
    end
  end
end
